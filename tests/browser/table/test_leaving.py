"""Leaving, putting out someone who has gone, and a table that closes under a hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.party import SIZES
from tests.browser.table.reading import bet, button, expect_bankroll, expect_cards


@pytest.mark.long
def test_a_host_removes_the_absent_hands_over_keeps_the_seat_and_sees_the_table_close(party, visit):
    table = party("TS 6H TD KS 7H 9D")
    page, ben, gone = visit(table, size=SIZES["phone"]), table.seat("Ben"), table.seat("Gone")
    gone.do("leave").close()
    page.locator("#sidebar-toggle").click()
    page.get_by_role("tab", name="Players").click()
    page.locator("#absent").get_by_role("button", name="Gone").click()
    expect(page.locator("#person-actions")).not_to_contain_text("Hand the table over")
    button(page, "Remove from the table").click()
    page.locator("#confirm").get_by_role("button", name="Remove from the table").click()
    expect(page.locator("#earlier")).to_be_hidden()
    button(page, "Fold away").click()

    bet(page, 50)
    ben.bet(10)
    expect(button(page, "Stand")).to_be_enabled()
    button(page, "Menu").click()
    button(page, "Leave the table").click()
    page.locator("#confirm").get_by_role("button", name="Leave the table").click()
    expect(page.locator("#person-title")).to_have_text("Who hosts when you leave?")
    page.locator("#person-actions").get_by_role("button", name="Ben").click()
    page.get_by_role("button", name="Back to your seat").click()
    ben.until(lambda: ben.table["host"] == ben.player and ben.question)
    expect_cards(page.locator("#own"), "TS KS")

    ben.do("close")
    expect(page.locator("#status")).to_contain_text("Last round.")
    button(page, "Invite").click()
    ben.play("stand")
    expect(page.locator("#status")).to_have_text("This table is closed")
    expect(page.locator("#invite")).to_be_hidden()
    expect(page.locator("#round")).to_have_text("Round 1")
    expect(page.locator("#chat-text")).to_have_attribute("placeholder", "The chat is closed")
    expect(button(page, "Invite")).to_be_hidden()
    expect_cards(page.locator("#own"), "TS KS")
    expect(page.locator("#own")).to_contain_text("Win")
    expect_bankroll(page, "1,050")
