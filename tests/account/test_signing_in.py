from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client
from django.utils import timezone

from tables.players.models import Player
from tests.support.chips import Felt
from tests.support.staff import PASSWORD, player_of, words
from tests.support.visitors import client_of

BOB = {"username": "bob", "password": PASSWORD}
DOORS = ["/account/sign-in/", "/admin/login/"]


@pytest.mark.parametrize("door", DOORS)
def test_five_wrong_passwords_lock_that_username_at_that_address_for_a_while(bob, root, door):
    client = Client()
    for username in ("bob", "Bob", "BOB", " bob"):
        assert "do not match" in words(client.post(door, {"username": username, "password": "no"}))
    assert client.post(door, BOB | {"password": "no"}).status_code == 429
    assert client.post(door, BOB).status_code == 429
    assert player_of(client) is None

    assert Client().post(door, BOB | {"username": "root"}).status_code == 302
    assert Client(REMOTE_ADDR="192.0.2.9").post(door, BOB).status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    client.post(door, BOB)
    assert player_of(client) == bob


def test_one_address_cannot_try_many_usernames(bob, client, settings):
    settings.RATES = settings.RATES | {"wrong_passwords": "3/hour"}
    for username in "abc":
        assert client.post(DOORS[0], {"username": username, "password": "no"}).status_code == 200
    assert client.post(DOORS[0], BOB).status_code == 429


@pytest.mark.parametrize("door", DOORS)
def test_a_guest_is_warned_before_signing_in_as_someone_else(ann, bob, door):
    client = client_of(ann)
    assert "with 1,000 chips" in words(client.get(door))
    client.post(door, BOB)
    assert player_of(client) == ann
    client.post(door, BOB | {"abandon": "on"})
    assert player_of(client) == bob


def test_a_guest_is_warned_before_signing_out(ann):
    client = client_of(ann)
    assert "cannot get them back" in words(client.post("/account/sign-out/"))
    client.post("/admin/logout/")
    assert player_of(client) == ann
    client.post("/account/sign-out/", {"abandon": "on"})
    assert player_of(client) is None


def test_only_a_post_signs_a_registered_player_out(bob):
    client = client_of(bob)
    client.get("/account/sign-out/")
    assert player_of(client) == bob
    client.post("/account/sign-out/")
    assert player_of(client) is None


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/account/", "/account/"), ("//example.com/", "/"), ("/\\example.com", "/"), ("/a\nb", "/")],
)
def test_signing_in_leads_only_to_this_site(bob, client, wanted, reached):
    assert client.post(DOORS[0], BOB | {"next": wanted}).url == reached


def test_a_suspended_player_cannot_sign_in(bob, client):
    bob.is_active = False
    bob.save()
    assert "suspended" in words(client.post(DOORS[0], BOB))
    assert player_of(client) is None


def test_a_new_password_needs_the_old_one_and_signs_other_devices_out(bob):
    here, there = client_of(bob), client_of(bob)
    form = {"password": "nine of hearts", "repeat": "nine of hearts"}
    refused = here.post("/account/password/", form | {"old_password": "no"})
    assert "not your current password" in words(refused)
    assert player_of(there) == bob

    here.post("/account/password/", form | {"old_password": PASSWORD})
    assert player_of(here).check_password("nine of hearts")
    assert player_of(there) is None


def test_an_overlong_username_is_refused_before_it_is_normalised(db, client, monkeypatch):
    monkeypatch.setattr(Player, "normalize_username", lambda _: pytest.fail("It takes minutes."))
    accents = "a" + "\u0301" * 100 + "\u0316" * 100
    assert "at most 40 characters" in words(client.post(DOORS[0], BOB | {"username": accents}))


@pytest.mark.parametrize("door", ["/account/sign-out/", *DOORS])
def test_the_warning_counts_stakes(ann, bob, door):
    for player in (ann, bob):
        Felt().stake(player, 1000)
        assert "1,000 are staked right now" in words(client_of(player).get(door))
    assert "with 1,000 chips" in words(client_of(ann).get(door))
