from threading import Event

import pytest
from django.db import connection

from tables.ledger.accounts import bankroll_of, open_account, open_book
from tables.ledger.append_only import unprotected
from tables.ledger.models import Account, Audit, Entry, Posting
from tables.ledger.postings import Leg, Transfer, post
from tables.models import Table
from tables.store import audit as auditing
from tables.store.audit import audit
from tables.store.problems import problems_of
from tables.store.tables import create_table
from tests.support.chips import Felt, race, set_chips


@pytest.fixture
def table(ann, bob):
    felt = Felt()
    felt.play(ann, 25)
    felt.play(bob, -10)
    set_chips(bob, 7)
    return create_table("Friday", host=ann, public=True)


def findings():
    """In the English that `blackjack audit` prints, and read back from the stored row."""
    return [str(problem) for problem in problems_of(Audit.objects.get(pk=audit().pk))]


def corrupt(statement):
    connection.check_constraints()  # PostgreSQL alters no table that has checks pending.
    with unprotected(connection), connection.cursor() as cursor:
        cursor.execute(statement)


def test_sound_books_pass_with_progress_and_a_record(table, monkeypatch):
    monkeypatch.setattr(auditing, "_POSTINGS_PER_READ", 3)
    steps = []
    verdict = audit(lambda *step: steps.append(step))
    assert (verdict.problems, verdict.postings, verdict.tables) == ([], 7, 1)
    assert steps == [
        *(("Postings", done, 7) for done in (0, 3, 6, 7)),
        ("Accounts", 8, 8),
        ("Tables", 1, 1),
    ]
    assert Audit.objects.get().passed


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE ledger_entry SET amount = 5001 WHERE amount = 5000", "sum to 0.01"),
        ("UPDATE ledger_entry SET balance = 1 WHERE amount = 5000", "wrong running totals"),
        ("DELETE FROM ledger_entry WHERE amount IN (98300, -98300)", "has no entries"),
        (
            "UPDATE ledger_account SET balance = 800 WHERE name = 'Bob'",
            "(bankroll of Bob) has a balance of 8, but its entries make 7.",
        ),
        ("UPDATE ledger_account SET winnings = 0 WHERE name = 'Ann'", "winnings of 0, but"),
        ("UPDATE ledger_account SET staked = 100 WHERE name = 'Ann'", "players have staked 1,"),
        ("UPDATE tables_table SET state = '{'", "(Friday) has a state that cannot be read"),
    ],
)
def test_a_corrupted_row_is_caught_and_named(table, statement, finding):
    corrupt(statement)
    assert finding in " ".join(findings())
    assert not Audit.objects.get().passed


def test_a_negative_bankroll_is_caught_if_the_databases_own_check_is_gone(table):
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            connection.check_constraints()
            cursor.execute("ALTER TABLE ledger_account DROP CONSTRAINT no_overdraft")
            Account.objects.filter(name="Bob").update(balance=-1)
        else:
            cursor.execute("PRAGMA ignore_check_constraints = ON")
            Account.objects.filter(name="Bob").update(balance=-1)
            cursor.execute("PRAGMA ignore_check_constraints = OFF")
    assert "(bankroll of Bob) is negative." in " ".join(findings())


def test_a_table_must_hold_exactly_its_open_stakes(table, ann):
    held = Account.objects.get(table_id=table.pk, kind="table")
    post([Transfer("stake", "stray", (Leg(bankroll_of(ann.pk).pk, -500, 500), Leg(held.pk, 500)))])
    assert findings() == [f"Table {table.pk} (Friday) holds 5, but its open stakes are 0."]
    Table.objects.all().delete()
    assert findings() == [f"Table {table.pk} is gone, but its account holds 5."]
    assert Entry.objects.filter(posting=Posting.objects.get(key="stray")).count() == 2


def test_a_game_nights_book_is_covered(db):
    book = open_book("Night").pk
    stack, bank = (open_account(book, kind, name="Cy").pk for kind in ("stack", "bank"))
    post([Transfer("grant", "buy-in", (Leg(stack, 500), Leg(bank, -500)))])
    Account.objects.filter(pk=stack).update(balance=600)
    assert "(stack of Cy) has a balance of 6" in findings()[0]


def test_it_sees_one_moment_and_holds_up_nobody(transactional_db, table, ann):
    started, moved = Event(), Event()

    def pause(*_step):
        started.set()
        assert moved.wait(30)

    def play():
        assert started.wait(30)
        Felt().play(ann, 5)
        moved.set()

    verdict, played = race(lambda: audit(pause), play)
    assert (played, verdict.problems, verdict.postings) == (None, [], 7)
    assert audit().postings == 9
