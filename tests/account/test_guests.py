import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from tables.live.audience.admission import admit
from tables.players.models import Player, Policy
from tables.store.tables import create_table
from tests.support.chips import chips_of, set_chips
from tests.support.staff import PASSWORD, player_of, words
from tests.support.visitors import client_of

YEAR = 365 * 24 * 3600


@pytest.fixture
def arrive(transactional_db):
    """Open a table's invitation in a new browser, and give a name."""
    table = create_table("Friday", host=None, public=True)

    def arrive(name, client=None):
        client = client or Client()
        return client, client.post(f"/join/{table.token}/", {"name": name})

    return arrive


def test_a_name_is_all_that_a_guest_needs_and_it_opens_nobody_elses_bankroll(arrive, ann):
    set_chips(ann, 5000)
    client, response = arrive(" Ann ")
    guest = player_of(client)
    assert (guest.name, guest.is_guest, chips_of(guest)) == ("Ann", True, 1000)
    assert guest.pk != ann.pk
    assert not guest.has_usable_password()
    assert response.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == YEAR


def test_the_policy_can_turn_guests_away(arrive):
    Policy(guests_may_join=False).save()
    assert "not taking guests" in words(arrive("Ann")[1])
    assert not Player.objects.exists()


def test_a_suspended_guest_cannot_start_afresh_in_the_same_browser(arrive, ann):
    client = client_of(ann)
    Player.objects.update(is_active=False)
    assert "You are suspended" in words(arrive("Anna", client)[1])
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("why", "offers_sign_in"),
    [("You are suspended", False), ("password signed you out", True), ("not taking guests", True)],
)
def test_whoever_cannot_have_a_seat_is_told_why_and_offered_none(ann, why, offers_sign_in):
    table, client = create_table("Friday", host=None, public=True), client_of(ann)
    if why == "You are suspended":
        Player.objects.update(is_active=False)
    elif why == "password signed you out":
        add_password(client_of(ann))
    else:
        Policy(guests_may_join=False).save()
        client = Client()
    doors = ["/", f"/join/{table.token}/", f"/tables/{table.slug}/", "/tables/new/", "/nights/new/"]
    for path in doors:
        page = client.get(path)
        body = page.text.split("<body")[1]
        assert body.count(why) == 1, path
        assert not re.search(r'name="name"|Sit down|Play now|All you need', page.text), path
        assert (f"sign-in/?next={path}" in body) == offers_sign_in, path
    assert why in words(client.post(f"/join/{table.token}/", {"name": "Anna"}))
    assert Player.objects.count() == 1


def add_password(client):
    client.post("/account/password/", {"username": "Ann", "password": PASSWORD, "repeat": PASSWORD})


def test_a_device_that_a_new_password_signed_out_can_come_back_or_start_afresh(arrive, ann):
    private = create_table("Ours", host=ann, public=False)
    back, afresh = client_of(ann), client_of(ann)
    add_password(client_of(ann))
    assert admit(back.session.session_key, None).player is None
    for path in (f"/tables/{private.slug}/", "/leaderboard/", "/account/"):
        assert "A new password signed you out" in words(back.get(path, follow=True))
    back.post("/account/sign-in/", {"username": "ann", "password": PASSWORD})
    assert player_of(back) == ann

    afresh.post("/account/sign-out/")
    assert player_of(arrive("Bea", afresh)[0]).name == "Bea"


def test_use_renews_the_session_at_most_hourly(ann, monkeypatch):
    client = client_of(ann)
    client.get("/leaderboard/")
    assert settings.SESSION_COOKIE_NAME not in client.get("/leaderboard/").cookies

    later = timezone.now() + timedelta(days=300)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert client.get("/leaderboard/").cookies[settings.SESSION_COOKIE_NAME]["max-age"] == YEAR
    assert Session.objects.get().expire_date == later + timedelta(seconds=YEAR)
    assert Player.objects.get().last_seen == later


@pytest.mark.parametrize(
    ("hosts", "allowed"),
    [("anyone", [1, 1, 1, 1]), ("registered", [0, 0, 1, 1]), ("staff", [0, 0, 0, 1])],
)
def test_who_may_create_tables(ann, bob, cashier, hosts, allowed):
    policy = Policy(hosts=hosts)
    assert [policy.may_create_tables(who) for who in (None, ann, bob, cashier)] == allowed


def test_a_guest_adds_a_username_and_keeps_everything(ann):
    set_chips(ann, 1234)
    client = client_of(ann)
    add_password(client)
    assert player_of(client).username == "ann"

    elsewhere = Client()
    elsewhere.post("/account/sign-in/", {"username": " ANN ", "password": PASSWORD})
    assert player_of(elsewhere) == ann
    assert chips_of(ann) == 1234


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"username": "BOB"}, "already has that username"),
        ({"username": "two words"}, "no spaces"),
        ({"password": "short", "repeat": "short"}, "too short"),
        ({"repeat": "something else"}, "differ"),
    ],
)
def test_a_poor_username_or_password_is_refused(ann, bob, change, message):
    form = {"username": "ann", "password": PASSWORD, "repeat": PASSWORD} | change
    assert message in words(client_of(ann).post("/account/password/", form))
    assert Player.objects.get(pk=ann.pk).is_guest
