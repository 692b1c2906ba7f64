"""Waiting for the analysis from a request, and answering when it cannot be had."""

from concurrent.futures import wait

from django.db import connection
from django.http import JsonResponse

from tables.odds.column import Column, Game
from tables.odds.service import PATIENCE_SECONDS, Unavailable, analyst


def column_for_table(game: Game, upcard: int) -> Column:
    """Wait for one up card, ahead of all browsing, or raise Unavailable."""
    future = analyst.column(game, upcard)
    if not future.done():
        _free_the_database()
        if wait([future], PATIENCE_SECONDS).not_done:
            raise Unavailable
    return future.result()


def all_columns(game: Game, *, patience: float = PATIENCE_SECONDS) -> list[Column]:
    """Wait for every up card, or raise Unavailable."""
    try:
        return analyst.columns(game, patience=0)
    except Unavailable:
        _free_the_database()
        return analyst.columns(game, patience=patience)


def refusal(status: int, code: str, message: object) -> JsonResponse:
    """Refuse in the shape of the socket's errors."""
    return JsonResponse({"code": code, "message": str(message)}, status=status)


def busy(error: Unavailable) -> JsonResponse:
    """Ask the browser to come back."""
    response = refusal(503, "unavailable", error)
    response["Retry-After"] = "2"
    return response


def _free_the_database() -> None:
    # Otherwise a few waiting requests would hold the whole pool. Django reconnects on next use.
    if not connection.in_atomic_block:
        connection.close()
