"""Turning down a request for JSON, and answering when the analysis cannot be had."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from django.http import HttpResponseBase, JsonResponse

from tables.engine.refusal import Code
from tables.odds.service import Unavailable
from tables.translation import say

_Arguments = ParamSpec("_Arguments")


def refusal(status: int, code: Code, message: str, **more: str) -> JsonResponse:
    """Refuse in the shape of the socket's errors."""
    return JsonResponse({"code": code, "message": message, **more}, status=status)


def retry_when_unavailable(
    view: Callable[_Arguments, HttpResponseBase],
) -> Callable[_Arguments, HttpResponseBase]:
    """Make a view ask the browser to come back, when the analysis cannot be had."""

    @wraps(view)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> HttpResponseBase:
        try:
            return view(*args, **kwargs)
        except Unavailable as error:
            response = refusal(503, "unavailable", say(error.phrase))
            response["Retry-After"] = "2"
            return response

    return guarded
