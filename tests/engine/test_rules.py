"""The rule book, clause by clause. Cards are in dealing order; every bet is 100 of 1,000."""

import pytest

from tables.engine import (
    PRESETS,
    Bet,
    Deal,
    Forfeit,
    Insure,
    Play,
    Refused,
    Round,
    Rules,
    Shoe,
    apply,
    parse_cards,
    public_view,
)
from tables.engine.cards import total
from tests.engine.hands_on import Game


@pytest.mark.parametrize(
    ("cards", "points", "soft"),
    [
        ("KS QH", 20, False),
        ("AS 6H", 17, True),
        ("AS 6H TD", 17, False),
        ("AS AH AD 6H", 19, True),
        ("5S AH AD 5H", 12, False),
        ("AS JH", 21, True),
    ],
)
def test_an_ace_counts_eleven_unless_that_busts(cards, points, soft):
    assert total(parse_cards(cards)) == (points, soft)


def test_the_deal_goes_round_the_players_then_the_dealer_twice():
    game = Game("2S 3S 4S 5S 6S 7S", players=2)
    assert (game.hands(0), game.hands(1)) == (["2S 5S"], ["3S 6S"])
    assert public_view(game.round)["dealer"] == {
        "cards": ["4S", None],
        "total": 4,
        "soft": False,
        "natural": False,
        "bust": False,
    }


@pytest.mark.parametrize(
    ("dealer", "hard_17", "soft_17"),
    [("stands_17", 2, 2), ("hits_soft_17", 2, 3), ("hits_17", 3, 3)],
)
def test_the_dealer_draws_by_the_rule(dealer, hard_17, soft_17):
    assert len(Game("TS TH TD 7C 2S", dealer=dealer).play("stand").round.dealer) == hard_17
    assert len(Game("TS 6H TD AC 2S", dealer=dealer).play("stand").round.dealer) == soft_17


def test_the_default_is_the_house_game():
    assert Rules() == PRESETS["house"]
    assert (Rules().dealer, Rules().natural_pays) == ("hits_17", "1:1")


@pytest.mark.parametrize(("pays", "bankroll"), [("1:1", 1100), ("6:5", 1120), ("3:2", 1150)])
def test_a_natural_is_paid_without_the_dealer_drawing(pays, bankroll):
    game = Game("AS 5H KD 7C", natural_pays=pays)
    assert (game.bankrolls, game.round.dealer) == ([bankroll], ("5H", "7C"))


def test_a_dealer_natural_ends_the_round_and_pushes_a_natural():
    assert Game("AS 6S KH KD 5D AC", players=2).bankrolls == [1000, 900]


def test_a_hand_stands_by_itself_on_21():
    assert Game("5S TH 6D 9C TS").play("hit").bankrolls == [1100]


def test_a_bust_loses_and_the_dealer_draws_nothing():
    game = Game("TS 5H 6D 7C TS").play("hit")
    assert (game.bankrolls, len(game.round.dealer)) == ([900], 2)


def test_insurance_is_any_amount_up_to_half_and_pays_two_to_one():
    game = Game("TS AH 9D KC")
    with pytest.raises(Refused, match="at most half"):
        game.do(Insure(0, 5001))
    assert game.do(Insure(0, 1250)).bankrolls == [925]


def test_a_natural_may_insure():
    assert Game("AS AH KD 7C").do(Insure(0, 5000)).bankrolls == [1100]


def test_insurance_is_not_offered_to_someone_with_no_chips_left():
    assert Game("TS AH 9D 7C", chips=100).round.phase == "playing"


def test_without_a_peek_insurance_settles_after_the_players():
    game = Game("6S AH 5D TC KS", "european").do(Insure(0, 5000))
    assert game.round.dealer == ("AH",)
    assert game.play("double").bankrolls == [900]


def test_without_a_peek_the_second_card_is_always_drawn():
    game = Game("AS TH KD AC", "european")
    assert (game.bankrolls, game.round.dealer) == ([1000], ("TH", "AC"))
    assert len(Game("TS 5H 6D TC 2S 2D", "european").play("hit").round.dealer) == 2


@pytest.mark.parametrize(
    ("cards", "rules", "changes", "moves"),
    [
        ("5S 7H 4D 9C", "classic", {}, {"double"}),
        ("5S 7H 3D 9C", "classic", {}, set()),
        ("AS 7H 9D 9C", "classic", {}, set()),
        ("AS 7H 9D 9C", "classic", {"double_on": "any"}, {"double"}),
        ("KS 7H QD 9C", "classic", {}, set()),
        ("KS 7H QD 9C", "classic", {"split_on": "value"}, {"split"}),
        ("8S 7H 8D 9C", "vegas", {}, {"double", "split", "surrender"}),
    ],
)
def test_the_first_decision(cards, rules, changes, moves):
    assert Game(cards, rules, **changes).moves() == {"hit", "stand", *moves}


def test_after_a_hit_there_is_only_hitting_and_standing():
    assert Game("2S 7H 2D 9C 5S", "vegas").play("hit").moves() == {"hit", "stand"}


def test_a_split_hand_is_played_out_before_the_next_gets_its_card():
    game = Game("8S TH 8D 9C 2S 5S 3D").play("split")
    assert game.hands() == ["8S 2S", "8D"]
    assert game.moves() == {"hit", "stand"}
    assert game.play("hit", "stand").hands() == ["8S 2S 5S", "8D 3D"]


def test_splitting_stops_at_the_most_hands():
    game = Game("8S TH 8D 9C 8H 8C", "vegas", max_hands=3).play("split", "split")
    assert game.moves() == {"hit", "stand", "double"}


def test_split_aces_get_one_card_and_make_a_plain_21():
    assert Game("AS TH AD 9C KS AH", "vegas").play("split").bankrolls == [1000]


def test_split_aces_may_hit_where_allowed_but_never_double():
    game = Game("AS TH AD 9C AH", "vegas", hit_split_aces=True).play("split")
    assert game.moves() == {"hit", "stand"}


def test_a_split_ace_that_draws_an_ace_may_split_again_or_stand():
    game = Game("AS TH AD 9C AH", "vegas", resplit_aces=True).play("split")
    assert game.moves() == {"split", "stand"}


@pytest.mark.parametrize("limit", [{"max_hands": 2}, {"chips": 200}])
def test_nobody_is_asked_when_standing_is_their_only_move(limit):
    game = Game("AS TH AD 9C AH 9S", "vegas", resplit_aces=True, **limit).play("split")
    assert game.round.phase == "over"


def test_surrender_gives_half_back():
    assert Game("TS TH 6D 9C", "vegas").play("surrender").bankrolls == [950]


def test_a_move_that_cannot_be_paid_for_is_refused_and_the_turn_stays():
    game = Game("5S TH 5D 9C", chips=150)
    for move in ("double", "split"):
        with pytest.raises(Refused) as refusal:
            game.play(move)
        assert refusal.value.code == "unaffordable"
    assert game.moves() == {"hit", "stand"}


def test_in_turn_the_second_seat_waits_and_all_at_once_it_does_not():
    cards = "2S 3S TH 5S 6S 9C 4D"
    with pytest.raises(Refused, match="not your turn"):
        Game(cards, players=2).play("hit", seat=1)
    game = Game(cards, players=2, pace="all_at_once").play("hit", "stand", seat=1)
    assert (game.hands(1), game.round.waiting_for) == (["3S 6S 4D"], (0,))


def test_a_forfeit_stands_every_split_hand_with_two_cards():
    game = Game("8S TH 8D 7C 2S TS").play("split").do(Forfeit(0))
    assert (game.hands(), game.bankrolls) == (["8S 2S", "8D TS"], [1000])


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Bet(0, 0), "illegal"),
        (Bet(0, 150), "illegal"),
        (Bet(0, 100.0), "illegal"),
        (Bet(0, 1100), "unaffordable"),
        (Deal(), "illegal"),
        (Play(0, "hit"), "out_of_turn"),
        (Insure(0, 0), "out_of_turn"),
        ("hit", "malformed"),
    ],
)
def test_refusals_before_the_deal(command, code):
    with pytest.raises(Refused) as refusal:
        apply(Round(Rules(), Shoe(6)), command, {0: 1000})
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("decks=9", "decks cannot be '9'"),
        ("dealer=", "stands_17, hits_soft_17, hits_17"),
        ("penetration=nan", "from 0 to 0.85"),
        ("peek=false", "surrender needs peek"),
        ("jokers=2", "'jokers' is not a rule"),
        ("decks", "KEY=VALUE"),
    ],
)
def test_a_bad_rule_is_named(change, words):
    with pytest.raises(ValueError, match=words):
        PRESETS["vegas"].changed([change])
