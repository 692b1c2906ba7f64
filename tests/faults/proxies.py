"""Loopback proxies that stand between the site and its servers, and misbehave when asked."""

import asyncio
import random
import threading
from collections import Counter
from contextlib import suppress

from redis.asyncio import Redis

from tests.support.servers import spare_port

CHUNK = 1 << 18


class Proxy:
    """Passes bytes both ways. While stalled, it keeps every connection open and passes nothing."""

    def __init__(self, server):
        self.server = server
        self.port = spare_port()
        self._flowing = asyncio.Event()

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(ready)], daemon=True)
        self._thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(30)

    @property
    def url(self):
        return self.server.url.replace(f":{self.server.port}/", f":{self.port}/")

    def stall(self):
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def mend(self):
        self._loop.call_soon_threadsafe(self._flowing.set)

    async def requests(self, client, hang_up):
        """Yield what the server is to receive of all that a client sends."""
        while data := await client.read(CHUNK):
            yield data

    async def _run(self, ready):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        self._flowing.set()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        ready.set()
        await self._closing.wait()
        listener.close()

    async def _connect(self, from_client, to_client):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server.port)
            await asyncio.gather(
                self._pass(self.requests(from_client, to_client.close), to_server),
                self._pass(Proxy.requests(self, from_server, None), to_client),
            )
        to_client.close()

    async def _pass(self, chunks, writer):
        try:
            with suppress(OSError, asyncio.IncompleteReadError):
                async for data in chunks:
                    await self._flowing.wait()
                    writer.write(data)
                    await writer.drain()
        finally:
            writer.close()


class PostgresProxy(Proxy):
    """Interferes with one transaction: the next that stores a player's command."""

    COMMITS = ("lost", "stored", "stored late")

    def __init__(self, server):
        super().__init__(server)
        self.struck = threading.Event()
        self._plan = None

    def cut_commit(self, fate, marker="INSERT INTO tables_appliedcommand"):
        """Hang up on the client during COMMIT, which meets one of the fates in `COMMITS`."""
        self.struck.clear()
        self._plan = (marker.encode(), b"COMMIT", fate)

    def hold_after(self, statement, marker, then):
        """Pass a statement on, call `then`, and pass no more: the client has frozen just there."""
        self.struck.clear()
        self._plan = (marker.encode(), statement.encode(), then)

    def mend(self):
        self._plan = None
        super().mend()

    async def requests(self, client, hang_up):
        marked = False
        async for data in super().requests(client, hang_up):
            marker, statement, fate = self._plan or (None, None, None)
            marked = bool(marker) and (marker in data or (marked and b"BEGIN" not in data))
            if not marked or statement not in data:
                yield data
                continue
            self._plan = None
            self.struck.set()
            if callable(fate):
                fate()
                yield data
                while await client.read(CHUNK):
                    pass
                return
            hang_up()
            if fate == "stored late":
                # By now the site is asking what happened, and the answer is not yet decided.
                await asyncio.sleep(2.5)
            if fate != "lost":
                yield data
            return


class RedisProxy(Proxy):
    """Drops, repeats or delays the messages that are published through it."""

    def __init__(self, server):
        super().__init__(server)
        self.done = Counter()
        self._fate = None
        self._later = set()

    def meddle(self, fate):
        """Have `fate(message)` say "drop", "repeat", "delay" or None for each message."""
        self._fate = fate

    def meddle_at_random(self, share, seed):
        chance = random.Random(seed)
        fates = ["drop", "repeat", "delay"]
        self.meddle(lambda _: chance.choice(fates) if chance.random() < share else None)

    def mend(self):
        self._fate = None
        super().mend()

    async def requests(self, client, hang_up):
        while header := await client.readline():
            words = []
            for _ in range(int(header[1:])):
                size = int((await client.readuntil(b"\n"))[1:])
                words.append((await client.readexactly(size + 2))[:-2])
            judge = self._fate
            if judge and words[0] == b"PUBLISH" and (fate := judge(words[2])):
                self.done[fate] += 1
                if fate != "drop":
                    task = asyncio.create_task(self._publish_later(*words[1:]))
                    self._later.add(task)
                    task.add_done_callback(self._later.discard)
                if fate != "repeat":
                    words[1] = b"nobody"
            yield header + b"".join(b"$%d\r\n%s\r\n" % (len(word), word) for word in words)

    async def _publish_later(self, channel, message):
        await asyncio.sleep((0.01, 0.2, 1.5)[self.done.total() % 3])
        async with Redis.from_url(self.server.url) as redis:
            await redis.publish(channel, message)
