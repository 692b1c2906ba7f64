import pytest


@pytest.fixture
def ana(make_player, client):
    """A guest, signed in on `client`."""
    player = make_player("Ana")
    client.force_login(player)
    return player
