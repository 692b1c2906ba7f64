"""The record of a retired shoe, and the checks that docs/fair-shuffle.md describes.

static/js/odds/verify.js makes the same checks in the browser, with code of its own.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from tables.engine import Shoe
from tables.engine.events import CardDealt, Event, Revealed
from tables.engine.shuffle import commitment

_Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
_Contribution = Annotated[str, Meta(pattern=r"^[0-9A-Za-z]{1,64}\Z")]
_Card = Annotated[str, Meta(pattern=r"^[A2-9TJQK][SHDC]\Z")]


class DealtRound(Struct, frozen=True):
    """A round's cards in the order that they left the shoe. None was never turned over."""

    number: int
    cards: Annotated[list[_Card | None], Meta(max_length=10_000)]
    voided: bool = False


class Contributor(Struct, frozen=True):
    """A seat in a shoe's first deal, and the value that came with its bet."""

    seat: int
    name: str
    contribution: _Contribution | None


class ShoeRecord(Struct, frozen=True):
    """All that is needed to shuffle a shoe again, and what the table dealt from it."""

    format: Literal["blackjack-shoe-1"]
    table: str
    table_name: str
    shoe: int
    decks: Annotated[int, Meta(ge=1, le=1000)]
    commitment: _Hash
    seed: _Hash
    contributions: list[_Contribution]
    first_deal: list[Contributor]
    rounds: list[DealtRound]


class Check(NamedTuple):
    """One thing that was checked, and what was found."""

    passed: bool
    finding: str


def cards_dealt(events: Iterable[Event]) -> list[str | None]:
    """List the cards that a round's stored events showed, with the hole card in its place."""
    cards: list[str | None] = []
    for event in events:
        if isinstance(event, CardDealt):
            cards.append(event.card)
        elif isinstance(event, Revealed):
            cards[cards.index(None)] = event.card
    return cards


def checks(
    record: ShoeRecord,
    *,
    seen: str | None = None,
    sent: str | None = None,
    values: Sequence[str] | None = None,
    decks: int | None = None,
) -> Iterator[Check]:
    """Check a record, and compare it with whatever a player noted at the table.

    That is the commitment `seen`, the value `sent`, and the first deal's `values` and `decks`.
    """
    kept = commitment(record.seed) == record.commitment
    yield Check(kept, f"The seed {'matches' if kept else 'does not match'} the commitment.")
    if seen is not None:
        same = seen == record.commitment
        yield Check(same, f"The commitment {'is' if same else 'is not'} the one that you saw.")
    if sent is not None:
        mixed = sent in record.contributions
        yield Check(mixed, f"Your value {'was' if mixed else 'was not'} mixed into the shuffle.")
    if values is not None:
        same = list(values) == record.contributions
        yield Check(same, f"The values {'are' if same else 'are not'} the ones that you saw.")
    if decks is not None:
        same = decks == record.decks
        yield Check(same, f"The number of decks {'is' if same else 'is not'} the one that you saw.")
    yield _check_owners(record)
    yield _check_cards(record)


def _check_owners(record: ShoeRecord) -> Check:
    by_seat = {dealt.seat: dealt.contribution for dealt in record.first_deal}
    if [value for value in by_seat.values() if value] != record.contributions:
        return Check(False, "The values mixed in are not those of the seats in the first deal.")
    return Check(True, "Nothing was mixed in but the values of the seats in the first deal.")


def _check_cards(record: ShoeRecord) -> Check:
    position = shown = 0
    for dealt in record.rounds:
        shoe = Shoe(record.decks, (), record.seed, tuple(record.contributions), discarded=position)
        if position >= shoe.size:
            return Check(False, f"Round {dealt.number} began after the shoe had run out.")
        if dealt.cards.count(None) > dealt.voided:
            return Check(False, f"Round {dealt.number} has a card missing.")
        order = shoe.cards(position + len(dealt.cards))[position:]
        for place, (card, due) in enumerate(zip(dealt.cards, order, strict=False), start=1):
            if card not in (due, None):
                return Check(
                    False,
                    f"Card {place} of round {dealt.number} is {card}, but the shuffle gives {due}.",
                )
        position += len(dealt.cards)
        shown += len(dealt.cards) - dealt.cards.count(None)
    return Check(True, f"All {shown} cards shown came in the order of the shuffle.")
