"""Waiting for the analysis from a request, and answering when it cannot be had."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import connection
from django.http import HttpResponseBase, JsonResponse

from tables.odds.service import Unavailable

PATIENCE_SECONDS = 20.0

_Result = TypeVar("_Result")
_Arguments = ParamSpec("_Arguments")


def awaited(
    futures: Sequence[Future[_Result]], patience: float = PATIENCE_SECONDS
) -> list[_Result]:
    """Wait for the analyst's answers, or raise Unavailable."""
    if not all(future.done() for future in futures):
        _free_the_database()
        if wait(futures, patience).not_done:
            raise Unavailable
    return [future.result() for future in futures]


@contextmanager
def holding(lock: threading.Lock, patience: float) -> Iterator[None]:
    """Wait for a lock and hold it, or raise Unavailable."""
    if not lock.acquire(blocking=False):
        _free_the_database()
        if not lock.acquire(timeout=max(0, patience)):
            raise Unavailable
    try:
        yield
    finally:
        lock.release()


def refusal(status: int, code: str, message: object) -> JsonResponse:
    """Refuse in the shape of the socket's errors."""
    return JsonResponse({"code": code, "message": str(message)}, status=status)


def busy(error: Unavailable) -> JsonResponse:
    """Ask the browser to come back."""
    response = refusal(503, "unavailable", error)
    response["Retry-After"] = "2"
    return response


def or_busy(
    view: Callable[_Arguments, HttpResponseBase],
) -> Callable[_Arguments, HttpResponseBase]:
    """Make a view answer `busy` when the analysis cannot be had."""

    @wraps(view)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> HttpResponseBase:
        try:
            return view(*args, **kwargs)
        except Unavailable as error:
            return busy(error)

    return guarded


def _free_the_database() -> None:
    # Otherwise a few waiting requests would hold the whole pool. The next query reconnects.
    if not connection.in_atomic_block:
        connection.close()
