"""The site as one ASGI application, for `blackjack serve` or any other ASGI server."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
django.setup(set_prefix=False)

from blackjack_site.lifespan import Lifespan  # noqa: E402
from blackjack_site.pages import PageHandler  # noqa: E402
from blackjack_site.static import with_static_files  # noqa: E402
from tables.live.routing import sockets  # noqa: E402

lifespan = Lifespan()
_router = ProtocolTypeRouter({"http": with_static_files(PageHandler()), "websocket": sockets})


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await lifespan.follow(receive, send)
        return
    # Bare daphne and runserver send no lifespan events, so the first request starts the tables.
    await lifespan.start()
    await _router(scope, receive, send)
