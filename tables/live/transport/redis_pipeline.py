"""Sending many group messages in one round trip, which the channel layer's API cannot say."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from channels_redis.pubsub import RedisPubSubChannelLayer


class GroupMessage(NamedTuple):
    group: str
    message: dict[str, Any]


async def group_send_all(layer: Any, messages: Sequence[GroupMessage]) -> None:
    """Do what `group_send` does for each message, in order.

    One at a time, a busy process sends one update for every few turns of its event loop. Its
    tables then take turns too, and no commit is shared.
    """
    if len(messages) == 1 or not isinstance(layer, RedisPubSubChannelLayer):
        for group, message in messages:
            await layer.group_send(group, message)
        return
    (shard,) = layer._shards
    async with shard._lock:
        shard._ensure_redis()
        pipeline = shard._redis.pipeline(transaction=False)
        for group, message in messages:
            pipeline.publish(layer._get_group_channel_name(group), layer.serialize(message))
        await pipeline.execute()
