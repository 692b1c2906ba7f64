"""The strategy chart: for each total and up card, the moves in order of preference."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Literal, TypeAlias

from tables.engine.rules import Move
from tables.odds.column import Column
from tables.odds.hands import UPCARDS, HandPoints, rank_of, total_of, two_card_hands

HandKind: TypeAlias = Literal["hard", "soft", "pair"]
StrategyChart: TypeAlias = dict[HandKind, dict[str, dict[str, str]]]

LETTERS: Mapping[Move, str] = {
    "hit": "H",
    "stand": "S",
    "double": "D",
    "split": "P",
    "surrender": "R",
}
_ROWS: Mapping[HandKind, Sequence[int]] = {
    "hard": range(4, 22),
    "soft": range(12, 22),
    "pair": UPCARDS,
}


def chart_of(columns: Sequence[Column]) -> StrategyChart:
    """Write the chart as `chart["soft"]["18"]["6"] == "Ds"`: double, or else stand."""
    return {
        kind: {
            rank_of(row) if kind == "pair" else str(row): {
                rank_of(column.upcard): _code(_cell(column, kind, row)) for column in columns
            }
            for row in rows
        }
        for kind, rows in _ROWS.items()
    }


def move_by_chart(column: Column, hand: HandPoints, legal: Sequence[Move]) -> Move:
    """Read the first legal move off the chart."""
    return readings_of_chart(column, hand, legal)[0]


def readings_of_chart(column: Column, hand: HandPoints, legal: Sequence[Move]) -> list[Move]:
    """A pair that cannot be split is read by its total, but its own row is a fair reading too."""
    total = total_of(hand)
    cells = []
    if "split" not in legal:
        cells.append(_cell(column, "soft" if total.soft else "hard", total.points))
    if len(hand) == 2 and hand[0] == hand[1]:
        cells.append(_cell(column, "pair", hand[0]))
    return [next((move for move in cell if move in legal), "stand") for cell in cells]


def _code(moves: Iterable[Move]) -> str:
    return "".join(LETTERS[move] for move in moves).capitalize()


def _cell(column: Column, kind: HandKind, row: int) -> list[Move]:
    """Rank the moves over the dealt hands that the row stands for, down to hit or stand."""
    if row == 21:
        return ["stand"]
    hands = [(row, row)] if kind == "pair" else _dealt_hands(row, soft=kind == "soft")
    moves = column.game.opening_moves(hands[0])
    if kind != "pair":
        # Soft 12 is two aces that were split or cannot pay to be: neither can double.
        barred = ("split", "double") if (kind, row) == ("soft", 12) else ("split",)
        moves = [move for move in moves if move not in barred]
    worth = dict.fromkeys(moves, 0.0)
    for hand in hands:
        weight = column.game.chance_of_deal(hand, column.upcard)
        for move, value in column.values(hand, moves).items():
            worth[move] += weight * value
    ranked = sorted(moves, key=lambda move: -worth[move])
    last = next(move for move in ranked if move in ("hit", "stand"))
    preferred = ranked[: ranked.index(last)]
    if "split" in preferred:
        # A pair that cannot be split is looked up by its total, so nothing more is needed here.
        preferred = preferred[: preferred.index("split") + 1]
    return [*preferred, last]


@cache
def _dealt_hands(points: int, *, soft: bool) -> list[HandPoints]:
    hands = [hand for hand in two_card_hands() if total_of(hand) == (points, soft)]
    # Pairs have rows of their own, and count here only where nothing else makes the total.
    return [hand for hand in hands if hand[0] != hand[1]] or hands
