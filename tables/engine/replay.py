"""Play a stored round again, from its opening state and the order of its commands."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tables.engine.commands import Bet, Command, Deal, Forfeit, Insure, Play, Void
from tables.engine.play import Step, apply
from tables.engine.round import Round


class Replayed(NamedTuple):
    """A command, the round that it met, and what came of it."""

    before: Round
    command: Command
    step: Step
    # True if the table stood the hand itself, because standing was all that the seat could pay for.
    automatic: bool


def replay(opening: Round, stored: Iterable[Mapping[str, Any]]) -> Iterator[Replayed]:
    """Apply the commands that a round's stored events record, in their order."""
    events = list(stored)
    # Bankrolls are not stored. They only decided who was offered insurance.
    offered = [seat for e in events if e["type"] == "insurance_offered" for seat in e["seats"]]
    rich = {event["seat"]: sys.maxsize for event in events if event["type"] == "bet"}
    current = opening
    for event in events:
        if current.phase != "over" and (command := _command(current, event)):
            chips = dict.fromkeys(offered, sys.maxsize) if isinstance(command, Deal) else rich
            step = apply(current, command, chips)
            yield Replayed(current, command, step, event["type"] == "move" and event["automatic"])
            current = step.round


def _command(current: Round, event: Mapping[str, Any]) -> Command | None:
    """Return the command behind an event, or None if it only followed from another."""
    seat = event.get("seat", 0)
    asked = seat in current.waiting_for
    match event["type"]:
        case "bet":
            return Bet(seat, event["amount"])
        case "deal":
            return Deal(tuple(dealt["seat"] for dealt in event["seats"]))
        case "insurance" if asked and current.phase == "insurance":
            return Insure(seat, event["amount"])
        case "move" if asked and current.spots[seat].open_hand == event["hand"]:
            return Play(seat, event["move"])
        case "forfeit":
            return Forfeit(seat)
        case "returned" if current.phase == "betting":
            return Forfeit(seat)
        case "round_over" if event["voided"]:
            return Void()
    return None
