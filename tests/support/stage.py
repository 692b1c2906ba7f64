"""A live process inside the test's own process: real sockets, but a clock that the test moves."""

import asyncio
import socket
import threading
import time
from functools import partial

import pytest
import uvicorn

from tables.live import lifecycle
from tables.live.process import Process
from tables.live.routing import sockets


class Alarm:
    def __init__(self, when, callback):
        self.when, self.callback = when, callback

    def cancel(self):
        self.callback = None


class ManualClock:
    def __init__(self):
        self.time = float(int(time.time()))
        self.alarms = []

    def now(self):
        return self.time

    def call_at(self, when, callback):
        self.alarms.append(alarm := Alarm(when, callback))
        asyncio.get_running_loop().call_soon(self.ring)
        return alarm

    def ring(self):
        for alarm in self.alarms:
            if alarm.callback and alarm.when <= self.time:
                callback, alarm.callback = alarm.callback, None
                callback()
        self.alarms = [alarm for alarm in self.alarms if alarm.callback]


class Stage:
    def __enter__(self):
        self.clock = ManualClock()
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.patches = pytest.MonkeyPatch()
        self.patches.setattr(lifecycle, "_starting", None)
        self.patches.setattr(lifecycle, "Process", partial(Process, self.clock))
        self.run(self._start())
        return self

    def __exit__(self, *_):
        self.run(self._stop())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join(60)
        self.loop.close()
        self.patches.undo()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(60)

    def call(self, function):
        """Call a function on the process's loop."""

        async def called():
            return function()

        return self.run(called())

    def advance(self, seconds):
        def move():
            self.clock.time += seconds
            self.clock.ring()

        self.call(move)

    def run_out(self, bot):
        """Move the clock to the deadline that a bot is shown."""
        self.advance(bot.table["clock"]["deadline"] / 1000 + 0.001 - self.clock.time)

    def submit(self, table, command, by=None):
        self.run(self.process.requests.ask(table.pk, by, command))

    async def _start(self):
        self.process = await lifecycle.start()
        config = uvicorn.Config(sockets, lifespan="off", log_config=None)
        config.load()
        self.server = uvicorn.Server(config)
        self.server.lifespan = config.lifespan_class(config)
        await self.server.startup([self.listener])

    async def _stop(self):
        await self.process.stop()
        await self.server.shutdown([self.listener])
