"""What a release stored opens in every later one. A format's sample file is never edited."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

from tables.engine.table import Context, apply, commands
from tables.engine.table.replay import replay
from tables.engine.table.view import Viewer
from tables.store import codec
from tables.store.upgrades import FORMAT, UPGRADES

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
    assert (view["muted"], view["settings"].min_bet, view["night"]["rounds"]) == (
        [2],
        1000,
        10,
    )


@pytest.mark.parametrize(
    "text",
    [
        FORMAT_1.replace('"format": 1', f'"format": {FORMAT + 1}'),
        FORMAT_1.replace('"format": 1', '"format": 0'),
        FORMAT_1.replace('"spots"', '"sp0ts"'),
        FORMAT_1.replace('"min_bet": 1000', '"min_bet": -1'),
        FORMAT_1[:-20],
        '{"format": 1, "value": null}',
        "[]",
        "",
    ],
    ids=["later", "zero", "key", "value", "cut", "null", "list", "empty"],
)
def test_a_later_format_or_damage_is_refused_and_not_misread(text):
    with pytest.raises(codec.Unreadable):
        codec.STATE.load(text)


def test_a_round_in_format_1_replays_to_the_events_that_were_stored():
    opening = codec.ROUND.load(json.dumps(ROUND_1["opening"]))
    stored = codec.EVENT_LIST.load(json.dumps(ROUND_1["events"]))
    again = [event for replayed in replay(opening, stored) for event in replayed.step.events]
    assert again == [event for event in stored if event.type not in ("sat", "deal", "round_over")]
    assert [event.wagers for event in again if event.type == "settled"] == [
        {"insurance": -5000},
        {},
    ]


@pytest.mark.parametrize(
    ("kind", "part", "sample"),
    [
        (codec.STATE, "state", json.loads(FORMAT_1)),
        (codec.ROUND, "round", ROUND_1["opening"]),
        *((codec.EVENT_LIST, "event", [event]) for event in ROUND_1["events"]),
    ],
)
def test_what_is_written_has_just_the_fields_that_the_upgrades_give(kind, part, sample):
    """So a new field fails here until an upgrade says what it is in what was stored before."""
    written = json.loads(kind.dump(kind.load(json.dumps(sample))))
    upgraded = deepcopy(sample[0] if part == "event" else sample["value"])
    for upgrade in UPGRADES[0 if part == "event" else sample["format"] - 1 :]:
        getattr(upgrade, part)(upgraded)
    expected = [upgraded] if part == "event" else upgraded
    if part != "event" and sample["format"] < FORMAT:
        drop_new_options(written["value"], expected)
    assert written == {"format": FORMAT, "value": expected}


def drop_new_options(written, stored):
    if not isinstance(stored, dict):
        return
    for key, value in stored.items():
        if value and key in ("rules", "settings", "next_settings"):
            written[key] = {option: written[key][option] for option in value}
        drop_new_options(written[key], value)


def test_each_format_came_with_a_migration_of_its_own():
    """Only a migration makes `serve` back up first, and keeps older processes off the data."""
    came_with = {1: "0001_initial", 2: "0002_applied_command"}
    known = {name for app, name in MigrationLoader(None).disk_migrations if app == "tables"}
    assert len(known & set(came_with.values())) == max(came_with) == FORMAT
