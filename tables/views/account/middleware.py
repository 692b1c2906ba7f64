from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.players.models import Player
from tables.players.text import is_storable

_RENEWED = "renewed_at"
_RENEW_EVERY_SECONDS = 3600
_TOLD_OF_SUSPENSION = "told_of_suspension"

Handler = Callable[[HttpRequest], HttpResponse]


def renew_session(request: HttpRequest, player: Player) -> None:
    now = timezone.now()
    # Any change to a session makes Django store it and send its cookie with a new expiry.
    request.session[_RENEWED] = int(now.timestamp())
    Player.objects.filter(pk=player.pk).update(last_seen=now)


def keep_session(get_response: Handler) -> Handler:
    """Renew the session, a guest's only key to their chips, without a write on every request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if key and not is_storable(key):
            request.session = type(request.session)()  # PostgreSQL would refuse to look it up.
        elif key:
            age = timezone.now().timestamp() - request.session.get(_RENEWED, 0)
            if age >= _RENEW_EVERY_SECONDS and isinstance(request.user, Player):
                renew_session(request, request.user)
        return get_response(request)

    return middleware


def is_suspended(request: HttpRequest) -> bool:
    """Django treats a suspended player as a stranger, but their session still names them."""
    player_id = request.session.get(SESSION_KEY)
    return player_id is not None and Player.objects.filter(pk=player_id, is_active=False).exists()


def explain_suspension(get_response: Handler) -> Handler:
    """Say on a suspended player's next page why their seat and their chips have gone from it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        wants_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if wants_page and settings.SESSION_COOKIE_NAME in request.COOKIES:
            if request.user.is_authenticated:
                request.session.pop(_TOLD_OF_SUSPENSION, None)
            elif _TOLD_OF_SUSPENSION not in request.session and is_suspended(request):
                request.session[_TOLD_OF_SUSPENSION] = True
                messages.error(request, _("You are suspended from this site. Your chips are kept."))
        return get_response(request)

    return middleware
