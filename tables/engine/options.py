"""Declaring a rule or a setting. Its check, its form field and its wording all come from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from tables.engine.chips import CHIP
from tables.engine.reasons import Reason
from tables.engine.refusal import Invalid
from tables.engine.words import Phrase, Text, Value, wording
from tables.typed.numbers import plain_number, read_count, read_share

_Value = TypeVar("_Value")

YES_NO: Mapping[Any, str] = {True: wording("Yes"), False: wording("No")}
# In `in_force`, any value that has no words of its own.
OTHER = ""


@dataclass(frozen=True, slots=True)
class Option:
    """What a host can choose: one of `choices`, each with its name, or a number in a `span`."""

    label: str
    # By value: how the table is told of it. A text may use `count`, `chips` or `percent`.
    in_force: Mapping[Any, Text]
    choices: Mapping[Any, str] = field(default_factory=dict)
    span: tuple[float, float] = (0, 0)
    unit: Literal["count", "chips", "share"] = "count"
    # What a bad value is told, where the general words would not do.
    refusal: Phrase | None = None

    def accepts(self, value: Any) -> bool:
        """Tell whether a value is allowed. True is not 1, and chips are whole."""
        if self.choices:
            return any(type(value) is type(each) and value == each for each in self.choices)
        number = type(value) is int or (type(value) is float and self.unit == "share")
        within = number and self.span[0] <= value <= self.span[1]
        return within and not (self.unit == "chips" and value % CHIP)

    def invalid(self, key: str, value: object) -> Invalid:
        """Say why a value is not allowed."""
        if self.refusal:
            return Invalid(self.refusal)
        named: dict[str, Value] = {
            "option": key,
            "label": Phrase(key, self.label),
            "given": repr(value),
        }
        if self.choices:
            choices = ", ".join(map(as_typed, self.choices))
            return Invalid(Reason.NOT_A_CHOICE(**named, choices=choices))
        least, most = self.span
        return Invalid(Reason.OUT_OF_RANGE(**named, least=least, most=most))

    def parse(self, key: str, text: str) -> Any:
        """Read a value as it is typed in a command line or sent by a form."""
        try:
            if self.choices:
                return {as_typed(choice): choice for choice in self.choices}[plain_number(text)]
            return read_share(text) if self.unit == "share" else read_count(text)
        except (KeyError, ValueError):
            raise self.invalid(key, text) from None


def option(default: _Value, label: str, **declared: Any) -> _Value:
    """Declare a dataclass's field as an `Option`."""
    return field(default=default, metadata={Option: Option(label, **declared)})


def options_of(kind: Any) -> dict[str, Option]:
    """Return the options that a dataclass declares, by key."""
    return {each.name: each.metadata[Option] for each in fields(kind) if Option in each.metadata}


def check(chosen: object, options: Mapping[str, Option]) -> None:
    """Raise Invalid for the first option whose value is not allowed."""
    for key, declared in options.items():
        if not declared.accepts(value := getattr(chosen, key)):
            raise declared.invalid(key, value)


def as_typed(value: object) -> str:
    """Write a value as `parse` reads it."""
    return str(value).lower()
