"""A table of the product, whose players make legal moves."""

import random
from collections.abc import Sequence
from time import perf_counter

from benchmarks.live.driver.frames import Frame, Seat, read_changes
from benchmarks.live.driver.table import Socket, Table
from benchmarks.live.roster import Party

# About how many actions each player makes in a round: a bet, and one or two moves.
ACTIONS_A_SEAT = 2.6


def answer(seat: Seat) -> dict[str, object]:
    """Bet the minimum, decline insurance, double 10 and 11, and draw to 17."""
    question = seat.question
    assert question
    if question.kind == "bet":
        return {"type": "bet", "decision": question.decision, "amount": question.min}
    if question.kind == "insurance":
        return {"type": "insure", "decision": question.decision, "amount": 0}
    total = seat.hands[question.hand].total
    wishes = (("double", total in (10, 11)), ("hit", total < 17), ("stand", True))
    move = next(move for move, wished in wishes if wished and move in question.moves)
    return {"type": move, "decision": question.decision}


class GameTable(Table):
    def __init__(self, party: Party) -> None:
        super().__init__(party)
        self.round = 0
        self.status = ""
        self.last_move: object = None
        self._seq = -1
        self._seated = False
        self._by_player: dict[int, Socket] = {}
        self._seats: dict[int, Seat] = {}
        self._unanswered: set[str | None] = set()

    async def open(self, ports: Sequence[int]) -> None:
        await super().open(ports)
        await self.until(lambda: all(socket.seq >= 0 for socket in self.sockets))
        for socket in self.sockets:
            await self._do(socket, {"type": "sit"})
        self._seated = True

    async def act(self) -> float:
        seat = next(seat for seat in self._seats.values() if seat.question)
        command = answer(seat)
        self.last_move = command["type"]
        return await self._do(self._by_player[seat.player], command)

    async def warm_up(self) -> None:
        """Stop somewhere after the first deal, so that tables do not all bet or settle together."""
        seats = len(self.sockets)
        further = random.Random(self.party.slug).randrange(round(seats * ACTIONS_A_SEAT))
        for _ in range(seats + further):
            await self.act()

    async def play_round(self) -> int:
        """Play to the end of the round, and return how many actions that took."""
        number, actions = self.round, 0
        while self.round == number:
            await self.act()
            actions += 1
        return actions

    async def shut(self) -> None:
        """Have the host close the table between rounds, and leave."""
        await self.play_round()
        await self._do(self.sockets[0], {"type": "close"})
        if self.status != "closed":
            self.fail("the host could not close it")
        self.check()
        self.close()

    def hear(self, socket: Socket, frame: Frame, payload: bytes) -> None:
        if frame.type == "update" and frame.seq == socket.seq + 1:
            socket.received += len(payload)
            self._follow(socket, frame)
        elif frame.type == "ack":
            self._unanswered.discard(frame.id)
        elif frame.type == "snapshot" and not self._seated:
            self._follow(socket, frame)
        elif frame.type == "welcome" and frame.player:
            socket.player = frame.player
            self._by_player[frame.player] = socket
        elif frame.type not in ("heartbeat", "bankroll"):
            # A refusal, an outage, a gap, or the snapshot that stands in for a lost update.
            self.fail(f"an unexpected frame came: {payload[:200]!r}")

    async def _do(self, socket: Socket, command: dict[str, object]) -> float:
        self._unanswered.add(socket.send(command))
        await self.until(self._is_settled)
        return self.last_heard()

    def _is_settled(self) -> bool:
        """An `ack` follows its update, so by now every socket has that update."""
        return not self._unanswered and all(socket.seq == self._seq for socket in self.sockets)

    def _follow(self, socket: Socket, frame: Frame) -> None:
        socket.seq, socket.heard_at = frame.seq, perf_counter()
        if frame.seq <= self._seq:
            return
        self._seq = frame.seq
        changes = read_changes(frame.changes or frame.table)
        self.round = changes.round or self.round
        self.status = changes.status or self.status
        for number, seat in changes.seats.items():
            if seat:
                self._seats[number] = seat
            else:
                self._seats.pop(number, None)


class EagerTable(GameTable):
    """A table where each player answers the moment that their own socket has the question."""

    def __init__(self, party: Party) -> None:
        super().__init__(party)
        self._racing = 0
        self._seat_of: dict[int, int] = {}
        self._answered: dict[int, str] = {}
        # By player: the latest question, and the update that their socket needs to know of it.
        self._asked: dict[int, tuple[str, int]] = {}

    async def race(self) -> float:
        """Play a round, and return the seconds from the first bet to the last socket's result."""
        self._seat_of = {seat.player: number for number, seat in self._seats.items()}
        self._racing, start = self.round, perf_counter()
        for socket in self.sockets:
            self._answer(socket)
        await self.until(lambda: self.round > self._racing and self._is_settled())
        return self.last_heard() - start

    def _follow(self, socket: Socket, frame: Frame) -> None:
        super()._follow(socket, frame)
        if self.round == self._racing:
            self._answer(socket)

    def _answer(self, socket: Socket) -> None:
        seat = self._seats[self._seat_of[socket.player]]
        if seat.question is None or self._answered.get(seat.player) == seat.question.decision:
            return
        decision = seat.question.decision
        if self._asked.get(seat.player, ("", 0))[0] != decision:
            self._asked[seat.player] = decision, self._seq
        if socket.seq >= self._asked[seat.player][1]:
            self._answered[seat.player] = decision
            self._unanswered.add(socket.send(answer(seat)))
