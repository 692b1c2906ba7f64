"""These tests bring their own servers, so they are the same on either backend."""

from contextlib import contextmanager

import pytest

from tables.players.models import Player
from tables.store.audit import audit
from tests.faults.cluster import Cluster, Process, database_at
from tests.support.live import connect, seat, stage  # noqa: F401

UNLIMITED = {"COMMANDS_PER_SECOND": 10_000, "CHATS_PER_SECOND": 10_000}


@pytest.fixture(scope="session")
def _cluster(request):
    with Cluster(2, server=request.config.option.server, **UNLIMITED) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def _lone(request, tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('lone') / 'site.sqlite3'}"
    with Process(server=request.config.option.server, DATABASE_URL=url, REDIS_URL="") as site:
        yield site


@pytest.fixture
def cluster(_cluster, django_db_blocker):
    """Two processes on Redis and PostgreSQL. The one that a table is first opened on owns it."""
    _cluster.mend()
    with django_db_blocker.unblock(), _audited(_cluster.postgres.url, _cluster.sites):
        yield _cluster


@pytest.fixture
def lone(_lone, django_db_blocker):
    """One process on SQLite, with no Redis."""
    _lone.mend()
    with django_db_blocker.unblock(), _audited(_lone.env["DATABASE_URL"], [_lone]):
        yield _lone


@pytest.fixture
def sit(connect):  # noqa: F811
    """Seats a new guest at a public table, through a given process."""

    def sit(site, table):
        player = Player.objects.create_guest("Guest")
        bot = connect(site, table.slug, player).do("sit")
        bot.user = player
        return bot

    return sit


@contextmanager
def _audited(url, sites):
    earlier = {site.process: len(site.output) for site in sites}
    with database_at(url):
        yield
    for site in sites:
        print(site.output[earlier.get(site.process, 0) :])  # Shown if the test fails.
    with database_at(url):
        assert audit().problems == []
