"""The two kinds of load: as much as the server takes, and a fixed rate whatever it takes."""

import asyncio
import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, cycle
from time import perf_counter

from benchmarks.live.driver.table import Table

# The share of a peak's length that runs first, uncounted, while queues fill.
RAMP = 0.2


@dataclass
class Window:
    """The actions of a stretch of time, and the CPU seconds that the server and driver used."""

    seconds: float = 0
    server_cpu: float = 0
    driver_cpu: float = 0
    latencies: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def cpu_ms_per_action(self) -> float:
        return 1000 * self.server_cpu / len(self.latencies)

    def latency_ms(self, percentile: int) -> float:
        rank = math.ceil(len(self.latencies) * percentile / 100)
        return 1000 * sorted(self.latencies)[rank - 1]


class Meter:
    """Times a window from when it is made."""

    def __init__(self, server_cpu: Callable[[], float]) -> None:
        self._clocks = (perf_counter, server_cpu, time.process_time)
        self._starts = [clock() for clock in self._clocks]

    def read(self, latencies: Sequence[float]) -> Window:
        seconds, server, driver = (
            clock() - start for clock, start in zip(self._clocks, self._starts, strict=True)
        )
        return Window(seconds, server, driver, [*latencies])


async def peak(tables: Sequence[Table], seconds: float, server_cpu: Callable[[], float]) -> Window:
    """Keep one action under way at every table."""
    latencies: list[float] = []
    meter: Meter | None = None
    window: Window | None = None
    opens = perf_counter() + seconds * RAMP

    async def play(table: Table) -> None:
        nonlocal meter, window
        while window is None:
            sent = perf_counter()
            heard = await table.act()
            if meter is None:
                meter = Meter(server_cpu) if heard >= opens else None
            elif window is None:
                latencies.append(heard - sent)
                # Tables finish in waves, so the window closes where in a wave it opened.
                if heard >= opens + seconds and len(latencies) % len(tables) == 0:
                    window = meter.read(latencies)

    async with asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(play(table))
    assert window
    return window


async def steady(
    tables: Sequence[Table],
    rate: float,
    seconds: float,
    server_cpu: Callable[[], float],
    *,
    scattered: bool = False,
) -> Window:
    """Act at each table in turn, evenly or as a Poisson process, without waiting for answers.

    Latency runs from when an action was due, so a stall counts against all that it delays.
    """
    chance = random.Random(0)
    actions = range(math.ceil(rate * seconds))
    gaps = [chance.expovariate(rate) if scattered else 1 / rate for _ in actions]
    latencies: list[float] = []
    turns = {table: asyncio.Lock() for table in tables}

    async def act(table: Table, due: float) -> None:
        async with turns[table]:
            latencies.append(await table.act() - due)

    meter, start = Meter(server_cpu), perf_counter()
    async with asyncio.TaskGroup() as group:
        for offset, table in zip(accumulate(gaps), cycle(tables)):
            if (wait := start + offset - perf_counter()) > 0:
                await asyncio.sleep(wait)
            # A timer can ring a little early.
            group.create_task(act(table, min(start + offset, perf_counter())))
    return meter.read(latencies)
