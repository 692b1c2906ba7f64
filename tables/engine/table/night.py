"""What a host can do on a game night."""

from dataclasses import replace
from typing import Any

from tables.engine.reasons import Reason
from tables.engine.refusal import Invalid, Refused
from tables.engine.table import commands, events, hosting, people
from tables.engine.table.draft import Draft
from tables.engine.table.state import Night


def start(draft: Draft, _: commands.StartNight) -> None:
    """Open the first round."""
    hosting.require_host_or_stand_in(draft, Reason.HOST_STARTS)
    if _night(draft).stage != "gathering":
        raise Refused("late", Reason.NIGHT_STARTED())
    if not draft.state.seats:
        raise Refused("illegal", Reason.NIGHT_EMPTY())
    _set(draft, events.NightChanged("started"), stage="playing")


def add_rounds(draft: Draft, command: commands.AddRounds) -> None:
    """Make the night longer."""
    if command.rounds < 1:
        raise Refused("illegal", Reason.ADD_A_ROUND())
    _set(draft, events.NightChanged("rounds"), rounds=_night(draft).rounds + command.rounds)


def call_last_three(draft: Draft, _: commands.CallLastThree) -> None:
    """Leave three rounds, this one included."""
    night = _night(draft)
    if night.rounds - night.played <= 3:
        raise Refused("illegal", Reason.IN_LAST_THREE())
    _set(draft, events.NightChanged("rounds"), rounds=night.played + 3)


def admit_latecomers(draft: Draft, command: commands.AdmitLatecomers) -> None:
    """Let people sit down after the start, or stop them."""
    _set(draft, events.NightChanged("latecomers"), latecomers=command.admit)


def rebuy(draft: Draft, command: commands.Rebuy) -> None:
    """Grant another stack. Ranks go by net result, which a grant does not move."""
    night, seat = _night(draft), draft.seat(command.seat)
    if not draft.state.may_rebuy(seat.id, draft.chips[seat.id]):
        raise Refused("illegal", Reason.NEEDS_NO_REBUY(name=seat.name))
    draft.grant(seat.id, night.stack, "rebuy")
    draft.set_seat(seat.id, rebuys=seat.rebuys + night.stack, missed=0)


def move_seat(draft: Draft, command: commands.MoveSeat) -> None:
    """Put a seat, with its name, stack and cards, under another player's control."""
    night = _night(draft)
    seat, player = draft.seat(command.seat), command.player
    if command.holder not in (None, seat.player):
        raise Refused("late", Reason.SEAT_ALREADY_MOVED())
    if draft.state.seat_of(player) or player in draft.state.removed or seat.leaving:
        raise Refused("illegal", Reason.CANNOT_TAKE_OVER())
    if command.name is not None:
        people.greet(draft, player, command.name)
    person = replace(draft.person(player), label=seat.name)
    draft.set(people={**draft.state.people, player: person})
    draft.set_seat(seat.id, player=player, missed=0)
    if (former := seat.player) is not None:
        old = draft.person(former)
        old = replace(old, label=people.unique_label(draft.state, old.name, former))
        draft.set(people={**draft.state.people, former: old})
        draft.set(night=replace(night, moved_from=night.moved_from | {former}))
        people.forget(draft, former)
    draft.events.append(events.SeatMoved(seat.id, player))


def rematch(draft: Draft, command: commands.Rematch) -> None:
    """Point to the night that follows."""
    night = draft.state.night
    if night is None or night.stage != "over":
        raise Refused("illegal", Reason.NIGHT_NOT_FINISHED())
    if night.rematch is not None:
        raise Refused("late", Reason.NEXT_NIGHT_OPEN())
    draft.set(night=replace(night, rematch=command.slug))
    draft.events.append(events.NightChanged("rematch"))


def _night(draft: Draft) -> Night:
    night = draft.state.night
    if night is None:
        raise Refused("illegal", Reason.NOT_A_NIGHT())
    if night.stage == "over":
        raise Refused("closed", Reason.NIGHT_OVER())
    return night


def _set(draft: Draft, event: events.NightChanged, **fields: Any) -> None:
    try:
        draft.set(night=replace(_night(draft), **fields))
    except Invalid as error:
        raise Refused("illegal", error.phrase) from None
    draft.events.append(event)
