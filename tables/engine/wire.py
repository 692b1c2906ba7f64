"""Marks for the fields of events and commands. A field without one never crosses a socket."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Annotated, TypeAlias, TypeVar, get_type_hints

_Value = TypeVar("_Value")


class Mark(Enum):
    SHOWN = auto()
    SHOWN_UNLESS_HIDDEN = auto()
    SETTABLE = auto()
    SENDERS_NAME = auto()
    OWN_TYPE = auto()


# Everyone at the table is sent this field of an event.
Shown: TypeAlias = Annotated[_Value, Mark.SHOWN]
# The same, but it is null while the event's `hidden` is true.
ShownUnlessHidden: TypeAlias = Annotated[_Value, Mark.SHOWN_UNLESS_HIDDEN]
# A browser may set this field of a command.
Settable: TypeAlias = Annotated[_Value, Mark.SETTABLE]
# The server fills these in: with the name of whoever sent the command, and with its `type`.
SendersName: TypeAlias = Annotated[str, Mark.SENDERS_NAME]
OwnType: TypeAlias = Annotated[_Value, Mark.OWN_TYPE]


def _marks_of(kind: type) -> dict[str, Mark]:
    return {
        name: mark
        for name, hint in get_type_hints(kind, include_extras=True).items()
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Mark)
    }


# The marked fields of an event's or a command's class.
marks_of: Callable[[type], dict[str, Mark]] = cache(_marks_of)
