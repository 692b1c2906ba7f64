"""Writes that fail, and writes whose fate the writer cannot know."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest
from django.db import connection

from tables.live.database import READERS
from tables.models import Table
from tests.faults.cluster import refusing_moves
from tests.faults.hands import CARDS, deal, finish, next_frame, row, stored
from tests.faults.proxies import PostgresProxy
from tests.support.chips import chips_of
from tests.support.live import new_table
from tests.support.servers import wait_until


@contextmanager
def locked_file(site):
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(site):
    """With its limit on file size at zero, the system refuses the process's every write."""
    usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("fault", [locked_file, full_disk])
def test_a_failed_write_refuses_the_move_and_leaves_the_table_as_it_was(lone, sit, fault):
    table = new_table(CARDS, bet_seconds=60)
    ann, bob = sit(lone, table), sit(lone, table)
    ann.bet(100)
    decision, before = bob.asked("bet"), stored(table).round

    with fault(lone):
        assert bob.send("bet", decision=decision, amount=20_000)["code"] == "unavailable"
        bob.until(lambda: bob.of_type("trouble"))
        assert lone.fetch("/").status == 200
    next_frame(bob, "snapshot")

    assert (stored(table).round, bob.of_type("card")) == (before, [])
    assert (bob.seat["bet"], chips_of(bob.user)) == (0, 1000)
    bob.bet(50)
    finish(table, ann, bob)


@pytest.mark.parametrize("fate", PostgresProxy.COMMITS)
def test_a_bet_whose_commit_is_cut_off_is_staked_once_and_acknowledged(cluster, sit, fate):
    table = new_table("TS 6H TD KS 7H 9D", bet_seconds=60)
    _, bob = (sit(site, table) for site in cluster.sites)
    cluster.postgres_proxy.cut_commit(fate, marker="cut-bet")

    reply = bob.send("bet", id="cut-bet", decision=bob.asked("bet"), amount=5000)

    assert cluster.postgres_proxy.struck.is_set()
    assert reply["type"] == "ack"
    assert bob.seat["bet"] == 5000
    assert chips_of(bob.user) == 950
    # Only a bet that had to be made again comes as an update. The others are in the snapshot.
    assert len(bob.of_type("bet")) == (fate == "lost")


def test_a_table_whose_writes_fail_takes_no_other_table_with_it(cluster, sit):
    site = cluster.sites[0]
    broken, ann, bob = deal(sit, site, site)
    sound, cat, dan = deal(sit, site, site)

    with refusing_moves(broken):
        # Sent together, so that the two tables' writes share commits.
        sent = [(ann.post("chat", text="No"), cat.post("chat", text="Yes")) for _ in range(20)]
        assert {ann.reply_to(hers).get("code") for hers, _ in sent} == {"unavailable"}
        assert {cat.reply_to(hers)["type"] for _, hers in sent} == {"ack"}
        finish(sound, cat, dan)

    assert ann.of_type("chat") == []
    assert len(cat.of_type("snapshot")) == 1
    finish(broken, ann, bob)


def test_an_exception_stops_one_table_until_its_cause_is_gone(cluster, sit):
    site = cluster.sites[0]
    broken, ann, bob = deal(sit, site, site)
    sound, cat, dan = deal(sit, site, site)
    failures, intact = site.metric("blackjack_table_failures_total"), row(broken)

    # As if a later release had written it. The next move finds that out, and so does each reload.
    rows = Table.objects.filter(pk=broken.pk)
    rows.update(state='{"format": 99, "value": {}}', version=intact.version + 1)
    try:
        said = ann.post("chat", text="Hello?")
        wait_until(lambda: site.metric("blackjack_table_failures_total") > failures, seconds=20)
        finish(sound, cat, dan)
        next_frame(bob, "trouble")
        assert ann.reply_to(said)["code"] == "unavailable"
    finally:
        rows.update(state=intact.state)

    assert ann.send("chat", text="Hello again")["type"] == "ack"
    finish(broken, ann, bob)
    assert (len(cat.of_type("snapshot")), cat.of_type("trouble")) == (1, [])
    assert site.is_healthy()


def test_locked_bankrolls_hold_up_only_their_own_tables(cluster, sit):
    site = cluster.sites[0]
    waiting = [sit(site, new_table("2S TD 3S 9D")) for _ in range(READERS + 1)]
    sound, cat, dan = deal(sit, site, site)

    with psycopg.connect(cluster.postgres.url) as frozen:
        players = [bot.user.pk for bot in waiting]
        frozen.execute("SELECT FROM ledger_account WHERE player_id = ANY(%s) FOR UPDATE", [players])
        sent = [bot.post("bet", decision=bot.asked("bet"), amount=1000) for bot in waiting]
        # A refusal, a new socket and a round each need the database.
        assert dan.send("hit", decision="stale")["code"] == "late"
        sit(site, sound)
        finish(sound, cat, dan)

    # Had those waited for the locks, these bets would have been refused first.
    assert {bot.reply_to(bet)["type"] for bot, bet in zip(waiting, sent, strict=True)} == {"ack"}
