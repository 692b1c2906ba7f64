"""What a release stored opens in every later one. A format's sample file is never edited."""

import json
from pathlib import Path

import pytest

from tables.engine.replay import replay
from tables.engine.table import Context, apply, commands
from tables.engine.table.view import Viewer
from tables.store import codec

FORMAT_1 = (Path(__file__).parent / "format-1.json").read_text()
ROUND_1 = json.loads((Path(__file__).parent / "round-format-1.json").read_text())


def test_a_table_in_format_1_plays_on_with_the_same_cards():
    state = codec.STATE.load(FORMAT_1)
    chips = {1: 40_000, 2: 40_000}
    for player, move in ((1, "hit"), (1, "stand"), (2, "stand")):
        if player in state.round.waiting_for:
            command = commands.Play(state.decision(player), move)
            state = apply(state, command, Context(player, 1000, chips)).state

    view = Viewer().view(state, chips)
    assert view["dealer"]["cards"] == ["6C", "5C", "JC"]
    assert [seat["hands"][0]["cards"] for seat in view["seats"].values()] == [
        ["3S", "3D", "JC"],
        ["TC", "9C"],
    ]
    assert (view["muted"], view["settings"]["min_bet"], view["night"]["rounds"]) == (
        [2],
        1000,
        10,
    )


def test_a_later_format_is_refused_and_not_misread():
    with pytest.raises(codec.UnknownFormat):
        codec.STATE.load(FORMAT_1.replace('"format": 1', '"format": 2'))


def test_a_round_in_format_1_replays_to_the_events_that_were_stored():
    opening = codec.ROUND.load(json.dumps(ROUND_1["opening"]))
    steps = [replayed.step for replayed in replay(opening, ROUND_1["events"])]
    again = json.loads(json.dumps([event.as_dict() for step in steps for event in step.events]))
    of_the_table = ("sat", "deal", "round_over")
    assert again == [event for event in ROUND_1["events"] if event["type"] not in of_the_table]


def test_what_is_written_as_format_1_has_no_field_that_format_1_lacks():
    for kind, sample in ((codec.STATE, json.loads(FORMAT_1)), (codec.ROUND, ROUND_1["opening"])):
        assert json.loads(kind.dump(kind.load(json.dumps(sample)))) == sample
