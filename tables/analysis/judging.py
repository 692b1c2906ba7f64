"""A round is judged when somebody first asks, and its verdicts are kept."""

import threading
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from tables.analysis.waiting import answers_within, lock_within
from tables.ledger.models import Entry, Posting
from tables.models import Result, Round
from tables.models.analysis import Mistake, Verdict
from tables.odds.column import Game
from tables.odds.judgement import Judgement, StoredRound, judge
from tables.odds.service import analyst
from tables.store.codec import Unreadable
from tables.store.history import events_of, opening_of

# What goes into one job of the worker, so that a hint is never long behind it.
_ROUNDS_A_JOB = 25
_SEATS_A_JOB = 150

# A whole room opens a night's results at once. They take turns, and so share the work.
_judging = threading.Lock()


def unjudged(results: QuerySet[Result]) -> QuerySet[Result]:
    """Those that have no verdict, or one of an earlier edition."""
    return results.exclude(verdict__edition__gte=Verdict.EDITION)


def judge_results(results: QuerySet[Result], patience: float) -> None:
    """Judge the rounds of these results, newest first. Out of patience, raise Unavailable."""
    deadline = time.monotonic() + patience
    rounds = Round.objects.filter(pk__in=unjudged(results).values("round")).order_by("-pk")
    while rounds.exists():
        with lock_within(_judging, deadline - time.monotonic()):
            if newest := list(rounds.prefetch_related("results__seat")[:_ROUNDS_A_JOB]):
                stored = _readable(newest)
                rounds = rounds.exclude(pk__in=[each.pk for each in newest if each not in stored])
                if stored:
                    _judge_one_job(stored, deadline)


def _readable(rounds: list[Round]) -> dict[Round, StoredRound]:
    """A round that cannot be read stays unjudged, and holds up no other."""
    stored = {}
    for played in rounds:
        with suppress(Unreadable):
            stored[played] = _stored_round(played)
    return stored


def _judge_one_job(rounds: dict[Round, StoredRound], deadline: float) -> None:
    game, batch = _batch(rounds)
    columns = answers_within(analyst.columns_to_judge(game), deadline - time.monotonic())
    job = partial(judge, columns, [rounds[played] for played in batch])
    [judged] = answers_within([analyst.judge(job)], deadline - time.monotonic())
    _store_verdicts(batch, judged)


def _batch(rounds: dict[Round, StoredRound]) -> tuple[Game, list[Round]]:
    """Choose one job's worth of rounds, all of the first one's game."""
    by_game: dict[Game, list[Round]] = defaultdict(list)
    seats = 0
    for played, (opening, *_) in rounds.items():
        if seats < _SEATS_A_JOB:
            by_game[Game.of(opening.rules, opening.shoe.decks)].append(played)
            seats += len(played.results.all())
    return next(iter(by_game.items()))


def _stored_round(played: Round) -> StoredRound:
    # A move that the player could not pay for is not held against them.
    stakes = Entry.objects.filter(
        posting__table_id=played.table_id,
        posting__round_number=played.number,
        posting__kind=Posting.Kind.STAKE,
    )
    left = dict(stakes.order_by("posting_id").values_list("account", "balance"))
    spare = {result.seat.number: left[result.seat.account_id] for result in played.results.all()}
    return StoredRound(opening_of(played), events_of(played), spare)


def _store_verdicts(rounds: list[Round], judged: list[dict[int, Judgement]]) -> None:
    verdicts, mistakes = [], []
    for result, judgement in _by_result(rounds, judged):
        verdicts.append(
            Verdict(
                result=result,
                edition=Verdict.EDITION,
                decisions=judgement.decisions,
                best=judgement.best,
                expected=judgement.expected,
                cost=sum(slip.cost for slip in judgement.slips),
            )
        )
        mistakes += [
            Mistake(verdict_id=result.pk, number=number, cost=slip.cost, **slip.habit._asdict())
            for number, slip in enumerate(judgement.slips)
        ]
    # Two processes may judge a round at once, and come to the same verdict.
    with transaction.atomic():
        Verdict.objects.filter(result__round__in=rounds, edition__lt=Verdict.EDITION).delete()
        Verdict.objects.bulk_create(verdicts, ignore_conflicts=True)
        Mistake.objects.bulk_create(mistakes, ignore_conflicts=True)


def _by_result(
    rounds: list[Round], judged: list[dict[int, Judgement]]
) -> list[tuple[Result, Judgement]]:
    pairs = (
        (result, seats[result.seat.number])
        for played, seats in zip(rounds, judged, strict=True)
        for result in played.results.all()
    )
    # In one order for everybody, so that two processes cannot deadlock.
    return sorted(pairs, key=lambda pair: pair[0].pk)
