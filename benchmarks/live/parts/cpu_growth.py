"""Whether an action costs more when a process holds more tables."""

import asyncio
from contextlib import AsyncExitStack

from benchmarks.live.driver import loads
from benchmarks.live.figures import Figures, medians, progress, ratio
from benchmarks.live.lab import Contender, Lab, Running

LAYERS = {"redis": Contender("product"), "in_process": Contender("product", redis=False)}


async def measure(lab: Lab) -> Figures:
    plan = lab.plan
    sizes = {"few": plan.few_tables, "many": plan.many_tables}
    repeats: list[dict[str, float]] = []

    async def cost(site: Running) -> float:
        window = await loads.steady(site.tables, plan.steady_rate, plan.growth_seconds, site.cpu)
        return window.cpu_ms_per_action

    async with AsyncExitStack() as stack:
        sites = {
            (layer, size): await stack.enter_async_context(lab.running(contender, plan.many_tables))
            for layer, contender in LAYERS.items()
            for size in sizes
        }
        await asyncio.gather(*(site.resize(sizes[size]) for (_, size), site in sites.items()))
        for _ in range(plan.repeats):
            costs: dict[str, float] = {}
            for size in sizes:
                # CPU time is each process's own, so the two layers can be loaded at once.
                each = await asyncio.gather(*(cost(sites[layer, size]) for layer in LAYERS))
                costs |= {f"{layer}_{size}": ms for layer, ms in zip(LAYERS, each, strict=True)}
            progress("CPU ms per action", costs)
            repeats.append(costs)
    found = medians(repeats)
    growth = {
        f"cpu_growth_{layer}": ratio(found[f"{layer}_many"], found[f"{layer}_few"])
        for layer in LAYERS
    }
    known = [each for each in growth.values() if each is not None]
    worse = max(known) if len(known) == len(LAYERS) else None
    return {"cpu_growth": worse, **growth, "cpu_ms_per_action": found}
