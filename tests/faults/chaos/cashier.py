"""An operator who gives and takes chips all through the run, and keeps count."""

import threading
import time
import uuid
from collections import Counter

from django.db import InterfaceError, OperationalError, connection

from tables.engine import CHIP
from tables.ledger.accounts import bankroll_of
from tables.ledger.adjustments import Operation, adjust
from tables.ledger.postings import AlreadyPosted, Overdrawn
from tables.players.models import Player

PAUSE_SECONDS = 0.25


class Cashier:
    def __init__(self, players, chance):
        self.given = Counter()
        self.adjustments = 0
        self._players = players
        self._chance = chance
        self._actor = Player.objects.create_guest("Cashier")
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._thread.join(30)

    def give(self, player, amount):
        """Take, if the amount is negative. One key serves every try, so it is posted once."""
        operation = Operation.GIVE if amount > 0 else Operation.TAKE
        details = {"actor": self._actor, "reason": "Chaos", "key": uuid.uuid4().hex}
        while True:
            try:
                adjust([bankroll_of(player.pk).pk], operation, abs(amount), **details)
            except (OperationalError, InterfaceError):
                connection.close()
                time.sleep(PAUSE_SECONDS)
                continue
            except Overdrawn:
                return
            except AlreadyPosted:
                pass
            self.given[player.pk] += amount
            self.adjustments += 1
            return

    def _work(self):
        while not self._closing.wait(PAUSE_SECONDS):
            amount = self._chance.choice([-1, 1]) * self._chance.randint(1, 500 * CHIP)
            self.give(self._chance.choice(self._players), amount)
        connection.close()
