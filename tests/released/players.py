"""The players of the site that the release made, who know it by HTTP and the socket alone."""

import csv
import html
import io
import json
import re
from contextlib import ExitStack

from tests.support.bots import Bot
from tests.support.servers import wait_until


class Returning:
    """The site's players, back with the cookies that the release gave them."""

    def __init__(self, site, cookies):
        self.site = site
        self.headers = {who: {"Cookie": cookie} for who, cookie in cookies.items()}

    def get(self, who, path):
        def unless_busy():
            reply = self.site.fetch(path, headers=self.headers.get(who))
            return reply.status != 503 and reply

        reply = wait_until(unless_busy, path)
        assert reply.status == 200, (who, path)
        return reply.text

    def download(self, who, path):
        """A CSV file's rows, a JSON file, or the table as a round's replay page leaves it."""
        text = self.get(who, path)
        if path.endswith(".csv"):
            return list(csv.DictReader(io.StringIO(text)))
        if path.endswith(".json"):
            return json.loads(text)
        return json.loads(re.search(r'<script id="replay".*?>(.*?)</script>', text)[1])["ending"]

    def finish_round(self, slug, players):
        """Play the open round out, and return all that the table showed but its clock."""
        with ExitStack() as stack:
            bots = [
                stack.enter_context(Bot(self.site, slug, headers=self.headers[who]))
                for who in players
            ]
            first = bots[0].catch_up()
            snapshot = first.of_type("snapshot")[-1]
            number = first.table["round"]
            while True:
                bot = first.until(lambda: first.table["round"] > number or _asked(first, bots))
                if first.table["round"] > number:
                    break
                _answer(bot, first)
            return {
                "before": {**snapshot["table"], "clock": None},
                "chat": snapshot["chat"],
                "hidden_bets": [bot.of_type("hidden_bet")[:1] for bot in bots],
                "events": first.events,
                "after": {**first.table, "clock": None},
            }


def _asked(viewer, bots):
    asked = {seat["player"] for seat in viewer.table["seats"].values() if seat["question"]}
    return next((bot for bot in bots if bot.player in asked), None)


def _answer(bot, viewer):
    """Bet 40, decline insurance, double on 11 and draw to 17. Then let the viewer see it."""
    seat = bot.catch_up().seat
    question = seat["question"]
    if question["kind"] == "bet":
        bot.bet(40)
    elif question["kind"] == "insurance":
        bot.insure(0)
    else:
        total = seat["hands"][question["hand"]]["total"]
        doubles = total == 11 and "double" in question["moves"]
        bot.play("double" if doubles else "hit" if total < 17 else "stand")
    viewer.until(lambda: viewer.position >= bot.position)


def words_of(markup):
    """What people read, without the tags or the spaces, which a new layout may move."""
    return "".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())
