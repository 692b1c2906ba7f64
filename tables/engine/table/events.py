"""What happens at a table, besides the events of its rounds."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from tables.engine.events import Event
from tables.engine.table.commands import Reaction
from tables.engine.table.state import Status


class DealtIn(TypedDict):
    """A seat in a deal."""

    seat: int
    name: str
    bet: int
    contribution: str | None


@dataclass(frozen=True, slots=True)
class Dealing(Event):
    """Betting closed."""

    type = "deal"
    round: int
    seats: tuple[DealtIn, ...]


@dataclass(frozen=True, slots=True)
class RoundOver(Event):
    """The round was settled or voided."""

    type = "round_over"
    round: int
    voided: bool


@dataclass(frozen=True, slots=True)
class ShoeRetired(Event):
    """No card of this shoe is hidden any more, so its seed is public."""

    type = "shoe_retired"
    number: int
    seed: str
    contributions: tuple[str, ...]
    decks: int


@dataclass(frozen=True, slots=True)
class Sat(Event):
    """A seat was taken."""

    type = "sat"
    seat: int
    player: int | None
    name: str


@dataclass(frozen=True, slots=True)
class Left(Event):
    """A seat was given up."""

    type = "left"
    seat: int
    player: int | None
    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Granted(Event):
    """The table gave a bot or a night's seat chips, or took them back."""

    type = "granted"
    seat: int
    amount: int
    reason: Literal["buy_in", "rebuy", "cash_out"]


@dataclass(frozen=True, slots=True)
class SeatMoved(Event):
    """A seat came under another player's control."""

    type = "seat_moved"
    seat: int
    player: int


@dataclass(frozen=True, slots=True)
class Said(Event):
    """A line of chat."""

    type = "chat"
    player: int
    name: str
    text: str
    at: int


@dataclass(frozen=True, slots=True)
class Reacted(Event):
    """A reaction. It alone is not stored."""

    type = "reaction"
    player: int
    name: str
    seat: int | None
    reaction: Reaction


@dataclass(frozen=True, slots=True)
class StatusChanged(Event):
    """The table paused, resumed or closed, or will after this round."""

    type = "status"
    status: Status
    pending: bool = False


@dataclass(frozen=True, slots=True)
class SettingsChanged(Event):
    """Settings changed, or will after this round."""

    type = "settings"
    changed: dict[str, Any]
    pending: bool


@dataclass(frozen=True, slots=True)
class HostChanged(Event):
    """The table has a new host."""

    type = "host"
    player: int
    name: str


@dataclass(frozen=True, slots=True)
class Removed(Event):
    """A player was sent away."""

    type = "removed"
    player: int
    name: str


@dataclass(frozen=True, slots=True)
class Muted(Event):
    """A player was muted or allowed to speak again."""

    type = "muted"
    player: int
    name: str
    muted: bool


@dataclass(frozen=True, slots=True)
class InvitationRenewed(Event):
    """The old link and code stopped working."""

    type = "invitation_renewed"


@dataclass(frozen=True, slots=True)
class NightChanged(Event):
    """Something about the game night changed."""

    type = "night"
    change: Literal["started", "rounds", "latecomers", "over", "rematch"]
