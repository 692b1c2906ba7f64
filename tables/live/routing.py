"""The site's WebSocket routes."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from tables.live import lifecycle
from tables.live.audience.socket_consumer import SocketConsumer


async def _serve(scope: Any, receive: Any, send: Any) -> None:
    process = await lifecycle.start()
    await SocketConsumer(process.audience)(scope, receive, send)


async def _refuse(_scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


# Django's type stubs expect views, where Channels routes to ASGI applications.
_consumer: Any = _serve
_unknown: Any = _refuse
_routes: Any = [
    path("ws/tables/<slug:slug>/", _consumer),
    path("ws/lobby/", _consumer),
    re_path("", _unknown),
]
sockets = URLRouter(_routes)
