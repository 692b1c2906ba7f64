"""The lobby and the join page after someone has left, gone away or been left out."""

import pytest

from tables.engine import CHIP
from tables.engine.table import commands as c
from tables.live.sync_api import submit
from tests.support.live import new_table
from tests.support.visitors import client_of, seated, sit, state, url

pytestmark = pytest.mark.django_db(transaction=True)


def bet(table, player):
    now = state(table)
    submit(table.pk, c.Bet(now.decision(now.seat_of(player.pk).id), 10 * CHIP), by=player.pk)


@pytest.mark.parametrize("way", ["lobby", "invitation"])
def test_going_back_after_leaving_in_mid_hand_keeps_the_seat(make_player, way):
    table = new_table("TS 6H TD KS 7H 9D")
    ana, ben = (sit(table, make_player()) for _ in range(2))
    bet(table, ana)
    bet(table, ben)
    submit(table.pk, c.Leave(), by=ben.pk)
    client = client_of(ben)
    assert f'<button id="own-{table.slug}"' in client.get("/").text
    client.post("/play/" if way == "lobby" else url("join", table), {"table": table.slug})
    assert state(table).seat_of(ben.pk).leaving is None


def test_play_now_prefers_one_person_playing_to_two_who_are_away(make_player):
    deserted, lively = new_table(), new_table()
    for table in (deserted, deserted, lively):
        sit(table, make_player())
    submit(deserted.pk, c.Attend({}), by=None)
    assert client_of(None).post("/play/", {"name": "Cy"}).url == lively.get_absolute_url()


def test_play_now_prefers_an_empty_table_to_a_round_that_everyone_has_left(make_player):
    deserted, empty = new_table("TS 6H TD 9D"), new_table()
    bet(deserted, sit(deserted, make_player()))
    submit(deserted.pk, c.Attend({}), by=None)
    assert client_of(None).post("/play/", {"name": "Cy"}).url == empty.get_absolute_url()


def test_no_page_offers_a_seat_that_a_coming_cut_takes_away(client, make_player):
    table = new_table()
    ana, _ = (sit(table, make_player()) for _ in range(2))
    bet(table, ana)
    submit(table.pk, c.Configure({"seats": 2}), by=None)
    join, lobby = client.get(url("join", table)).text, client.get("/").text
    assert "Every seat is taken" in join
    assert f'id="sit-{table.slug}"' not in lobby
    assert "2 of 2 seats taken" in join
    assert "2 of 2 seats taken" in lobby
    assert ">Full<" in lobby


def test_a_renewed_invitation_leaves_out_a_guest_who_had_gone(make_player):
    host = make_player("Host")
    table = new_table(host=host, public=False)
    gone, away = sit(table, make_player("Gone")), sit(table, make_player("Away"))
    submit(table.pk, c.Leave(), by=gone.pk)
    submit(table.pk, c.Attend({}), by=None)
    submit(table.pk, c.RenewInvitation(), by=host.pk)

    assert table.slug not in client_of(gone).get("/").text
    for player, status in ((gone, 404), (away, 200), (host, 200)):
        for route in ("table", "table-invitation"):
            assert client_of(player).get(url(route, table)).status_code == status
    assert seated(table) == ["Away"]
