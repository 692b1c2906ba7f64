"""What the seeding process and the driver tell each other."""

from typing import Literal, NamedTuple


class Shape(NamedTuple):
    seats: int = 7
    pace: Literal["in_turn", "all_at_once"] = "in_turn"


class Party(NamedTuple):
    """A table, and the session cookie of each player invited to it. The first is its host."""

    slug: str
    sessions: list[str]


USUAL = Shape()
