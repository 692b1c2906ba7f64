"""Waiting for the analyst, for a limited time and without holding a database connection."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection

from tables.odds.service import Unavailable

PATIENCE_SECONDS = 20.0

_Answer = TypeVar("_Answer")


def answers_within(
    futures: Sequence[Future[_Answer]], patience: float = PATIENCE_SECONDS
) -> list[_Answer]:
    """Wait for the analyst's answers, or raise Unavailable."""
    if not all(future.done() for future in futures):
        _free_the_database()
        if wait(futures, patience).not_done:
            raise Unavailable
    return [future.result() for future in futures]


@contextmanager
def lock_within(lock: threading.Lock, patience: float) -> Iterator[None]:
    """Wait for a lock and hold it, or raise Unavailable."""
    if not lock.acquire(blocking=False):
        _free_the_database()
        if not lock.acquire(timeout=max(0, patience)):
            raise Unavailable
    try:
        yield
    finally:
        lock.release()


def _free_the_database() -> None:
    # Otherwise a few waiting requests would hold the whole pool. The next query reconnects.
    if not connection.in_atomic_block:
        connection.close()
