"""Starting and stopping this process's node."""

import asyncio

from tables.live.node import Node, StartupRefused

__all__ = ["StartupRefused", "current", "healthy", "start", "stop"]

_starting: asyncio.Task[Node] | None = None


async def start() -> Node:
    """Start the tables on the running loop, once, or raise StartupRefused."""
    global _starting  # noqa: PLW0603 - a process has one node
    if _starting is None or _failed(_starting):
        _starting = asyncio.create_task(_started(Node()))
    return await asyncio.shield(_starting)


async def stop() -> None:
    """Hand the tables over to the other processes. None starts here afterwards."""
    if node := current():
        await node.stop()


def current() -> Node | None:
    """Return the node, if one has started. Any thread may ask."""
    starting = _starting
    return starting.result() if starting and starting.done() and not _failed(starting) else None


def healthy() -> bool:
    """Tell whether the last pulse reached both the database and the channel layer."""
    node = current()
    return node is not None and node.healthy


async def _started(node: Node) -> Node:
    await node.start()
    return node


def _failed(starting: asyncio.Task[Node]) -> bool:
    return starting.done() and (starting.cancelled() or starting.exception() is not None)
