"""Forty people play a night to the podium: 38 on sockets, two on phones, with a TV and a host."""

import pytest
from playwright.sync_api import expect

from tables.engine import CHIP
from tables.engine.table import Night
from tables.ledger.accounts import bankroll_of
from tables.ledger.templatetags.chips import chips, signed_chips
from tables.store.audit import audit
from tests.browser.night.crowd import Crowd, names
from tests.browser.pages.looking import PHONE, button, expect_sound
from tests.support.live import new_table

STACK = 500
GUESTS = names(40)
PHONES, BOTS, LATECOMER = GUESTS[:2], GUESTS[2:-1], GUESTS[-1]
BROKE = "Gus"
ROUNDS = (1, 2, 3, 4)
# Everyone stands on a ten and one of these, against the dealer's 19. It is worth so many bets.
SECOND_CARDS = {"KH": 1, "9H": 0, "7H": -1, "AH": 1.5}
DOWN = "WebSocket|ERR_CONNECTION"


def dealt_in(number):
    return GUESTS[:-1] if number == 1 else GUESTS


def second_card(name, number):
    if (name, number) == (BROKE, 1):
        return "7H"
    if (name, number) == ("Zoë", 1):
        return "AH"
    return list(SECOND_CARDS)[GUESTS.index(name) * number % 7 % 3]


def bet_of(name, number):
    return STACK if (name, number) == (BROKE, 1) else 20 + 2 * GUESTS.index(name)


def result_of(name):
    played = (number for number in ROUNDS if name in dealt_in(number))
    won = sum(bet_of(name, number) * SECOND_CARDS[second_card(name, number)] for number in played)
    return int(won * CHIP)


def shoe():
    for number in ROUNDS:
        yield from ["TS"] * len(dealt_in(number))
        yield from ["TD", *(second_card(name, number) for name in dealt_in(number)), "9D"]


class Evening:
    def __init__(self, site, new_page, table, crowd):
        self.site, self.table, self.crowd = site, table, crowd
        self.new_page = lambda *options: new_page(*options, allow=DOWN, reduced_motion="reduce")
        self.console = self.new_page(PHONE, table.host)
        self.screen = self.new_page((1280, 720))
        self.phones = {}

    def gather(self):
        self.console.goto(f"/tables/{self.table.slug}/console/")
        self.screen.goto(f"http://party.test:{self.site.port}/tv")
        code = self.console.locator("#screen-code").inner_text()
        self.screen.get_by_label("Screen code").fill(code)
        button(self.screen, "Show the game").click()
        expect(self.screen.locator("#invitation")).to_contain_text(self.table.code)
        for name in PHONES:
            phone = self.phones[name] = self.new_page(PHONE)
            phone.goto(self.console.get_by_label("Invitation link").input_value())
            phone.get_by_label("Your name").fill(name)
            button(phone, "Join").click()
            expect(phone.locator("#own")).to_contain_text(name)
        for name in BOTS:
            self.crowd.join(name)
        expect(self.screen.locator("#guests li")).to_have_text(GUESTS[:-1])
        expect_sound(self.screen)
        expect_sound(self.console)

    def bet_on_phones(self, number):
        expect(self.screen.locator("#progress")).to_contain_text(f"Round {number} of")
        for name, phone in self.phones.items():
            expect(button(phone, "Bet")).to_be_enabled()
            phone.get_by_label("Amount").fill(str(bet_of(name, number)))
            button(phone, "Bet").click()
        expect(self.screen.locator("#hands [data-state=bet]")).to_have_count(len(PHONES))

    def deal(self, number):
        self.crowd.bet(lambda name: bet_of(name, number))

    def stand(self):
        self.crowd.play()
        for phone in self.phones.values():
            button(phone, "Stand").click()

    def choose(self, name):
        self.console.get_by_label("Find a player").fill(name.lower())
        self.console.locator("#people").get_by_role("button").click()

    def first_round(self):
        button(self.console, "Start the night").click()
        self.bet_on_phones(1)
        self.deal(1)
        self.crowd.play()
        expect(self.screen.locator("#call-detail")).to_contain_text("Waiting for")
        expect(self.screen.locator("#hands .deciding .name")).to_have_text(PHONES)
        expect(self.screen.get_by_role("img", name="face-down card")).to_be_visible()
        assert "9D" not in self.screen.locator("#dealer-cards").inner_html()
        self.stand()
        moments = self.screen.locator("#moments li")
        expect(moments).to_contain_text(["New leader", "Blackjack", "Biggest win +105"])
        expect(moments).to_contain_text(["Zoë"] * 3)
        expect(self.phones["Ada"].locator("#standing")).to_contain_text("behind")

    def host_steps_in(self):
        self.choose(BROKE)
        expect_sound(self.console)
        button(self.console, "Grant a rebuy").click()
        expect(self.screen.locator("#moments")).to_contain_text("rebuy")
        self.console.get_by_label("Let latecomers in").click()
        self.console.get_by_label("Minimum bet").fill("20")
        button(self.console, "Set minimum").click()
        button(self.console, "Call the last three").click()
        expect(self.screen.locator("#progress")).to_have_text("Round 2 of 4")
        expect(self.screen.locator("#limits")).to_have_text("Bets 20 to 500")
        assert self.crowd.join(LATECOMER).seat["bankroll"] == STACK * CHIP

    def round_with_a_crash(self):
        self.bet_on_phones(2)
        self.deal(2)
        self.crowd.play(but=BOTS[20:])
        before = self.crowd.bots[BROKE].catch_up().table["seats"]
        self.site.kill()
        expect(self.screen.locator("#trouble")).to_contain_text("Reconnecting")
        self.site.start()
        self.crowd.reconnect()
        after = self.crowd.bots[BROKE].table["seats"]
        for key in ("hands", "bankroll", "question", "rebuys"):
            assert [seat[key] for seat in after.values()] == [seat[key] for seat in before.values()]
        expect(self.screen.locator("#trouble")).to_be_empty()
        self.stand()

    def round_on_a_borrowed_phone(self):
        self.phones["Bruno"].context.close()
        self.choose("Bruno")
        button(self.console, "Move to a new device").click()
        link = self.console.get_by_label("Or send this link")
        expect(link).to_be_visible()
        phone = self.phones["Bruno"] = self.new_page(PHONE)
        phone.goto(link.input_value())
        expect_sound(phone)
        button(phone, "Take the seat").click()
        expect(self.console.locator("#toast")).to_contain_text("is on the new device")
        self.bet_on_phones(3)
        self.deal(3)
        self.stand()

    def final_round(self):
        expect(self.screen.locator("#call")).to_have_text("Final round")
        expect(self.screen.locator("#call-detail")).to_contain_text("Bets are secret")
        self.bet_on_phones(4)
        expect(self.screen.locator("#hands [data-state=bet] .foot")).to_have_text(
            ["Secret bet"] * 2
        )
        expect_sound(self.screen)
        self.crowd.bet(lambda name: bet_of(name, 4), but=[LATECOMER])
        self.crowd.bots[LATECOMER].close()
        expect(self.screen.locator("#hands .away")).to_contain_text(LATECOMER)
        expect(self.screen.locator("#call-detail")).to_contain_text(LATECOMER)
        expect(self.console.locator("#situation")).to_have_text("1 still to bet")
        self.crowd.bots[LATECOMER].connect()
        self.deal(4)
        self.stand()

    def play_again(self):
        self.console.get_by_role("link", name="Play again").click()
        expect_sound(self.console)
        button(self.console, "Play again").click()
        expect(self.console.locator("#situation")).to_have_text("40 players · 4 rounds")
        expect(self.screen.locator("#guest-count")).to_have_text("40 players in")
        expect(self.screen.locator("#invitation")).not_to_contain_text(self.table.code)
        expect(self.screen.locator("#invitation")).to_be_visible()


@pytest.mark.long
@pytest.mark.timeout(600)
def test_forty_players_play_a_night_to_the_podium(site, new_page, make_player):
    table = new_table(
        " ".join(shoe()),
        host=make_player("Host"),
        public=False,
        night=Night(10, STACK * CHIP),
        seats=100,
        pace="all_at_once",
        bet_seconds=600,
        turn_seconds=600,
    )
    with Crowd(site, table) as crowd:
        evening = Evening(site, new_page, table, crowd)
        evening.gather()
        evening.first_round()
        evening.host_steps_in()
        evening.round_with_a_crash()
        evening.round_on_a_borrowed_phone()
        evening.final_round()

    ranking = sorted(GUESTS, key=lambda name: -result_of(name))
    expect(evening.screen.locator(".podium [data-rank='1']")).to_contain_text(ranking[0])
    expect(evening.screen.locator(".award")).to_have_count(3)
    expect_sound(evening.screen)

    # The console has gone to the results by itself. They are the plan's, and the ledger's.
    rows = evening.console.locator(".data tbody tr")
    expect(rows.locator("th")).to_have_text(ranking)
    seats = {seat.name: seat for seat in table.seat_rows.select_related("account")}
    stacks = [seats[name].account for name in ranking]
    assert [stack.winnings for stack in stacks] == [result_of(name) for name in ranking]
    expect(rows.locator(":nth-child(3)")).to_have_text([signed_chips(s.winnings) for s in stacks])
    expect(rows.locator(":nth-child(4)")).to_have_text([chips(s.balance) for s in stacks])
    assert seats[BROKE].account.balance == 2 * STACK * CHIP + result_of(BROKE)
    assert {bankroll_of(seat.player_id).balance for seat in seats.values()} == {1000 * CHIP}
    assert audit().problems == []
    expect_sound(evening.console)

    evening.play_again()
