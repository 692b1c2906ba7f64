"""What a host can do on a game night."""

from dataclasses import replace
from typing import Any

from tables.engine.refusal import Refused
from tables.engine.table import commands, events, hosting, people
from tables.engine.table.draft import Draft
from tables.engine.table.state import Night


def start(draft: Draft, _: commands.StartNight) -> None:
    """Open the first round."""
    hosting.require_host_or_stand_in(draft, "start")
    if _night(draft).stage != "gathering":
        raise Refused("late", "The game night has already started.")
    if not draft.state.seats:
        raise Refused("illegal", "Nobody has joined yet.")
    _set(draft, events.NightChanged("started"), stage="playing")


def add_rounds(draft: Draft, command: commands.AddRounds) -> None:
    """Make the night longer."""
    if command.rounds < 1:
        raise Refused("illegal", "Add one round or more.")
    _set(draft, events.NightChanged("rounds"), rounds=_night(draft).rounds + command.rounds)


def call_last_three(draft: Draft, _: commands.CallLastThree) -> None:
    """Leave three rounds, this one included."""
    night = _night(draft)
    if night.rounds - night.played <= 3:
        raise Refused("illegal", "The night is already in its last three rounds.")
    _set(draft, events.NightChanged("rounds"), rounds=night.played + 3)


def admit_latecomers(draft: Draft, command: commands.AdmitLatecomers) -> None:
    """Let people sit down after the start, or stop them."""
    _set(draft, events.NightChanged("latecomers"), latecomers=command.admit)


def rebuy(draft: Draft, command: commands.Rebuy) -> None:
    """Grant another stack. Ranks go by net result, which a grant does not move."""
    night, seat = _night(draft), draft.seat(command.seat)
    if not draft.state.may_rebuy(seat.id, draft.chips[seat.id]):
        raise Refused("illegal", f"{seat.name} can still pay the minimum bet.")
    draft.grant(seat.id, night.stack, "rebuy")
    draft.set_seat(seat.id, rebuys=seat.rebuys + night.stack, missed=0)


def move_seat(draft: Draft, command: commands.MoveSeat) -> None:
    """Put a seat, with its name, stack and cards, under another player's control."""
    night = _night(draft)
    seat, player = draft.seat(command.seat), command.player
    if command.holder not in (None, seat.player):
        raise Refused("late", "That seat has already been moved.")
    if draft.state.seat_of(player) or player in draft.state.removed or seat.leaving:
        raise Refused("illegal", "That player cannot take over this seat.")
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
        raise Refused("illegal", "Only a finished game night can be played again.")
    if night.rematch is not None:
        raise Refused("late", "The next game night is already open.")
    draft.set(night=replace(night, rematch=command.slug))
    draft.events.append(events.NightChanged("rematch"))


def _night(draft: Draft) -> Night:
    night = draft.state.night
    if night is None:
        raise Refused("illegal", "This table is not a game night.")
    if night.stage == "over":
        raise Refused("closed", "This game night is over.")
    return night


def _set(draft: Draft, event: events.NightChanged, **fields: Any) -> None:
    try:
        draft.set(night=replace(_night(draft), **fields))
    except ValueError as error:
        raise Refused("illegal", str(error)) from None
    draft.events.append(event)
