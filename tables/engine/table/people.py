"""Who is here, what they are called, and what they say."""

import unicodedata
from dataclasses import replace
from itertools import count

from tables.engine.reasons import Reason
from tables.engine.refusal import Refused
from tables.engine.table import commands, events
from tables.engine.table.draft import Draft, handle
from tables.engine.table.state import Person, TableState

# Joiners and variation selectors do not show, so they cannot tell two names apart.
_INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), 0x2060, *range(0xFE00, 0xFE10)])


@handle.register
def attend(command: commands.Attend, draft: Draft) -> None:
    """Bring the list of people in line with who is connected."""
    state = draft.state
    present = {p: name for p, name in command.present.items() if p not in state.removed}
    kept = {seat.player for seat in state.seats.values()} | {state.host}
    known = {
        player: person
        if player in present or person.away_since is not None
        else replace(person, away_since=draft.now)
        for player, person in state.people.items()
        if player in present or player in kept
    }
    if known != state.people:
        draft.set(people=known)
    for player, name in present.items():
        greet(draft, player, name)


def greet(draft: Draft, player: int, name: str) -> Person:
    """Note that a player is here under this name."""
    known = draft.state.people.get(player)
    if known and known.name == name and known.away_since is None:
        return known
    same_name = known is not None and known.name == name
    label = known.label if known and same_name else unique_label(draft.state, name, player)
    person = Person(name, label)
    draft.set(people={**draft.state.people, player: person})
    # Nobody can rewrite final results by taking a new name.
    if (seat := draft.state.seat_of(player)) and not draft.kind.is_over(draft.state):
        draft.set_seat(seat.id, name=label, missed=0, active_at=draft.now)
    return person


def forget(draft: Draft, player: int | None) -> None:
    """Drop a player from the people, if only their seat or role kept them there."""
    state = draft.state
    if player is None or player not in state.people or player == state.host:
        return
    gone = state.away_since(player) is not None or player in state.removed
    if gone and state.seat_of(player) is None:
        draft.set(people={p: person for p, person in state.people.items() if p != player})


def unique_label(state: TableState, name: str, player: int | None) -> str:
    """Return a name as it is, or numbered if someone else here goes by it."""
    taken = {_fold(person.label) for p, person in state.people.items() if p != player}
    taken |= {_fold(seat.name) for seat in state.seats.values() if seat.player is None}
    labels = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(label for label in labels if _fold(label) not in taken)


def _fold(label: str) -> str:
    return unicodedata.normalize("NFKC", label).translate(_INVISIBLE).casefold()


@handle.register
def chat(command: commands.Chat, draft: Draft) -> None:
    """Add a line of chat."""
    player, name = _speaker(draft)
    draft.events.append(events.Said(player, name, command.text, round(draft.now * 1000)))


@handle.register
def react(command: commands.React, draft: Draft) -> None:
    """Show a reaction, over the seat if the player has one."""
    player, name = _speaker(draft)
    seat = draft.state.seat_of(player)
    draft.events.append(events.Reacted(player, name, seat.id if seat else None, command.reaction))


def _speaker(draft: Draft) -> tuple[int, str]:
    player = draft.asker()
    if player in draft.state.muted:
        raise Refused("not_allowed", Reason.MUTED())
    return player, draft.person(player).label
