"""The shuffle: Fisher-Yates driven by SHA-256, as docs/fair-shuffle.md specifies it."""

import secrets
import struct
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from tables.engine.cards import Card

_WORDS = 2**32


def new_seed() -> str:
    """Draw a secret seed of 256 bits."""
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    """Return the hash that is published before a seed is used."""
    return sha256(seed.encode()).hexdigest()


def shuffled(
    cards: Iterable[Card], seed: str, contributions: Iterable[str] = (), refill: int = 0
) -> tuple[Card, ...]:
    """Return the cards in the order that a seed and the players' contributions decide.

    `refill` counts the times that the shoe has run out, so that each gets its own order.
    """
    lines = ("blackjack-shuffle-1", seed, str(refill), *contributions)
    words = _words(sha256("\n".join(lines).encode()).digest())
    order = list(cards)
    for last in range(len(order) - 1, 0, -1):
        pick = _below(last + 1, words)
        order[last], order[pick] = order[pick], order[last]
    return tuple(order)


def _words(key: bytes) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", sha256(key + block.to_bytes(8, "big")).digest())


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour the low picks.
    limit = _WORDS - _WORDS % bound
    while (word := next(words)) >= limit:
        pass
    return word % bound
