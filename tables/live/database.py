"""The tables' own database threads, so that no page's query can hold up a move."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier
from typing import ParamSpec, TypeVar

from django.db import Error, OperationalError, connection, connections

from tables.live import metrics
from tables.live.tasks import Tasks
from tables.store.commit import Locked, Saved, Uncertain, Unsaved, commit, commit_one
from tables.store.leases import LEASE

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

READERS = 3
# Together, longer than PostgreSQL lets a frozen process keep its locks.
LOCKED_TRIES = 20
LOCKED_SECONDS = 0.25


class Database:
    """One thread writes every table's moves, one renews the lease, and a few do the rest."""

    def __init__(self) -> None:
        self._writer = ThreadPoolExecutor(1, "tables-writer")
        self._lease = ThreadPoolExecutor(1, "tables-lease")
        self._readers = ThreadPoolExecutor(READERS, "tables-reader")
        self._waiting: list[tuple[Unsaved, asyncio.Future[Saved | None]]] = []
        self._writing = False
        self._between_commits = asyncio.Lock()
        self._tasks = Tasks()

    async def run(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        """Run queries off the event loop."""
        return await _on(self._readers, partial(_checked, partial(work, *args, **kwargs)))

    async def write(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        """Run queries that write. On SQLite they take turns with the moves, on the same thread.

        SQLite polls for its one lock, so beside a busy writer they could wait for seconds.
        """
        if connection.vendor != "sqlite":
            return await self.run(work, *args, **kwargs)
        async with self._between_commits:
            return await _on(self._writer, partial(work, *args, **kwargs))

    async def run_promptly(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        """Run the lease's queries, which wait behind no other, and not for a silent database."""
        async with asyncio.timeout(LEASE.total_seconds()):
            return await _on(self._lease, partial(work, *args, **kwargs))

    async def save(self, unsaved: Unsaved) -> Saved:
        """Commit a command, sharing the transaction with those that are waiting."""
        shared: asyncio.Future[Saved | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((unsaved, shared))
        if not self._writing:
            self._writing = True
            self._tasks.start(self._write_all())
        # If the shared commit fails, each command tries alone and so meets only its own fault.
        return await shared or await self._save_alone(unsaved)

    async def close(self) -> None:
        await self._tasks.finish(0)
        for threads, count in ((self._writer, 1), (self._lease, 1), (self._readers, READERS)):
            # Only its own thread may close a connection. The barrier gives each thread one turn.
            everyone = Barrier(count)
            for _ in range(count):
                threads.submit(_hang_up, everyone)
            await asyncio.to_thread(threads.shutdown)

    async def _save_alone(self, unsaved: Unsaved) -> Saved:
        """A locked row is waited for here, between tries, and not on a thread that others need."""
        work = partial(commit_one, unsaved)
        for _ in range(LOCKED_TRIES):
            with suppress(Locked):
                return await _on(self._writer, work)
            await asyncio.sleep(LOCKED_SECONDS)
        return await _on(self._writer, work)

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._write(batch)
        finally:
            self._writing = False

    async def _write(self, batch: list[tuple[Unsaved, asyncio.Future[Saved | None]]]) -> None:
        waiting = [unsaved for unsaved, _ in batch]
        results: list[Saved | Exception | None]
        try:
            with metrics.COMMIT_SECONDS.time():
                results = [*await _on(self._writer, partial(commit, waiting))]
        except Uncertain:
            results = [Uncertain() for _ in batch]
        except Exception as error:  # noqa: BLE001 - whoever is at fault meets it again, alone
            # A file that is locked or full is nobody's fault, and would only be waited for again.
            hopeless = isinstance(error, OperationalError) and connection.vendor == "sqlite"
            results = [error if hopeless else None] * len(batch)
        for (_, shared), result in zip(batch, results, strict=True):
            if shared.done():
                continue
            if isinstance(result, Exception):
                shared.set_exception(result)
            else:
                shared.set_result(result)


def _checked(work: Callable[[], Value]) -> Value:
    """Have Django test the connection first: it may have been idle since before an outage."""
    connection.close_if_unusable_or_obsolete()
    return work()


def _hang_up(everyone: Barrier) -> None:
    connections.close_all()
    everyone.wait()


def _on(threads: ThreadPoolExecutor, work: Callable[[], Value]) -> asyncio.Future[Value]:
    def run() -> Value:
        try:
            return work()
        except (Error, Uncertain) as error:
            if not isinstance(error, Locked):
                connection.close()
            raise

    return asyncio.get_running_loop().run_in_executor(threads, run)
