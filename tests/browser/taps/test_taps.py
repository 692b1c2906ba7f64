"""A tap does what it was aimed at, and nothing else. Cards are stacked in dealing order."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.party import Party
from tests.browser.table.reading import button, expect_cards
from tests.browser.taps.finger import GAP, LATER, Finger


def shared_place(first, second):
    """A point of the first box where the second one comes."""
    left, top = (max(first[edge], second[edge]) for edge in "xy")
    right = min(box["x"] + box["width"] for box in (first, second))
    bottom = min(box["y"] + box["height"] for box in (first, second))
    assert left < right
    assert top < bottom
    return (left + right) / 2, (top + bottom) / 2


def test_a_double_tap_answers_one_question_and_quick_play_stays_quick(site, new_page):
    cards = "2S AD 3H  2C 2D 2H 9D"
    with Party(site, cards, rules="european") as party:
        finger = Finger(new_page, party.host, party.path, reduced_motion="reduce")
        page, me = finger.page, party.connect(party.host)
        finger.double_tap(button(page, "Sit down"))
        me.do("sit_out", out=True)
        page.reload()
        finger.wait(LATER)
        finger.double_tap(button(page, "Deal me in"))
        me.do("pause")
        page.reload()
        finger.wait(LATER)
        finger.double_tap(button(page, "Resume"))
        assert finger.noted("worked") == ["Sit down", "Deal me in", "Resume"]

        finger.double_tap(button(page, "Menu"))
        expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
        finger.tap(finger.tap((finger.place(page.locator("#bet"))[0], 835), then=GAP))
        assert finger.noted("worked")[3:] == ["Menu", "backdrop"]

        finger.tap(finger.tap(button(page, "Add 5"), then=50), then=50)
        finger.tap(button(page, "Add 25"), then=50)
        expect(page.get_by_label("Amount")).to_have_value("35")
        finger.double_tap(button(page, "Bet"))
        finger.double_tap(button(page, "No insurance"))
        finger.double_tap(button(page, "Hit"))
        expect_cards(page.locator("#own"), "2S 3H 2C")
        # Each as soon as the card before has landed.
        finger.tap(finger.tap(button(page, "Hit"), then=350), then=350)
        finger.tap(button(page, "Stand"), then=5000)
        moves = ["sit", "sit_out", "resume", "bet", "insure", "hit", "hit", "hit", "stand"]
        assert finger.noted("sent") == moves


def test_a_control_that_takes_the_place_of_another_is_not_what_was_aimed_at(site, new_page):
    with Party(site, "8S AD 8H  3C 2C 9D", rules="european") as party:
        other_tab = party.seat(party.host).bet(10)
        finger = Finger(new_page, party.host, party.path, touch=False)
        page = finger.page
        decline = button(page, "No insurance").bounding_box()
        other_tab.insure(0)
        finger.until(button(page, "Stand").is_visible)
        finger.tap(shared_place(decline, button(page, "Stand").bounding_box()))
        assert finger.noted("sent") == []

        finger.tap(button(page, "Split"))
        other_tab.catch_up()
        other_tab.play("stand")
        finger.until(page.get_by_text("Your turn: hand 2 of 2").is_visible)
        finger.tap(button(page, "Stand"))
        assert finger.noted("sent") == ["split"]
        finger.tap(button(page, "Stand"))
        assert finger.noted("sent") == ["split", "stand"]


@pytest.mark.long
def test_a_selection_that_ends_outside_a_dialog_does_not_close_it(site, new_page):
    with Party(site) as party:
        finger = Finger(new_page, party.host, party.path, (1440, 900), touch=False)
        page = finger.page
        finger.tap(button(page, "Menu"))
        finger.tap(button(page, "Host controls"))
        page.get_by_label("Minimum bet").hover()
        page.mouse.down()
        page.mouse.move(10, 450)
        page.mouse.up()
        expect(page.locator("#host")).to_be_visible()
        finger.tap((10, 450))
        expect(page.locator("#host")).to_be_hidden()


def test_the_second_tap_does_nothing_on_the_page_that_the_first_opened(new_page, make_player):
    finger = Finger(new_page, make_player(), "/account/")
    page = finger.page
    # The header is the same on both pages, so a link is sure to lie under the finger.
    place = finger.double_tap(page.get_by_role("link", name="Leaderboard").first)
    assert (page.url.endswith("/leaderboard/"), finger.noted("worked")) == (True, ["Leaderboard"])
    finger.tap(place)
    assert finger.noted("worked") == ["Leaderboard"] * 2
