"""Every hand that is not bust, as the analysis sees it: points only, in no order."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TypeAlias

from tables.engine.cards import Card, Total, points

HandPoints: TypeAlias = tuple[int, ...]  # Points in rising order, aces low: A, 7 is (1, 7).

ACE, TEN = 1, 10
POINTS = range(ACE, TEN + 1)
UPCARDS = (*range(2, TEN + 1), ACE)  # In the order that charts print them.
NATURAL: HandPoints = (ACE, TEN)
SUITS = 4


def hand_of(cards: Iterable[Card]) -> HandPoints:
    """Reduce cards, or bare ranks, to a hand."""
    return tuple(sorted(map(points, cards)))


def with_card(hand: HandPoints, card: int) -> HandPoints:
    """Return the hand after one more card."""
    return tuple(sorted((*hand, card)))


def total_of(hand: HandPoints) -> Total:
    """Return what the hand counts."""
    hard = sum(hand)
    soft = hard <= 11 and hand[0] == ACE
    return Total(hard + 10 * soft, soft)


def rank_of(card: int) -> str:
    """Return the letter of a card that counts this much."""
    return "A23456789T"[card - 1]


def copies(card: int, decks: int) -> int:
    """Return how many cards of a full shoe count this much."""
    return SUITS * decks * (4 if card == TEN else 1)


def two_card_hands() -> Iterator[HandPoints]:
    """List the 55 hands that can be dealt."""
    return ((low, high) for low in POINTS for high in range(low, TEN + 1))


@cache
def rows() -> Mapping[HandPoints, int]:
    """Give a row to each hand of two cards or more. A hand comes before those it can grow into."""

    def grown(hand: HandPoints) -> Iterator[HandPoints]:
        yield hand
        for card in range(hand[-1], min(TEN, 21 - sum(hand)) + 1):
            yield from grown((*hand, card))

    hands = (hand for dealt in two_card_hands() for hand in grown(dealt))
    return {hand: row for row, hand in enumerate(sorted(hands, key=sum))}
