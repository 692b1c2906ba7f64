"""A process's one connection to the channel layer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from tables.live.tasks import Tasks
from tables.live.transport import messages
from tables.live.transport.messages import Echo, Message
from tables.live.transport.redis_pipeline import GroupMessage, group_send_all

logger = logging.getLogger(__name__)

CONNECT_SECONDS = 4
ECHO_SECONDS = 2


class ProcessChannel:
    """One channel, which joins a table's group once however many sockets the table has here.

    Sending never waits, and messages leave in the order that they were sent.
    """

    def __init__(self, layer: Any, receive: Callable[[Message], None]) -> None:
        self.address = ""
        # Why a send failed, if one has since connecting.
        self.failure: Exception | None = None
        self._layer = layer
        self._receive = receive
        self._outbox: asyncio.Queue[Callable[[], Awaitable[None]]] | None = None
        # The group messages that end the outbox, which later ones may join until they leave.
        self._batch: list[GroupMessage] = []
        self._tasks = Tasks()
        self._tickets = count()
        self._echoes: dict[int, asyncio.Event] = {}

    async def connect(self) -> None:
        """Open a new channel, and return once a message has made the round trip."""
        self.failure = None
        async with asyncio.timeout(CONNECT_SECONDS):
            self.address = await self._layer.new_channel()
            await self._layer.group_add(messages.SITE, self.address)
            self._outbox, self._batch = asyncio.Queue(), []
            self._tasks.start(self._listen())
            self._tasks.start(self._send_all(self._outbox))
            # Redis does not confirm a subscription, so the first echo can overtake it.
            while not await self.works(0.25):
                pass

    async def close(self, seconds: float = 0) -> None:
        """Stop, after trying for this long to send what is waiting."""
        if self._outbox is not None:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._outbox.join()
        self._outbox, self._batch = None, []
        for step in (partial(self._tasks.finish, 0), self._layer.flush):
            try:
                # A frozen Redis would otherwise hold this up for ever.
                async with asyncio.timeout(CONNECT_SECONDS):
                    await step()
            except Exception as error:  # noqa: BLE001 - the connection may be broken in any way
                logger.debug("The channel layer did not close cleanly: %r", error)

    async def works(self, seconds: float = ECHO_SECONDS) -> bool:
        """Tell whether a message sent now comes back."""
        ticket = next(self._tickets)
        self._echoes[ticket] = heard = asyncio.Event()
        self.send(self.address, Echo(ticket))
        try:
            async with asyncio.timeout(seconds):
                await heard.wait()
        except TimeoutError:
            return False
        finally:
            del self._echoes[ticket]
        return True

    def send(self, address: str, message: Message) -> None:
        self._queue(self._layer.send, address, messages.pack(message))

    def publish(self, group: str, message: Message) -> None:
        if self._outbox is None or self.failure:
            return
        if not self._batch:
            self._outbox.put_nowait(partial(self._send_batch, self._batch))
        self._batch.append(GroupMessage(group, messages.pack(message)))

    def join(self, group: str) -> None:
        self._queue(self._layer.group_add, group, self.address)

    def leave(self, group: str) -> None:
        self._queue(self._layer.group_discard, group, self.address)

    def _queue(self, call: Callable[..., Awaitable[None]], *arguments: object) -> None:
        if self._outbox is not None:
            self._outbox.put_nowait(partial(call, *arguments))
            self._batch = []

    async def _send_batch(self, batch: list[GroupMessage]) -> None:
        if batch is self._batch:
            self._batch = []
        await group_send_all(self._layer, batch)

    async def _send_all(self, outbox: asyncio.Queue[Callable[[], Awaitable[None]]]) -> None:
        while True:
            call = await outbox.get()
            try:
                if self.failure is None:
                    await call()
            except Exception as error:  # noqa: BLE001 - the next pulse reports it and reconnects
                self.failure = error
            finally:
                outbox.task_done()

    async def _listen(self) -> None:
        while True:
            packed = await self._layer.receive(self.address)
            try:
                message = messages.unpack(packed)
                if not isinstance(message, Echo):
                    self._receive(message)
                elif heard := self._echoes.get(message.ticket):
                    heard.set()
            except Exception:
                logger.exception("A message from the channel layer could not be handled")
