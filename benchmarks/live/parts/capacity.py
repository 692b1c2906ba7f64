"""The most players that one process holds at a human pace."""

import math
import resource

from benchmarks.live.driver import loads
from benchmarks.live.figures import Figures, progress
from benchmarks.live.lab import Contender, Lab, Running
from benchmarks.live.parts.contest import trial
from benchmarks.live.roster import USUAL

SECONDS_BETWEEN_ACTIONS = 2
P99_LIMIT_MS = 100
# Shares of what the peak rate could serve.
STEPS = (0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
FIRST_STEP = 4
SPARE_FILES = 200


async def measure(lab: Lab) -> Figures:
    """Add tables until a short probe fails, then take them away until a long one passes."""
    plan, contender = lab.plan, Contender("product", lab.server)
    peak = (await trial(lab, contender))["actions_per_s"]
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    bounds = {
        "the peak rate": math.ceil(peak * SECONDS_BETWEEN_ACTIONS),
        "the limit on open files": (files - SPARE_FILES) // USUAL.seats,
        "the benchmark's size": plan.most_tables,
    }
    bound = min(bounds, key=bounds.__getitem__)
    sizes = sorted({math.ceil(bounds[bound] * step) for step in STEPS})
    probes: list[dict[str, float]] = []

    async def holds(site: Running, tables: int, seconds: float) -> bool:
        await site.resize(tables)
        rate = tables / SECONDS_BETWEEN_ACTIONS
        # Uncounted, while the comings and goings are stored.
        await loads.steady(site.tables, rate, seconds / 4, site.cpu, scattered=True)
        window = await loads.steady(site.tables, rate, seconds, site.cpu, scattered=True)
        probes.append(
            {
                "players": tables * USUAL.seats,
                "seconds": seconds,
                "p99_ms": window.latency_ms(99),
                "server_cores": window.server_cpu / window.seconds,
                "driver_cores": window.driver_cpu / window.seconds,
                "memory_mb": site.memory() / 1e6,
            }
        )
        progress("capacity", probes[-1])
        return probes[-1]["p99_ms"] < P99_LIMIT_MS

    async with lab.running(contender, sizes[-1]) as site:
        passed = sizes[: FIRST_STEP - 1]
        for size in sizes[FIRST_STEP - 1 :]:
            if not await holds(site, size, plan.probe_seconds):
                break
            passed.append(size)
        while passed and not await holds(site, passed[-1], plan.confirm_seconds):
            passed.pop()
    held = probes[-1] if passed else {"players": 0}
    limit = bound if passed == sizes else "latency"
    return {"capacity": {**held, "limited_by": limit, "probes": probes}}
