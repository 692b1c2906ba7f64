"""Time `blackjack odds` for each preset, from cold on one core. Prints one line of JSON."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tables.engine import PRESETS

REPEATS = 5


def measure(repeats: int = REPEATS) -> dict[str, dict[str, float]]:
    """Return each preset's median seconds, on the clock and on the processor."""
    runs = [{preset: _run(preset) for preset in PRESETS} for _ in range(repeats)]
    return {
        name: {
            preset: round(statistics.median(run[preset][index] for run in runs), 2)
            for preset in PRESETS
        }
        for index, name in enumerate(("house_edge_s", "house_edge_cpu_s"))
    }


def _run(preset: str) -> tuple[float, float]:
    command = [
        str(Path(sys.executable).with_name("blackjack")),
        "odds",
        "--rules",
        preset,
        "--json",
    ]
    started, used = time.perf_counter(), _children_seconds()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, preexec_fn=_keep_to_one_core)
    return time.perf_counter() - started, _children_seconds() - used


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _keep_to_one_core() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


if __name__ == "__main__":
    print(json.dumps(measure()))
