"""Nothing scrolls or overlaps at any size, and the page is light."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.browser.table.party import SIZES, play
from tests.browser.table.reading import button, layout_faults, violations

LONGEST_NAME = "W" * 24


def expect_it_to_fit(page):
    for name, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("() => new Promise((drawn) => requestAnimationFrame(drawn))")
        assert layout_faults(page) == [], name


def test_seven_players_and_four_split_hands_fit(party, visit):
    deal = "8H 8S 9C 7H QD 5S JC 9S  8C 8D 4D 4S TC AH 6D TH"
    draws = "8H 8S TC 9D 3C 5H AS   8C 8H 2S 3S 4H 3D TD AC 2C"
    table = party(f"{deal} {draws}", rules="vegas", host=LONGEST_NAME)
    names = ["Maya", table.host, "Priya", LONGEST_NAME, "Noor", "Felix", "Lucía"]
    maya, me, *rest = friends = [table.seat(name) for name in names]
    page = visit(table, sit=False)
    expect_it_to_fit(page)
    namesake = page.locator(".name").filter(has_text="(2)")
    assert namesake.evaluate("(name) => name.scrollWidth <= name.clientWidth"), "(2) is cut off"

    for friend in friends:
        friend.bet(125)
    play(maya, "split split split stand stand hit stand stand")
    play(me, "split split split hit hit stand double stand")
    page.reload()
    expect(page.locator("#status")).to_have_text("Your turn: hand 4 of 4")
    expect_it_to_fit(page)
    assert violations(page) == []

    for friend in [me, *rest]:
        friend.play("stand")
    expect(button(page, "Bet")).to_be_enabled()
    expect_it_to_fit(page)
    page.set_viewport_size({"width": 360, "height": 640})
    assert violations(page) == []


def test_a_ten_card_hand_fits(party, visit):
    table = party("2H 9S 2D 7C  2C 2S 2H 2D AH AS AD AC")
    me = table.seat(table.host)
    me.bet(10)
    play(me, "hit " * 8)
    page = visit(table, sit=False)
    expect(page.locator("#own .card")).to_have_count(10)
    expect_it_to_fit(page)


@pytest.mark.long
def test_a_hundred_players_play_at_once(party, visit):
    table = party(f"{'TS ' * 100} 7D {'9H ' * 100} TD", seats=100, pace="all_at_once")
    friends = [table.seat(table.host), *(table.seat(f"Guest {n}") for n in range(99))]
    page = visit(table, sit=False)
    for friend in friends:
        friend.bet(10)
    expect(button(page, "Stand")).to_be_enabled()
    expect(page.locator("#others .asked")).to_have_count(99)
    expect_it_to_fit(page)

    page.set_viewport_size({"width": 360, "height": 640})
    friends[-1].do("react", reaction="clap")
    expect(page.locator("#note")).to_contain_text("Guest 98")  # That seat is scrolled away.

    page.keyboard.press("s")
    expect(page.locator("#status")).to_have_text("Waiting for 99 players")
    for friend in friends[1:]:
        friend.play("stand")
    expect(page.locator(".outcome.win")).to_have_count(100)
    expect(page.locator(".bankroll").filter(has_text="1,010")).to_have_count(100)


def test_the_first_load_is_under_150_kb_compressed(party, new_page):
    table = party()
    page = new_page(player=table.host)
    responses = []
    page.on("response", lambda response: responses.extend([response]))
    page.goto(table.path)
    expect(button(page, "Sit down")).to_be_enabled()
    assert sum(len(gzip.compress(response.body())) for response in responses) < 150_000
