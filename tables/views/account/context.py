from collections.abc import Callable
from functools import cache

from django.http import HttpRequest

from tables.ledger.accounts import bankroll_of
from tables.ledger.bankrolls import NoRefill, refill_due
from tables.ledger.models import Account
from tables.players.models import Player
from tables.views.account.barriers import Barrier, barrier_for, ended_sign_in


def bankroll(request: HttpRequest) -> dict[str, Callable[[], int | None]]:
    """Give templates `bankroll` and the `refill` on offer, each read only if it is shown."""

    @cache
    def account() -> Account | None:
        player = getattr(request, "user", None)
        return bankroll_of(player.pk) if isinstance(player, Player) else None

    def balance() -> int | None:
        return found.balance if (found := account()) else None

    @cache
    def refill() -> int | None:
        try:
            return refill_due(found) if (found := account()) else None
        except NoRefill:
            return None

    return {"bankroll": balance, "refill": refill}


def barriers(request: HttpRequest) -> dict[str, Callable[[], Barrier | None]]:
    """Give templates the `barrier` to a seat, and the `ended_sign_in` that every page tells of."""
    if not hasattr(request, "user"):
        return {}
    return {
        "barrier": cache(lambda: barrier_for(request)),
        "ended_sign_in": cache(lambda: ended_sign_in(request)),
    }
