import time
from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user

from tables.engine import CHIP
from tables.engine.table import Night
from tables.engine.table.commands import Close, Remove
from tables.live.sync_api import submit
from tables.players.models import Player
from tables.views.night.seat_links import LINK_MINUTES
from tests.support.chips import chips_of, set_chips
from tests.support.live import new_table
from tests.support.visitors import client_of, sit, state, url

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def night(make_player):
    return new_table(host=make_player("Host"), public=False, night=Night(3, 100 * CHIP))


@pytest.fixture
def ana(night):
    return sit(night, Player.objects.create_user("ana", name="Ana"))


def link(night):
    reply = client_of(night.host).post(url("night-seat-link", night), {"seat": 1})
    return urlsplit(reply.json()["url"]).path


def holder(night):
    return state(night).seats[1].player


def test_the_link_moves_the_seat_and_gives_nothing_of_the_account(night, ana, client):
    set_chips(ana, 5000)
    path = link(night)
    assert "Carry on as" in client.get(path).text
    assert holder(night) == ana.pk

    assert client.post(path, follow=True).context["table"] == night
    guest = get_user(client)
    assert holder(night) == guest.pk != ana.pk
    assert state(night).seats[1].name == "Ana"
    assert (guest.is_guest, chips_of(guest), chips_of(ana)) == (True, 1000, 5000)


def test_a_link_works_once_even_when_the_seat_has_gone_back(night, ana):
    first = link(night)
    client_of(None).post(first)
    assert client_of(None).post(first).status_code == 410
    client_of(ana).post(link(night))
    assert client_of(None).post(first).status_code == 410
    assert holder(night) == ana.pk


def test_a_used_link_leads_its_own_phone_to_the_seat(night, ana, client):
    path = link(night)
    client.post(path)
    assert client.get(path).url == client.post(path).url == night.get_absolute_url()
    assert client_of(ana).get(path).status_code == 410


def test_a_link_runs_out(night, ana, client, monkeypatch):
    path, later = link(night), time.time() + LINK_MINUTES * 60 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.post(path).status_code == 410


def test_a_changed_link_does_not_move_another_seat(night, ana, client, make_player):
    sit(night, make_player("Ben"))
    assert client.post(link(night).replace("-1-", "-2-", 1)).status_code == 410


def test_a_seated_or_removed_player_cannot_take_the_seat(night, ana, make_player):
    seated, removed = sit(night, make_player()), sit(night, make_player())
    submit(night.pk, Remove(removed.pk), by=night.host_id)
    path = link(night)
    for player in (seated, removed):
        assert "Take the seat" not in client_of(player).get(path).text
        assert "cannot take over" in client_of(player).post(path).text
    assert holder(night) == ana.pk


def test_an_empty_seat_has_no_link(night):
    assert client_of(night.host).post(url("night-seat-link", night), {"seat": 1}).status_code == 409


def test_a_link_offers_no_seat_once_the_night_is_over(night, ana, client):
    path = link(night)
    submit(night.pk, Close(), by=night.host_id)
    page = client.get(path).text
    assert "This game night is over" in page
    assert "Take the seat" not in page
