"""Play a round on a throwaway site, and photograph it for the README."""

import os
import sys
import tempfile
from pathlib import Path

import django

IMAGES = Path(__file__).resolve().parents[3] / "docs" / "images"
BETS = {"Maya": 25, "Jonas": 60, "Priya": 10, "Sam": 50, "Noor": 135, "Felix": 30, "Lucía": 15}
CARDS = "KH AS 9C 7H QD 5S JC 9S  8C KD 4D 4S TC 8H 6D TH  JS"


def photograph(site, browser):
    from playwright.sync_api import expect

    from tests.browser.table.party import SIZES, Party
    from tests.support.players import session_of

    with Party(site, CARDS, host="Sam", turn_seconds=30) as party:
        friends = {name: party.seat(party.host if name == "Sam" else name) for name in BETS}
        for name, chips in BETS.items():
            friends[name].bet(chips)
        friends["Maya"].play("stand")
        friends["Priya"].play("hit")
        friends["Jonas"].do("chat", text="Blackjack! Drinks are on me")
        friends["Priya"].do("chat", text="I should have stayed home")
        friends["Noor"].do("chat", text="Eleven, Sam. You know what to do.")

        for name, scale in {"desktop": 1, "phone": 2}.items():
            width, height = SIZES[name]
            page = browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            cookie = {"name": "sessionid", "value": session_of(party.host), "url": site.url}
            page.context.add_cookies([cookie])
            page.goto(site.url + party.path)
            expect(page.get_by_role("button", name="Double")).to_be_enabled()
            page.wait_for_function(
                "() => document.getAnimations().every((each) => !(each instanceof CSSAnimation))"
            )
            page.screenshot(path=IMAGES / f"{name}.png")
            sys.stdout.write(f"{IMAGES / name}.png\n")


def main():
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="blackjack_site.settings",
            DATA_DIR=data,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        from tests.support.browser import chromium
        from tests.support.site import Site

        with Site() as site, chromium() as browser:
            photograph(site, browser)


if __name__ == "__main__":
    main()
