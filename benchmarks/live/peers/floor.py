"""The floor: the same fan-out in raw ASGI, which leaves only what the server itself costs."""

import json
from collections import defaultdict
from typing import Any

from benchmarks.live.peers.state import state_after

_tables: defaultdict[str, list[Any]] = defaultdict(list)


async def application(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    sockets = _tables[scope["path"]]
    sockets.append(send)
    try:
        while (message := await receive())["type"] == "websocket.receive":
            frame = {"type": "websocket.send", "text": json.dumps(state_after(message["text"]))}
            for socket in sockets:
                await socket(frame)
    finally:
        sockets.remove(send)
