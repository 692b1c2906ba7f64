import pytest

from tables.engine import CHIP, Refused
from tables.engine.table import Night
from tables.engine.table.commands import Close, Configure, MoveSeat, Mute, Remove, Sit, StartNight
from tables.live.sync_api import submit
from tables.models import Table
from tables.players.models import Player
from tables.store.audit import audit
from tables.store.tables import invite
from tables.views.night_keys import results_path, screen_code
from tests.odds.stored import StoredTable
from tests.support.live import new_table
from tests.support.visitors import client_of, seated, sit, state, url

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ended(make_player):
    host = make_player("Host")
    table = new_table(host=host, public=False, night=Night(7, 300 * CHIP), rules="vegas", seats=9)
    for name in ("Ana", "Ben", "Rude"):
        guest = sit(table, make_player(name))
    submit(table.pk, Remove(guest.pk), by=host.pk)
    invite(table, make_player("Watcher"))
    return table


def test_play_again_brings_the_same_people_the_same_game_and_the_screen(ended):
    screen, host = client_of(None), client_of(ended.host)
    screen.post("/tv/", {"code": screen_code(ended)})
    submit(ended.pk, Close(), by=ended.host_id)
    assert "before a round was played" in host.get(url("night-results", ended)).text

    shown = {
        field.name: field.value() for field in host.get(url("night-again", ended)).context["form"]
    }
    response = host.post(url("night-again", ended), shown)
    again = Table.objects.get(slug=state(ended).night.rematch)
    assert response.url == url("night-console", again)
    assert (state(again).night, state(again).settings) == (
        Night(7, 300 * CHIP),
        state(ended).settings,
    )
    assert seated(again) == ["Ana", "Ben"]
    assert {each.player.name for each in again.memberships.all()} == {
        "Host",
        "Ana",
        "Ben",
        "Watcher",
    }
    assert again.book != ended.book
    assert screen.get(url("night-screen", ended), follow=True).context["table"] == again

    assert host.post(url("night-again", ended), shown).url == url("night-console", again)
    assert "already open" in host.get(url("night-console", again)).text
    assert Table.objects.count() == 2
    assert again.slug in host.get(url("night-results", ended)).text
    assert again.slug not in client_of(None).get(results_path(ended)).text


def named(name):
    return Player.objects.get(name=name)


def play_again(table, **changes):
    """End the night, and send the form as it is shown. Return the next night and its console."""
    submit(table.pk, Close(), by=table.host_id)
    host, path = client_of(table.host), url("night-again", table)
    shown = {field.name: field.value() for field in host.get(path).context["form"]}
    console = host.post(path, shown | changes, follow=True)
    return Table.objects.get(slug=state(table).night.rematch), console


def test_a_removal_and_a_mute_hold_at_every_later_night(ended):
    submit(ended.pk, Mute(named("Ben").pk, muted=True), by=ended.host_id)
    rude, night = client_of(named("Rude")), ended
    for _ in range(2):
        night, _console = play_again(night)
        for route in ("join", "table", "night-screen"):
            assert "removed" in rude.get(url(route, night)).text
        rude.post(url("join", night))
        assert (seated(night), state(night).muted) == (["Ana", "Ben"], {named("Ben").pk})


def test_someone_removed_after_the_end_keeps_their_result_but_gets_no_new_seat(make_player):
    host = make_player("Host")
    night = StoredTable(
        [host, ana := make_player("Ana")],
        "TS TH TD KS KH 9D",
        host=host,
        night=Night(1, 100 * CHIP),
    )
    night.do(StartNight()).answer(host, 10).answer(ana, 10)
    night.answer(host, "stand").answer(ana, "stand").do(Remove(ana.pk), host.pk)
    assert seated(night.row) == ["Host", "Ana"]
    assert seated(play_again(night.row)[0]) == ["Host"]


def test_a_moved_seat_comes_as_it_stood_and_its_old_phone_gets_no_other(ended, make_player):
    kim, night = make_player("Kim"), ended
    submit(ended.pk, MoveSeat(1, kim.pk, name="Kim"), by=ended.host_id)
    for _ in range(2):
        night, _console = play_again(night)
        assert (seated(night), state(night).seats[1].player) == (["Ana", "Ben"], kim.pk)
        with pytest.raises(Refused, match="another device"):
            submit(night.pk, Sit("Ana"), by=named("Ana").pk)
    assert audit().problems == []


def test_the_host_is_told_who_did_not_fit(ended):
    again, console = play_again(ended, seats=1)
    assert seated(again) == ["Ana"]
    assert "Ben has no seat yet" in console.text


def test_a_raised_minimum_is_in_plain_view(ended):
    submit(ended.pk, Configure({"min_bet": 250 * CHIP}), by=ended.host_id)
    submit(ended.pk, Close(), by=ended.host_id)
    page = client_of(ended.host).get(url("night-again", ended)).text
    in_view, folded = page.split('id="setup"')[1].split("<details")
    assert 'name="min_bet" value="250"' in in_view
    assert 'name="min_bet"' not in folded
