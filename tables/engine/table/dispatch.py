"""A table's way in: state and a command in, the next state and its events out."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tables.engine.cards import Card
from tables.engine.events import Event
from tables.engine.reasons import Reason
from tables.engine.refusal import Refused
from tables.engine.round import Round
from tables.engine.shoe import Shoe
from tables.engine.shuffle import new_seed
from tables.engine.table import answers, clocks, commands, flow, hosting, night, people, seating
from tables.engine.table.draft import Context, Draft
from tables.engine.table.settings import Settings
from tables.engine.table.state import Night, Person, TableState

HANDLERS: Mapping[type[commands.Command], Callable[[Draft, Any], None]] = {
    commands.Sit: seating.sit,
    commands.Leave: seating.leave,
    commands.SitOut: seating.sit_out,
    commands.Unseat: seating.unseat_player,
    commands.AddBot: seating.add_bot,
    commands.RemoveBot: seating.remove_bot,
    commands.Bet: answers.bet,
    commands.Insure: answers.insure,
    commands.Play: answers.play,
    commands.BotPlay: answers.bot_play,
    commands.Attend: people.attend,
    commands.Chat: people.chat,
    commands.React: people.react,
    commands.Pause: hosting.pause,
    commands.Resume: hosting.resume,
    commands.Close: hosting.close,
    commands.Configure: hosting.configure,
    commands.Remove: hosting.remove,
    commands.Mute: hosting.mute,
    commands.HandOver: hosting.hand_over,
    commands.RenewInvitation: hosting.renew_invitation,
    commands.Void: hosting.void,
    commands.StartNight: night.start,
    commands.AddRounds: night.add_rounds,
    commands.CallLastThree: night.call_last_three,
    commands.AdmitLatecomers: night.admit_latecomers,
    commands.Rebuy: night.rebuy,
    commands.MoveSeat: night.move_seat,
    commands.Rematch: night.rematch,
    commands.Tick: clocks.tick,
    commands.RestartClock: clocks.restart,
}


class Applied(NamedTuple):
    """The table after a command, what happened, and the round that it ended, if any."""

    state: TableState
    events: tuple[Event, ...]
    finished: Round | None


def open_table(
    name: str,
    settings: Settings,
    *,
    public: bool = False,
    host: tuple[int, str] | None = None,
    night: Night | None = None,
    stacked: tuple[Card, ...] = (),
    seeds: Callable[[], str] = new_seed,
) -> TableState:
    """Return an empty table. `host` is a player's id and name."""
    return TableState(
        name=name,
        public=public,
        settings=settings,
        round=Round(settings.rules, Shoe(settings.decks, stacked, seeds()), settings.pace),
        host=host[0] if host else None,
        people={host[0]: Person(host[1], host[1])} if host else {},
        night=night,
    )


def apply(state: TableState, command: commands.Command, context: Context) -> Applied:
    """Carry out a command and all that follows from it, or raise Refused."""
    _authorize(state, command, context.by)
    draft = Draft(state, context)
    HANDLERS[type(command)](draft, command)
    # A reaction is not stored, so nothing may follow from it.
    if not isinstance(command, commands.React):
        flow.advance(draft)
        clocks.set_clock(draft)
    return Applied(draft.state, tuple(draft.events), draft.finished)


def _authorize(state: TableState, command: commands.Command, by: int | None) -> None:
    if by in state.removed:
        raise Refused("not_allowed", Reason.REMOVED())
    if isinstance(command, commands.OperatorCommand):
        if by is not None:
            raise Refused("not_allowed", Reason.OPERATOR_ONLY())
    elif isinstance(command, commands.HostCommand) and by not in (None, state.host):
        raise Refused("not_allowed", Reason.HOST_ONLY())
    elif state.status == "closed" and not isinstance(command, commands.Rematch):
        raise Refused("closed", Reason.CLOSED())
