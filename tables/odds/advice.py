"""A hint: the best move, one sentence why, and what each move is worth."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tables.engine.rules import Move
from tables.odds.column import Column, Game
from tables.odds.hands import ACE, POINTS, TEN, HandPoints, total_of

_STRONG = 18  # From here up, a hand stands on its own strength rather than on a dealer's bust.


class Advice(NamedTuple):
    """`values` are expected gains in stakes, best first."""

    move: Move
    why: str
    values: Mapping[Move, float]


def advise(column: Column, hand: HandPoints, legal: Iterable[Move], *, hands: int = 1) -> Advice:
    """Choose among the legal moves, from nothing but the hand and the up card."""
    values = column.values(hand, legal, hands=hands)
    move = next(iter(values))
    why = _why(column, hand, values) if len(values) > 1 else "It is the only move."
    return Advice(move, why, values)


def insurance_value(game: Game, hand: HandPoints) -> float:
    """Return the expected gain of each chip staked on insurance. It is always below zero."""
    return 3 * game.chance(TEN, [ACE, *hand]) - 1


def why_not_insure(game: Game, hand: HandPoints) -> str:
    """Say why insurance loses."""
    return (
        f"The dealer has blackjack {game.chance(TEN, [ACE, *hand]):.1%} of the time, "
        "and insurance needs one time in three to break even."
    )


def name_of_total(hand: HandPoints) -> str:
    """Write "16" or "soft 17"."""
    total = total_of(hand)
    return f"soft {total.points}" if total.soft else str(total.points)


def name_of_card(card: int) -> str:
    """Write "an ace", "an 8" or "a 10"."""
    return {ACE: "an ace", 8: "an 8"}.get(card, f"a {card}")


def _why(column: Column, hand: HandPoints, values: Mapping[Move, float]) -> str:
    (move, best), (_, second), *_ = values.items()
    total, up = name_of_total(hand), name_of_card(column.upcard)
    match move:
        case "hit":
            return _why_hit(column, hand)
        case "stand":
            return _why_stand(column, hand)
        case "double":
            return (
                f"With one more card, {total} wins against {up} more often than it loses, "
                "so it pays to have twice the stake on it."
            )
        case "split":
            does = (
                "lose less than" if best < 0 else "win more than" if second > 0 else "win, unlike"
            )
            start = name_of_card(hand[0])
            return (
                f"Against {up}, two hands that start with {start} {does} one {total}, on average."
            )
        case "surrender":
            return (
                f"Playing on with {total} against {up} loses {-second:.1%} of the stake "
                "on average, and giving up loses only half."
            )


def _why_hit(column: Column, hand: HandPoints) -> str:
    total, up = name_of_total(hand), name_of_card(column.upcard)
    if total_of(hand).soft:
        return f"One more card cannot bust {total}, and against {up} it is worth trying for better."
    if not (risk := _chance_of_bust(column, hand)):
        return f"No card can bust {total}, so another can only help."
    return (
        f"You bust {risk:.0%} of the time, but standing on {total} is worse: "
        f"a dealer showing {up} busts only {column.dealer_busts:.0%} of the time."
    )


def _why_stand(column: Column, hand: HandPoints) -> str:
    total, up = name_of_total(hand), name_of_card(column.upcard)
    if not (risk := _chance_of_bust(column, hand)):
        return f"Against {up}, another card would leave {total} worse off on average."
    if total_of(hand).points >= _STRONG:
        return f"Keep your {total}: another card would bust it {risk:.0%} of the time."
    return (
        f"Let the dealer take the risk: {up} busts {column.dealer_busts:.0%} of the time, "
        f"and another card would bust you {risk:.0%} of the time."
    )


def _chance_of_bust(column: Column, hand: HandPoints) -> float:
    seen = [column.upcard, *hand]
    return sum(column.game.chance(card, seen) for card in POINTS if sum(hand) + card > 21)
