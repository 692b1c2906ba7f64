"""Redis or PostgreSQL goes away and comes back. OUTAGE_SECONDS in the environment says how long."""

import time

import pytest
from django.db import connection

from tests.faults.hands import (
    OUTAGE_SECONDS,
    SHORT_CLOCK,
    check_outcome,
    deal,
    hands,
    has_a_full_clock,
    listen,
    new_owner,
    next_frame,
)

OUTAGES = {
    "Redis is down": lambda cluster: cluster.redis.kill(),
    "Redis is silent": lambda cluster: cluster.redis_proxy.stall(),
    "PostgreSQL is down": lambda cluster: cluster.postgres.kill(),
    "PostgreSQL is silent": lambda cluster: cluster.postgres_proxy.stall(),
}


@pytest.mark.parametrize(
    "outage",
    [pytest.param(name, marks=pytest.mark.long) if "silent" in name else name for name in OUTAGES],
)
def test_sockets_are_told_and_the_round_waits(cluster, sit, connect, outage):
    table, ann, bob = deal(sit, *cluster.sites, turn_seconds=SHORT_CLOCK)
    lobby = connect(cluster.sites[1], None, bob.user)
    next_frame(lobby, "welcome")
    before = hands(bob.table)

    OUTAGES[outage](cluster)
    ends_at = time.monotonic() + OUTAGE_SECONDS
    in_flight = bob.post("chat", text="Sent as the lights went out")
    for bot in (ann, bob, lobby):
        next_frame(bot, "trouble")
    assert ann.send("hit", decision=ann.question["decision"])["code"] == "unavailable"
    assert [site.fetch("/healthz").status for site in cluster.sites] == [503, 503]
    listen(ann, ends_at)
    assert hands(ann.table) == before

    mended_at = time.time()
    cluster.redis_proxy.mend()
    cluster.postgres_proxy.mend()
    cluster.redis.start()
    cluster.postgres.start()
    connection.close()

    snapshot = new_owner(ann)
    assert hands(snapshot["table"]) == before
    assert has_a_full_clock(snapshot, mended_at)
    ann.play("stand")
    new_owner(bob)
    bob.play("hit").play("stand")
    check_outcome(table, ann, bob)
    applied = bob.reply_to(in_flight)["type"] == "ack"
    assert table.commands.filter(chat=True).count() == applied
    next_frame(lobby, "lobby")
