"""The tables' own database threads, so that no page's query can hold up a move."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection, connections

from tables.live import metrics
from tables.live.tasks import Tasks
from tables.store.commit import Change, Saved, Uncertain, commit

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

READERS = 3


class Database:
    """One thread writes every table's moves, one renews the lease, and a few do the rest."""

    def __init__(self) -> None:
        self._writer = ThreadPoolExecutor(1, "tables-writer")
        self._lease = ThreadPoolExecutor(1, "tables-lease")
        self._readers = ThreadPoolExecutor(READERS, "tables-reader")
        self._waiting: list[tuple[Change, asyncio.Future[Saved | None]]] = []
        self._writing = False
        self._tasks = Tasks()

    async def run(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        """Run queries off the event loop."""
        return await _on(self._readers, partial(work, *args, **kwargs), keep=False)

    async def run_promptly(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        """Run the lease's queries, which must not wait behind any other."""
        return await _on(self._lease, partial(work, *args, **kwargs), keep=True)

    async def save(self, change: Change) -> Saved:
        """Commit a change, sharing the transaction with those that are waiting."""
        shared: asyncio.Future[Saved | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, shared))
        if not self._writing:
            self._writing = True
            self._tasks.start(self._write_all())
        # If the shared commit fails, each change tries alone and so meets only its own fault.
        return await shared or (await self.run(commit, [change]))[0]

    async def close(self) -> None:
        await self._tasks.finish(0)
        for thread in (self._writer, self._lease):
            await asyncio.wrap_future(thread.submit(connections.close_all))
        for threads in (self._writer, self._lease, self._readers):
            await asyncio.to_thread(threads.shutdown)

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._write(batch)
        finally:
            self._writing = False

    async def _write(self, batch: list[tuple[Change, asyncio.Future[Saved | None]]]) -> None:
        changes = [change for change, _ in batch]
        results: list[Saved | Uncertain | None]
        try:
            with metrics.COMMIT_SECONDS.time():
                work = partial(commit, changes, patient=False)
                results = [*await _on(self._writer, work, keep=True)]
        except Uncertain:
            results = [Uncertain() for _ in batch]
        except Exception:  # noqa: BLE001 - whoever is at fault meets it again, alone
            results = [None] * len(batch)
        for (_, shared), result in zip(batch, results, strict=True):
            if shared.done():
                continue
            if isinstance(result, Uncertain):
                shared.set_exception(result)
            else:
                shared.set_result(result)


def _on(
    threads: ThreadPoolExecutor, work: Callable[[], Value], *, keep: bool
) -> asyncio.Future[Value]:
    def run() -> Value:
        try:
            return work()
        except (Error, Uncertain):
            connection.close()
            raise
        finally:
            if not keep:
                connection.close()

    return asyncio.get_running_loop().run_in_executor(threads, run)
