import pytest
from django.test import Client

from tables.engine import CHIP
from tables.engine.table import Night
from tables.engine.table.commands import (
    AdmitLatecomers,
    RenewInvitation,
    ShowInvitation,
    StartNight,
)
from tables.live.sync_api import submit
from tables.players.models import Player
from tables.views.night_keys import screen_code
from tests.support.live import new_table
from tests.support.visitors import client_of, seated, sit, url

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("path", ["/tv/", "/join/"])
def test_the_screen_code_opens_one_nights_screen_and_makes_no_player(path, client, make_player):
    host = make_player()
    night, other = (new_table(host=host, public=False, night=Night(3, 100 * CHIP)) for _ in "12")
    typed = client_of(host).get(url("night-console", night)).context["screen_code"]

    assert night.code in client.post(path, {"code": typed}, follow=True).text
    assert (seated(night), Player.objects.count()) == ([], 1)
    for refused in (url("night-screen", other), url("table", night), url("night-console", night)):
        assert client.get(refused).status_code == 404


def test_a_renewed_invitation_ends_the_screen_code_but_not_an_open_screen(client, make_player):
    night = new_table(host=make_player(), public=False, night=Night(3, 100 * CHIP))
    typed = screen_code(night)
    client.post("/tv/", {"code": typed})
    submit(night.pk, RenewInvitation(), by=night.host_id)
    night.refresh_from_db()

    assert night.code not in client.get(url("night-screen", night)).text
    submit(night.pk, ShowInvitation(), by=night.host_id)
    assert night.code in client.get(url("night-screen", night)).text
    assert night.code not in Client().post("/tv/", {"code": typed}, follow=True).text


def test_the_big_screen_does_not_give_its_own_code_away(make_player):
    night = new_table(host=make_player(), public=False, night=Night(3, 100 * CHIP))
    page = client_of(sit(night, make_player())).get(url("night-screen", night)).text
    assert screen_code(night) not in page.replace(" ", "")


def test_the_big_screen_shows_a_way_in_only_while_there_is_one(make_player):
    night = new_table(host=make_player(), public=False, night=Night(3, 100 * CHIP), seats=2)
    screen = client_of(sit(night, night.host))

    def shows_a_way_in():
        page = screen.get(url("night-screen", night)).text
        assert (night.code in page) == ('class="qr"' in page)
        return night.code in page

    submit(night.pk, StartNight(), by=night.host_id)
    assert not shows_a_way_in()
    submit(night.pk, AdmitLatecomers(admit=True), by=night.host_id)
    assert shows_a_way_in()
    sit(night, make_player())
    assert not shows_a_way_in()
