"""Refuses a request that is too large from its head alone, the same way under both servers."""

import re
from http import HTTPStatus

from django.conf import settings

from blackjack_site.pages import too_large

LONGEST_HEAD = 16 * 1024
# Closing on a sender that is still sending would reset the connection, and lose it the answer.
LINGER_SECONDS = 10

_HEADER = re.compile(rb"^([\w-]+):[ \t]*([^\r\n]*)", re.MULTILINE)


def excess(head: bytes) -> HTTPStatus | None:
    """`head` is a request's first line and headers, or as much of them as has come."""
    if len(head) > LONGEST_HEAD:
        if len(head.lstrip().partition(b"\n")[0]) > LONGEST_HEAD // 2:
            return HTTPStatus.REQUEST_URI_TOO_LONG
        return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
    declared = _headers(head).get(b"content-length", b"").strip()
    # Unlike `int`, `float` takes any number of digits.
    if declared.isdigit() and float(declared) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    return None


def refusal(status: HTTPStatus, head: bytes) -> bytes:
    """The whole answer, after which the connection ends."""
    response = too_large(_headers(head[:LONGEST_HEAD]), status)
    response["Content-Length"] = len(response.content)
    response["Connection"] = "close"
    return f"HTTP/1.1 {status.value} {status.phrase}\r\n".encode() + response.serialize()


def _headers(head: bytes) -> dict[bytes, bytes]:
    return {name.lower(): value for name, value in _HEADER.findall(head)}
