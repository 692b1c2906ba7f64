"""A py-spy profile of the product under peak load."""

import asyncio
import math
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks.live.driver import loads
from benchmarks.live.failure import RunFailed
from benchmarks.live.figures import Figures
from benchmarks.live.lab import Contender, Lab

FUNCTIONS_SHOWN = 40


async def record(lab: Lab, file: Path) -> Figures:
    """Write a flame graph to an .svg file, or collapsed stacks to any other."""
    seconds = math.ceil(2 * lab.plan.peak_seconds)
    form = "flamegraph" if file.suffix == ".svg" else "raw"
    async with lab.running(Contender("product", lab.server), lab.plan.tables) as site:
        await site.resize(lab.plan.tables)
        spy = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("py-spy"),
            *("record", "--nonblocking", "--threads", "--function", "--rate=200"),
            *(f"--pid={site.processes[0].pid}", f"--duration={seconds}"),
            *(f"--format={form}", f"--output={file}"),
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        window = await loads.peak(site.tables, seconds, site.cpu)
        _, complaint = await spy.communicate()
        if spy.returncode:
            raise RunFailed(f"py-spy failed: {complaint.decode()}")
    if form == "raw":
        _summarize(file)
    return {"profile": {"file": str(file), "actions_per_s": window.rate}}


def _summarize(file: Path) -> None:
    own: Counter[str] = Counter()
    within: Counter[str] = Counter()
    for line in file.read_text().splitlines():
        stack, _, samples = line.rpartition(" ")
        functions = re.sub(r"thread \(\w+\):? ?", "thread ", stack).split(";")
        own[functions[-1]] += int(samples)
        within.update(dict.fromkeys(functions, int(samples)))
    for title, counts in (("In the function itself", own), ("With what it calls", within)):
        print(f"\n{title}:", file=sys.stderr)
        for function, count in counts.most_common(FUNCTIONS_SHOWN):
            print(f"{count / own.total():7.1%}  {function}", file=sys.stderr)
