"""Which moves are open to a hand, and what they cost. Offers and refusals share one check."""

from typing import NamedTuple

from tables.engine.cards import points
from tables.engine.hands import Hand, Spot
from tables.engine.reasons import Reason
from tables.engine.refusal import Refused
from tables.engine.rules import MOVES, Move, Rules
from tables.engine.words import Phrase


class Offer(NamedTuple):
    """The open hand's index, each legal and affordable move's cost, and why not the others."""

    hand: int
    moves: dict[Move, int]
    unavailable: dict[Move, Refused]


def offer(rules: Rules, spot: Spot, chips: int) -> Offer:
    """Work out what a seat with `chips` left can do with its open hand."""
    index = spot.open_hand
    if index is None:
        raise ValueError("The seat has no hand to play.")
    found = Offer(index, {}, {})
    for move in MOVES:
        if refusal := check(rules, spot, spot.hands[index], move, chips):
            found.unavailable[move] = refusal
        else:
            found.moves[move] = cost(spot, move)
    return found


def cost(spot: Spot, move: Move) -> int:
    """Return the stake that a move adds."""
    return spot.bet if move in ("double", "split") else 0


def check(rules: Rules, spot: Spot, hand: Hand, move: Move, chips: int) -> Refused | None:
    """Return the reason to refuse a move, if there is one."""
    if move not in MOVES:
        return Refused("malformed", Reason.NOT_A_MOVE(given=repr(move)))
    if reason := _against_the_rules(rules, spot, hand, move):
        return Refused("illegal", reason)
    if (price := cost(spot, move)) > max(chips, 0):
        cannot = Reason.CANNOT_PAY_TO_DOUBLE if move == "double" else Reason.CANNOT_PAY_TO_SPLIT
        return Refused("unaffordable", cannot(chips=price))
    return None


def _against_the_rules(rules: Rules, spot: Spot, hand: Hand, move: Move) -> Phrase | None:
    match move:
        case "hit" if hand.split_ace and not rules.hit_split_aces:
            return Reason.HIT_SPLIT_ACES()
        case "double":
            return _against_doubling(rules, hand)
        case "split":
            return _against_splitting(rules, spot, hand)
        case "surrender" if not rules.surrender:
            return Reason.NO_SURRENDER()
        case "surrender" if hand.split or len(hand.cards) > 2:
            return Reason.SURRENDER_FIRST()
    return None


def _against_doubling(rules: Rules, hand: Hand) -> Phrase | None:
    if len(hand.cards) > 2:
        return Reason.DOUBLE_TWO_CARDS()
    if hand.split_ace:
        return Reason.DOUBLE_SPLIT_ACES()
    if hand.split and not rules.double_after_split:
        return Reason.DOUBLE_AFTER_SPLIT()
    if rules.double_on == "9-11" and hand.total.points not in (9, 10, 11):
        return Reason.DOUBLE_9_TO_11()
    return None


def _against_splitting(rules: Rules, spot: Spot, hand: Hand) -> Phrase | None:
    first, second, *more = hand.cards
    if more or points(first) != points(second):
        return Reason.SPLIT_A_PAIR()
    if rules.split_on == "rank" and first[0] != second[0]:
        return Reason.SPLIT_SAME_RANK()
    if hand.split_ace and not rules.resplit_aces:
        return Reason.RESPLIT_ACES()
    if len(spot.hands) >= rules.max_hands:
        return Reason.MOST_HANDS(count=rules.max_hands)
    return None
