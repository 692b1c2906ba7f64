"""The protocol's page is what bots are written from, so it must name all that the server has."""

from pathlib import Path
from typing import get_args

from tables.engine import Event
from tables.engine.refusal import Code
from tables.engine.table import Night
from tables.live import protocol
from tests.engine.hands_on import Room

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text()


def test_every_command_event_error_and_field_is_documented():
    view = Room("2S TD 3S 9D", players=1).bet(1).view
    seat = view["seats"][1]
    names = {
        *protocol.COMMANDS,
        *(event.type for event in Event.__subclasses__()),
        *get_args(Code),
        *view,
        *view["settings"],
        *view["dealer"],
        *view["shoe"],
        *seat,
        *seat["hands"][0],
        *seat["question"],
        *Room(night=Night(5, 10_000)).view["night"],
    }
    assert {name for name in names if f"`{name}`" not in PAGE} == set()
    assert [code for code in protocol.CloseCode if f"| {code.value}" not in PAGE] == []
