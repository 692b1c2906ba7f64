"""The six-deck house edge, from a new process on one core."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from benchmarks.live.databases import run_module
from benchmarks.live.figures import Figures, medians, progress
from benchmarks.live.lab import Lab

# The default rules, and those with the most splitting, which is the costly part.
PRESETS = ("house", "vegas")


async def measure(lab: Lab) -> Figures:
    repeats = []
    with _one_core() as pinned:
        for _ in range(lab.plan.repeats):
            repeats.append({f"{preset}_seconds": _time(preset) for preset in PRESETS})
            progress("house edge", repeats[-1])
    return {"house_edge": {**medians(repeats), "pinned_to_one_core": pinned}}


def _time(preset: str) -> float:
    start = perf_counter()
    arguments = ("odds", "--rules", preset, "--set", "decks=6", "--json")
    output = run_module("blackjack_site", *arguments, env={})
    assert "house_edge_pct" in json.loads(output)
    return perf_counter() - start


@contextmanager
def _one_core() -> Iterator[bool]:
    """Pin this thread, and so the processes that it starts, where the system allows it."""
    if not hasattr(os, "sched_setaffinity"):
        yield False
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield True
    finally:
        os.sched_setaffinity(0, cores)
