"""Players and their sign-ins, made without going through the pages."""

from django.conf import settings
from django.test import Client


def session_of(player):
    """The value of the session cookie of a new sign-in."""
    client = Client()
    client.force_login(player)
    return client.cookies[settings.SESSION_COOKIE_NAME].value
