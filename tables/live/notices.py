"""Telling the rest of the site what a table's commit changed: bankrolls and the lobby."""

import asyncio

from tables.live.link import Link
from tables.live.messages import SITE, Bankrolls, LobbyChanged
from tables.store.commit import Saved
from tables.store.held import Held

GATHER_SECONDS = 0.5


class Notices:
    """Gathers them for a moment, so that a busy process sends a few and not one for each move."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._balances: dict[int, tuple[int, int | None]] = {}
        self._lobby = False
        self._timer: asyncio.TimerHandle | None = None

    def saved(self, before: Held, saved: Saved) -> None:
        after = saved.held
        if saved.balances and not after.state.night:
            seated = {link.account for link in after.seats.values()}
            for account, balance in saved.balances.items():
                elsewhere = self._balances.get(account, (0, after.id))[1] != after.id
                shown_at = after.id if account in seated and not elsewhere else None
                self._balances[account] = (balance, shown_at)
        if after.state.public:
            self._lobby |= before.listing != after.listing
            self._lobby |= before.state.settings is not after.state.settings
        if self._timer is None and (self._balances or self._lobby):
            self._timer = asyncio.get_running_loop().call_later(GATHER_SECONDS, self.send)

    def send(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._balances:
            self._link.publish(SITE, Bankrolls(self._balances))
        if self._lobby:
            self._link.publish(SITE, LobbyChanged())
        self._balances, self._lobby, self._timer = {}, False, None
