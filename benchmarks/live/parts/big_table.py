"""A table of 100 seats: the size of its updates, and a round that everyone answers at once."""

import statistics

from benchmarks.live.driver.game import EagerTable, GameTable
from benchmarks.live.figures import Figures, medians, progress
from benchmarks.live.lab import Contender, Lab
from benchmarks.live.roster import USUAL, Shape


async def update_growth(lab: Lab) -> Figures:
    usual = [USUAL, USUAL._replace(pace="all_at_once")]
    big = {shape: shape._replace(seats=lab.plan.big_table) for shape in usual}
    shapes = [*usual, *big.values()]
    lab.sqlite.ensure(dict.fromkeys(shapes, 1))
    sizes = {}
    async with lab.running(Contender("product")) as site:
        for shape in shapes:
            table = await site.open(GameTable(lab.sqlite.parties[shape][0]))
            sizes[shape] = await _bytes_for_a_hit(table, lab.plan.hits)
    named = {f"{shape.pace}_{shape.seats}": size for shape, size in sizes.items()}
    progress("bytes for a hit", named)
    growth = max(sizes[big[shape]] / sizes[shape] for shape in usual)
    return {"update_growth": growth, "bytes_per_hit": named}


async def big_round(lab: Lab) -> Figures:
    shape = Shape(lab.plan.big_table, "all_at_once")
    lab.sqlite.ensure({shape: 1})
    async with lab.running(Contender("product", lab.server)) as site:
        table = await site.open(EagerTable(lab.sqlite.parties[shape][0]))
        await table.race()
        rounds = [{"seconds": await table.race()} for _ in range(lab.plan.big_rounds)]
    return {"big_round": medians(rounds)}


async def _bytes_for_a_hit(table: GameTable, hits: int) -> float:
    """Leave out a hit that ends the round: its update also settles every seat."""
    sizes: list[int] = []
    socket = table.sockets[0]
    while len(sizes) < hits:
        number, before = table.round, socket.received
        await table.act()
        if table.last_move == "hit" and table.round == number:
            sizes.append(socket.received - before)
    return statistics.fmean(sizes)
