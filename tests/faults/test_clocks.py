"""No wait depends on the wall clock's jumps, and a phone that vanishes is soon found out."""

import time
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import pytest

from tables.live.clock import Timekeeper
from tests.faults.cluster import Process, database_at
from tests.faults.hands import SHORT_CLOCK, deal, finish
from tests.faults.proxies import Proxy
from tests.faults.wall_clock import WallClock
from tests.support.live import new_table

HOUR = 3600


def test_the_tables_time_does_not_follow_the_wall_clock(monkeypatch):
    clock, real = Timekeeper(), time.time
    before = clock.now()
    monkeypatch.setattr(time, "time", lambda: real() - HOUR)
    assert clock.now() >= before


def has_jumped(site, seconds):
    date = parsedate_to_datetime(site.fetch("/healthz").headers["Expires"])
    return abs(date.timestamp() - time.time() - seconds) < HOUR / 2


@pytest.mark.long
@pytest.mark.parametrize("jump", [-HOUR, HOUR])
def test_play_goes_on_through_a_jump_and_a_kill(sit, tmp_path, django_db_blocker, jump):
    url = f"sqlite:///{tmp_path / 'site.sqlite3'}"
    with (
        WallClock() as clock,
        Process(DATABASE_URL=url, REDIS_URL="", **clock.env) as site,
        django_db_blocker.unblock(),
        database_at(url),
    ):
        patient, ann, bob = deal(sit, site, site, turn_seconds=600)
        _, hurried, _ = deal(sit, site, site, turn_seconds=SHORT_CLOCK)
        clock.jump(jump)
        assert has_jumped(site, jump)
        hurried.until(lambda: hurried.table["round"] == 2)

        site.kill()
        clock.jump(jump)
        site.start()
        finish(patient, ann.connect(), bob.connect())


@pytest.mark.long
@pytest.mark.parametrize("server", ["daphne", "uvicorn"])
def test_a_phone_that_drops_off_the_network_is_not_waited_for_until_the_deadline(
    start_site, seat, server
):
    site, table = start_site(server=server), new_table("TS 6H TD KS 7H 9D", bet_seconds=30)
    with Proxy(site) as wifi:
        ann = seat(site, table)
        phone = seat(SimpleNamespace(url=f"http://127.0.0.1:{wifi.port}"), table)
        wifi.stall()
        deadline = ann.bet(10).table["clock"]["deadline"]
        ann.until(lambda: ann.table["phase"] == "playing", seconds=60)
        assert ann.table["seats"][str(phone.seat["id"])]["away"]
        assert ann.of_type("update")[-1]["now"] < deadline
