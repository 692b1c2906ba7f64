"""The base of our Channels consumers."""

from contextlib import suppress
from typing import Any

from channels.consumer import AsyncConsumer, get_handler_name
from channels.exceptions import StopConsumer


class DirectConsumer(AsyncConsumer):
    """A consumer that stays on the event loop and has no channel of its own.

    The stock one hops to the shared sync thread for each message, where one slow query would
    hold up every table. And a process has one channel for all its consumers: see `ProcessChannel`.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope = scope
        self.base_send = send
        with suppress(StopConsumer):
            while True:
                await self.dispatch(await receive())

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)
