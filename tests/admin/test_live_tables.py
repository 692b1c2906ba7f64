"""The panel acting on tables that are in play, on real sockets."""

import pytest
from django.contrib.admin.models import LogEntry

from tables.engine.table import Night
from tables.models import Table
from tables.store.audit import audit
from tables.store.tables import state_of
from tests.support.chips import chips_of
from tests.support.live import new_table
from tests.support.staff import hidden_fields, words
from tests.support.visitors import client_of


@pytest.fixture
def desk(stage, root):
    return client_of(root)


@pytest.fixture
def table(stage):
    """The player gets 20, and the dealer 19 with the nine of diamonds face down."""
    return new_table("TS TD KS 9D")


@pytest.fixture
def in_hand(stage, seat, table, ann):
    bot = seat(stage, table, ann).bet(100)
    bot.asked("play")
    return bot


def act(desk, table, name):
    path = f"/admin/tables/table/{table.pk}/do/{name}/"
    return desk.post(path, hidden_fields(desk.get(path)), follow=True)


def test_the_panel_shows_who_is_seated_and_no_secret(desk, table, in_hand, ann):
    page = desk.get(f"/admin/tables/table/{table.pk}/change/")
    assert "Result here Ann 100 0" in words(page)
    assert "1 seated at 1 table" in words(desk.get("/admin/"))
    assert "Passed" in words(desk.post("/admin/audit/", follow=True))

    seed = state_of(Table.objects.get(pk=table.pk)).round.shoe.seed
    for path in ("", "tables/table/", f"players/player/{ann.pk}/change/", "ledger/entry/"):
        shown = page.text + desk.get(f"/admin/{path}").text
        assert seed not in shown
        assert table.token not in shown
    assert "9D" not in words(page)


def test_voiding_returns_every_stake_and_a_second_tap_spares_the_next_round(desk, table, in_hand):
    path = f"/admin/tables/table/{table.pk}/do/void/"
    form = hidden_fields(desk.get(path))
    assert "every stake is back" in words(desk.post(path, form, follow=True))
    assert chips_of(in_hand.user) == 1000
    assert in_hand.until(lambda: in_hand.of_type("round_over"))[0]["voided"]

    assert "nothing was voided" in words(desk.post(path, form, follow=True))
    assert audit().passed


def test_a_pause_waits_for_the_round_and_a_close_is_for_good(desk, table, in_hand):
    assert "paused after this round" in words(act(desk, table, "pause"))
    in_hand.play("stand").until(lambda: in_hand.table["status"] == "paused")
    act(desk, table, "resume")
    in_hand.until(lambda: in_hand.table["status"] == "open")
    act(desk, table, "close")
    assert "closed" in words(act(desk, table, "resume"))
    assert Table.objects.get(pk=table.pk).status == "closed"
    assert chips_of(in_hand.user) == 1100


def test_a_closing_table_offers_only_to_void_its_round(desk, table, in_hand):
    page = act(desk, table, "close")
    assert "To be closed after this round" in words(page)
    assert page.context["actions"] == [("void", "Void the round")]


def test_an_adjustment_in_mid_hand_shows_at_once_and_leaves_the_stake(desk, in_hand, ann):
    form = hidden_fields(desk.get(f"/admin/players/player/{ann.pk}/change/"))
    form |= {"operation": "set", "amount": "0", "reason": "Owes the bar"}
    desk.post("/admin/adjust/", hidden_fields(desk.post("/admin/adjust/", form)) | {"confirm": ""})
    in_hand.until(lambda: in_hand.seat["bankroll"] == 0)
    in_hand.play("stand")
    assert chips_of(ann) == 200


def test_suspension_closes_the_sockets_and_settles_the_hand(desk, in_hand, ann):
    desk.post(f"/admin/players/player/{ann.pk}/suspend/")
    assert in_hand.until_closed() == 4401
    assert chips_of(ann) == 1100
    assert not ann.seats.filter(left_at=None).exists()
    assert audit().passed

    desk.post(f"/admin/players/player/{ann.pk}/suspend/", {"reinstate": ""})
    assert in_hand.connect().player == ann.pk


def test_a_statement_line_leads_a_cashier_to_its_round(cashier, table, in_hand, ann):
    def round_pages(client, path):
        return [line.round_url for line in client.get(path).context["statement"].lines]

    desk, player = client_of(cashier), client_of(ann)
    assert round_pages(player, "/account/") == ["", ""]
    in_hand.play("stand")
    url = f"/tables/{table.slug}/rounds/1/"
    assert round_pages(desk, f"/admin/players/player/{ann.pk}/change/") == [url, url, ""]
    assert f'href="{url}"' in desk.get(f"/admin/players/player/{ann.pk}/change/").text
    assert desk.get(url).status_code == 200
    assert "Rounds played 1 Won 1" in words(player.get("/account/"))


def test_a_nights_final_bets_are_hidden_from_staff_too(desk, stage, seat, ann):
    night = new_table(host=ann, night=Night(rounds=1, stack=50000), pace="all_at_once")
    host, _other = seat(stage, night, ann), seat(stage, night)
    host.do("start_night").bet(137)
    assert "Ann Hidden" in words(desk.get(f"/admin/tables/table/{night.pk}/change/"))
    ledger = desk.get("/admin/ledger/entry/?book=nights").context["lines"]
    assert {line.title for line in ledger} == {"Stack granted"}


def test_a_table_that_has_filled_is_not_closed_unasked_and_closes_once(desk, stage, seat, table):
    path = f"/admin/tables/table/{table.pk}/do/close/"
    old = hidden_fields(desk.get(path))
    seat(stage, table)
    new = desk.post(path, old)
    assert "with 1 player seated" in words(new)
    assert Table.objects.get(pk=table.pk).status == "open"
    for _ in range(2):
        assert "Closed. A round" in words(desk.post(path, hidden_fields(new), follow=True))
    assert LogEntry.objects.count() == 1


def test_a_void_that_was_previewed_before_the_deal_asks_again(desk, stage, seat, table, ann):
    path = f"/admin/tables/table/{table.pk}/do/void/"
    old = hidden_fields(desk.get(path))
    seat(stage, table, ann).bet(100).asked("play")
    assert "round 1. Playing" in words(desk.post(path, old))
    assert chips_of(ann) == 900
