import asyncio

import pytest
from channels.layers import channel_layers

from tables.live.transport.channel import ProcessChannel
from tables.live.transport.messages import Refresh


@pytest.fixture
async def channel():
    heard = asyncio.Queue()
    channel = ProcessChannel(channel_layers.make_backend("default"), heard.put_nowait)
    await channel.connect()
    channel.heard = heard
    yield channel
    await channel.close()


async def test_messages_that_leave_together_keep_their_order_and_their_groups(channel):
    channel.join("ours")
    assert await channel.works()
    for number in range(60):
        channel.publish("theirs", Refresh(-1))
        if number % 20 == 10:
            channel.send(channel.address, Refresh(number))
        else:
            channel.publish("ours", Refresh(number))
    assert [(await channel.heard.get()).table for _ in range(60)] == list(range(60))
    assert await channel.works()
    assert channel.heard.empty()


async def test_what_was_waiting_at_a_close_is_dropped_and_holds_up_nothing(channel):
    channel.publish("site", Refresh(1))
    channel.failure = ConnectionError()
    await channel.close()
    await channel.connect()
    channel.publish("site", Refresh(2))
    assert await channel.heard.get() == Refresh(2)
