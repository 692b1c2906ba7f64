"""Nothing crosses a socket, either way, unless its declaration says so."""

import json
from dataclasses import dataclass
from unittest.mock import patch

import pytest

from tables.engine import Refused
from tables.engine.events import EVENTS, Event, PublicEvent
from tables.engine.table import commands
from tables.engine.table.draft import handle
from tables.engine.wire import Settable, Shown
from tables.live.runner.feed import Feed
from tables.protocol.reading import read
from tests.support.desk import Desk
from tests.support.live import new_table


@pytest.fixture(autouse=True)
def _declarations_are_forgotten():
    with patch.dict(EVENTS), patch.dict(commands.COMMANDS):
        yield


def sent(**frame):
    return read(json.dumps({"id": "1", **frame}), "Ana").content


def test_a_new_event_and_a_new_field_reach_no_browser(db):
    @dataclass(frozen=True)
    class Counted(Event):
        type = "counted"
        aces_left: Shown[int]

    @dataclass(frozen=True)
    class Burnt(PublicEvent):
        type = "burnt"
        count: Shown[int]
        card: str

    owned = Desk(new_table()).owned
    feed = Feed(owned, "here", [])
    assert feed.update(owned, [Counted(3)], 0) is None
    update = feed.update(owned, [Counted(3), Burnt(1, "AS")], 0)
    assert json.loads(update.text)["events"] == [{"type": "burnt", "count": 1}]
    assert json.loads(feed.snapshot(0).text)["log"] == [{"type": "burnt", "count": 1}]


def test_a_browser_cannot_set_a_new_field():
    @dataclass(frozen=True)
    class Tip(commands.Command):
        types = ("tip",)
        amount: Settable[int]
        free: bool = False

    assert sent(type="tip", amount=5, free=True) == Tip(5, free=False)


def test_a_browser_cannot_set_what_the_server_fills_in():
    assert sent(type="sit", name="Admin", net=9, place=2) == commands.Sit("Ana", place=2)
    assert sent(type="hit", decision="d", move="double") == commands.Play("d", "hit")
    assert sent(type="move_seat", seat=1, player=2, name="X", holder=3) == commands.MoveSeat(1, 2)


@pytest.mark.parametrize("name", ["rematch", "Rematch", "void", "attend", "tick"])
def test_a_command_with_no_name_on_the_wire_cannot_be_sent(name):
    refusal = sent(type=name, slug="x", round=1, present={})
    assert isinstance(refusal, Refused)
    assert refusal.phrase.key == "no_such_command"


def test_every_command_has_a_handler():
    declared = {kind for kind in vars(commands).values() if isinstance(kind, type)}
    bases = {commands.Command, commands.HostCommand, commands.OperatorCommand}
    handled = handle.registry.keys() - {object}
    assert {kind for kind in declared if issubclass(kind, commands.Command)} - bases == handled
