"""What a host chooses for a table."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from tables.engine.chips import CHIP, in_chips
from tables.engine.rules import RULE_OPTIONS, Pace, Rules

MAX_SEATS = 100
MAX_BET = 1_000_000 * CHIP
MIN_SECONDS = 5
MAX_SECONDS = 600
PACES: Mapping[Pace, str] = {"in_turn": "In turn", "all_at_once": "All at once"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Rules, seats, limits and clocks. Bad values raise ValueError, in words for people."""

    rules: Rules = field(default_factory=Rules)
    seats: int = 7
    pace: Pace = "in_turn"
    min_bet: int = 10 * CHIP
    max_bet: int = 500 * CHIP
    bet_seconds: int = 20
    turn_seconds: int = 30
    hints: bool = True

    def __post_init__(self) -> None:
        if not is_within(self.seats, 1, MAX_SEATS):
            raise ValueError(f"A table has 1 to {MAX_SEATS} seats.")
        if not isinstance(self.pace, str) or self.pace not in PACES:
            raise ValueError("The pace is in_turn or all_at_once.")
        for limit in (self.min_bet, self.max_bet):
            if not is_within(limit, CHIP, MAX_BET) or limit % CHIP:
                raise ValueError(f"Bet limits are whole chips, from 1 to {in_chips(MAX_BET)}.")
        if self.min_bet > self.max_bet:
            raise ValueError("The minimum bet cannot be above the maximum.")
        for seconds in (self.bet_seconds, self.turn_seconds):
            if not is_within(seconds, MIN_SECONDS, MAX_SECONDS):
                raise ValueError(f"A clock runs for {MIN_SECONDS} to {MAX_SECONDS} seconds.")
        if not isinstance(self.hints, bool):
            raise ValueError("Hints are either on or off.")

    @property
    def decks(self) -> int:
        """The decks really in use."""
        return self.rules.decks_for(self.seats)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """Return these settings with some replaced; `rules` holds the rules to replace."""
        rules = changes.get("rules", {})
        if not isinstance(rules, Mapping):
            raise ValueError("The rules to change go in an object.")
        unknown = (changes.keys() - self.__dataclass_fields__) | (rules.keys() - RULE_OPTIONS)
        if unknown:
            raise ValueError(f"A table has no setting called {min(unknown)[:40]!r}.")
        return replace(self, **{**changes, "rules": replace(self.rules, **rules)})

    def differences(self, old: "Settings") -> dict[str, Any]:
        """Return the values that differ from `old`, with the rules among them."""
        before, after = old._flat(), self._flat()
        return {key: value for key, value in after.items() if value != before[key]}

    def _flat(self) -> dict[str, Any]:
        values = asdict(self)
        rules = values.pop("rules")
        return {**values, **rules}


def is_within(value: object, least: int, most: int) -> bool:
    """Tell whether a value is a true integer in a range."""
    return type(value) is int and least <= value <= most
