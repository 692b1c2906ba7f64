"""A peer as a process, under the stock command of its ASGI server."""

import os
import socket
import sys
from typing import Any

from tests.support.servers import Server

_OPTIONS = {
    "daphne": "--bind 127.0.0.1 --verbosity 0",
    # As `blackjack serve` sets it up.
    "uvicorn": "--host 127.0.0.1 --loop uvloop --ws websockets-sansio --lifespan off"
    " --ws-per-message-deflate false --log-level warning",
}


class Peer(Server):
    def __init__(self, name: str, server: str, env: dict[str, str]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.name, self.server, self.env = name, server, env

    def command(self) -> list[object]:
        options = [*_OPTIONS[self.server].split(), "--port", self.port]
        application = f"benchmarks.live.peers.{self.name}:application"
        return [sys.executable, "-m", self.server, *options, application]

    def process_options(self) -> dict[str, Any]:
        return {"env": {**os.environ, **self.env}}

    def answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self) -> None:
        """It has nothing to save."""
        self.kill()  # type: ignore[no-untyped-call]
