"""What can be asked of a table. Who asks is not part of a command: see `Context`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from tables.engine.rules import Move

Reaction: TypeAlias = Literal["clap", "laugh", "wow", "ouch", "luck", "love"]


@dataclass(frozen=True, slots=True)
class Command:
    """Something that any player may ask."""


@dataclass(frozen=True, slots=True)
class HostCommand(Command):
    """Something that the host or the operator may ask."""


@dataclass(frozen=True, slots=True)
class OperatorCommand(Command):
    """Something that only the operator, or the server itself, may ask."""


@dataclass(frozen=True, slots=True)
class Sit(Command):
    """Take a seat. `net` is what the player has already won at this table."""

    name: str
    place: int | None = None
    net: int = 0


@dataclass(frozen=True, slots=True)
class Leave(Command):
    """Give up the seat, after the round if it holds cards."""


@dataclass(frozen=True, slots=True)
class SitOut(Command):
    """Stop being waited for, or come back."""

    out: bool


@dataclass(frozen=True, slots=True)
class Bet(Command):
    """Bet, and add a value to the shuffle if the shoe is still open."""

    decision: str
    amount: int
    contribution: str | None = None


@dataclass(frozen=True, slots=True)
class Insure(Command):
    """Answer the offer of insurance."""

    decision: str
    amount: int


@dataclass(frozen=True, slots=True)
class Play(Command):
    """Make a move."""

    decision: str
    move: Move


@dataclass(frozen=True, slots=True)
class Chat(Command):
    """Say something."""

    text: str


@dataclass(frozen=True, slots=True)
class React(Command):
    """Show a reaction."""

    reaction: Reaction


@dataclass(frozen=True, slots=True)
class Resume(Command):
    """End a pause. Anyone seated may, once the host is gone."""


@dataclass(frozen=True, slots=True)
class Pause(HostCommand):
    """Pause, after this round."""


@dataclass(frozen=True, slots=True)
class Close(HostCommand):
    """Close for good, after this round."""


@dataclass(frozen=True, slots=True)
class Configure(HostCommand):
    """Change some settings, from the next round."""

    settings: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Remove(HostCommand):
    """Send a player away for good."""

    player: int


@dataclass(frozen=True, slots=True)
class Mute(HostCommand):
    """Stop a player's chat and reactions, or allow them again."""

    player: int
    muted: bool


@dataclass(frozen=True, slots=True)
class HandOver(HostCommand):
    """Make someone else the host."""

    player: int


@dataclass(frozen=True, slots=True)
class RenewInvitation(HostCommand):
    """Replace the link and the code."""


@dataclass(frozen=True, slots=True)
class AddBot(HostCommand):
    """Seat a bot."""


@dataclass(frozen=True, slots=True)
class RemoveBot(HostCommand):
    """Free a bot's seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class StartNight(Command):
    """Open the first round of a game night. Anyone seated may, once the host is gone."""


@dataclass(frozen=True, slots=True)
class AddRounds(HostCommand):
    """Make the night longer."""

    rounds: int


@dataclass(frozen=True, slots=True)
class CallLastThree(HostCommand):
    """End the night after three rounds, this one included."""


@dataclass(frozen=True, slots=True)
class AdmitLatecomers(HostCommand):
    """Let people sit down after the start, or stop them."""

    admit: bool


@dataclass(frozen=True, slots=True)
class Rebuy(HostCommand):
    """Give a seat that is out of chips another stack. Its result does not move."""

    seat: int


@dataclass(frozen=True, slots=True)
class MoveSeat(HostCommand):
    """Put a night's seat under another player's control.

    `name` introduces a player who is not at the table yet. With `holder`, the move only happens
    while that player has the seat, which makes a link for it good for one use.
    """

    seat: int
    player: int
    name: str | None = None
    holder: int | None = None


@dataclass(frozen=True, slots=True)
class Rematch(HostCommand):
    """Point everyone to the night that follows this one."""

    slug: str


@dataclass(frozen=True, slots=True)
class Void(OperatorCommand):
    """Call a round off and give every stake back."""

    round: int


@dataclass(frozen=True, slots=True)
class Unseat(OperatorCommand):
    """Make a player leave their seat."""

    player: int


@dataclass(frozen=True, slots=True)
class BotPlay(OperatorCommand):
    """Make a bot's move."""

    seat: int
    decision: str
    move: Move


@dataclass(frozen=True, slots=True)
class Attend(OperatorCommand):
    """Say who is connected, by id and name."""

    present: Mapping[int, str]


@dataclass(frozen=True, slots=True)
class Tick(OperatorCommand):
    """Do what has fallen due."""


@dataclass(frozen=True, slots=True)
class RestartClock(OperatorCommand):
    """Give a full clock after an outage."""
