"""The search boxes. The console's is held to the same list of cases."""

import json
from pathlib import Path

import pytest

from tables.admin import search
from tables.ledger.accounts import bankroll_of
from tables.ledger.adjustments import Operation, adjust
from tables.ledger.models import Entry
from tables.models import Table
from tables.players.models import Player
from tables.store.tables import create_table
from tests.support.visitors import client_of

CASES = json.loads((Path(__file__).parents[1] / "typed" / "searches.json").read_text())


def give(player, reason, actor):
    accounts, key = [bankroll_of(player.pk).pk], f"{player.pk} {reason}"
    return adjust(accounts, Operation.GIVE, 100, actor=actor, reason=reason, key=key)


def test_players_tables_and_reasons_are_found_by_the_same_rule(root):
    texts = {text for text, _, _ in CASES}
    players = {text: Player.objects.create_guest(text).pk for text in texts}
    tables = {text: create_table(text, host=None, public=True).pk for text in texts}
    gifts = {text: give(root, text, root).pk for text in texts}
    for text, wanted, expected in CASES:
        found = [
            Player.objects.filter(search.players(wanted), pk=players[text]),
            Table.objects.filter(search.tables(wanted), pk=tables[text]),
            Entry.objects.filter(search.entries(wanted), posting=gifts[text]),
        ]
        assert [rows.exists() for rows in found] == [expected] * 3, (text, wanted)


@pytest.fixture
def found(root):
    def lines(wanted):
        page = client_of(root).get("/admin/ledger/entry/", {"q": wanted, "holder": "bankroll"})
        entries = [line.entry for line in page.context["lines"]]
        return sorted(f"{entry.account} {entry.posting.reason}".strip() for entry in entries)

    return lines


def test_the_ledgers_words_may_be_split_between_player_reason_and_cashier(ann, bob, root, found):
    give(ann, "Xmas", root)
    give(bob, "Xmas", root)
    give(ann, "Ticket #700", bob)
    assert found("xmas ANN root") == found(f"＃{ann.pk} xmas") == ["Ann Xmas"]
    assert found("#700") == found("ann, bob") == ["Ann Ticket #700"]
    assert found("#70") == []


def test_a_deleted_players_entries_are_found_by_their_last_name(found):
    Player.objects.create_guest("Zoë").delete()
    assert found("zoe") == ["Zoë"]


def test_a_player_is_found_by_username(db):
    player = Player.objects.create_user("Straße.7", name="Kim")
    assert list(Player.objects.filter(search.players("STRASSE.7 kim"))) == [player]
