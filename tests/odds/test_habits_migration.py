"""Mistakes that version 1.0 stored as English read the same once they are keys."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tables.analysis.performance import coaching_on
from tables.models import Result
from tables.models.analysis import Mistake, Verdict
from tests.odds.stored import StoredTable

pytestmark = pytest.mark.django_db(transaction=True)

MIGRATION = ("tables", "0003_habits_as_keys")
DOING = ["Hitting", "Standing on", "Doubling", "Splitting", "Surrendering"]
BETTER = ["stand", "double", "split", "surrender", "hit"]
HELD = [
    *map(str, range(4, 22)),
    *(f"soft {points}" for points in range(12, 22)),
    *(f"a pair of {card}s" for card in ["ace", *range(2, 11)]),
]
UPCARDS = ["an ace", "an 8", *(f"a {card}" for card in (2, 3, 4, 5, 6, 7, 9, 10))]
# How often each sentence was stored.
RELEASED = {
    ("Taking insurance", "decline"): 1201,
    ("Leaving a hand unplayed", "play it"): 2,
    **{
        (f"{doing} {held} against {upcard}", better): 1
        for doing, better in zip(DOING, BETTER, strict=True)
        for held in HELD
        for upcard in UPCARDS
    },
}


@pytest.fixture
def migrate():
    loader = MigrationLoader(connection)

    def run(direction):
        """Apply or unapply the migration, and return the models from before it."""
        with connection.schema_editor() as editor:
            before = loader.project_state(MIGRATION, at_end=False)
            getattr(loader.get_migration(*MIGRATION), direction)(before.clone(), editor)
        return before.apps

    return run


def coaching():
    return coaching_on(Result.objects.all(), habits=len(RELEASED) + 1, patience=60)


def test_every_sentence_is_kept_with_its_count_and_its_cost(ana, migrate):
    StoredTable([ana], "5S 6H 6D TC TS").answer(ana, 100, "stand")
    released = migrate("unapply").get_model("tables", "Mistake")
    try:
        verdict = Verdict.objects.create(
            result=Result.objects.get(),
            decisions=1,
            best=0,
            expected=0,
            cost=0,
            edition=Verdict.EDITION,
        )
        rows = [sentences for sentences, times in RELEASED.items() for _ in range(times)]
        released.objects.bulk_create(
            released(verdict_id=verdict.pk, number=number, habit=habit, better=better, cost=3)
            for number, (habit, better) in enumerate(rows)
        )
    finally:
        migrate("apply")

    assert {
        (str(habit.name), str(habit.remedy)): (times, cost)
        for habit, times, cost in coaching().habits
    } == {
        (habit, f"Better: {better}"): (times, 3 * times)
        for (habit, better), times in RELEASED.items()
    }


def test_after_going_back_and_forth_rounds_are_judged_again(ana, migrate):
    StoredTable([ana], "5S 6H 6D TC TS").answer(ana, 100, "stand")
    before = coaching()
    migrate("unapply")
    migrate("apply")
    assert not Mistake.objects.exists()
    assert coaching() == before
