import pytest

from tables.engine.rules import PRESETS
from tables.odds.advice import advise, insurance_value
from tables.odds.column import Game
from tables.odds.exact import column
from tables.odds.hands import two_card_hands

VEGAS = Game.of(PRESETS["vegas"])


@pytest.mark.parametrize(
    ("hand", "upcard", "move", "words"),
    [
        ((3, 5), 10, "hit", "No card can bust 8"),
        ((1, 6), 8, "hit", "cannot bust soft 17, and against an 8"),
        ((4, 10), 10, "hit", "You bust 46% of the time"),
        ((3, 10), 6, "stand", "a 6 busts 44% of the time"),
        ((9, 10), 10, "stand", "Keep your 19"),
        ((1, 9), 10, "stand", "would leave soft 20 worse off"),
        ((5, 6), 6, "double", "11 wins against a 6 more often than it loses"),
        ((8, 8), 10, "split", "start with an 8 lose less than one 16"),
        ((8, 8), 6, "split", "win, unlike one 16"),
        ((1, 1), 6, "split", "start with an ace win more than one soft 12"),
        ((6, 10), 10, "surrender", "loses 53.5% of the stake"),
    ],
)
def test_advice_gives_the_best_move_and_one_sentence(hand, upcard, move, words):
    advice = advise(column(VEGAS, upcard), hand, VEGAS.opening_moves(hand))
    assert advice.move == move
    assert words in str(advice.why)
    assert str(advice.why).endswith(".")
    assert ". " not in str(advice.why)


def test_advice_that_departs_from_the_chart_says_so():
    against_a_4 = column(Game.of(PRESETS["classic"]), 4)
    advice = advise(against_a_4, (2, 10), ["hit", "stand"])
    assert advice.move == "hit"
    assert str(advice.why).startswith("The chart says stand, which is no mistake")
    assert "chart" not in str(advise(against_a_4, (3, 9), ["hit", "stand"]).why)


def test_advice_keeps_to_the_moves_on_offer():
    advice = advise(column(VEGAS, 6), (5, 6), ["stand", "hit"])
    assert (advice.move, list(advice.values)) == ("hit", ["hit", "stand"])


def test_insurance_loses_on_any_hand_even_from_one_deck():
    game = Game.of(PRESETS["classic"], 1)
    assert max(insurance_value(game, hand) for hand in two_card_hands()) == pytest.approx(-1 / 49)
