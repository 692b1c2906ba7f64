"""A finished night's places, and each stack over time, from its stored rounds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import NamedTuple

from tables.analysis.performance import Performance
from tables.engine.table import Night, Seat, TableState, kind_of
from tables.models import Result, Table

_PODIUM_PLACES = 3


@dataclass(frozen=True)
class Standing:
    """`course` is the seat's result before the night and after each round; None until it came."""

    seat: Seat
    rank: int
    tied: bool
    stack: int
    course: Sequence[int | None]
    performance: Performance | None

    @property
    def low(self) -> int:
        return min(net for net in self.course if net is not None)


class PodiumPlace(NamedTuple):
    rank: int
    names: list[str]
    net: int


def standings_of(
    table: Table, state: TableState, night: Night, judged: Mapping[int, Performance]
) -> list[Standing]:
    """Return every seat's standing, the winner's first."""
    rounds = table.rounds.filter(voided=False).order_by("number").values_list("pk", flat=True)
    played = list(rounds)
    nets: dict[int, dict[int, int]] = defaultdict(dict)
    results = Result.objects.filter(round__table=table, round__voided=False)
    for seat, round_id, net in results.values_list("seat__number", "round", "net"):
        nets[seat][round_id] = net

    ranked = kind_of(state).ranks(state)
    sharing = Counter(ranked.values())
    return [
        Standing(
            seat,
            ranked[seat.id],
            sharing[ranked[seat.id]] > 1,
            night.stack + seat.rebuys + seat.net,
            _course(nets[seat.id], played),
            judged.get(seat.id),
        )
        for seat in sorted(state.seats.values(), key=lambda seat: (ranked[seat.id], seat.id))
    ]


def _course(nets: Mapping[int, int], rounds: Sequence[int]) -> list[int | None]:
    missed = next((count for count, played in enumerate(rounds) if played in nets), len(rounds))
    running = accumulate((nets.get(played, 0) for played in rounds[missed:]), initial=0)
    return [*[None] * missed, *running]


def podium_of(standings: Sequence[Standing]) -> list[PodiumPlace]:
    places = groupby(standings, key=lambda standing: (standing.rank, standing.seat.net))
    return [
        PodiumPlace(rank, [standing.seat.name for standing in level], net)
        for (rank, net), level in places
        if rank <= _PODIUM_PLACES
    ]
