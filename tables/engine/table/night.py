"""What a host can do on a game night."""

from dataclasses import replace
from typing import Any

from tables.engine.refusal import Refused
from tables.engine.table import commands, company, events, hosting
from tables.engine.table.change import Change
from tables.engine.table.state import Night


def start(change: Change, _: commands.StartNight) -> None:
    """Open the first round."""
    hosting.require_host_or_stand_in(change, "start")
    if _night(change).stage != "gathering":
        raise Refused("late", "The game night has already started.")
    if not change.state.seats:
        raise Refused("illegal", "Nobody has joined yet.")
    _set(change, events.NightChanged("started"), stage="playing")


def add_rounds(change: Change, command: commands.AddRounds) -> None:
    """Make the night longer."""
    if command.rounds < 1:
        raise Refused("illegal", "Add one round or more.")
    _set(change, events.NightChanged("rounds"), rounds=_night(change).rounds + command.rounds)


def call_last_three(change: Change, _: commands.CallLastThree) -> None:
    """Leave three rounds, this one included."""
    night = _night(change)
    if night.rounds - night.played <= 3:
        raise Refused("illegal", "The night is already in its last three rounds.")
    _set(change, events.NightChanged("rounds"), rounds=night.played + 3)


def admit_latecomers(change: Change, command: commands.AdmitLatecomers) -> None:
    """Let people sit down after the start, or stop them."""
    _set(change, events.NightChanged("latecomers"), latecomers=command.admit)


def rebuy(change: Change, command: commands.Rebuy) -> None:
    """Grant another stack. Ranks go by net result, which a grant does not move."""
    night, seat = _night(change), change.seat(command.seat)
    if not change.state.may_rebuy(seat.id, change.chips[seat.id]):
        raise Refused("illegal", f"{seat.name} can still pay the minimum bet.")
    change.grant(seat.id, night.stack, "rebuy")
    change.set_seat(seat.id, rebuys=seat.rebuys + night.stack, missed=0)


def move_seat(change: Change, command: commands.MoveSeat) -> None:
    """Put a seat, with its name, stack and cards, under another player's control."""
    night = _night(change)
    seat, player = change.seat(command.seat), command.player
    if command.holder not in (None, seat.player):
        raise Refused("late", "That seat has already been moved.")
    if change.state.seat_of(player) or player in change.state.removed or seat.leaving:
        raise Refused("illegal", "That player cannot take over this seat.")
    if command.name is not None:
        company.greet(change, player, command.name)
    person = replace(change.person(player), label=seat.name)
    change.set(people={**change.state.people, player: person})
    change.set_seat(seat.id, player=player, missed=0)
    if (former := seat.player) is not None:
        old = change.person(former)
        old = replace(old, label=company.unique_label(change.state, old.name, former))
        change.set(people={**change.state.people, former: old})
        change.set(night=replace(night, moved_from=night.moved_from | {former}))
        company.forget(change, former)
    change.events.append(events.SeatMoved(seat.id, player))


def rematch(change: Change, command: commands.Rematch) -> None:
    """Point to the night that follows."""
    night = change.state.night
    if night is None or night.stage != "over":
        raise Refused("illegal", "Only a finished game night can be played again.")
    if night.rematch is not None:
        raise Refused("late", "The next game night is already open.")
    change.set(night=replace(night, rematch=command.slug))
    change.events.append(events.NightChanged("rematch"))


def _night(change: Change) -> Night:
    night = change.state.night
    if night is None:
        raise Refused("illegal", "This table is not a game night.")
    if night.stage == "over":
        raise Refused("closed", "This game night is over.")
    return night


def _set(change: Change, event: events.NightChanged, **fields: Any) -> None:
    try:
        change.set(night=replace(_night(change), **fields))
    except ValueError as error:
        raise Refused("illegal", str(error)) from None
    change.events.append(event)
