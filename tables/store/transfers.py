"""The ledger's side of a command: which events move chips, and between which accounts."""

from collections.abc import Iterator, Mapping, Sequence

from tables.engine.events import Event, Settled, chips_moved
from tables.engine.table.events import Granted, RoundOver
from tables.ledger.models import Posting
from tables.ledger.postings import Leg, Transfer
from tables.store.owned import OwnedTable, SeatRow, TableAccounts


def transfers_for(
    owned: OwnedTable, seats: Mapping[int, SeatRow], events: Sequence[Event]
) -> list[Transfer]:
    """Return the transfers for the events that lead on from `owned`."""
    return [
        Transfer(
            kind,
            f"table:{owned.id}:{owned.version + 1}:{index}",
            legs,
            table_id=owned.id,
            round_number=None if kind == Posting.Kind.GRANT else owned.state.number,
        )
        for index, (kind, legs) in enumerate(_movements(owned.accounts, seats, events))
    ]


def _movements(
    own: TableAccounts, seats: Mapping[int, SeatRow], events: Sequence[Event]
) -> Iterator[tuple[str, tuple[Leg, ...]]]:
    settled: list[Leg] = []
    for event in events:
        if isinstance(event, Settled):
            settled.append(Leg(seats[event.seat].account, event.payout, -event.stake))
        elif isinstance(event, RoundOver) and settled:
            stakes = -sum(leg.staked for leg in settled)
            kept = stakes - sum(leg.amount for leg in settled)
            yield Posting.Kind.SETTLEMENT, (*settled, Leg(own.table, -stakes), Leg(own.house, kept))
        elif isinstance(event, Granted):
            account = seats[event.seat].account
            yield Posting.Kind.GRANT, (Leg(account, event.amount), Leg(own.bank, -event.amount))
        elif moved := chips_moved(event):
            account, amount = seats[moved[0]].account, moved[1]
            kind = Posting.Kind.STAKE if amount < 0 else Posting.Kind.REFUND
            yield kind, (Leg(account, amount, -amount), Leg(own.table, -amount))
