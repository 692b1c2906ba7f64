"""The state of one round."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tables.engine.cards import Card
from tables.engine.hands import Spot
from tables.engine.rules import Pace, Rules
from tables.engine.shoe import Shoe
from tables.engine.shuffle import new_seed

Phase: TypeAlias = Literal["betting", "insurance", "playing", "over"]

# What each seat can still stake. It comes with every command and is never part of the state.
Chips: TypeAlias = Mapping[int, int]


@dataclass(frozen=True, slots=True)
class Round:
    """A round, hidden cards included. It never changes: `apply` returns the next one."""

    rules: Rules
    shoe: Shoe
    pace: Pace = "in_turn"
    phase: Phase = "betting"
    # By seat number; once dealt, in the order of play.
    spots: Mapping[int, Spot] = field(default_factory=dict)
    dealer: tuple[Card, ...] = field(default=(), repr=False)
    revealed: bool = False

    @property
    def stakes(self) -> int:
        """The chips on the table."""
        return 0 if self.phase == "over" else sum(spot.stake for spot in self.spots.values())

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that have to insure or play now."""
        if self.phase == "insurance":
            return tuple(seat for seat, spot in self.spots.items() if spot.offered_insurance)
        seats = []
        if self.phase == "playing":
            for seat, spot in self.spots.items():
                if spot.open_hand is not None:
                    seats.append(seat)
                    if self.pace == "in_turn":
                        break
        return tuple(seats)


def next_round(finished: Round, seeds: Callable[[], str] = new_seed) -> Round:
    """Open betting after a round, with a new shoe if the old one is spent."""
    if finished.phase != "over":
        raise ValueError("The round is not over.")
    shoe = finished.shoe
    spent = shoe.is_spent(finished.rules.penetration)
    return Round(
        finished.rules, Shoe(shoe.decks, seed=seeds()) if spent else shoe.cleared(), finished.pace
    )
