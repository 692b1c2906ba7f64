"""Reading what has happened at a table."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from tables.engine import Event
from tables.engine import Round as EngineRound
from tables.engine.replay import Replayed, replay
from tables.models import AppliedCommand, Round
from tables.store import codec

StoredEvent: TypeAlias = dict[str, Any]


def events_of(played: Round) -> list[StoredEvent]:
    """Return all but the chat from the end of the round before to the end of this one."""
    moves = AppliedCommand.objects.filter(
        table=played.table_id, round_number=played.number, chat=False
    )
    return decode_events(moves.order_by("id").values_list("events", flat=True))


def opening_of(played: Round) -> EngineRound:
    """Return the round before any bet. Its shoe may still be in use: never show it."""
    return codec.ROUND.load(played.opening)


def replay_of(played: Round) -> Iterator[Replayed]:
    """Run a round through the engine again, command by command."""
    return replay(opening_of(played), events_of(played))


def latest_events(table: int, count: int, *, chat: bool) -> list[Event]:
    """Return a table's last lines of chat, or its last other events, oldest first."""
    moves = AppliedCommand.objects.filter(table=table, chat=chat)
    newest = moves.order_by("-id") if chat else moves.order_by("-round_number", "-id")
    stored = reversed(newest.values_list("events", flat=True)[:count])
    return [event for events in stored for event in codec.EVENT_LIST.load(events)][-count:]


def decode_events(moves: Iterable[str]) -> list[StoredEvent]:
    """Join the `events` of some moves into one list."""
    return [event.as_dict() for events in moves for event in codec.EVENT_LIST.load(events)]
