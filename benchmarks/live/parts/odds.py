"""The six-deck house edge, from a new process on one core."""

import asyncio

from benchmarks import house_edge
from benchmarks.live.figures import Figures
from benchmarks.live.lab import Lab


async def measure(lab: Lab) -> Figures:
    return await asyncio.to_thread(house_edge.measure, lab.plan.repeats)
