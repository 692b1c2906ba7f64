"""The one round that most fault tests interrupt, and how it must come out."""

import os
import time
from contextlib import suppress

from tables.models import Lease, Table
from tables.store.history import events_of
from tables.store.tables import state_of
from tests.support.chips import chips_of
from tests.support.live import new_table

# Ann has 20, Bob has 13 and draws a two, and the dealer has 19.
CARDS = "TS 6H TD KS 7H 9D 2C"
SHORT_CLOCK = 5
# Longer than the lease, and than a short clock with its allowance for the deal.
OUTAGE_SECONDS = float(os.environ.get("OUTAGE_SECONDS", "8"))


def deal(sit, anns_site, bobs_site, turn_seconds=60):
    """Return a table that Ann's process owns, Ann, whose turn it is, and Bob."""
    table = new_table(CARDS, bet_seconds=60, turn_seconds=turn_seconds)
    ann, bob = sit(anns_site, table), sit(bobs_site, table)
    ann.bet(100)
    bob.bet(50)
    ann.asked("play")
    return table, ann, bob


def finish(table, ann, bob):
    ann.play("stand")
    bob.play("hit").play("stand")
    check_outcome(table, ann, bob)


def check_outcome(table, ann, bob):
    for bot in (ann, bob):
        bot.until(lambda bot=bot: bot.table["round"] == 2)
        assert bot.table["dealer"]["cards"] == ["TD", "9D"]
        assert hands(bot.table) == [(["TS", "KS"], 10_000), (["6H", "7H", "2C"], 5000)]
    assert (chips_of(ann.user), chips_of(bob.user)) == (1100, 950)
    events = events_of(table.rounds.get())
    assert [e.move for e in events if e.type == "move"] == ["stand", "hit", "stand"]
    assert "forfeit" not in [event.type for event in events]


def hands(view):
    return [(h["cards"], h["stake"]) for seat in view["seats"].values() for h in seat["hands"]]


def row(table):
    return Table.objects.get(pk=table.pk)


def stored(table):
    return state_of(row(table))


def next_frame(bot, kind):
    had = len(bot.of_type(kind))
    return bot.until(lambda: bot.of_type(kind)[had:])[0]


def new_owner(bot):
    """Wait for the snapshot of a later owner than the one that a bot knows."""
    epoch = bot.position[0]
    bot.until(lambda: bot.position[0] > epoch)
    return bot.of_type("snapshot")[-1]


def listen(bot, until):
    """Read frames up to a time on the monotonic clock, for a fault that must last that long."""
    with suppress(TimeoutError):
        bot.until(lambda: False, until - time.monotonic())


def lease_of(table):
    return Lease.objects.get(address=row(table).owner)


def has_a_full_clock(snapshot, since):
    """Whether the clock started again no earlier than this time, when the fault was over."""
    clock = snapshot["table"]["clock"]
    return clock["deadline"] - clock["length"] >= int(since * 1000)
