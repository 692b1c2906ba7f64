"""What the tables of one process share."""

from collections.abc import Callable
from dataclasses import dataclass

from tables.live.clock import Timekeeper
from tables.live.database import Database
from tables.live.runner.site_news import SiteNews
from tables.live.transport.channel import ProcessChannel
from tables.live.transport.messages import Answer, Broadcast, group_of


@dataclass(frozen=True)
class TableResources:
    clock: Timekeeper
    seeds: Callable[[], str]
    channel: ProcessChannel
    database: Database
    news: SiteNews
    # Takes the answers to requests made here, which must arrive even when the layer is down.
    answer_here: Callable[[Answer], None]

    def answer(self, answer: Answer) -> None:
        if answer.origin == self.channel.address:
            self.answer_here(answer)
        else:
            self.channel.send(answer.origin, answer)

    def broadcast(self, broadcast: Broadcast) -> None:
        self.channel.publish(group_of(broadcast.table), broadcast)
