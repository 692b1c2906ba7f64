import asyncio

import pytest
from channels.layers import channel_layers

from tables.live.link import Link
from tables.live.messages import Refresh


@pytest.fixture
async def link():
    heard = asyncio.Queue()
    link = Link(channel_layers.make_backend("default"), heard.put_nowait)
    await link.connect()
    link.heard = heard
    yield link
    await link.close()


async def test_messages_that_leave_together_keep_their_order_and_their_groups(link):
    link.join("ours")
    assert await link.works()
    for number in range(60):
        link.publish("theirs", Refresh(-1))
        if number % 20 == 10:
            link.send(link.address, Refresh(number))
        else:
            link.publish("ours", Refresh(number))
    assert [(await link.heard.get()).table for _ in range(60)] == list(range(60))
    assert await link.works()
    assert link.heard.empty()


async def test_what_was_waiting_at_a_close_is_dropped_and_holds_up_nothing(link):
    link.publish("site", Refresh(1))
    link.failure = ConnectionError()
    await link.close()
    await link.connect()
    link.publish("site", Refresh(2))
    assert await link.heard.get() == Refresh(2)
