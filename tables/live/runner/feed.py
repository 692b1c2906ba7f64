"""What a table tells its browsers: numbered updates, and snapshots for those who need one."""

from collections import deque
from collections.abc import Iterable, Sequence

from tables.engine import Event
from tables.engine.table.view import Viewer, hidden_bets, public_event
from tables.engine.view import View
from tables.live import protocol
from tables.live.transport.messages import Broadcast
from tables.store.owned import OwnedTable

CHAT_LINES = 50
LOG_EVENTS = 60
_BY_ENTRY = ("seats", "watchers")


class Feed:
    def __init__(self, owned: OwnedTable, owner: str, past: Iterable[View]) -> None:
        self.seq = 0
        self._owner = owner
        self._owned = owned
        self._viewer = Viewer()
        self._view = self._viewer.view(owned.state, owned.chips)
        # Kept encoded, which takes a fifth of the memory.
        self._chat: deque[protocol.Encoded] = deque(maxlen=CHAT_LINES)
        self._log: deque[protocol.Encoded] = deque(maxlen=LOG_EVENTS)
        self._publish(past)

    def update(self, owned: OwnedTable, events: Sequence[Event], now: float) -> Broadcast | None:
        """Move on to a stored table. Return None if no browser would see a difference."""
        before, self._owned = self._owned, owned
        view = self._viewer.view(owned.state, owned.chips)
        changes, self._view = _changes(self._view, view), view
        if not changes and not events:
            return None
        self.seq += 1
        shown = self._publish(event.as_dict() for event in events)
        frame = self._frame("update", now, events=shown, changes=changes)
        frame.private = self._private(known=hidden_bets(before.state))
        frame.removed = owned.state.removed - before.state.removed
        return frame

    def snapshot(self, now: float) -> Broadcast:
        frame = self._frame("snapshot", now, table=self._view, chat=[*self._chat], log=[*self._log])
        frame.snapshot = True
        frame.private = self._private(known={})
        frame.removed = self._owned.state.removed
        return frame

    def _publish(self, events: Iterable[View]) -> list[protocol.Encoded]:
        shown = []
        for event in events:
            shown.append(encoded := protocol.encode(public_event(event)))
            if event["type"] != "reaction":
                (self._chat if event["type"] == "chat" else self._log).append(encoded)
        return shown

    def _frame(self, kind: str, now: float, **values: object) -> Broadcast:
        owned = self._owned
        text = protocol.write(
            kind, epoch=owned.epoch, seq=self.seq, now=round(now * 1000), **values
        )
        return Broadcast(owned.id, self._owner, owned.epoch, self.seq, text)

    def _private(self, known: dict[int, int]) -> dict[int, str]:
        state = self._owned.state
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
