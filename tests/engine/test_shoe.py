import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from deck import Deck

from tables.engine import Round, Rules, Shoe, next_round
from tables.engine.cards import DECK
from tables.engine.shuffle import shuffled


def test_a_shoe_is_whole_decks_without_jokers():
    assert len(set(DECK)) == len(Deck(include_jokers=False)) == 52
    assert Counter(Shoe(6).cards(312)) == dict.fromkeys(DECK, 6)


def test_the_seed_and_the_contributions_alone_decide_the_order():
    shoe = Shoe(1)
    assert shoe.cards(52) == Shoe(1, seed=shoe.seed).cards(52)
    assert shoe.cards(52) != Shoe(1).cards(52)
    assert shoe.cards(52) != replace(shoe, contributions=("a",)).cards(52)
    assert shoe.seed not in repr(Round(Rules(), shoe))


def test_every_order_is_equally_likely():
    orders = Counter(shuffled("ABCD", str(seed)) for seed in range(24_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in orders.values())
    # The 99.9th percentile for 23 degrees of freedom.
    assert (len(orders), chi_squared < 49.7) == (24, True)


@pytest.mark.parametrize(("seats", "decks"), [(1, 6), (24, 6), (25, 7), (100, 25)])
def test_there_is_a_deck_for_every_four_seats(seats, decks):
    assert Rules().decks_for(seats) == decks


@pytest.mark.parametrize(
    ("penetration", "stacked", "dealt", "replaced"),
    [(0.75, 0, 38, False), (0.75, 0, 39, True), (0, 0, 4, True), (0, 9, 8, False), (0, 9, 9, True)],
)
def test_the_shoe_is_replaced_between_rounds(penetration, stacked, dealt, replaced):
    shoe = Shoe(1, ("AS",) * stacked, position=dealt)
    after = next_round(Round(Rules(penetration=penetration), shoe, phase="over")).shoe
    assert (after.seed != shoe.seed, after.position) == (replaced, 0 if replaced else dealt)


def test_a_shoe_that_runs_out_takes_the_discards_and_then_a_fresh_deck():
    cards = Shoe(1, position=52, discarded=30).cards(83)
    assert sorted(cards[52:82]) == sorted(cards[:30])
    assert cards[52:82] != cards[:30]
    assert sorted(cards[82:]) == sorted(DECK)


def test_the_engine_imports_without_django():
    code = "import sys, tables.engine.table; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=60, check=False).returncode == 0
