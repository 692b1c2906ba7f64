"""Starting and stopping this process's part in the site."""

import asyncio

from tables.live.process import Process, StartupRefused

__all__ = ["StartupRefused", "current", "healthy", "start", "stop"]

_starting: asyncio.Task[Process] | None = None


async def start() -> Process:
    """Start the tables on the running loop, once, or raise StartupRefused."""
    global _starting  # noqa: PLW0603 - there is one for each process
    if _starting is None or _failed(_starting):
        _starting = asyncio.create_task(_started(Process()))
    return await asyncio.shield(_starting)


async def stop() -> None:
    """Hand the tables over to the other processes. None starts here afterwards."""
    if process := current():
        await process.stop()


def current() -> Process | None:
    """Return the process's part in the site, if it has started. Any thread may ask."""
    starting = _starting
    return starting.result() if starting and starting.done() and not _failed(starting) else None


def healthy() -> bool:
    """Tell whether the last pulse reached both the database and the channel layer."""
    process = current()
    return process is not None and process.healthy


async def _started(process: Process) -> Process:
    await process.start()
    return process


def _failed(starting: asyncio.Task[Process]) -> bool:
    return starting.done() and (starting.cancelled() or starting.exception() is not None)
