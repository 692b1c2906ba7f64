"""What the page shows, and in what order, as updates arrive."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.reading import button

FLIGHT, FRAME = 320, 16
RECORD_MOMENTS = """() => {
  const read = (selector) => document.querySelector(selector)?.textContent.trim() ?? "";
  const count = (selector) => document.querySelectorAll(selector).length;
  window.moments = [];
  new MutationObserver(() => moments.push({
    mine: count("#own .card"), total: read("#own .total"), outcome: read("#own .outcome"),
    dealer: count("#dealer .card"), dealerTotal: read("#dealer .total"),
    bankroll: read("#own .bankroll"), at: performance.now(),
  })).observe(document.querySelector("#cloth"), { subtree: true, childList: true });
}"""


def landing(moments, cards, total, counted):
    """The time, on the page's stopped clock, from a hand's third card to its total."""
    left = next(moment["at"] for moment in moments if moment[cards] == 3)
    return next(moment["at"] for moment in moments if moment[total] == counted) - left


def test_nothing_is_counted_or_paid_before_its_card(party, new_page):
    table = party("TS 6D 2H TD  9C  8S")
    me = table.seat(table.host)
    page = new_page(player=table.host)
    page.clock.install(time=0)
    page.goto(table.path)
    expect(button(page, "Bet")).to_be_enabled()
    page.clock.pause_at(10)
    page.evaluate(RECORD_MOMENTS)
    me.bet(10)
    me.play("hit")
    me.do("chat", text="That is all")
    expect(page.locator("#chat-lines")).to_contain_text("That is all")
    page.clock.run_for(8000)
    expect(page.locator("#own .bankroll")).to_have_text("1,010")

    moments = page.evaluate("moments")
    assert any(moment["mine"] == 1 for moment in moments)
    assert landing(moments, "mine", "total", "21") == pytest.approx(FLIGHT, abs=FRAME)
    assert landing(moments, "dealer", "dealerTotal", "24") == pytest.approx(FLIGHT, abs=FRAME)
    for moment in moments:
        assert moment["total"] != "21" or moment["mine"] == 3
        assert moment["dealerTotal"] != "24" or moment["dealer"] == 3
        assert not moment["outcome"] or moment["dealerTotal"] == "24"
        assert moment["bankroll"] != "1,010" or moment["outcome"]


def test_a_guide_opened_early_fills_and_a_surrender_shows_at_once(party, new_page):
    table = party("TS TH 9D 6S 9H 8D", rules="vegas")
    me, maya = table.seat(table.host), table.seat("Maya")
    me.bet(10)
    maya.bet(10)
    me.play("surrender")
    page, held = new_page(player=table.host), []
    page.route_web_socket("**/ws/**", lambda socket: held.extend([socket]))
    page.goto(table.path)
    button(page, "How to play").click()
    expect(page.locator("#guide-steps")).to_be_empty()

    held[0].connect_to_server()
    expect(page.locator("#guide-steps")).to_contain_text("give up the hand")
    expect(page.locator("#own .outcome")).to_have_text("Surrender")
