"""What the sockets of one process share."""

from collections.abc import Callable
from dataclasses import dataclass

from tables.live.clock import Timekeeper
from tables.live.database import Database
from tables.live.transport.channel import ProcessChannel
from tables.live.transport.messages import Route
from tables.live.transport.requests import Requests


@dataclass(frozen=True)
class SocketResources:
    clock: Timekeeper
    channel: ProcessChannel
    database: Database
    route: Route
    requests: Requests
    is_healthy: Callable[[], bool]
    turns_sockets_away: Callable[[], bool]
