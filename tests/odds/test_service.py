import queue
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from tables.engine.rules import PRESETS, Rules
from tables.odds import exact
from tables.odds.column import Column, Game
from tables.odds.service import Analyst, Unavailable, chart_move
from tables.odds.worker import Worker

HOUSE = Game.of(Rules())


class SteppedWorker:
    """Answers one question each time the test lets it, so that the order can be seen."""

    def __init__(self):
        self.asked, self.turns = queue.Queue(), queue.Queue()

    def column(self, game, upcard):
        self.asked.put((game, upcard))
        if self.turns.get(timeout=30) == "die":
            raise EOFError
        return Column(game, upcard, 0, {}, {})

    def allow(self, answers):
        for _ in range(answers):
            self.turns.put("answer")

    def close(self):
        pass


@pytest.fixture
def worker():
    return SteppedWorker()


@pytest.fixture
def analyst(worker):
    with closing(Analyst(lambda: worker)) as analyst:
        yield analyst
        worker.allow(1)


def browse(analyst, decks):
    with suppress(Unavailable):
        analyst.columns(Game.of(Rules(), decks), patience=0)


def test_a_table_waits_for_one_column_however_many_rule_sets_are_tried(analyst, worker):
    for decks in range(100, 200):
        browse(analyst, decks)
    worker.asked.get(timeout=30)
    hint = analyst.column(HOUSE, 6)
    assert not hint.done()
    worker.allow(2)
    assert hint.result(30).game == HOUSE


def test_browsing_past_the_bound_is_refused_and_never_calculated(analyst, worker):
    for decks in range(100, 200):
        browse(analyst, decks)
    with pytest.raises(Unavailable):
        analyst.columns(HOUSE)
    worker.allow(50)
    analyst.columns(Game.of(Rules(), 103))
    analyst.columns(HOUSE)
    assert worker.asked.qsize() == 50


def test_browsing_does_not_evict_what_a_table_uses(analyst, worker):
    worker.allow(201)
    analyst.column(HOUSE, 6).result(30)
    for decks in range(100, 120):
        analyst.columns(Game.of(Rules(), decks))
    assert analyst.column(HOUSE, 6).done()
    with pytest.raises(Unavailable):
        analyst.columns(Game.of(Rules(), 100), patience=0)


def test_one_calculation_serves_all_who_ask_and_none_can_cancel_it(analyst, worker):
    first = analyst.column(HOUSE, 6)
    second = analyst.column(Game.of(Rules(penetration=0.5)), 6)
    first.cancel()
    worker.allow(1)
    assert second.result(30).upcard == 6
    assert worker.asked.qsize() == 1


def test_a_dead_worker_fails_one_question_and_the_next_is_answered(analyst, worker):
    worker.turns.put("die")
    with pytest.raises(Unavailable):
        analyst.column(HOUSE, 6).result(30)
    worker.allow(1)
    assert analyst.column(HOUSE, 6).result(30).upcard == 6


def test_the_worker_process_gives_what_the_calculation_gives():
    with closing(Worker()) as worker:
        remote = worker.column(HOUSE, 9)
    assert remote.values((9, 9), ["hit", "split"]) == pytest.approx(
        exact.column(HOUSE, 9).values((9, 9), ["hit", "split"])
    )


def test_bots_get_the_chart_of_a_shoe_larger_than_the_rules_allow():
    move = chart_move(PRESETS["vegas"], ["5S", "6D"], "6H", ["hit", "stand", "double"], decks=25)
    assert move.result(60) == "double"


def test_the_asking_process_loads_no_numpy_and_takes_the_worker_with_it():
    script = """
import os, sys
from tables.engine.rules import Rules
from tables.odds.service import chart_move
print(chart_move(Rules(), ["TS", "9D"], "9H", ["hit", "stand"]).result(), "numpy" in sys.modules)
sys.stdout.flush()
os._exit(0)
"""
    # The worker inherits stderr, so this returns only once the worker too has ended.
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=True
    )
    assert (done.stdout, done.stderr) == ("stand False\n", "")
