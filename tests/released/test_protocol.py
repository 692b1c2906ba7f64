"""A program written for the release gets the answers that the release gave: see README.md."""

import gzip
import json
import time
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest

from tables.engine import shuffle
from tests.released.conversation import (
    PATIENCE,
    SEED,
    UNPROMPTED,
    Conversation,
    as_released,
    is_new,
    types_in,
)

SCENES = json.loads(gzip.decompress(Path(__file__).with_name("protocol-1.json.gz").read_bytes()))
TYPES = types_in(SCENES)


@pytest.fixture
def conversation(stage, monkeypatch):
    monkeypatch.setattr(shuffle, "secrets", SimpleNamespace(token_hex=lambda _: SEED))
    with Conversation(stage) as conversation:
        yield conversation


@pytest.mark.parametrize("scene", SCENES)
def test_the_answers_are_those_of_the_release(conversation, scene):
    unread = defaultdict(list)

    def next_like(who, recorded):
        """The socket's next frame that has a fixed place, or else an unprompted one that fits."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for index, frame in enumerate(unread[who]):
                seen = as_released(frame, recorded, TYPES)
                in_turn = not {frame["type"], recorded["type"]} & UNPROMPTED
                if (in_turn and not is_new(frame, TYPES)) or seen == recorded:
                    del unread[who][index]
                    return seen
            unread[who].append(conversation.hear(who))
            if unread[who][-1]["type"] == "(closed)" != recorded["type"]:
                break
        return unread[who]

    for number, step in enumerate(SCENES[scene]):
        where = f"step {number}, {step['do']} {step['with']}"
        answer = getattr(conversation, step["do"])(**step["with"])
        assert as_released(answer, step["answer"], TYPES) == step["answer"], where
        for who, frames in step["frames"].items():
            for recorded in frames:
                assert next_like(who, recorded) == recorded, f"To {who}, after {where}"
