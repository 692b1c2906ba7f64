"""A finished night, worked out from its stored rounds: places, stacks over time and awards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from statistics import median
from typing import NamedTuple

from tables.engine.chips import CHIP, in_chips
from tables.engine.table import Seat
from tables.engine.table.view import ranks
from tables.models import Result, Table
from tables.odds.service import Unavailable
from tables.views.charts import Chart, Series, line_chart
from tables.views.night.access import night_at
from tables.views.odds.verdicts import Play, play_by_seat

_PODIUM_PLACES = 3
_PODIUM_WAITS_SECONDS = 0.5


@dataclass(frozen=True)
class Standing:
    """`course` is the seat's result before the night and after each round; None until it came."""

    seat: Seat
    rank: int
    tied: bool
    stack: int
    course: Sequence[int | None]
    play: Play | None

    @property
    def low(self) -> int:
        return min(net for net in self.course if net is not None)


class Step(NamedTuple):
    rank: int
    names: list[str]
    net: int


class Award(NamedTuple):
    icon: str
    title: str
    names: list[str]
    reason: str


@dataclass(frozen=True)
class Results:
    standings: list[Standing]
    podium: list[Step]
    awards: list[Award]
    chart: Chart | None
    # Whether some awards are missing, because the play is still being judged.
    pending: bool = False

    @property
    def has_rebuys(self) -> bool:
        return any(standing.seat.rebuys for standing in self.standings)


def results_of(table: Table, *, whole: bool = False) -> Results:
    """Only the `whole` results wait for the play to be judged, and may raise Unavailable."""
    try:
        plays = play_by_seat(table) if whole else play_by_seat(table, _PODIUM_WAITS_SECONDS)
    except Unavailable:
        if whole:
            raise
        plays = None
    standings = _standings(table, plays or {})
    _, night = night_at(table)
    if not (night.played and standings):
        return Results(standings, [], [], None)
    series = [
        Series(each.seat.name, [None if net is None else night.stack + net for net in each.course])
        for each in standings
    ]
    steps = ["Start", *(str(number + 1) for number in range(night.played))]
    chart = line_chart(series, title="Every stack after each round", x_labels=steps)
    return Results(standings, _podium(standings), awards_for(standings), chart, plays is None)


def _standings(table: Table, plays: Mapping[int, Play]) -> list[Standing]:
    state, night = night_at(table)
    rounds = table.rounds.filter(voided=False).order_by("number").values_list("pk", flat=True)
    played = list(rounds)
    nets: dict[int, dict[int, int]] = defaultdict(dict)
    results = Result.objects.filter(round__table=table, round__voided=False)
    for seat, round_id, net in results.values_list("seat__number", "round", "net"):
        nets[seat][round_id] = net

    ranked = ranks(state)
    sharing = Counter(ranked.values())
    return [
        Standing(
            seat,
            ranked[seat.id],
            sharing[ranked[seat.id]] > 1,
            night.stack + seat.rebuys + seat.net,
            _course(nets[seat.id], played),
            plays.get(seat.id),
        )
        for seat in sorted(state.seats.values(), key=lambda seat: (ranked[seat.id], seat.id))
    ]


def _course(nets: Mapping[int, int], rounds: Sequence[int]) -> list[int | None]:
    missed = next((count for count, played in enumerate(rounds) if played in nets), len(rounds))
    running = accumulate((nets.get(played, 0) for played in rounds[missed:]), initial=0)
    return [*[None] * missed, *running]


def _podium(standings: Sequence[Standing]) -> list[Step]:
    places = groupby(standings, key=lambda standing: (standing.rank, standing.seat.net))
    return [
        Step(rank, [standing.seat.name for standing in level], net)
        for (rank, net), level in places
        if rank <= _PODIUM_PLACES
    ]


def awards_for(standings: Sequence[Standing]) -> list[Award]:
    """Each award goes to all who tie for it, and to nobody if nobody earned it."""
    judged = [(each, each.play) for each in standings if each.play and each.play.decisions]
    # One good decision in a single round does not outrank a whole night of them.
    enough = median(play.decisions for _, play in judged) / 2 if judged else 0
    careful = [
        (each, (play.best / play.decisions, play.best, play.decisions))
        for each, play in judged
        if play.decisions >= enough and play.best
    ]
    lucky = [
        (each, (each.play.luck,)) for each in standings if each.play and each.play.luck >= CHIP
    ]
    recovered = [
        (each, (each.seat.net - each.low, -each.low))
        for each in standings
        if each.low < min(0, each.seat.net)
    ]
    return [
        *_award("hint", "Best decisions", careful, _praise_decisions),
        *_award("luck", "Luckiest", lucky, _praise_luck),
        *_award("chart", "Biggest comeback", recovered, _praise_comeback),
    ]


def _award(
    icon: str,
    title: str,
    scores: Sequence[tuple[Standing, tuple[float, ...]]],
    reason: Callable[..., str],
) -> list[Award]:
    if not scores:
        return []
    best = max(score for _, score in scores)
    names = [standing.seat.name for standing, score in scores if score == best]
    return [Award(icon, title, names, reason(*best))]


def _praise_decisions(_share: float, best: int, decisions: int) -> str:
    return f"The best move {best} time{'s' * (best != 1)} out of {decisions}"


def _praise_luck(luck: int) -> str:
    return f"{in_chips(round(luck / CHIP) * CHIP)} chips better than the odds"


def _praise_comeback(climb: int, depth: int) -> str:
    return f"Climbed {in_chips(climb)} from {in_chips(depth)} down"
