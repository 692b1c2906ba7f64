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
    """A command changed nothing. `code` is the kind of refusal, and `phrase` says why."""

    def __init__(self, code: Code, phrase: Phrase) -> None:
        super().__init__(code, phrase)
        self.code = code
        self.phrase = phrase

    def __str__(self) -> str:
        return self.message

    @property
    def message(self) -> str:
        """Why, in English."""
        return str(self.phrase)


class Invalid(ValueError):
    """A rule or a setting cannot have that value. `phrase` says why."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase
