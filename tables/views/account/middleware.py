from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tables.players.models import Player

_RENEWED = "renewed_at"
_RENEW_EVERY_SECONDS = 3600

Handler = Callable[[HttpRequest], HttpResponse]


def mark_renewed(request: HttpRequest) -> None:
    """Any change to a session makes Django store it and send its cookie with a new expiry."""
    request.session[_RENEWED] = int(timezone.now().timestamp())


def keep_session(get_response: Handler) -> Handler:
    """Renew the session, a guest's only key to their chips, without a write on every request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME in request.COOKIES and SESSION_KEY in request.session:
            now = timezone.now()
            due = now.timestamp() - request.session.get(_RENEWED, 0) >= _RENEW_EVERY_SECONDS
            if due and request.user.is_authenticated:
                mark_renewed(request)
                Player.objects.filter(pk=request.user.pk).update(last_seen=now)
        return get_response(request)

    return middleware
