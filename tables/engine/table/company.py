"""Who is here, what they are called, and what they say."""

import unicodedata
from dataclasses import replace
from itertools import count

from tables.engine.refusal import Refused
from tables.engine.table import commands, events
from tables.engine.table.change import Change
from tables.engine.table.state import Person, TableState

# Joiners and variation selectors do not show, so they cannot tell two names apart.
_INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), 0x2060, *range(0xFE00, 0xFE10)])


def attend(change: Change, command: commands.Attend) -> None:
    """Bring the list of people in line with who is connected."""
    state = change.state
    present = {p: name for p, name in command.present.items() if p not in state.removed}
    kept = {seat.player for seat in state.seats.values()} | {state.host}
    people = {
        player: person
        if player in present or person.away_since is not None
        else replace(person, away_since=change.now)
        for player, person in state.people.items()
        if player in present or player in kept
    }
    if people != state.people:
        change.set(people=people)
    for player, name in present.items():
        greet(change, player, name)


def greet(change: Change, player: int, name: str) -> Person:
    """Note that a player is here under this name."""
    known = change.state.people.get(player)
    if known and known.name == name and known.away_since is None:
        return known
    same_name = known is not None and known.name == name
    label = known.label if known and same_name else unique_label(change.state, name, player)
    person = Person(name, label)
    change.set(people={**change.state.people, player: person})
    night = change.state.night
    # A finished night's seats are its results, which nobody can rewrite by taking a new name.
    if (seat := change.state.seat_of(player)) and not (night and night.stage == "over"):
        change.set_seat(seat.id, name=label, missed=0, active_at=change.now)
    return person


def forget(change: Change, player: int | None) -> None:
    """Drop a player from the people, if only their seat or role kept them there."""
    state = change.state
    if player is None or player not in state.people or player == state.host:
        return
    gone = state.away_since(player) is not None or player in state.removed
    if gone and state.seat_of(player) is None:
        change.set(people={p: person for p, person in state.people.items() if p != player})


def unique_label(state: TableState, name: str, player: int | None) -> str:
    """Return a name as it is, or numbered if someone else here goes by it."""
    taken = {_fold(person.label) for p, person in state.people.items() if p != player}
    taken |= {_fold(seat.name) for seat in state.seats.values() if seat.player is None}
    labels = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(label for label in labels if _fold(label) not in taken)


def _fold(label: str) -> str:
    return unicodedata.normalize("NFKC", label).translate(_INVISIBLE).casefold()


def chat(change: Change, command: commands.Chat) -> None:
    """Add a line of chat."""
    player, name = _speaker(change)
    change.events.append(events.Said(player, name, command.text, round(change.now * 1000)))


def react(change: Change, command: commands.React) -> None:
    """Show a reaction, over the seat if the player has one."""
    player, name = _speaker(change)
    seat = change.state.seat_of(player)
    change.events.append(events.Reacted(player, name, seat.id if seat else None, command.reaction))


def _speaker(change: Change) -> tuple[int, str]:
    player = change.asker()
    if player in change.state.muted:
        raise Refused("not_allowed", "The host has muted you.")
    return player, change.person(player).label
