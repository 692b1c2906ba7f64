"""A long run with tables opening and closing, while one table plays a thousand rounds."""

import asyncio
import statistics
from time import perf_counter

from benchmarks.live.driver.game import GameTable
from benchmarks.live.figures import Figures, progress, ratio
from benchmarks.live.lab import Contender, Lab, Running
from benchmarks.live.roster import USUAL, Party

# How many times over the run each short-lived table is replaced.
LIVES = 6
SECONDS_BETWEEN_ACTIONS = 0.5
MEMORY_SAMPLES = 30
# The share of the rounds, at each end, whose cost is measured: one alone is too short to time.
MEASURED = 0.05


async def measure(lab: Lab) -> Figures:
    plan = lab.plan
    count = plan.soak_tables * (LIVES + 1) + 3
    batch = max(round(plan.soak_rounds * MEASURED), 1)
    async with lab.running(Contender("product", lab.server), count) as site:
        parties = lab.sqlite.parties[USUAL][:count]
        warm_up, veteran = [await site.open(GameTable(parties.pop())) for _ in range(2)]
        await _cost(site, warm_up, batch)
        await _shut(site, warm_up)
        first = await _cost(site, veteran, batch)
        async with asyncio.TaskGroup() as group:
            for lane in range(plan.soak_tables):
                own = [parties.pop() for _ in range(LIVES + 1)]
                offset = (lane + 0.5) / plan.soak_tables
                group.create_task(_come_and_go(site, own, plan.soak_seconds, offset))
            group.create_task(_play_on(veteran, plan.soak_rounds - 2 * batch, plan.soak_seconds))
            memory = await _watch_memory(site, plan.soak_seconds)
        last = await _cost(site, veteran, batch)
        # If this differs from `first` too, the machine or the process changed, and not the table.
        control = await _cost(site, await site.open(GameTable(parties.pop())), batch)
    third = MEMORY_SAMPLES // 3
    middle, end = statistics.median(memory[third:-third]), statistics.median(memory[-third:])
    return {
        "soak": {
            "tables_closed": plan.soak_tables * (LIVES + 1),
            "rounds": veteran.round - 1,
            "first_rounds_cpu_ms": first,
            "last_rounds_cpu_ms": last,
            "new_table_rounds_cpu_ms": control,
            "round_cost_growth": ratio(last, first),
            "middle_third_mb": middle,
            "last_third_mb": end,
            "memory_growth": end / middle,
            "memory_mb": memory,
        }
    }


async def _cost(site: Running, table: GameTable, rounds: int) -> float:
    """Return the server's CPU milliseconds for a round, while nothing else is played."""
    before = site.cpu()
    for _ in range(rounds):
        await table.play_round()
    return 1000 * (site.cpu() - before) / rounds


async def _come_and_go(site: Running, parties: list[Party], seconds: float, offset: float) -> None:
    """Play at each party's table in turn. `offset` keeps lanes from changing tables together."""
    start = perf_counter()
    await asyncio.sleep(offset * SECONDS_BETWEEN_ACTIONS)
    for life, party in enumerate(parties):
        table = await site.open(GameTable(party))
        while perf_counter() < start + seconds * min((life + offset) / LIVES, 1):
            await table.act()
            await asyncio.sleep(SECONDS_BETWEEN_ACTIONS)
        await _shut(site, table)


async def _shut(site: Running, table: GameTable) -> None:
    await table.shut()
    site.tables.remove(table)


async def _play_on(table: GameTable, rounds: int, seconds: float) -> None:
    start = perf_counter()
    for played in range(rounds):
        await asyncio.sleep(start + seconds * played / rounds - perf_counter())
        await table.play_round()


async def _watch_memory(site: Running, seconds: float) -> list[float]:
    samples = []
    for sample in range(1, MEMORY_SAMPLES + 1):
        await asyncio.sleep(seconds / MEMORY_SAMPLES)
        samples.append(site.memory() / 1e6)
        if sample % 3 == 0:
            progress("soak", {"seconds": seconds * sample / MEMORY_SAMPLES, "mb": samples[-1]})
    return samples
