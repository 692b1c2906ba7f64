"""The analysis as the site uses it: calculated elsewhere, cached, bounded, tables first.

The unit of work is one up card of one game, about a tenth of a second. A hint or a bot waits
for at most one such unit of anybody's browsing, and browsing cannot evict what tables use.
"""

import atexit
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import TypeAlias

from tables.engine.cards import Card, points
from tables.engine.rules import Move, Rules
from tables.odds.chart import move_by_chart
from tables.odds.column import Column, Game
from tables.odds.hands import UPCARDS, hand_of
from tables.odds.worker import Worker

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 20
IDLE_SECONDS = 120

_Key: TypeAlias = tuple[Game, int]


class Unavailable(Exception):
    """The analysis cannot answer just now. The message is for people."""

    def __init__(self) -> None:
        super().__init__("The odds are still being worked out. Try again in a moment.")


@dataclass
class _Lane:
    """One kind of customer's queue and cache. A column takes about 75 KB."""

    most_waiting: int
    most_kept: int
    waiting: OrderedDict[_Key, Future[Column]] = field(default_factory=OrderedDict)
    kept: OrderedDict[_Key, Column] = field(default_factory=OrderedDict)

    def keep(self, key: _Key, column: Column) -> None:
        self.kept[key] = column
        self.kept.move_to_end(key)
        if len(self.kept) > self.most_kept:
            self.kept.popitem(last=False)


class Analyst:
    """Feeds one worker process, which runs only while there is work or has lately been."""

    def __init__(self, start_worker: Callable[[], Worker] = Worker) -> None:
        self._start_worker = start_worker
        self._tables = _Lane(most_waiting=400, most_kept=400)
        self._browsing = _Lane(most_waiting=4 * len(UPCARDS), most_kept=12 * len(UPCARDS))
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closing = False

    def column(self, game: Game, upcard: int) -> Future[Column]:
        """Ask for what a live table needs now. It never blocks."""
        return self._ask(self._tables, game, [upcard])[0]

    def columns(self, game: Game, *, patience: float = PATIENCE_SECONDS) -> list[Column]:
        """Wait for all ten up cards, behind every table, or raise Unavailable."""
        futures = self._ask(self._browsing, game, UPCARDS)
        if wait(futures, patience).not_done:
            raise Unavailable
        return [future.result() for future in futures]

    def close(self) -> None:
        """End the worker after the column in hand, and fail what still waits."""
        with self._changed:
            self._closing, thread = True, self._thread
            self._changed.notify()
        if thread:
            thread.join(PATIENCE_SECONDS)
        for key in [*self._tables.waiting, *self._browsing.waiting]:
            self._answer(key, None)

    def _ask(self, lane: _Lane, game: Game, upcards: Sequence[int]) -> list[Future[Column]]:
        keys = [(game, upcard) for upcard in upcards]
        with self._changed:
            known = [self._tables.kept.get(key) or self._browsing.kept.get(key) for key in keys]
            new = sum(
                column is None and key not in lane.waiting
                for key, column in zip(keys, known, strict=True)
            )
            refused = self._closing or len(lane.waiting) + new > lane.most_waiting
            futures = []
            for key, column in zip(keys, known, strict=True):
                future = _promise()
                if column:
                    lane.keep(key, column)
                    future.set_result(column)
                elif refused:
                    future.set_exception(Unavailable())
                else:
                    future = lane.waiting.setdefault(key, future)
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
        while key := self._next():
            column = None
            try:
                worker = worker or self._start_worker()
                column = worker.column(*key)
            except Exception:
                logger.exception("The odds worker failed; the next question starts another.")
                if worker:
                    worker.close()
                worker = None
            self._answer(key, column)
        if worker:
            worker.close()

    def _next(self) -> _Key | None:
        with self._changed:
            self._changed.wait_for(
                lambda: self._closing or self._tables.waiting or self._browsing.waiting,
                IDLE_SECONDS,
            )
            key = next(iter(self._tables.waiting or self._browsing.waiting), None)
            if key is None or self._closing:
                self._thread = None
                return None
            return key

    def _answer(self, key: _Key, column: Column | None) -> None:
        futures = []
        with self._changed:
            for lane in (self._tables, self._browsing):
                if key in lane.waiting:
                    futures.append(lane.waiting.pop(key))
                    if column:
                        lane.keep(key, column)
        for future in futures:
            if column:
                future.set_result(column)
            else:
                future.set_exception(Unavailable())


def _promise() -> Future[Column]:
    """Make a future that no one who shares it can cancel for the others."""
    future: Future[Column] = Future()
    future.set_running_or_notify_cancel()
    return future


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
