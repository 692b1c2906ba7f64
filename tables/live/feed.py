"""What a table tells its browsers: numbered updates, and snapshots for those who need one."""

from collections import deque
from collections.abc import Iterable, Sequence

from tables.engine import Event
from tables.engine.table.view import Viewer, hidden_bets, public_event
from tables.engine.view import View
from tables.live import protocol
from tables.live.messages import Frame
from tables.store.held import Held

CHAT_LINES = 50
LOG_EVENTS = 60
_BY_ENTRY = ("seats", "watchers")


class Feed:
    def __init__(self, held: Held, owner: str, past: Iterable[View]) -> None:
        self.seq = 0
        self._owner = owner
        self._held = held
        self._viewer = Viewer()
        self._view = self._viewer.view(held.state, held.chips)
        # Kept encoded, which takes a fifth of the memory.
        self._chat: deque[protocol.Encoded] = deque(maxlen=CHAT_LINES)
        self._log: deque[protocol.Encoded] = deque(maxlen=LOG_EVENTS)
        self._publish(past)

    def update(self, held: Held, events: Sequence[Event], now: float) -> Frame | None:
        """Move on to a stored table. Return None if no browser would see a difference."""
        before, self._held = self._held, held
        view = self._viewer.view(held.state, held.chips)
        changes, self._view = _changes(self._view, view), view
        if not changes and not events:
            return None
        self.seq += 1
        shown = self._publish(event.as_dict() for event in events)
        frame = self._frame("update", now, events=shown, changes=changes)
        frame.private = self._private(known=hidden_bets(before.state))
        frame.removed = held.state.removed - before.state.removed
        return frame

    def snapshot(self, now: float) -> Frame:
        frame = self._frame("snapshot", now, table=self._view, chat=[*self._chat], log=[*self._log])
        frame.snapshot = True
        frame.private = self._private(known={})
        frame.removed = self._held.state.removed
        return frame

    def _publish(self, events: Iterable[View]) -> list[protocol.Encoded]:
        shown = []
        for event in events:
            shown.append(encoded := protocol.encode(public_event(event)))
            if event["type"] != "reaction":
                (self._chat if event["type"] == "chat" else self._log).append(encoded)
        return shown

    def _frame(self, kind: str, now: float, **values: object) -> Frame:
        held = self._held
        text = protocol.write(kind, epoch=held.epoch, seq=self.seq, now=round(now * 1000), **values)
        return Frame(held.id, self._owner, held.epoch, self.seq, text)

    def _private(self, known: dict[int, int]) -> dict[int, str]:
        state = self._held.state
        return {
            player: protocol.write("hidden_bet", round=state.number, amount=amount)
            for player, amount in hidden_bets(state).items()
            if player not in known
        }


def _changes(before: View, after: View) -> View:
    changes = {key: value for key, value in after.items() if value != before[key]}
    for key in _BY_ENTRY:
        if key in changes:
            old, new = before[key], after[key]
            changes[key] = dict.fromkeys(old.keys() - new.keys()) | {
                entry: value for entry, value in new.items() if value != old.get(entry)
            }
    return changes
