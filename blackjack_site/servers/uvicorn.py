"""uvicorn, on uvloop where that is installed."""

import signal
import socket
from collections.abc import Callable

import uvicorn

from blackjack_site import asgi
from blackjack_site.servers import GRACE_SECONDS, LARGEST_MESSAGE, PING_SECONDS, PONG_SECONDS
from tables.live import lifecycle


def serve(host: str, port: int, ready: Callable[[], None]) -> None:
    config = uvicorn.Config(
        asgi.application,
        host=host,
        port=port,
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # It doubles a socket's memory, and frames are small.
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PONG_SECONDS,
        lifespan="off",
        proxy_headers=False,  # TRUSTED_PROXIES decides, the same way under both servers.
        log_config=None,
        access_log=False,
        timeout_keep_alive=60,  # As daphne: longer than a proxy keeps an idle connection.
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    # uvicorn raises the signal again after a clean stop, which would look like a crash.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    SiteServer(config, ready).run()


class SiteServer(uvicorn.Server):
    """Hands tables over first. The lifespan protocol would wait for the slowest peer to leave."""

    def __init__(self, config: uvicorn.Config, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self.ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await lifecycle.start()
        try:
            await super().startup(sockets)
        except SystemExit:
            await lifecycle.stop()
            raise
        self.ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        await lifecycle.stop()
        await super().shutdown(sockets)
