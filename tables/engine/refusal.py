"""The one way in which a command is turned down, and the one for a value."""

from typing import Literal, TypeAlias

from tables.engine.words import Phrase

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
    """A command changed nothing. `phrase` says why, and `message` is its English."""

    def __init__(self, code: Code, message: Phrase | str) -> None:
        self.code = code
        self.phrase = _as_phrase(message)
        self.message = str(message)
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message


class Invalid(ValueError):
    """A rule or a setting cannot have that value. `phrase` says why."""

    def __init__(self, message: Phrase | str) -> None:
        self.phrase = _as_phrase(message)
        super().__init__(str(message))


def _as_phrase(message: Phrase | str) -> Phrase:
    """Plain text comes from callers of the public API, from the terminal, and from unpickling."""
    return message if isinstance(message, Phrase) else Phrase("", message.replace("%", "%%"))
