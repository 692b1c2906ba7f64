"""The rules that a table can choose, and the presets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Self, TypeAlias

Move: TypeAlias = Literal["hit", "stand", "double", "split", "surrender"]
Pace: TypeAlias = Literal["in_turn", "all_at_once"]

MOVES: tuple[Move, ...] = ("hit", "stand", "double", "split", "surrender")
MAX_PENETRATION = 0.85
SEATS_PER_DECK = 4


class Option(NamedTuple):
    """A rule's name for people, and each value it can take with that value's name."""

    label: str
    choices: Mapping[Any, str]


_YES_NO = {True: "Yes", False: "No"}

RULE_OPTIONS: Mapping[str, Option] = {
    "dealer": Option(
        "Dealer",
        {
            "stands_17": "Stands on every 17",
            "hits_soft_17": "Hits soft 17",
            "hits_17": "Hits every 17",
        },
    ),
    "natural_pays": Option("A natural pays", {"1:1": "1 to 1", "6:5": "6 to 5", "3:2": "3 to 2"}),
    "decks": Option("Decks", {count: str(count) for count in range(1, 9)}),
    "double_on": Option("Double on", {"9-11": "Hard 9, 10 or 11", "any": "Any two cards"}),
    "double_after_split": Option("Double after a split", _YES_NO),
    "split_on": Option("Split", {"rank": "Same rank (K, K)", "value": "Same value (K, Q too)"}),
    "max_hands": Option("Most hands by splitting", {count: str(count) for count in range(2, 5)}),
    "resplit_aces": Option("Split aces again", _YES_NO),
    "hit_split_aces": Option("Hit split aces", _YES_NO),
    "surrender": Option("Surrender", _YES_NO),
    "peek": Option("Dealer peeks for a natural", _YES_NO),
    # Any share up to the maximum is valid; it has no list of choices.
    "penetration": Option("Share of the shoe dealt before a shuffle", {}),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A set of rules; the defaults are the `house` preset. Bad values raise ValueError."""

    dealer: Literal["stands_17", "hits_soft_17", "hits_17"] = "hits_17"
    natural_pays: Literal["1:1", "6:5", "3:2"] = "1:1"
    decks: int = 6
    double_on: Literal["9-11", "any"] = "9-11"
    double_after_split: bool = False
    split_on: Literal["rank", "value"] = "rank"
    max_hands: int = 2
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: bool = False
    peek: bool = True
    penetration: float = 0.75

    def __post_init__(self) -> None:
        for key in RULE_OPTIONS:
            if not _is_valid(key, value := getattr(self, key)):
                raise _bad_value(key, value)
        if self.surrender and not self.peek:
            raise ValueError("surrender needs peek: the dealer must check for a natural first.")

    def changed(self, changes: Iterable[str]) -> Self:
        """Return these rules with changes written as "KEY=VALUE"."""
        return replace(self, **dict(_parse_change(change) for change in changes))

    def decks_for(self, seats: int) -> int:
        """Return the decks really in use: at least one for every four seats."""
        return max(self.decks, -(-seats // SEATS_PER_DECK))

    def dealer_hits(self, points: int, *, soft: bool) -> bool:
        """Tell whether the dealer draws to this total."""
        if points != 17:
            return points < 17
        return self.dealer == "hits_17" or (self.dealer == "hits_soft_17" and soft)

    def natural_winnings(self, stake: int) -> int:
        """Return what a natural wins on top of its stake."""
        pays, per = self.natural_pays.split(":")
        return stake * int(pays) // int(per)

    @property
    def preset(self) -> str | None:
        """The name of the preset that these rules equal, if any."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)


def _is_valid(key: str, value: Any) -> bool:
    if key == "penetration":
        return type(value) in (int, float) and 0 <= value <= MAX_PENETRATION
    return any(type(value) is type(each) and value == each for each in RULE_OPTIONS[key].choices)


def _bad_value(key: str, value: object) -> ValueError:
    choices = ", ".join(str(choice).lower() for choice in RULE_OPTIONS[key].choices)
    allowed = f"one of {choices}" if choices else f"a number from 0 to {MAX_PENETRATION}"
    return ValueError(f"{key} cannot be {value!r}: it is {allowed}.")


def _parse_change(change: str) -> tuple[str, Any]:
    key, equals, text = (part.strip() for part in change.partition("="))
    if not equals:
        raise ValueError(f"{change!r} is not KEY=VALUE, such as decks=2.")
    key = key.lower()
    if key not in RULE_OPTIONS:
        raise ValueError(f"{key!r} is not a rule. The rules are {', '.join(RULE_OPTIONS)}.")
    choices = {str(choice).lower(): choice for choice in RULE_OPTIONS[key].choices}
    try:
        return key, choices[text.lower()] if choices else float(text)
    except (KeyError, ValueError):
        raise _bad_value(key, text) from None


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "house": Rules(),
        "classic": Rules(dealer="stands_17", natural_pays="3:2"),
        "vegas": Rules(
            dealer="hits_soft_17",
            natural_pays="3:2",
            double_on="any",
            double_after_split=True,
            split_on="value",
            max_hands=4,
            surrender=True,
        ),
        "european": Rules(
            dealer="stands_17",
            natural_pays="3:2",
            double_after_split=True,
            split_on="value",
            peek=False,
        ),
    }
)
