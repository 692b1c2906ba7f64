import os
import queue
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from tables.engine.rules import PRESETS, Rules
from tables.odds import column_for, service
from tables.odds.column import Column, Game
from tables.odds.service import Analyst, Unavailable, chart_move
from tables.odds.worker import Worker

HOUSE = Game.of(Rules())


class SteppedWorker:
    """Does one job each time the test lets it, so that the order can be seen."""

    def __init__(self):
        self.asked, self.turns = queue.Queue(), queue.Queue()

    def run(self, job):
        self.asked.put(job)
        self.turns.get(timeout=30)
        return Column(*job.args, 0, {}, {})

    def allow(self, jobs):
        for _ in range(jobs):
            self.turns.put(None)

    def close(self):
        pass


@pytest.fixture
def worker():
    return SteppedWorker()


@pytest.fixture
def analyst(worker):
    with closing(Analyst(lambda: worker)) as analyst:
        yield analyst
        worker.allow(100)


def browse(analyst, decks):
    """Ask about a rule set, and return the future of its last column."""
    return analyst.columns(Game.of(Rules(), decks))[-1]


def test_a_table_waits_for_one_job_however_many_rule_sets_are_tried(analyst, worker):
    for decks in range(100, 200):
        browse(analyst, decks)
    worker.asked.get(timeout=30)
    analyst.judge(partial(Column, HOUSE, 2))
    hint = analyst.column(HOUSE, 6)
    assert not hint.done()
    worker.allow(2)
    assert hint.result(30).upcard == 6


def test_judging_is_neither_refused_nor_held_up_by_browsing(analyst, worker):
    for decks in range(100, 200):
        browse(analyst, decks)
    columns = analyst.columns_to_judge(HOUSE)
    worker.allow(1 + len(columns))
    assert {column.result(30).game for column in columns} == {HOUSE}


def test_browsing_past_the_bound_is_refused_and_never_calculated(analyst, worker):
    asked = [browse(analyst, decks) for decks in range(100, 200)]
    assert all(isinstance(future.exception(0), Unavailable) for future in asked[4:])
    worker.allow(50)
    asked[3].result(30)
    browse(analyst, 6).result(30)
    assert worker.asked.qsize() == 50


def test_browsing_evicts_its_own_columns_and_not_a_tables(analyst, worker):
    worker.allow(201)
    analyst.column(HOUSE, 6).result(30)
    for decks in range(100, 120):
        browse(analyst, decks).result(30)
    assert analyst.column(HOUSE, 6).done()
    assert browse(analyst, 119).done()
    assert not browse(analyst, 100).done()


def test_one_calculation_serves_all_who_ask_and_none_can_cancel_it(analyst, worker):
    first = analyst.column(HOUSE, 6)
    second = analyst.column(Game.of(Rules(penetration=0.5)), 6)
    first.cancel()
    worker.allow(1)
    assert second.result(30).upcard == 6
    assert worker.asked.qsize() == 1


def test_a_job_that_fails_or_a_worker_that_dies_costs_only_that_job():
    with closing(Analyst()) as analyst:
        first = analyst.judge(os.getpid).result(30)
        assert isinstance(analyst.judge(partial(int, "x")).exception(30), Unavailable)
        assert analyst.judge(os.getpid).result(30) == first
        assert isinstance(analyst.judge(partial(os._exit, 1)).exception(30), Unavailable)
        assert analyst.judge(os.getpid).result(30) not in (first, os.getpid())


def test_the_worker_runs_at_a_lower_priority_and_gives_the_same_values():
    with closing(Worker()) as worker:
        assert worker.run(partial(os.nice, 0)) == min(19, os.nice(0) + 5)
        remote = worker.run(partial(column_for, HOUSE, 9))
    assert remote.values((9, 9), ["hit", "split"]) == pytest.approx(
        column_for(HOUSE, 9).values((9, 9), ["hit", "split"])
    )


def test_an_idle_worker_ends_and_the_next_job_starts_another(monkeypatch):
    monkeypatch.setattr(service, "IDLE_SECONDS", 0)
    workers = queue.Queue()

    class Noted(Worker):
        def close(self):
            super().close()
            workers.put(self)

    with closing(Analyst(Noted)) as analyst:
        first = analyst.judge(os.getpid).result(30)
        workers.get(timeout=30)
        assert analyst.judge(os.getpid).result(30) != first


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
