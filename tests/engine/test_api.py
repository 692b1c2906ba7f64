"""The public API's values can be built, hashed and pickled, as programs do with them."""

import pickle

import pytest

from tables.engine import Refused, Rules
from tests.engine.hands_on import Game


def test_a_rounds_events_can_be_kept_in_a_set():
    events = Game("TS 9H KS TD").play("stand").events
    assert len(set(events)) == len(events)


def test_a_refusal_takes_plain_text():
    refusal = Refused(code="illegal", message="100% no")
    assert (refusal.args, str(refusal), str(refusal.phrase)) == (
        ("illegal", "100% no"),
        *["100% no"] * 2,
    )


@pytest.mark.parametrize(
    "attempt", [lambda: Rules(decks=9), lambda: Game("TS 9H 5S TD").play("split")]
)
def test_an_error_holds_text_and_survives_pickling(attempt):
    with pytest.raises((ValueError, Refused)) as caught:
        attempt()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.args[-1], copy.phrase) == (str(caught.value), caught.value.phrase)
