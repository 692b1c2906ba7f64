"""Rounds on the real engine, played by the calculated best moves, so each checks the other."""

import math
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import count
from typing import Self

from tables.engine import (
    CHIP,
    Bet,
    Deal,
    Insure,
    Play,
    Round,
    Rules,
    Shoe,
    apply,
    legal_moves,
    next_round,
)
from tables.engine.cards import points
from tables.odds.column import Column
from tables.odds.hands import hand_of

# Each batch has shoes of its own, so the result does not depend on the number of cores.
BATCH = 2000
_SEAT = 1
_CHIPS = {_SEAT: 100 * CHIP}

_columns: dict[int, Column] = {}  # By up card, set once in each process.


@dataclass(frozen=True, slots=True)
class Tally:
    """Sums of the player's results, at one chip a round."""

    rounds: int = 0
    net: int = 0
    squares: int = 0

    def __add__(self, other: Self) -> "Tally":
        return Tally(self.rounds + other.rounds, self.net + other.net, self.squares + other.squares)

    @property
    def edge(self) -> float:
        """The house's gain as a share of the first bets."""
        return -self.net / (self.rounds * CHIP)

    @property
    def standard_error(self) -> float:
        """How far chance alone typically moves `edge`."""
        spread = self.squares * self.rounds - self.net**2
        return math.sqrt(spread / max(1, self.rounds - 1)) / (self.rounds * CHIP)


def simulate(rules: Rules, columns: Sequence[Column], rounds: int, seed: str) -> Iterator[Tally]:
    """Play on every core, and yield each batch as it ends."""
    starts = range(0, rounds, BATCH)
    play = partial(_play_batch, rules, rounds, seed)
    processes = min(_cores(), len(starts))
    if processes == 1:
        _learn(columns)
        yield from map(play, starts)
        return
    with multiprocessing.get_context("spawn").Pool(processes, _start_child, [columns]) as pool:
        yield from pool.imap_unordered(play, starts)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_child(columns: Sequence[Column]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    _learn(columns)


def _learn(columns: Sequence[Column]) -> None:
    _columns.update((column.upcard, column) for column in columns)


def _play_batch(rules: Rules, rounds: int, seed: str, start: int) -> Tally:
    seeds = (sha256(ascii((seed, start, shoe)).encode()).hexdigest() for shoe in count())
    current = Round(rules, Shoe(rules.decks, seed=next(seeds)))
    nets = []
    for _ in range(min(BATCH, rounds - start)):
        current = _play_round(current)
        nets.append(sum(hand.net or 0 for hand in current.spots[_SEAT].hands))
        current = next_round(current, seeds.__next__)
    return Tally(len(nets), sum(nets), sum(net * net for net in nets))


def _play_round(current: Round) -> Round:
    for command in (Bet(_SEAT, CHIP), Deal()):
        current = apply(current, command, _CHIPS).round
    if current.phase == "insurance":
        current = apply(current, Insure(_SEAT, 0), _CHIPS).round
    column = _columns[points(current.dealer[0])]
    while current.phase == "playing":
        spot = current.spots[_SEAT]
        hand = hand_of(spot.hands[spot.open_hand or 0].cards)
        values = column.values(hand, legal_moves(current, _SEAT, _CHIPS), hands=len(spot.hands))
        current = apply(current, Play(_SEAT, next(iter(values))), _CHIPS).round
    return current
