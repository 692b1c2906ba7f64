"""The analysis as the site uses it: done elsewhere, cached, bounded, and tables first.

Work comes in jobs of about a tenth of a second, such as one up card of one game. A hint or a
bot waits for at most one job of anybody else's, and browsing cannot evict what tables use.
"""

import atexit
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

from tables.engine.cards import Card, points
from tables.engine.rules import Move, Rules
from tables.engine.words import Phrase, wording
from tables.odds import column_for
from tables.odds.chart import move_by_chart
from tables.odds.column import Column, Game
from tables.odds.hands import UPCARDS, hand_of
from tables.odds.worker import JobFailed, Worker

logger = logging.getLogger(__name__)

IDLE_SECONDS = 120
_CLOSING_SECONDS = 5

_Result = TypeVar("_Result")


class Unavailable(Exception):
    """The analysis cannot answer just now. `phrase` says so to people."""

    phrase = Phrase(
        "odds_unavailable", wording("The odds are still being worked out. Try again in a moment.")
    )

    def __init__(self) -> None:
        super().__init__(str(self.phrase))


class _Waiting(NamedTuple):
    job: Callable[[], object]
    future: Future[Any]


@dataclass
class _Lane:
    """One kind of customer's queue and cache."""

    most_waiting: int
    most_kept: int
    waiting: dict[Hashable, _Waiting] = field(default_factory=dict)
    kept: OrderedDict[Hashable, object] = field(default_factory=OrderedDict)

    def keep(self, key: Hashable, result: object) -> None:
        self.kept[key] = result
        self.kept.move_to_end(key)
        if len(self.kept) > self.most_kept:
            self.kept.popitem(last=False)


class Analyst:
    """Feeds one worker process, which runs only while there is work or has lately been.

    Nothing here blocks. A future fails with Unavailable if its queue is full or its job fails.
    """

    def __init__(self, start_worker: Callable[[], Worker] = Worker) -> None:
        self._start_worker = start_worker
        # A column takes about 75 KB.
        self._tables = _Lane(most_waiting=400, most_kept=400)
        self._judging = _Lane(most_waiting=8, most_kept=0)
        self._judged_games = _Lane(most_waiting=4 * len(UPCARDS), most_kept=4 * len(UPCARDS))
        self._browsing = _Lane(most_waiting=4 * len(UPCARDS), most_kept=12 * len(UPCARDS))
        self._lanes = (self._tables, self._judging, self._judged_games, self._browsing)
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closing = False

    def column(self, game: Game, upcard: int) -> Future[Column]:
        """Ask for what a live table needs now."""
        return self._ask(self._tables, _column_jobs(game, [upcard]))[0]

    def columns(self, game: Game) -> list[Future[Column]]:
        """Ask for all ten up cards, after everything else."""
        return self._ask(self._browsing, _column_jobs(game, UPCARDS))

    def columns_to_judge(self, game: Game) -> list[Future[Column]]:
        """Ask for all ten up cards of a game that was played, ahead of those who only browse."""
        return self._ask(self._judged_games, _column_jobs(game, UPCARDS))

    def judge(self, job: Callable[[], _Result]) -> Future[_Result]:
        """Run a short job that can be pickled, such as judging a few rounds."""
        return self._ask(self._judging, {object(): job})[0]

    def close(self) -> None:
        """End the worker after the job in hand, and fail what still waits."""
        with self._changed:
            self._closing, thread = True, self._thread
            self._changed.notify()
        if thread:
            thread.join(_CLOSING_SECONDS)
        for key in [key for lane in self._lanes for key in lane.waiting]:
            self._answer(key, Unavailable())

    def _ask(self, lane: _Lane, jobs: dict[Hashable, Callable[[], object]]) -> list[Future[Any]]:
        with self._changed:
            known = {
                key: each.kept[key] for each in self._lanes for key in jobs if key in each.kept
            }
            new = jobs.keys() - known.keys() - lane.waiting.keys()
            refused = self._closing or len(lane.waiting) + len(new) > lane.most_waiting
            futures = []
            for key, job in jobs.items():
                future: Future[Any] = Future()
                future.set_running_or_notify_cancel()  # So that none who share it can cancel it.
                if key in known:
                    lane.keep(key, known[key])
                    future.set_result(known[key])
                elif refused:
                    future.set_exception(Unavailable())
                else:
                    future = lane.waiting.setdefault(key, _Waiting(job, future)).future
                futures.append(future)
            if new and not refused:
                self._wake()
            return futures

    def _wake(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="odds", daemon=True)
            self._thread.start()
        self._changed.notify()

    def _work(self) -> None:
        worker = None
        while task := self._next():
            key, waiting = task
            try:
                worker = worker or self._start_worker()
                result = worker.run(waiting.job)
            except Exception as error:
                logger.exception("A job of the odds worker failed.")
                result = Unavailable()
                if worker and not isinstance(error, JobFailed):
                    worker.close()
                    worker = None
            self._answer(key, result)
        if worker:
            worker.close()

    def _next(self) -> tuple[Hashable, _Waiting] | None:
        with self._changed:
            self._changed.wait_for(
                lambda: self._closing or any(lane.waiting for lane in self._lanes), IDLE_SECONDS
            )
            task = next((task for lane in self._lanes for task in lane.waiting.items()), None)
            if task is None or self._closing:
                self._thread = None
                return None
            return task

    def _answer(self, key: Hashable, result: object) -> None:
        futures = []
        with self._changed:
            for lane in self._lanes:
                if key in lane.waiting:
                    futures.append(lane.waiting.pop(key).future)
                    if not isinstance(result, Unavailable):
                        lane.keep(key, result)
        for future in futures:
            if isinstance(result, Unavailable):
                future.set_exception(result)
            else:
                future.set_result(result)


def _column_jobs(game: Game, upcards: Sequence[int]) -> dict[Hashable, Callable[[], object]]:
    return {(game, upcard): partial(column_for, game, upcard) for upcard in upcards}


analyst = Analyst()
atexit.register(analyst.close)


def chart_move(
    rules: Rules,
    cards: Sequence[Card],
    upcard: Card,
    legal: Sequence[Move],
    *,
    decks: int | None = None,
) -> Future[Move]:
    """Ask which legal move the chart plays. It never blocks, and may fail with Unavailable."""
    move: Future[Move] = Future()

    def read(column: Future[Column]) -> None:
        if not move.set_running_or_notify_cancel():
            return
        try:
            move.set_result(move_by_chart(column.result(), hand_of(cards), legal))
        except Exception as error:  # noqa: BLE001 - the caller hears of it through the future
            move.set_exception(error)

    analyst.column(Game.of(rules, decks), points(upcard)).add_done_callback(read)
    return move
