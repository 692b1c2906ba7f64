"""What has changed from each stored format to the next, as changes in place to the plain JSON.

An upgrade knows nothing of today's classes. Once its format is released it is never edited, and
a sample of that format stays in the tests. A new rule or setting needs no line here: where it is
missing it takes its default, which must be how tables behaved without it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

Plain: TypeAlias = dict[str, Any]


def _unchanged(_: Plain) -> None:
    pass


class Upgrade(NamedTuple):
    """For a table's state, a finished round's opening, and one event."""

    state: Callable[[Plain], None] = _unchanged
    round: Callable[[Plain], None] = _unchanged
    event: Callable[[Plain], None] = _unchanged


def _state_to_2(state: Plain) -> None:
    for played in filter(None, (state["round"], state["last"])):
        _round_to_2(played)


def _round_to_2(played: Plain) -> None:
    for spot in played["spots"].values():
        spot["wagers"] = _insurance_as_wager(spot.pop("insurance"))


def _event_to_2(event: Plain) -> None:
    if event["type"] == "settled":
        event["wagers"] = _insurance_as_wager(event["insurance_net"])


def _insurance_as_wager(amount: int) -> Plain:
    return {"insurance": amount} if amount else {}


# The first leads from format 1 to format 2.
UPGRADES = (Upgrade(_state_to_2, _round_to_2, _event_to_2),)
FORMAT = len(UPGRADES) + 1
