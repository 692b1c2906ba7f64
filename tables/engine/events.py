"""What happens in a round. No event holds a card that is still face down."""

from dataclasses import dataclass
from typing import Any, ClassVar

from tables.engine.cards import Card
from tables.engine.hands import Outcome
from tables.engine.rules import Move


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened; `type` names it in JSON."""

    type: ClassVar[str]

    def as_dict(self) -> dict[str, Any]:
        """Return the event as it is stored and sent."""
        names: tuple[str, ...] = self.__match_args__
        return {"type": self.type, **{name: getattr(self, name) for name in names}}


@dataclass(frozen=True, slots=True)
class BetPlaced(Event):
    """A stake left a bankroll. A table may place it for a player, or hide it until the deal."""

    type = "bet"
    seat: int
    amount: int
    automatic: bool = False
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Returned(Event):
    """Stakes went back unplayed."""

    type = "returned"
    seat: int
    amount: int
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class CardDealt(Event):
    """A card reached a hand. `seat` is None for the dealer, and `card` for the hole card."""

    type = "card"
    seat: int | None
    hand: int
    card: Card | None
    total: int
    soft: bool


@dataclass(frozen=True, slots=True)
class InsuranceOffered(Event):
    """The up card is an ace, and these seats can pay."""

    type = "insurance_offered"
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Insured(Event):
    """A seat answered the offer; 0 declined it."""

    type = "insurance"
    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class Peeked(Event):
    """The dealer checked for a natural."""

    type = "peek"
    natural: bool


@dataclass(frozen=True, slots=True)
class Turn(Event):
    """A hand needs a decision."""

    type = "turn"
    seat: int
    hand: int


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """A move was made, by the player unless it is `automatic`."""

    type = "move"
    seat: int
    hand: int
    move: Move
    cost: int = 0
    automatic: bool = False


@dataclass(frozen=True, slots=True)
class Forfeited(Event):
    """A seat ran out of time or left, so its hands stand."""

    type = "forfeit"
    seat: int


@dataclass(frozen=True, slots=True)
class Revealed(Event):
    """The hole card turned over."""

    type = "reveal"
    card: Card
    total: int
    soft: bool


@dataclass(frozen=True, slots=True)
class DiscardsShuffled(Event):
    """The shoe ran out, and the round goes on with its discards."""

    type = "discards_shuffled"


@dataclass(frozen=True, slots=True)
class Result(Event):
    """How one hand ended."""

    type = "result"
    seat: int
    hand: int
    outcome: Outcome
    net: int


@dataclass(frozen=True, slots=True)
class Settled(Event):
    """A seat's whole stake left the table, and `payout` goes to its bankroll."""

    type = "settled"
    seat: int
    stake: int
    payout: int
    insurance_net: int


def chips_moved(event: Event) -> tuple[int, int] | None:
    """Return the seat whose bankroll an event changes, and by how much."""
    match event:
        case BetPlaced() | Insured() if event.amount:
            return event.seat, -event.amount
        case Moved() if event.cost:
            return event.seat, -event.cost
        case Returned():
            return event.seat, event.amount
        case Settled():
            return event.seat, event.payout
    return None
