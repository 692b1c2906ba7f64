import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.engine import CHIP
from tables.engine.table import Night
from tables.engine.table.commands import Close, Pause, Remove
from tables.live.sync_api import submit
from tables.models import Table
from tables.players.models import Player, Policy
from tables.store.tables import ensure_public_tables, invite
from tests.support.chips import chips_of
from tests.support.live import new_table
from tests.support.visitors import client_of, seated, sit, url

pytestmark = pytest.mark.django_db(transaction=True)


def play_now(name="Ana", client=None, **form):
    return (client or client_of(None)).post("/play/", {"name": name, **form})


def listed(client, which):
    return [listing.table for listing in client.get("/").context[which] or []]


def test_a_new_site_lists_its_two_tables_with_rules_limits_and_seats(client):
    ensure_public_tables()
    page = client.get("/").text
    for words in ("Dealer hits every 17", "Blackjack pays 3 to 2", "10–500", "0 of 7 seats"):
        assert words in page


def test_the_lobby_lists_a_private_table_only_to_those_invited(make_player):
    host, guest, removed = make_player(), make_player(), make_player()
    table = new_table(host=host, public=False)
    invite(table, guest)
    submit(table.pk, Remove(sit(table, removed).pk), by=host.pk)

    assert (
        listed(client_of(host), "own_tables") == listed(client_of(guest), "own_tables") == [table]
    )
    for outsider in (None, make_player(), removed):
        assert table.slug not in client_of(outsider).get("/").text


def test_a_closed_table_leaves_the_lobby_but_a_nights_results_stay(make_player):
    host = make_player()
    table, night = new_table(host=host), new_table(host=host, night=Night(3, 100 * CHIP))
    for each in (table, night):
        submit(each.pk, Close(), by=host.pk)
    client = client_of(host)
    assert listed(client, "public_tables") == []
    assert listed(client, "own_tables") == [night]
    assert url("night-results", night) in client.get("/").text


def test_more_tables_take_no_more_queries(make_player):
    client = client_of(host := make_player())
    client.get("/")

    def queries():
        new_table(host=host)
        with CaptureQueriesContext(connection) as captured:
            client.get("/")
        return len(captured)

    assert queries() == queries() == queries()


def test_play_now_seats_a_new_guest_at_the_fullest_table_with_room(make_player):
    _empty, lively, full = new_table(), new_table(), new_table(seats=2)
    for table in (lively, full, full):
        sit(table, make_player("Regular"))

    assert play_now().url == url("table", lively)
    assert seated(lively) == ["Regular", "Ana"]
    assert chips_of(Player.objects.get(name="Ana")) == 1000


def test_play_now_passes_over_tables_where_one_could_not_play(make_player):
    host, player = make_player(), make_player()
    new_table(public=False)
    new_table(night=Night(3, 100 * CHIP))
    new_table(min_bet=5000 * CHIP, max_bet=5000 * CHIP)
    submit(new_table().pk, Pause(), by=None)
    barred = new_table(host=host)
    submit(barred.pk, Remove(sit(barred, player).pk), by=host.pk)
    usual = new_table()
    assert play_now(client=client_of(player)).url == url("table", usual)


def test_play_now_opens_one_more_table_when_all_are_full(make_player):
    sit(new_table(seats=1), make_player())
    assert play_now("Ana").url == play_now("Ben").url
    opened = Table.objects.get(name="House table 2", public=True)
    assert seated(opened) == ["Ana", "Ben"]


def test_play_now_moves_on_when_the_last_seat_has_just_gone(make_player):
    full, other = new_table(seats=2), new_table()
    for _ in range(2):
        sit(full, make_player())
    Table.objects.filter(pk=full.pk).update(seated=1)
    assert play_now().url == url("table", other)


def test_play_now_leads_back_to_a_seat_already_held(make_player):
    own, _other = new_table(seats=1), new_table()
    assert play_now(client=client_of(sit(own, make_player()))).url == url("table", own)


def test_a_chosen_table_must_be_one_that_the_visitor_may_see():
    new_table()
    chosen, hidden = new_table(), new_table(public=False)
    assert play_now(table=hidden.slug).status_code == 404
    assert not Player.objects.exists()
    assert play_now(table=chosen.slug).url == url("table", chosen)


@pytest.mark.parametrize(
    ("name", "words"), [("  ", "Type a name"), ("x" * 25, "at most 24"), ("\u200b", "visible")]
)
def test_a_bad_name_is_explained_and_makes_no_guest(name, words):
    assert words in play_now(name).text
    assert not Player.objects.exists()


def test_a_site_that_takes_no_guests_says_so():
    Policy.objects.create(guests_may_join=False)
    assert "not taking guests" in play_now().text
