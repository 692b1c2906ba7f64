"""Codes that people type: a table's, to join it, and a game night's, to become its big screen."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tables import limits
from tables.store.invitations import find_by_code
from tables.views.account.guards import text_only
from tables.views.links import LONGEST_LINK, pasted_path
from tables.views.night_keys import find_by_screen_code, grant_screen


@never_cache
@text_only
def enter_code(request: HttpRequest, template: str) -> HttpResponse:
    """Either page takes either kind of code, or a link, so nobody can be in the wrong place."""
    if request.method != "POST":
        return render(request, template)
    code, address = request.POST.get("code", "")[:LONGEST_LINK], limits.client_address(request)
    if path := pasted_path(code):
        return HttpResponseRedirect(path)
    # Past the limit a right code is refused too, or guessing could simply go on.
    if limits.exhausted("wrong_codes", address):
        error = _("Too many wrong codes from your network. Use the link, or wait a few minutes.")
        return render(request, template, {"code": code, "code_error": error}, status=429)
    if table := find_by_code(code):
        return redirect("join", table.token)
    if table := find_by_screen_code(code):
        grant_screen(request, table)
        return redirect("night-screen", table.slug)
    limits.allow("wrong_codes", address)
    error = _("No table has that code. Check it, or ask the host whether it was renewed.")
    return render(request, template, {"code": code, "code_error": error})
