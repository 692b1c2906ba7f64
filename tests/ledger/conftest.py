import pytest

from tables.players.models import Player


@pytest.fixture
def ann(db):
    return Player.objects.create_guest("Ann")


@pytest.fixture
def bob(db):
    return Player.objects.create_guest("Bob")
