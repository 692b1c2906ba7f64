"""What a release stored opens in every later one. A format's sample file is never edited."""

from pathlib import Path

import pytest

from tables.engine.table import Context, apply, commands
from tables.engine.table.view import table_view
from tables.store import codec

FORMAT_1 = (Path(__file__).parent / "format-1.json").read_text()


def test_a_table_in_format_1_plays_on_with_the_same_cards():
    state = codec.STATE.load(FORMAT_1)
    chips = {1: 40_000, 2: 40_000}
    for player, move in ((1, "hit"), (1, "stand"), (2, "stand")):
        if player in state.round.waiting_for:
            command = commands.Play(state.decision(player), move)
            state = apply(state, command, Context(player, 1000, chips)).state

    view = table_view(state, chips)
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
