"""The one way in which a command is turned down."""

from typing import Literal, TypeAlias

Code: TypeAlias = Literal[
    "malformed",
    "too_large",
    "too_fast",
    "not_allowed",
    "late",
    "out_of_turn",
    "illegal",
    "unaffordable",
    "full",
    "paused",
    "closed",
    "unavailable",
    "unanswered",
]


class Refused(Exception):
    """A command changed nothing. `code` is for programs and `message` is for people."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
