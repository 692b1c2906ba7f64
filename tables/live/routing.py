"""The site's WebSocket routes."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from tables.live.node import Node
from tables.live.socket_consumer import SocketConsumer


def router(node: Node | None = None) -> Any:
    """Route sockets to a node: by default this process's own."""
    consumer: Any = SocketConsumer.as_asgi(node=node)
    unknown: Any = _refuse
    routes: Any = [
        path("ws/tables/<slug:slug>/", consumer),
        path("ws/lobby/", consumer),
        re_path("", unknown),
    ]
    return URLRouter(routes)


async def _refuse(_scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


sockets = router()
