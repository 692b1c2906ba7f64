"""The one-time link that makes the first administrator. There is no default password."""

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from tables.players.models import Player, Policy


def _token() -> str | None:
    # Derived from the secret key, so that every replica prints the same link.
    if Player.objects.filter(is_superuser=True, is_active=True).exists():
        return None
    setups = str(Policy.current().setups)
    return salted_hmac(__name__, setups, algorithm="sha256").hexdigest()[:32]


def first_admin_path() -> str | None:
    """The path of the link, or None once the site has an administrator."""
    token = _token()
    return reverse("setup", args=[token]) if token else None


def is_setup_token(token: str) -> bool:
    expected = _token()
    return expected is not None and constant_time_compare(token, expected)


@transaction.atomic
def use_setup_token(token: str) -> bool:
    """Use the link up. Of two people who race for it, one gets True."""
    Policy.objects.select_for_update().get_or_create(id=1)
    if not is_setup_token(token):
        return False
    Policy.objects.update(setups=F("setups") + 1)
    return True
