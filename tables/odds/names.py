"""What hints and habits call a hand or a card."""

from tables.engine.words import Phrase, Wording, wording
from tables.odds.hands import ACE


class _Name(Wording):
    # Translators: A hand's total that counts an ace as 11.
    SOFT_TOTAL = wording("soft %(points)s")
    # Translators: A card, named within a hint or a habit.
    ACE = wording("an ace")
    # Translators: A card, named within a hint or a habit.
    EIGHT = wording("an 8")
    # Translators: A card from 2 to 10, named within a hint or a habit.
    CARD = wording("a %(points)s")
    PAIR_OF_ACES = wording("a pair of aces")
    # Translators: Two cards from 2 to 10, as in "a pair of 8s".
    PAIR = wording("a pair of %(points)ss")


def name_of_total(points: int, soft: bool) -> Phrase | int:
    """16, or "soft 17"."""
    return _Name.SOFT_TOTAL(points=points) if soft else points


def name_of_card(card: int) -> Phrase:
    return {ACE: _Name.ACE, 8: _Name.EIGHT}.get(card, _Name.CARD)(points=card)


def name_of_pair(card: int) -> Phrase:
    return _Name.PAIR_OF_ACES() if card == ACE else _Name.PAIR(points=card)
