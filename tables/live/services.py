"""What the parts of a process share."""

from collections.abc import Callable
from dataclasses import dataclass

from tables.live.clock import Clock
from tables.live.database import Database
from tables.live.link import Link
from tables.live.messages import Answer, Frame, group_of
from tables.live.notices import Notices


@dataclass(frozen=True)
class Services:
    clock: Clock
    seeds: Callable[[], str]
    link: Link
    database: Database
    notices: Notices
    # Takes the answers to requests made here, which must arrive even when the layer is down.
    answer_here: Callable[[Answer], None]

    def answer(self, answer: Answer) -> None:
        if answer.origin == self.link.address:
            self.answer_here(answer)
        else:
            self.link.send(answer.origin, answer)

    def broadcast(self, frame: Frame) -> None:
        self.link.publish(group_of(frame.table), frame)
