"""What anyone at the table may see of a round, built up from what is allowed."""

from typing import Any, TypeAlias

from tables.engine.cards import total
from tables.engine.hands import Hand, is_natural
from tables.engine.round import Round

View: TypeAlias = dict[str, Any]


def public_view(shown: Round) -> View:
    """Return a round as plain JSON values, without the hole card or the shoe's order."""
    return {
        "phase": shown.phase,
        "dealer": dealer_view(shown),
        "waiting_for": list(shown.waiting_for),
        "seats": {
            seat: {
                "bet": spot.bet,
                "insurance": spot.insurance,
                "hands": [hand_view(hand) for hand in spot.hands],
            }
            for seat, spot in shown.spots.items()
        },
    }


def dealer_view(shown: Round) -> View:
    """Return the dealer's cards, with None for one that is face down."""
    face_up = shown.dealer if shown.revealed else shown.dealer[:1]
    count = total(face_up)
    return {
        "cards": [*face_up, *[None] * (len(shown.dealer) - len(face_up))],
        "total": count.points,
        "soft": count.soft,
        "natural": is_natural(face_up),
        "bust": count.points > 21,
    }


def hand_view(hand: Hand) -> View:
    """Return a player's hand, all of which is face up."""
    count = hand.total
    return {
        "cards": list(hand.cards),
        "total": count.points,
        "soft": count.soft,
        "stake": hand.stake,
        "natural": hand.natural,
        "bust": count.points > 21,
        "doubled": hand.doubled,
        "surrendered": hand.surrendered,
        "done": hand.done,
        "outcome": hand.outcome,
        "net": hand.net,
    }
