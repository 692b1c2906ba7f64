"""Telling the rest of the site what a table's commit changed: bankrolls and the lobby."""

import asyncio

from tables.engine.table import kind_of
from tables.live.transport.channel import ProcessChannel
from tables.live.transport.messages import SITE, Bankrolls, LobbyChanged
from tables.store.commit import Saved
from tables.store.owned import OwnedTable

GATHER_SECONDS = 0.5


class SiteNews:
    """Gathers them for a moment, so that a busy process sends a few and not one for each move."""

    def __init__(self, channel: ProcessChannel) -> None:
        self._channel = channel
        self._shown_at: dict[int, int | None] = {}
        self._lobby = False
        self._timer: asyncio.TimerHandle | None = None

    def saved(self, before: OwnedTable, saved: Saved) -> None:
        after = saved.owned
        if saved.balances and not kind_of(after.state).grants_stacks:
            seated = {row.account for row in after.seats.values()}
            for account in saved.balances:
                elsewhere = self._shown_at.get(account, after.id) != after.id
                self._shown_at[account] = after.id if account in seated and not elsewhere else None
        if after.state.public:
            self._lobby |= before.listing != after.listing
            self._lobby |= before.state.settings is not after.state.settings
        if self._timer is None and (self._shown_at or self._lobby):
            self._timer = asyncio.get_running_loop().call_later(GATHER_SECONDS, self.send)

    def send(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._shown_at:
            self._channel.publish(SITE, Bankrolls(self._shown_at))
        if self._lobby:
            self._channel.publish(SITE, LobbyChanged())
        self._shown_at, self._lobby, self._timer = {}, False, None
