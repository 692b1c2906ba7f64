"""What the audit and the panel store is in no language, and what the release stored still shows."""

import pytest
from django.contrib.admin.models import CHANGE, LogEntry

from tables.ledger.models import Account, Audit
from tables.store import audit as auditing
from tables.store.audit import audit
from tables.store.problems import problems_of
from tests.support.live import new_table
from tests.support.staff import words
from tests.support.visitors import client_of
from tests.words.pseudo import OPEN
from tests.words.reader import Reader

pytestmark = pytest.mark.usefixtures("pseudo_language")


def test_an_audit_run_in_one_language_is_read_in_another(root, monkeypatch):
    table = new_table()
    Account.objects.filter(table_id=None, kind="bank").update(staked=100, winnings=250)
    Account.objects.filter(kind="table").update(balance=500)
    monkeypatch.setattr(auditing, "_PROBLEMS_KEPT", 4)
    Reader(root, "Root", "Friday").read("/admin/audit/", {}, shows="The last audit failed.")

    bank, held = Account.objects.get(winnings=250), Account.objects.get(kind="table")
    english = [
        f"Account {bank.pk} (bank of The bank) has open stakes of 1, but its entries make 0.",
        f"Account {bank.pk} (bank of The bank) has winnings of 2.5, but its entries make 0.",
        f"Account {held.pk} (table of Friday) has a balance of 5, but its entries make 0.",
        f"In book {table.book_id} (Site), players have staked 1, but the tables hold 5.",
        "And 1 more.",
    ]
    assert [str(problem) for problem in problems_of(Audit.objects.get())] == english
    assert " ".join(english) in words(client_of(root).get("/admin/"))


def test_an_account_of_no_known_kind_is_still_named(root):
    Account.objects.filter(player=root).update(kind="purse", winnings=100)
    assert "(purse of Root) has winnings of 1" in str(problems_of(audit())[0])


def test_the_releases_audit_still_shows(root):
    problems = [f"Table {number} (100% <Friday>) holds 5." for number in range(6)]
    Audit.objects.create(postings=1, accounts=1, tables=1, problems=problems)
    desk = Reader(root, "Root", *problems)
    assert problems[0] in words(desk.read("/admin/", shows="lists the rest"))


def test_what_staff_did_is_stored_in_no_language(root, bob):
    desk, path = (
        Reader(root, "Root", "root", "Bob", "bob", "Rob"),
        f"/admin/players/player/{bob.pk}/",
    )
    desk.read(f"{path}change/", {"name": "Rob"})
    desk.read(f"{path}suspend/", {})
    policy = {"starting_bankroll": "5", "refill_to": "0", "refill_hours": 24, "hosts": "staff"}
    desk.read("/admin/players/policy/", policy)

    assert LogEntry.objects.count() == 3
    assert OPEN not in str(list(LogEntry.objects.values_list("object_repr", "change_message")))
    history = words(client_of(root).get(f"{path}history/"))
    assert "Renamed from “Bob” to “Rob”." in history
    assert "Suspended." in history


def test_the_releases_log_still_shows_and_its_links_are_still_warned_of(root, bob):
    renamed = "Renamed from “100%” to “Bob”."
    for sentence in (renamed, "Issued a sign-in link."):
        LogEntry.objects.log_actions(root.pk, [bob], CHANGE, sentence)
    desk, path = Reader(root, "root", "Bob", "bob", renamed), f"/admin/players/player/{bob.pk}/"
    assert renamed in words(desk.read(f"{path}history/", shows="Issued a sign-in link."))
    desk.read(f"{path}change/", shows="Staff once issued a sign-in link")
