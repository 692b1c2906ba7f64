"""Messages that go astray between processes, and clients that misbehave. `Bot` fails on a gap."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from tables.players.models import Player
from tests.faults.hands import check_outcome, deal, finish
from tests.support.chips import set_chips
from tests.support.live import new_table

MEGABYTE = 1 << 20
# One character of 25 bytes.
FAMILY = "\u200d".join("👨👩👧👦")


def is_update(message):
    return b'"type":"Broadcast"' in message and b'"snapshot":true' not in message


def test_a_dropped_update_ends_in_a_snapshot_even_if_it_was_the_last(cluster, sit):
    table, ann, bob = deal(sit, *cluster.sites)
    ann.play("stand")
    bob.play("hit")

    cluster.redis_proxy.meddle(lambda message: is_update(message) and "drop")
    bob.play("stand")

    assert bob.table["round"] == 2, "An ack must follow what it caused."
    check_outcome(table, ann, bob)
    assert ann.of_type("round_over") == bob.of_type("round_over") == []


@pytest.mark.parametrize("fate", ["drop", "repeat", "delay"])
def test_commands_and_updates_that_go_astray_count_once_and_in_order(cluster, sit, fate):
    table, ann, bob = deal(sit, *cluster.sites)
    number, done = count(), cluster.redis_proxy.done[fate]
    cluster.redis_proxy.meddle(
        lambda message: (
            (b'"Request"' in message or is_update(message)) and next(number) % 3 == 0 and fate
        )
    )

    lines = [f"Line {line}" for line in range(12)]
    sent = [bob.post("chat", text=line) for line in lines]
    finish(table, ann, bob)

    assert {bob.reply_to(each)["type"] for each in sent} == {"ack"}
    assert cluster.redis_proxy.done[fate] > done + 5
    cluster.redis_proxy.mend()
    # An unread snapshot that mended a gap would otherwise pass for the one that she asks for.
    ann.until(lambda: ann.position >= bob.position)
    chat = ann.catch_up().of_type("snapshot")[-1]["chat"]
    assert sorted(line["text"] for line in chat) == sorted(lines)
    assert [len(bob.replies(each)) for each in sent] == [1] * len(sent)


def test_a_bankroll_whose_notice_was_lost_is_put_right(cluster, sit):
    ann = sit(cluster.sites[0], new_table())
    set_chips(ann.user, 5)  # This process is not on the cluster's Redis, so nobody hears of it.
    ann.until(lambda: ann.seat["bankroll"] == 500)
    assert ann.question is None


def test_a_socket_that_stops_reading_is_dropped_and_holds_up_nobody(cluster, sit):
    site = cluster.sites[0]
    table, ann, bob = deal(sit, site, site)
    for line in map(str, range(50)):
        ann.socket.send(f'{{"type": "chat", "id": "{line}", "text": "{FAMILY * 150}"}}')
        assert ann.reply_to(line)["type"] == "ack"
    memory = site.metric("process_resident_memory_bytes")
    address = f"ws://127.0.0.1:{site.port}/ws/tables/{table.slug}/"

    with open_socket(address, proxy=None, max_queue=1, close_timeout=0, ping_interval=None) as deaf:
        # Each snapshot is nearly 200 KB, so this asks for 80 MB.
        with suppress(ConnectionClosed):
            for _ in range(400):
                deaf.send('{"type": "sync"}')
                ann.do("react", reaction="wow")
        finish(table, ann, bob)
        assert site.metric("process_resident_memory_bytes") - memory < 25 * MEGABYTE
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            while True:
                deaf.recv(30)

    assert len(ann.of_type("snapshot")) == 1


@pytest.mark.long
def test_everyone_reconnects_at_the_same_moment(cluster, sit, connect):
    crowded = new_table(seats=50)
    players = [Player.objects.create_guest(f"Guest {number}") for number in range(100)]
    crowd = [
        connect(cluster.sites[number % 2], crowded.slug, player, wait=False)
        for number, player in enumerate(players)
    ]
    for bot in crowd[:50]:
        bot.do("sit")
    seats = {seat["id"]: seat["player"] for seat in bot.table["seats"].values()}
    table, ann, bob = deal(sit, *cluster.sites)

    with ThreadPoolExecutor(len(crowd)) as threads:
        returning = threads.map(lambda bot: bot.connect(), crowd)
        finish(table, ann, bob)
        for bot in returning:
            assert {seat["id"]: seat["player"] for seat in bot.table["seats"].values()} == seats

    assert (len(ann.of_type("snapshot")), ann.of_type("trouble")) == (1, [])
    assert not any(seat["away"] for seat in crowd[0].catch_up().table["seats"].values())
