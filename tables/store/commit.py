"""Store commands: each one's state, events and postings together, or not at all.

Every move comes through here, so the statements that every move needs are plain SQL.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from django.db import Error, IntegrityError, OperationalError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from tables.engine.table import Outcome
from tables.engine.table.events import Said
from tables.ledger.postings import post
from tables.models import Move, Table
from tables.store import codec
from tables.store.held import Held, SeatLink, chips_of
from tables.store.records import record
from tables.store.tables import listing
from tables.store.transfers import transfers_for

_LOCK_NOT_AVAILABLE = "55P03"


class Change(NamedTuple):
    """The outcome of a command, the table that it was applied to, and who sent it."""

    held: Held
    outcome: Outcome
    sender: int | None = None
    command_id: str | None = None


class Saved(NamedTuple):
    """The table after a change, and the new balances of the seats' accounts that it touched."""

    held: Held
    balances: Mapping[int, int]


class Fenced(Exception):
    """Another owner has taken the table."""


class Repeated(Exception):
    """The command has been applied before."""


class Uncertain(Exception):
    """The connection failed during COMMIT. Only reading the table again tells what happened."""


class Locked(OperationalError):
    """Another transaction holds a row. Waiting for it would hold up every table."""


def commit(changes: Sequence[Change]) -> list[Saved]:
    """Store changes to different tables in one transaction.

    Unless it raises `Uncertain`, an exception means that nothing was stored.
    """
    committing = False
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET LOCAL lock_timeout = '50ms'")
            saved = _write(cursor, changes)
            committing = True
    except Error as error:
        if getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise Locked(*error.args) from error
        # SQLite has no connection to lose, and a deferred constraint fails with a sure rollback.
        if committing and connection.vendor != "sqlite" and not isinstance(error, IntegrityError):
            raise Uncertain from error
        raise
    return saved


def was_applied(held: Held, sender: int | None, command_id: str) -> bool:
    """Look a command up before it is refused. A former owner may refuse nothing: it is Fenced."""
    moves = Move.objects.filter(table=held.id, sender=sender or Move.OPERATOR)
    if moves.filter(command_id=command_id).exists():
        return True
    if not Table.objects.filter(id=held.id, epoch=held.epoch).exists():
        raise Fenced
    return False


def _write(cursor: CursorWrapper, changes: Sequence[Change]) -> list[Saved]:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    seats, transfers = [], []
    for change in changes:
        _write_state(cursor, change, now)
        _write_move(cursor, change, now)
        seats.append(record(change.held, change.outcome))
        transfers += transfers_for(change.held, seats[-1], change.outcome.events)
    balances = post(transfers)
    return [_saved(*pair, balances) for pair in zip(changes, seats, strict=True)]


def _write_state(cursor: CursorWrapper, change: Change, now: str | None) -> None:
    held = change.held
    cursor.execute(
        "UPDATE tables_table SET state = %s, version = version + 1, active_at = %s"
        " WHERE id = %s AND epoch = %s AND version = %s",
        [codec.STATE.dump(change.outcome.state), now, held.id, held.epoch, held.version],
    )
    if cursor.rowcount != 1:
        raise Fenced


def _write_move(cursor: CursorWrapper, change: Change, now: str | None) -> None:
    events = change.outcome.events
    if not events and change.command_id is None:
        return
    cursor.execute(
        "INSERT INTO tables_move"
        " (table_id, round_number, sender, command_id, events, chat, created_at)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING",
        [
            change.held.id,
            change.held.state.number,
            change.sender or Move.OPERATOR,
            change.command_id,
            msgspec.json.encode([event.as_dict() for event in events]).decode(),
            len(events) == 1 and isinstance(events[0], Said),
            now,
        ],
    )
    if cursor.rowcount != 1:
        raise Repeated


def _saved(change: Change, involved: Mapping[int, SeatLink], balances: Mapping[int, int]) -> Saved:
    held, state = change.held, change.outcome.state
    if (columns := listing(state)) != held.listing:
        Table.objects.filter(id=held.id).update(**columns)
    seats = {seat: involved[seat] for seat in state.seats}
    known = held.chips if seats.keys() <= held.chips.keys() else chips_of(seats)
    chips = {seat: balances.get(link.account, known[seat]) for seat, link in seats.items()}
    touched = {
        account: balances[account] for _, account in involved.values() if account in balances
    }
    after = Held(held.id, held.epoch, held.version + 1, state, columns, held.accounts, seats, chips)
    return Saved(after, touched)
