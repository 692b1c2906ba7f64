"""The table as anyone at it may see it (docs/protocol.md), built up from what is allowed."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple

from tables.engine.chips import CHIP
from tables.engine.hands import Spot
from tables.engine.moves import most_insurance, options
from tables.engine.round import Chips
from tables.engine.shuffle import commitment
from tables.engine.table.seating import why_no_seat
from tables.engine.table.settings import Settings
from tables.engine.table.state import Night, Seat, TableState
from tables.engine.view import View, dealer_view, hand_view


class _SeatFacts(NamedTuple):
    """All that a seat's view is made from."""

    seat: Seat
    spot: Spot | None
    chips: int
    bet: int | None
    away: bool
    rank: int | None
    may_rebuy: bool
    decision: str | None
    settings: Settings


class Viewer:
    """Makes one table's views, and makes a seat's again only when its facts have changed."""

    def __init__(self) -> None:
        self._seats: dict[int, tuple[_SeatFacts, View]] = {}

    def view(self, state: TableState, chips: Chips) -> View:
        """Return the public view."""
        seats = {}
        for facts in _seat_facts(state, chips):
            known = self._seats.get(facts.seat.id)
            fresh = known is None or known[0] != facts
            seats[facts.seat.id] = (facts, _seat(state, facts)) if fresh or not known else known
        self._seats = seats
        return _table(state, {seat: view for seat, (_, view) in seats.items()})


def public_event(event: View) -> View:
    """Return a stored event as it may be shown."""
    if "hidden" not in event:
        return event
    shown = {key: value for key, value in event.items() if key in {"type", "seat", "automatic"}}
    return {**shown, "amount": None if event["hidden"] else event["amount"]}


def hidden_bets(state: TableState) -> dict[int, int]:
    """Return each player's bet that only they may know."""
    spots = state.round.spots if state.hides_bets else {}
    players = {state.seats[seat].player: spot.bet for seat, spot in spots.items()}
    return {player: bet for player, bet in players.items() if player is not None}


def ranks(state: TableState) -> dict[int, int]:
    """Rank the seats by net result. Ties share a rank: 1, 2, 2, 4."""
    nets = sorted(seat.net for seat in state.seats.values())
    return {i: len(nets) - bisect_right(nets, seat.net) + 1 for i, seat in state.seats.items()}


def _table(state: TableState, seats: Mapping[int, View]) -> View:
    shoe, clock = state.round.shoe, state.clock
    seated = {seat.player for seat in state.seats.values()}
    return {
        "name": state.name,
        "public": state.public,
        "status": state.status,
        "pending": state.pending,
        "paused_by": state.paused_by,
        "host": state.host,
        "host_gone": state.host_gone,
        "muted": sorted(state.muted),
        "settings": _settings(state.settings),
        "next_settings": state.next_settings and _settings(state.next_settings),
        "round": state.number,
        "phase": state.round.phase,
        "clock": clock
        and {"deadline": round(clock.deadline * 1000), "length": clock.seconds * 1000},
        "dealer": dealer_view(state.last or state.round),
        "shoe": {
            "number": state.shoe_number,
            "decks": shoe.decks,
            "size": shoe.size,
            "left": max(shoe.size - shoe.position, 0),
            "commitment": commitment(shoe.seed),
            "open": shoe.position == 0,
        },
        "contributions": shoe.contributions,
        "seats": seats,
        "seat_free": state.status != "closed" and why_no_seat(state) is None,
        "watchers": {
            player: person.label
            for player, person in state.people.items()
            if person.away_since is None and player not in seated
        },
        "departed": [{"name": gone.name, "net": gone.net} for gone in state.departed],
        "night": state.night and _night(state.night),
    }


@lru_cache(maxsize=256)
def _settings(settings: Settings) -> View:
    return asdict(settings)


def _night(night: Night) -> View:
    return {
        "stage": night.stage,
        "round": night.played + (night.stage == "playing"),
        "rounds": night.rounds,
        "stack": night.stack,
        "latecomers": night.latecomers,
        "hidden_bets": night.hidden_bets,
        "rematch": night.rematch,
    }


def _seat_facts(state: TableState, chips: Chips) -> list[_SeatFacts]:
    spots, shown = state.round.spots, (state.last or state.round).spots
    asked = state.seats.keys() - spots if state.takes_bets else set(state.round.waiting_for)
    ranked = ranks(state) if state.night else {}
    hidden = state.hides_bets
    facts = []
    for i, seat in state.seats.items():
        bet = spots[i].bet if i in spots else 0
        facts.append(
            _SeatFacts(
                seat,
                shown.get(i),
                # A hidden bet still counts in the stack, or the stack would give it away.
                chips.get(i, 0) + (bet if hidden else 0),
                None if hidden and bet else bet,
                state.away_since(seat.player) is not None,
                ranked.get(i),
                state.night is not None and state.may_rebuy(i, chips.get(i, 0)),
                state.decision(i) if i in asked else None,
                state.settings,
            )
        )
    return facts


def _seat(state: TableState, facts: _SeatFacts) -> View:
    seat, spot = facts.seat, facts.spot
    return {
        "id": seat.id,
        "place": seat.place,
        "player": seat.player,
        "name": seat.name,
        "bot": seat.player is None,
        "bankroll": facts.chips,
        "net": seat.net,
        "away": facts.away,
        "sitting_out": seat.sitting_out,
        "idle": seat.idle,
        "leaving": seat.leaving is not None,
        "bet": facts.bet,
        "last_bet": seat.last_bet,
        "insurance": spot.insurance if spot else 0,
        "hands": [hand_view(hand) for hand in spot.hands] if spot else [],
        "question": _question(state, facts) if facts.decision else None,
        "rank": facts.rank,
        "rebuys": seat.rebuys,
        "may_rebuy": facts.may_rebuy,
    }


def _question(state: TableState, facts: _SeatFacts) -> dict[str, Any] | None:
    chips, decision = facts.chips, facts.decision
    if state.round.phase == "betting":
        least, most = state.least_bet(chips), min(state.settings.max_bet, chips - chips % CHIP)
        if facts.seat.player is None or most < least:
            return None
        return {"kind": "bet", "decision": decision, "min": least, "max": most}
    spot = state.round.spots[facts.seat.id]
    if state.round.phase == "insurance":
        return {"kind": "insurance", "decision": decision, "max": most_insurance(spot, chips)}
    found = options(state.round.rules, spot, chips)
    return {
        "kind": "play",
        "decision": decision,
        "hand": found.hand,
        "moves": found.moves,
        "unavailable": {move: refusal.message for move, refusal in found.unavailable.items()},
    }
