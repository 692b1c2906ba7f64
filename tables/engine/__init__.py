"""The rules of blackjack, with no Django, socket, clock or database.

The names here are the public Python API (docs/python-api.md). The submodules are private.
"""

from tables.engine.cards import Card, parse_cards
from tables.engine.chips import CHIP
from tables.engine.commands import Bet, Deal, Forfeit, Insure, Play
from tables.engine.events import Event, chips_moved
from tables.engine.play import Step, apply, legal_moves
from tables.engine.refusal import Refused
from tables.engine.round import Round, next_round
from tables.engine.rules import PRESETS, Move, Rules
from tables.engine.shoe import Shoe
from tables.engine.view import public_view

__all__ = [
    "CHIP",
    "PRESETS",
    "Bet",
    "Card",
    "Deal",
    "Event",
    "Forfeit",
    "Insure",
    "Move",
    "Play",
    "Refused",
    "Round",
    "Rules",
    "Shoe",
    "Step",
    "apply",
    "chips_moved",
    "legal_moves",
    "next_round",
    "parse_cards",
    "public_view",
]
