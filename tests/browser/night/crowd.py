"""A room full of guests, who come in by the invitation and play over real sockets."""

from contextlib import ExitStack
from http.cookies import SimpleCookie

from django.conf import settings

from tests.support.bots import Bot

FIRST_NAMES = """
Ada Bruno Chloé Dev Elif Farah Gus Hana Ivo Jonas Kemi Lucía Maya Noor Oskar Priya Quinn Rosa Sam
Tomás Uma Viktor Wren Ximena Yusuf Zoë Amara Beatriz Callum Dalia Emeka Felix Greta Hugo Ines Jamal
Kaito Leila Mateo Nadia
"""


def names(count):
    """Different names, with an initial once the first names have run out."""
    initials = ("", " B.", " K.")
    return [name + initial for initial in initials for name in FIRST_NAMES.split()][:count]


def _cookie(reply, name):
    cookies = SimpleCookie()
    for header in reply.headers.get_all("Set-Cookie"):
        cookies.load(header)
    return cookies[name].value


class Crowd(ExitStack):
    """`bots` holds the guests by name, in the order in which they sat down."""

    def __init__(self, site, table):
        super().__init__()
        self.site, self.table, self.bots = site, table, {}

    def sit(self, name):
        """Do what a phone does after scanning the QR code, and return its session."""
        path = f"/join/{self.table.token}/"
        token = _cookie(self.site.fetch(path), "csrftoken")
        form = {"name": name, "csrfmiddlewaretoken": token}
        reply = self.site.fetch(path, form=form, headers={"Cookie": f"csrftoken={token}"})
        assert reply.headers["Location"] == self.table.get_absolute_url()
        return _cookie(reply, settings.SESSION_COOKIE_NAME)

    def join(self, name):
        bot = Bot(self.site, self.table.slug, session=self.sit(name))
        self.bots[name] = self.enter_context(bot)
        return bot

    def reconnect(self):
        for bot in self.bots.values():
            bot.connect()

    def asked(self, kind):
        """Yield each guest who has this kind of question when their moment comes."""
        next(iter(self.bots.values())).catch_up()
        for name, bot in self.bots.items():
            latest = max(each.position for each in self.bots.values())
            bot.until(lambda bot=bot, latest=latest: bot.position >= latest)
            if bot.question and bot.question["kind"] == kind:
                yield name, bot

    def bet(self, choose, *, but=()):
        """`choose` is given a name and returns chips, which are kept within the limits."""
        for name, bot in self.asked("bet"):
            if name not in but:
                least, most = bot.question["min"] // 100, bot.question["max"] // 100
                bot.bet(max(least, min(most, choose(name))))

    def play(self, choose=lambda name, hand, moves: "stand", *, but=()):
        for _, bot in self.asked("insurance"):
            bot.insure(0)
        for name, bot in self.asked("play"):
            while name not in but and (question := bot.question) and question["kind"] == "play":
                bot.play(choose(name, bot.seat["hands"][question["hand"]], question["moves"]))
