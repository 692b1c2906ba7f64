"""Reading and working the table page as a player does."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

_LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def bet(page, chips):
    expect(button(page, "Bet")).to_be_enabled()
    page.get_by_label("Amount").fill(str(chips))
    button(page, "Bet").click()


def expect_cards(place, cards):
    """The cards in `place` are these, in order; "-" is face down."""
    wanted = cards.split()
    expect(place.locator(".card")).to_have_count(len(wanted))
    for index, card in enumerate(wanted):
        expect(place.locator(".card").nth(index)).to_have_attribute("data-card", card.strip("-"))


def expect_bankroll(page, chips):
    expect(page.locator("#own .bankroll")).to_have_text(chips)


def come_to_rest(page):
    """Wait until nothing moves but the sign of reconnecting."""
    page.wait_for_function(
        """() => !document.querySelector(".flight") && document.getAnimations().every(
            (each) => each.effect.target.closest(".status"))"""
    )


def violations(page):
    come_to_rest(page)
    found = Axe().run(page).response["violations"]
    return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]


def layout_faults(page):
    """What scrolls, overlaps, lies off the screen, or is too small for a thumb."""
    come_to_rest(page)
    return page.evaluate(_LAYOUT_FAULTS)
