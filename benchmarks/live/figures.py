"""Figures by name, and the medians of repeats."""

import statistics
import sys
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

Figures: TypeAlias = dict[str, Any]


def medians(repeats: Sequence[Mapping[str, float]]) -> Figures:
    """Return the median of each figure, with what it was taken from under `repeats`."""
    values = {name: [repeat[name] for repeat in repeats] for name in repeats[0]}
    return {**{name: statistics.median(each) for name, each in values.items()}, "repeats": values}


def ratio(figure: float, base: float) -> float | None:
    """A base can be nothing only in a run too small to move the system's counters."""
    return figure / base if base > 0 else None


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: rounded(each) for name, each in value.items()}
    if isinstance(value, list):
        return [rounded(each) for each in value]
    return round(value, 3) if isinstance(value, float) else value


def progress(label: str, figures: Mapping[str, float]) -> None:
    shown = ", ".join(f"{name} {round(value, 2):g}" for name, value in figures.items())
    print(f"{label}: {shown}", file=sys.stderr, flush=True)
