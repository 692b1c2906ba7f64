"""The shoe: a recipe for an order of cards, and a position in that order."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from tables.engine.cards import DECK, Card
from tables.engine.shuffle import new_seed, shuffled


@dataclass(frozen=True, slots=True)
class Shoe:
    """`decks` decks in the order that a secret seed decides, under any `stacked` cards."""

    decks: int
    stacked: tuple[Card, ...] = field(default=(), repr=False)
    seed: str = field(default_factory=new_seed, repr=False)
    contributions: tuple[str, ...] = ()
    position: int = 0
    # The position at which this round began: the cards before it are the discards.
    discarded: int = 0

    def __post_init__(self) -> None:
        if self.decks < 1:
            raise ValueError("A shoe holds at least one deck.")

    @property
    def size(self) -> int:
        """How many cards it held when new."""
        return len(self.stacked) + self.decks * len(DECK)

    def cards(self, count: int) -> tuple[Card, ...]:
        """Return the order of dealing, at least `count` cards long.

        Past the end come the discards, shuffled, and after those fresh decks.
        """
        order = _order(self.seed, self.decks, self.contributions)
        cards = self.stacked + order
        discards = cards[len(self.stacked) : self.discarded]
        refill = 0
        while len(cards) < count:
            refill += 1
            cards += shuffled(discards or DECK, self.seed, self.contributions, refill)
            discards = ()
        return cards

    def is_spent(self, penetration: float) -> bool:
        """Tell whether it is due to be replaced. Stacked cards are always dealt first."""
        dealt = self.position - len(self.stacked)
        return self.position > 0 and dealt >= penetration * self.decks * len(DECK)

    def cleared(self) -> Self:
        """Return the shoe with every dealt card counted as a discard."""
        return replace(self, discarded=self.position)


@lru_cache(maxsize=2048)
def _order(seed: str, decks: int, contributions: tuple[str, ...]) -> tuple[Card, ...]:
    return shuffled(DECK * decks, seed, contributions)
