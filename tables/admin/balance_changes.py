"""What an adjustment or an undo would do to each bankroll, and whose it may touch."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from tables.admin.base import is_administrator
from tables.admin.previews import Preview

_LISTED = 50


@dataclass(frozen=True)
class BalanceChange:
    account: int
    name: str
    player_id: int
    before: int
    after: int

    @property
    def difference(self) -> int:
        return self.after - self.before


def own_chips(request: HttpRequest) -> Q:
    """The accounts that this member of staff may not touch. An administrator has none."""
    return Q(pk__in=[]) if is_administrator(request) else Q(player=request.user.pk)


def preview_of(changes: list[BalanceChange]) -> Preview:
    """The chips that move, and not the balances: a gift is the same gift while play goes on."""
    return Preview([(change.account, change.difference) for change in changes])


def summary(changes: list[BalanceChange]) -> dict[str, Any]:
    """What admin/changes.html shows. Those who cannot pay come first."""
    before = sum(change.before for change in changes)
    after = sum(change.after for change in changes)
    return {
        "preview": preview_of(changes),
        "changes": sorted(changes, key=lambda change: change.after >= 0)[:_LISTED],
        "count": len(changes),
        "unlisted": max(0, len(changes) - _LISTED),
        "short": sum(change.after < 0 for change in changes),
        "total": {"before": before, "after": after, "difference": after - before},
    }
