"""The channel layer of a site that runs in one process."""

import asyncio
import uuid
from typing import Any

from channels.layers import BaseChannelLayer


class LocalChannelLayer(BaseChannelLayer):
    """Delivers like Redis pub/sub: at most once, to whoever is listening at that moment.

    Channels' own in-memory layer scans every group on each receive, which makes one move cost
    more with each table that is open, and it drops a group's members after a day.
    """

    extensions = ["groups", "flush"]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._queues: dict[str, asyncio.Queue[dict[str, Any]]] = {}
        self._groups: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "specific.") -> str:
        channel = f"{prefix}{uuid.uuid4().hex}"
        self._queues[channel] = asyncio.Queue()
        return channel

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        if queue := self._queues.get(channel):
            queue.put_nowait(message)

    async def receive(self, channel: str) -> dict[str, Any]:
        return await self._queues.setdefault(channel, asyncio.Queue()).get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, set())
        members.discard(channel)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in self._groups.get(group, ()):
            await self.send(channel, message)

    async def flush(self) -> None:
        self._queues.clear()
        self._groups.clear()
