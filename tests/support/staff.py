"""The cast of the account and admin tests, and what they share."""

import re
from html import unescape

import pytest
from django.contrib.auth.models import Group, Permission
from django.test import Client

from tables.ledger.cashiers import CASHIER
from tables.players.models import Player

PASSWORD = "eight of spades"


@pytest.fixture(autouse=True)
def _quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def ann(db):
    """A guest."""
    return Player.objects.create_guest("Ann")


@pytest.fixture
def bob(db):
    """A player with a username."""
    return Player.objects.create_user("bob", PASSWORD, "Bob")


@pytest.fixture
def root(db):
    return Player.objects.create_superuser("root", PASSWORD, "Root")


@pytest.fixture
def cashier(db):
    cashier = Player.objects.create_user("cash", PASSWORD, "Cash", is_staff=True)
    cashier.groups.add(Group.objects.get(name=CASHIER))
    return cashier


def staff_with(*rights):
    member = Player.objects.create_user("member", is_staff=True)
    member.user_permissions.set(Permission.objects.filter(codename__in=rights))
    return member


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def player_of(client):
    """Who the site takes this browser for, or None."""
    response = client.get("/account/name/")
    return response.wsgi_request.user if response.status_code == 200 else None


def words(response):
    """What a page says, without its markup."""
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def hidden_fields(response):
    inputs = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    return {name: unescape(value) for name, value in inputs}
