"""A table with a stacked shoe, and friends who play at it over real sockets."""

from contextlib import ExitStack

from tables.players.models import Player
from tables.store.tables import invite
from tests.support.bots import Bot
from tests.support.live import new_table

SIZES = {
    "phone": (390, 844),
    "small-phone": (360, 640),
    "landscape": (844, 390),
    "desktop": (1440, 900),
}


def play(friend, moves):
    for move in moves.split():
        friend.play(move)


class Party(ExitStack):
    """`host` is invited but not seated. No clock runs out in a test, unless the test asks."""

    def __init__(self, site, cards="", *, host="Host", public=False, **settings):
        super().__init__()
        self.site = site
        self.host = Player.objects.create_guest(host)
        settings = {"bet_seconds": 600, "turn_seconds": 600, **settings}
        self.table = new_table(cards, host=self.host, public=public, **settings)
        self.path = f"/tables/{self.table.slug}/"

    def guest(self, name):
        player = Player.objects.create_guest(name)
        invite(self.table, player)
        return player

    def connect(self, player):
        return self.enter_context(Bot(self.site, self.table.slug, player))

    def seat(self, who):
        """Seat a player, or a new guest of this name."""
        return self.connect(self.guest(who) if isinstance(who, str) else who).do("sit")
