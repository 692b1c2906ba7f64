"""A month of a busy club, put into the ledger in bulk without dealing a card."""

import random
from datetime import timedelta
from unittest import mock

from django.db import connection, transaction
from django.utils import timezone

from tables.engine.chips import CHIP
from tables.ledger.accounts import site_bank
from tables.ledger.adjustments import Operation, adjust
from tables.ledger.models import Account
from tables.ledger.postings import Leg, Transfer, post
from tables.models import Round
from tables.players.models import Player
from tables.store.tables import create_table

_NAMES = ("Ann", "Bob", "Chidi", "Dara", "Émile", "Farah", "Goran", "Hana", "Iris", "Jun", "Kofi")
_TABLES = 200
_SEATED = 4
_ENTRIES_PER_ROUND = 3 * _SEATED + 2
_SITTINGS = 120
_MONTH = timedelta(days=30)


@transaction.atomic
def seed(players: int, entries: int) -> tuple[int, int]:
    """Return the ids of a regular, who plays one round in ten, and of a table."""
    chance, start = random.Random(1), timezone.now() - _MONTH
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    with mock.patch.object(timezone, "now", return_value=start) as now:
        operator = Player.objects.create_superuser("operator", name="Operator")
        bankrolls = _open_bankrolls(players, chance)
        tables = [create_table(f"Table {n + 1}", host=None, public=True).pk for n in range(_TABLES)]
        own = Account.objects.filter(table_id__in=tables).values_list("table_id", "kind", "pk")
        accounts = {(table, kind): pk for table, kind, pk in own}

        rounds = iter(range(entries))
        per_sitting = -(-(entries - 2 * players) // (_ENTRIES_PER_ROUND * _SITTINGS))
        for sitting in range(1, _SITTINGS + 1):
            now.return_value = start + _MONTH * sitting / _SITTINGS
            transfers, played = [], []
            for _ in range(per_sitting):
                count = next(rounds)
                table, number = tables[count % _TABLES], count // _TABLES + 1
                seated = [bankroll.pk for bankroll in chance.sample(bankrolls[1:], _SEATED)]
                if count % 10 == 0:
                    seated[0] = bankrolls[0].pk
                felt, house = accounts[table, "table"], accounts[table, "house"]
                transfers += _round(table, number, seated, felt, house, chance)
                played.append(Round(table_id=table, number=number, shoe_number=1))
            post(transfers)
            Round.objects.bulk_create(played)
            winner = [chance.choice(bankrolls).pk]
            adjust(winner, Operation.GIVE, CHIP, actor=operator, reason="Prize", key=str(sitting))
    if connection.vendor == "postgresql":
        # What autovacuum would have done during the month.
        transaction.on_commit(lambda: connection.cursor().execute("VACUUM ANALYZE"))
    return bankrolls[0].player_id or 0, tables[0]


def _open_bankrolls(players: int, chance: random.Random) -> list[Account]:
    bank, amount = site_bank(), 10_000 * CHIP
    guests = Player.objects.bulk_create(
        Player(name=f"{chance.choice(_NAMES)} {number}", password="!")  # noqa: S106 - unusable
        for number in range(1, players)
    )
    bankrolls = Account.objects.bulk_create(
        Account(book_id=bank.book_id, kind=Account.Kind.BANKROLL, player=guest, name=guest.name)
        for guest in guests
    )
    post(
        [
            Transfer("opening", f"opening:{one.pk}", (Leg(one.pk, amount), Leg(bank.pk, -amount)))
            for one in bankrolls
        ]
    )
    return bankrolls


def _round(
    table: int, number: int, seated: list[int], felt: int, house: int, chance: random.Random
) -> list[Transfer]:
    transfers, paid, stakes = [], [], 0
    for seat in seated:
        bet = chance.choice((5, 10, 25)) * CHIP
        legs = (Leg(seat, -bet, bet), Leg(felt, bet))
        transfers.append(Transfer("stake", f"{table}:{number}:{seat}", legs, table, number))
        paid.append(Leg(seat, chance.choice((0, 0, 1, 2, 2)) * bet, -bet))
        stakes += bet
    settled = (*paid, Leg(felt, -stakes), Leg(house, stakes - sum(leg.amount for leg in paid)))
    return [*transfers, Transfer("settlement", f"{table}:{number}", settled, table, number)]
