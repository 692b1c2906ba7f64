"""Moving chips in a test without playing a round."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

from django.db import connection, transaction

from tables.engine.chips import CHIP
from tables.ledger.accounts import bankroll_of, open_account
from tables.ledger.adjustments import Operation, adjust
from tables.ledger.models import Book
from tables.ledger.postings import Leg, Transfer, post


class Felt:
    """A table's accounts, and the postings that a table makes. Amounts are in chips."""

    def __init__(self, table_id=None):
        book = Book.site().pk
        self.table_id = table_id
        self.table = open_account(book, "table", name="Felt", table_id=table_id).pk
        self.house = open_account(book, "house", name="Felt", table_id=table_id).pk

    def staking(self, player, chips, key=None):
        amount = chips * CHIP
        legs = (Leg(bankroll_of(player.pk).pk, -amount, amount), Leg(self.table, amount))
        return Transfer("stake", key or uuid4().hex, legs, self.table_id, 1)

    @transaction.atomic
    def stake(self, player, chips, key=None):
        return post([self.staking(player, chips, key)])

    @transaction.atomic
    def settle(self, player, stake, payout):
        stake, payout = stake * CHIP, payout * CHIP
        legs = (
            Leg(bankroll_of(player.pk).pk, payout, -stake),
            Leg(self.table, -stake),
            Leg(self.house, stake - payout),
        )
        return post([Transfer("settlement", uuid4().hex, legs, self.table_id, 1)])

    def play(self, player, net):
        """One round that wins or loses `net`."""
        self.stake(player, abs(net))
        self.settle(player, abs(net), abs(net) + net)


def chips_of(player):
    return bankroll_of(player.pk).balance / CHIP


def set_chips(player, chips):
    accounts = [bankroll_of(player.pk).pk]
    amount = round(chips * CHIP)
    return adjust(accounts, Operation.SET, amount, actor=player, reason="Test", key=uuid4().hex)


def race(*jobs):
    """Start jobs together, each on its own connection. Return what each returned or raised."""
    barrier = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            barrier.wait(timeout=30)
            return job()
        except Exception as error:  # noqa: BLE001 - the test examines it
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
