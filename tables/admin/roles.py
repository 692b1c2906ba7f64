"""What the panel calls the staff's roles."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from tables.ledger.cashiers import CASHIER
from tables.players.models import Player


def group_name(stored: str) -> str:
    """The site's own group is translated. The others are called what an administrator typed."""
    return _("Cashier") if stored == CASHIER else stored


def group_names(stored: Iterable[str]) -> str:
    return ", ".join(map(group_name, stored))


def groups_of(player: Player) -> list[str]:
    return [group.name for group in player.groups.order_by("name")]


def role_of(player: Player) -> str:
    return _("Administrator") if player.is_superuser else group_names(groups_of(player))
