"""A finished round as steps to replay, each with its events and its words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tables.engine.chips import in_chips
from tables.store.history import StoredEvent

_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_MOVES = {
    "hit": "hits",
    "stand": "stands",
    "double": "doubles for {cost} more",
    "split": "splits for {cost} more",
    "surrender": "surrenders",
}


class Step(NamedTuple):
    """`who` is kept apart from `did`, so that a page can isolate a right-to-left name."""

    who: str
    did: str
    events: list[StoredEvent]


def steps_of(events: Sequence[StoredEvent]) -> list[Step]:
    """Tell the round from its deal on. It holds no card that was not turned over."""
    steps: list[Step] = []
    names: dict[int | None, str] = {None: "The dealer"}
    outcomes = [event for event in events if event["type"] in ("result", "settled")]
    for event in events:
        match event["type"]:
            case "deal":
                names |= {dealt["seat"]: dealt["name"] for dealt in event["seats"]}
                steps.append(Step("", "The bets are in.", [event]))
            case "round_over" if event["voided"]:
                steps.append(Step("", "The round is voided, and every stake goes back.", []))
            case "round_over":
                steps.append(Step("", "The round is settled.", outcomes))
            case "discards_shuffled":
                steps.append(Step("", "The shoe runs out, and the discards are shuffled in.", []))
            case _ if did := _did(event):
                steps.append(Step(names[event.get("seat")], did, [event]))
    return steps


def _did(event: StoredEvent) -> str | None:
    match event["type"]:
        case "card" if event["card"] is None:
            return "takes a card face down."
        case "card":
            hand = f" on hand {event['hand'] + 1}" if event["hand"] else ""
            return f"gets the {_card(event['card'])}{hand}: {_total(event)}."
        case "reveal":
            return f"turns over the {_card(event['card'])}: {_total(event)}."
        case "peek":
            return f"peeks, and has {'' if event['natural'] else 'no '}blackjack."
        case "insurance":
            amount = event["amount"]
            return f"insures for {in_chips(amount)}." if amount else "takes no insurance."
        case "move":
            unasked = " without being asked" if event["automatic"] else ""
            return f"{_MOVES[event['move']].format(cost=in_chips(event['cost']))}{unasked}."
        case "forfeit":
            return "is away or out of time."
    return None


def _card(card: str) -> str:
    return f"{_RANKS.get(card[0], card[0])} of {_SUITS[card[1]]}"


def _total(event: Mapping[str, int]) -> str:
    return f"{'soft ' if event['soft'] and event['total'] != 21 else ''}{event['total']}"
