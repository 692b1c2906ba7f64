"""Store commands: each one's state, events and postings together, or not at all.

Every move comes through here, so the statements that every move needs are plain SQL.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import Error, IntegrityError, OperationalError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from tables.engine.table import Applied
from tables.engine.table.events import Said
from tables.ledger.postings import post
from tables.models import AppliedCommand, Table
from tables.store import codec
from tables.store.owned import OwnedTable, SeatRow, chips_of
from tables.store.records import record
from tables.store.tables import listing
from tables.store.transfers import transfers_for

_LOCK_NOT_AVAILABLE = "55P03"


class Unsaved(NamedTuple):
    """A command that the engine has applied, the table as it was before, and who sent it."""

    owned: OwnedTable
    applied: Applied
    sender: int | None = None
    command_id: str | None = None


class Saved(NamedTuple):
    """The table after a command, and the new balances of the seats' accounts that it touched."""

    owned: OwnedTable
    balances: Mapping[int, int]


class Fenced(Exception):
    """Another owner has taken the table."""


class Repeated(Exception):
    """The command has been applied before."""


class Uncertain(Exception):
    """The connection failed during COMMIT. Only reading the table again tells what happened."""


class Locked(OperationalError):
    """Another transaction holds a row. Waiting for it would hold up every table."""


def commit(batch: Sequence[Unsaved]) -> list[Saved | Repeated]:
    """Store commands of different tables in one transaction. A repeat alone is skipped.

    Unless it raises `Uncertain`, an exception means that nothing was stored.
    """
    committing = False
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET LOCAL lock_timeout = '50ms'")
            saved = _write(cursor, batch)
            committing = True
    except Error as error:
        if getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise Locked(*error.args) from error
        # SQLite has no connection to lose, and a deferred constraint fails with a sure rollback.
        if committing and connection.vendor != "sqlite" and not isinstance(error, IntegrityError):
            raise Uncertain from error
        raise
    return saved


def commit_one(unsaved: Unsaved) -> Saved:
    """Store one command, or raise Repeated."""
    [saved] = commit([unsaved])
    if isinstance(saved, Repeated):
        raise saved
    return saved


def was_applied(owned: OwnedTable, sender: int | None, command_id: str) -> bool:
    """Look a command up before it is refused. A former owner may refuse nothing: it is Fenced."""
    moves = AppliedCommand.objects.filter(table=owned.id, sender=sender or AppliedCommand.OPERATOR)
    if moves.filter(command_id=command_id).exists():
        return True
    _require_owner(owned)
    return False


def _write(cursor: CursorWrapper, batch: Sequence[Unsaved]) -> list[Saved | Repeated]:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    seats, transfers = {}, []
    for index, unsaved in enumerate(batch):
        # The receipt comes first, so that a repeat has written nothing when it is found out.
        if _write_command(cursor, unsaved, now):
            _write_state(cursor, unsaved, now)
            seats[index] = record(unsaved.owned, unsaved.applied)
            transfers += transfers_for(unsaved.owned, seats[index], unsaved.applied.events)
        else:
            _require_owner(unsaved.owned)
    balances = post(transfers)
    return [
        _saved(unsaved, seats[index], balances) if index in seats else Repeated()
        for index, unsaved in enumerate(batch)
    ]


def _require_owner(owned: OwnedTable) -> None:
    if not Table.objects.filter(id=owned.id, epoch=owned.epoch).exists():
        raise Fenced


def _write_state(cursor: CursorWrapper, unsaved: Unsaved, now: str | None) -> None:
    owned = unsaved.owned
    cursor.execute(
        "UPDATE tables_table SET state = %s, version = version + 1, active_at = %s"
        " WHERE id = %s AND epoch = %s AND version = %s",
        [codec.STATE.dump(unsaved.applied.state), now, owned.id, owned.epoch, owned.version],
    )
    if cursor.rowcount != 1:
        raise Fenced


def _write_command(cursor: CursorWrapper, unsaved: Unsaved, now: str | None) -> bool:
    """Return False if the command has been applied before."""
    events = unsaved.applied.events
    if not events and unsaved.command_id is None:
        return True
    cursor.execute(
        "INSERT INTO tables_appliedcommand"
        " (table_id, round_number, sender, command_id, events, chat, lasting, created_at)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING",
        [
            unsaved.owned.id,
            unsaved.owned.state.number,
            unsaved.sender or AppliedCommand.OPERATOR,
            unsaved.command_id,
            codec.EVENT_LIST.dump(events),
            len(events) == 1 and isinstance(events[0], Said),
            any(event.lasting for event in events),
            now,
        ],
    )
    return bool(cursor.rowcount == 1)


def _saved(unsaved: Unsaved, involved: Mapping[int, SeatRow], balances: Mapping[int, int]) -> Saved:
    owned, state = unsaved.owned, unsaved.applied.state
    if (columns := listing(state)) != owned.listing:
        Table.objects.filter(id=owned.id).update(**columns)
    seats = {seat: involved[seat] for seat in state.seats}
    known = owned.chips if seats.keys() <= owned.chips.keys() else chips_of(seats)
    chips = {seat: balances.get(row.account, known[seat]) for seat, row in seats.items()}
    touched = {
        account: balances[account] for _, account in involved.values() if account in balances
    }
    after = OwnedTable(
        owned.id, owned.epoch, owned.version + 1, state, columns, owned.accounts, seats, chips
    )
    return Saved(after, touched)
