"""Which moves are open to a hand, and what they cost. Offers and refusals share one check."""

from typing import NamedTuple

from tables.engine.cards import points
from tables.engine.chips import in_chips
from tables.engine.hands import Hand, Spot
from tables.engine.refusal import Refused
from tables.engine.rules import MOVES, Move, Rules


class Options(NamedTuple):
    """The open hand's index, each legal and affordable move's cost, and why not the others."""

    hand: int
    moves: dict[Move, int]
    unavailable: dict[Move, Refused]


def options(rules: Rules, spot: Spot, chips: int) -> Options:
    """Work out what a seat with `chips` left can do with its open hand."""
    index = spot.open_hand
    if index is None:
        raise ValueError("The seat has no hand to play.")
    found = Options(index, {}, {})
    for move in MOVES:
        if refusal := check(rules, spot, spot.hands[index], move, chips):
            found.unavailable[move] = refusal
        else:
            found.moves[move] = cost(spot, move)
    return found


def cost(spot: Spot, move: Move) -> int:
    """Return the stake that a move adds."""
    return spot.bet if move in ("double", "split") else 0


def most_insurance(spot: Spot, chips: int) -> int:
    """Return the most that a seat with `chips` left can insure for."""
    return min(spot.bet // 2, chips)


def check(rules: Rules, spot: Spot, hand: Hand, move: Move, chips: int) -> Refused | None:
    """Return the reason to refuse a move, if there is one."""
    if move not in MOVES:
        return Refused("malformed", f"{move!r} is not a move.")
    if reason := _against_the_rules(rules, spot, hand, move):
        return Refused("illegal", reason)
    if (price := cost(spot, move)) > max(chips, 0):
        return Refused("unaffordable", f"You need {in_chips(price)} in chips to {move}.")
    return None


def _against_the_rules(rules: Rules, spot: Spot, hand: Hand, move: Move) -> str | None:
    match move:
        case "hit" if hand.split_ace and not rules.hit_split_aces:
            return "Split aces get one card each."
        case "double":
            return _against_doubling(rules, hand)
        case "split":
            return _against_splitting(rules, spot, hand)
        case "surrender" if not rules.surrender:
            return "This table has no surrender."
        case "surrender" if hand.split or len(hand.cards) > 2:
            return "You can only surrender as your first move."
    return None


def _against_doubling(rules: Rules, hand: Hand) -> str | None:
    if len(hand.cards) > 2:
        return "You can only double on two cards."
    if hand.split_ace:
        return "Split aces cannot be doubled."
    if hand.split and not rules.double_after_split:
        return "This table has no doubling after a split."
    if rules.double_on == "9-11" and hand.total.points not in (9, 10, 11):
        return "You can only double on a hard 9, 10 or 11."
    return None


def _against_splitting(rules: Rules, spot: Spot, hand: Hand) -> str | None:
    first, second, *more = hand.cards
    if more or points(first) != points(second):
        return "You can only split a pair."
    if rules.split_on == "rank" and first[0] != second[0]:
        return "You can only split two cards of the same rank."
    if hand.split_ace and not rules.resplit_aces:
        return "Aces can only be split once."
    if len(spot.hands) >= rules.max_hands:
        return f"You can have at most {rules.max_hands} hands."
    return None
