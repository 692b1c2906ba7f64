"""How well people played. A round is judged when somebody first asks, and the verdict is kept."""

import threading
import time
from collections import defaultdict
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from tables.ledger.models import Entry, Posting
from tables.models import Result, Round, Table
from tables.models.analysis import Mistake, Verdict
from tables.odds.column import Game
from tables.odds.judgement import Judgement, StoredRound, judge
from tables.odds.service import analyst
from tables.store.history import events_of, opening_of
from tables.views.odds.waiting import PATIENCE_SECONDS, awaited, holding

# What goes into one job of the worker, so that a hint is never long behind it.
_ROUNDS_A_JOB = 25
_SEATS_A_JOB = 150

# A whole room opens a night's results at once. They take turns, and so share the work.
_judging = threading.Lock()

_SUMS = {
    "rounds": Count("pk"),
    "decisions": Sum("verdict__decisions", default=0),
    "best": Sum("verdict__best", default=0),
    "cost": Sum("verdict__cost", default=0.0),
    "expected": Sum("verdict__expected", default=0.0),
    "won": Sum("net", default=0),
}


class Play(NamedTuple):
    """Some judged rounds, in hundredths of a chip: `net` is `expected - cost + luck`."""

    rounds: int
    decisions: int
    best: int
    cost: int
    luck: int
    net: int

    @property
    def accuracy(self) -> float | None:
        """The share of decisions that were the best, if there were any."""
        return self.best / self.decisions if self.decisions else None

    @property
    def expected(self) -> int:
        """What perfect play gains on those bets, on average."""
        return self.net + self.cost - self.luck


class Habit(NamedTuple):
    """One kind of mistake, and what it has cost in all."""

    name: str
    better: str
    times: int
    cost: int


def play_by_seat(table: Table, patience: float = PATIENCE_SECONDS) -> dict[int, Play]:
    """Sum up each seat of a table by its id in the state, or raise Unavailable."""
    results = Result.objects.filter(round__table=table)
    catch_up(results, patience)
    rows = results.filter(verdict__isnull=False).values("seat__number").annotate(**_SUMS)
    return {row["seat__number"]: _play(dict(row)) for row in rows}


def play_in(results: QuerySet[Result]) -> Play:
    """Sum up those of the results that have been judged."""
    return _play(results.filter(verdict__isnull=False).aggregate(**_SUMS))


def habits_in(results: QuerySet[Result], count: int) -> list[Habit]:
    """Return the costliest kinds of mistake in these results."""
    kinds = Mistake.objects.filter(verdict__result__in=results).values_list("habit", "better")
    rows = kinds.annotate(times=Count("pk"), lost=Sum("cost")).order_by("-lost", "habit")[:count]
    return [Habit(name, better, times, round(lost)) for name, better, times, lost in rows]


def catch_up(results: QuerySet[Result], patience: float = PATIENCE_SECONDS) -> None:
    """Judge the rounds of these results, newest first. Out of patience, raise Unavailable."""
    deadline = time.monotonic() + patience
    unjudged = results.filter(verdict__isnull=True).values("round")
    rounds = Round.objects.filter(pk__in=unjudged).order_by("-pk")
    while rounds.exists():
        with holding(_judging, deadline - time.monotonic()):
            if newest := list(rounds.prefetch_related("results__seat")[:_ROUNDS_A_JOB]):
                _judge_some(newest, deadline)


def _judge_some(rounds: list[Round], deadline: float) -> None:
    game, batch = _batch(rounds)
    columns = awaited(analyst.columns_to_judge(game), deadline - time.monotonic())
    job = partial(judge, columns, [_stored(played) for played in batch])
    [judged] = awaited([analyst.judge(job)], deadline - time.monotonic())
    _keep(batch, judged)


def _play(sums: dict[str, Any]) -> Play:
    cost, net = round(sums["cost"]), int(sums["won"])
    luck = net - round(sums["expected"]) + cost
    return Play(sums["rounds"], sums["decisions"], sums["best"], cost, luck, net)


def _batch(rounds: list[Round]) -> tuple[Game, list[Round]]:
    """Choose one job's worth of rounds, all of the first one's game."""
    by_game: dict[Game, list[Round]] = defaultdict(list)
    seats = 0
    for played in rounds:
        if seats < _SEATS_A_JOB:
            opening = opening_of(played)
            by_game[Game.of(opening.rules, opening.shoe.decks)].append(played)
            seats += len(played.results.all())
    return next(iter(by_game.items()))


def _stored(played: Round) -> StoredRound:
    # A move that the player could not pay for is not held against them.
    stakes = Entry.objects.filter(
        posting__table_id=played.table_id,
        posting__round_number=played.number,
        posting__kind=Posting.Kind.STAKE,
    )
    left = dict(stakes.order_by("posting_id").values_list("account", "balance"))
    spare = {result.seat.number: left[result.seat.account_id] for result in played.results.all()}
    return StoredRound(opening_of(played), events_of(played), spare)


def _keep(rounds: list[Round], judged: list[dict[int, Judgement]]) -> None:
    verdicts, mistakes = [], []
    for result, judgement in _pairs(rounds, judged):
        verdicts.append(
            Verdict(
                result=result,
                decisions=judgement.decisions,
                best=judgement.best,
                expected=judgement.expected,
                cost=sum(slip.cost for slip in judgement.slips),
            )
        )
        mistakes += [
            Mistake(verdict_id=result.pk, number=number, **slip._asdict())
            for number, slip in enumerate(judgement.slips)
        ]
    # Two processes may judge a round at once, and come to the same verdict.
    with transaction.atomic():
        Verdict.objects.bulk_create(verdicts, ignore_conflicts=True)
        Mistake.objects.bulk_create(mistakes, ignore_conflicts=True)


def _pairs(
    rounds: list[Round], judged: list[dict[int, Judgement]]
) -> list[tuple[Result, Judgement]]:
    pairs = (
        (result, seats[result.seat.number])
        for played, seats in zip(rounds, judged, strict=True)
        for result in played.results.all()
    )
    # In one order for everybody, so that two processes cannot deadlock.
    return sorted(pairs, key=lambda pair: pair[0].pk)
