"""Codes that people type: a table's, to join it, and a game night's, to become its big screen."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tables import limits
from tables.store.invitations import find_by_code
from tables.views.account.guards import text_only
from tables.views.night_keys import find_by_screen_code, grant_screen

_PASTED_LINK = re.compile(r"/join/([\w-]+)", re.ASCII)


@never_cache
@text_only
def enter_code(request: HttpRequest, template: str) -> HttpResponse:
    """Either page takes either kind of code, so nobody can be in the wrong place."""
    if request.method != "POST":
        return render(request, template)
    code, address = request.POST.get("code", ""), limits.client_address(request)
    if pasted := _PASTED_LINK.search(code):
        return redirect("join", pasted[1])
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
