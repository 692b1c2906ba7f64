"""What a seat can stake beside its hands. A wager is settled with the round, whatever they do."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tables.engine.cards import Card
from tables.engine.hands import Spot, WagerKey, is_natural


@dataclass(frozen=True, slots=True)
class Wager:
    key: WagerKey
    # The largest stake, given the bet.
    most: Callable[[int], int]
    # What it pays to 1, given the seat and the dealer's finished cards. None loses.
    pays: Callable[[Spot, tuple[Card, ...]], int | None]

    def affordable(self, spot: Spot, chips: int) -> int:
        """Return the most that a seat with `chips` left can stake."""
        return min(self.most(spot.bet), chips)

    def staked(self, spot: Spot, amount: int) -> Spot:
        """Return the seat with this much on the wager."""
        return replace(spot, wagers={**spot.wagers, self.key: amount}) if amount else spot


INSURANCE = Wager(
    "insurance",
    most=lambda bet: bet // 2,
    pays=lambda _, dealer: 2 if is_natural(dealer) else None,
)
WAGERS = (INSURANCE,)


def nets(spot: Spot, dealer: tuple[Card, ...]) -> dict[WagerKey, int]:
    """Return what each of a seat's wagers wins, or loses if negative."""
    return {
        wager.key: spot.wagers[wager.key] * (wager.pays(spot, dealer) or -1)
        for wager in WAGERS
        if wager.key in spot.wagers
    }
