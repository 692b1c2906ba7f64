"""A finished night's places, and each stack over time, from its stored rounds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from math import inf
from typing import NamedTuple

from tables.analysis.performance import Performance
from tables.engine.table import Night, Seat, TableState, kind_of
from tables.models import Result, Table

_PODIUM_PLACES = 3


@dataclass(frozen=True)
class Standing:
    """`course` is the seat's result before the night and after each round; None until it came.

    A seat that played no round has no `rank`.
    """

    seat: Seat
    rank: int | None
    tied: bool
    stack: int
    course: Sequence[int | None]
    performance: Performance | None

    @property
    def low(self) -> int:
        return min((net for net in self.course if net is not None), default=0)


class PodiumPlace(NamedTuple):
    rank: int
    names: list[str]
    net: int


def standings_of(
    table: Table, state: TableState, night: Night, judged: Mapping[int, Performance]
) -> list[Standing]:
    """Return every seat's standing, the winner's first and those with no place last."""
    rounds = table.rounds.filter(voided=False).order_by("number").values_list("pk", flat=True)
    played = list(rounds)
    nets: dict[int, dict[int, int]] = defaultdict(dict)
    results = Result.objects.filter(round__table=table, round__voided=False)
    for seat, round_id, net in results.values_list("seat__number", "round", "net"):
        nets[seat][round_id] = net

    ranked = kind_of(state).ranks(state)
    sharing = Counter(ranked.values())
    order = sorted(state.seats, key=lambda seat: (ranked.get(seat, inf), seat))
    return [
        Standing(
            seat,
            ranked.get(seat.id),
            seat.id in ranked and sharing[ranked[seat.id]] > 1,
            night.stack + seat.rebuys + seat.net,
            _course(nets[seat.id], played),
            judged.get(seat.id),
        )
        for seat in (state.seats[number] for number in order)
    ]


def _course(nets: Mapping[int, int], rounds: Sequence[int]) -> list[int | None]:
    missed = next((count for count, played in enumerate(rounds) if played in nets), None)
    if missed is None:
        return [None] * (len(rounds) + 1)
    running = accumulate((nets.get(played, 0) for played in rounds[missed:]), initial=0)
    return [*[None] * missed, *running]


def podium_of(standings: Sequence[Standing]) -> list[PodiumPlace]:
    places = groupby(standings, key=lambda standing: (standing.rank, standing.seat.net))
    return [
        PodiumPlace(rank, [standing.seat.name for standing in level], net)
        for (rank, net), level in places
        if rank is not None and rank <= _PODIUM_PLACES
    ]
