"""What the account pages and the admin ask of a request before they look at it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tables.players.models import Player
from tables.players.text import is_storable

# Short enough for a QR code.
_LONGEST_PATH = 500

View = Callable[..., HttpResponseBase]


def text_only(view: View) -> View:
    """Refuse NUL and lone surrogates, for views that query with or show what was sent."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        fields = [(request.path, []), *request.GET.lists(), *request.POST.lists()]
        if not all(is_storable("".join((key, *values))) for key, values in fields):
            message = _("That has a character that is not text. Go back and type it again.")
            return HttpResponseBadRequest(message, content_type="text/plain; charset=utf-8")
        return view(request, *args, **kwargs)

    return guarded


def next_page(request: HttpRequest) -> str:
    """Where the request asks to go afterwards, if that is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_path = (
        wanted.startswith("/") and wanted.isprintable() and len(wanted.encode()) <= _LONGEST_PATH
    )
    return wanted if is_path and url_has_allowed_host_and_scheme(wanted, None) else ""


def for_player(view: View) -> View:
    """Pass the view the signed-in player after the request, or send a stranger to sign in."""

    @never_cache
    @text_only
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not isinstance(request.user, Player):
            return redirect_to_login(request.get_full_path())
        return view(request, request.user)

    return guarded
