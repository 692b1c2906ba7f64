"""A table around its rounds: seats, clocks, chat, the host and game nights.

Like a round it is a pure value, handed the time and the shuffle. It is not public API.
"""

from tables.engine.table.dispatch import (
    Applied,
    apply,
    is_asleep,
    kind_of,
    next_wake,
    open_table,
    why_no_seat,
)
from tables.engine.table.draft import Context
from tables.engine.table.settings import Settings
from tables.engine.table.state import Night, Seat, TableState

__all__ = [
    "Applied",
    "Context",
    "Night",
    "Seat",
    "Settings",
    "TableState",
    "apply",
    "is_asleep",
    "kind_of",
    "next_wake",
    "open_table",
    "why_no_seat",
]
