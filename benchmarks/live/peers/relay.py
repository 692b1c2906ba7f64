"""The plain relay: Channels as its tutorial teaches it, with no game and no database."""

import json
import os
from typing import Any

import django
from channels.auth import AuthMiddlewareStack
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path

from benchmarks.live.peers.state import state_after

settings.configure(
    SECRET_KEY=os.environ["SECRET_KEY"],
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes"],
    CHANNEL_LAYERS={
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": os.environ["REDIS_URL"], "socket_timeout": None}]},
        }
    },
)
django.setup()


class Relay(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        scope: Any = self.scope
        self.group = f"table.{scope['url_route']['kwargs']['slug']}"
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message = {"type": "table.state", "state": state_after(text_data or "")}
        await self.channel_layer.group_send(self.group, message)

    async def table_state(self, message: dict[str, Any]) -> None:
        await self.send(json.dumps(message["state"]))


# Django's type stubs expect views, where Channels routes to ASGI applications.
_consumer: Any = Relay.as_asgi()
_routes: Any = [path("ws/tables/<slug:slug>/", _consumer)]
application = ProtocolTypeRouter({"websocket": AuthMiddlewareStack(URLRouter(_routes))})
