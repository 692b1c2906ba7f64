"""From round to round: closing the bets, ending a round, and what waits for its end."""

from dataclasses import replace

from tables.engine.commands import Bet, Deal, Forfeit, Insure
from tables.engine.events import Settled
from tables.engine.round import Round
from tables.engine.shoe import Shoe
from tables.engine.table import events, seating
from tables.engine.table.change import Change
from tables.engine.table.state import Seat


def advance(change: Change) -> None:
    """Go on until the table has to wait for someone."""
    state = change.state
    if state.in_round and state.takes_bets and not _awaits_a_bet(change):
        close_betting(change)
    if change.state.round.phase == "over":
        end_round(change)
    if not change.state.in_round:
        _between_rounds(change)


def _awaits_a_bet(change: Change) -> bool:
    state = change.state
    for seat in state.seats.values():
        if seat.id in state.round.spots or seat.player is None or seat.sitting_out:
            continue
        # A night's final bet decides too much to be lost to a phone that fell asleep.
        expected = state.hides_bets or (not seat.idle and state.away_since(seat.player) is None)
        # A seat taken by this very command has no known bankroll yet.
        if expected and state.can_bet(change.chips.get(seat.id, state.settings.min_bet)):
            return True
    return False


def close_betting(change: Change) -> None:
    """Bet for the bots and for a night's silent seats, then deal."""
    silent = [s for s in change.state.seats.values() if s.id not in change.state.round.spots]
    for seat in silent:
        _bet_for(change, seat)
    state = change.state
    if not state.in_round:
        _end_night(change)
        return

    dealt = sorted(
        (state.seats[seat] for seat in state.round.spots), key=lambda seat: seat.place or 0
    )
    bets = {seat.id: state.round.spots[seat.id].bet for seat in dealt}
    dealt_in = tuple(
        events.DealtIn(seat=s.id, name=s.name, bet=bets[s.id], contribution=s.contribution)
        for s in dealt
    )
    change.events.append(events.Dealing(state.number, dealt_in))
    # One value a seat, in dealing order: the server has no choice that could steer the shuffle.
    if values := tuple(seat.contribution for seat in dealt if seat.contribution):
        shoe = replace(state.round.shoe, contributions=values)
        change.set(round=replace(state.round, shoe=shoe))
    change.set(
        last=None,
        seats={i: _dealt(seat, bets.get(i, seat.last_bet)) for i, seat in state.seats.items()},
    )
    change.play(Deal(tuple(bets)))
    for seat in silent:
        if seat.id in bets and change.state.round.phase != "over":
            _answer_for(change, change.state.seats[seat.id])


def _dealt(seat: Seat, bet: int) -> Seat:
    unchanged = seat.last_bet == bet and seat.contribution is None
    return seat if unchanged else replace(seat, last_bet=bet, contribution=None)


def _bet_for(change: Change, seat: Seat) -> None:
    if seat.player is None:
        seating.fund_bot(change, seat.id)
    else:
        # The time for which an idle seat is kept runs from the round that makes it idle.
        active_at = seat.active_at if seat.idle else change.now
        change.set_seat(seat.id, missed=seat.missed + 1, active_at=active_at)
    chips = change.chips.get(seat.id, 0)
    amount = change.state.least_bet(chips)
    if (seat.player is None or change.state.night) and chips >= amount:
        change.play(Bet(seat.id, amount), automatic=True)


def _answer_for(change: Change, seat: Seat) -> None:
    """Keep a bot's insurance, or the hand of someone who is away, from holding others up."""
    if change.state.away_since(seat.player) is not None:
        change.play(Forfeit(seat.id))
    elif seat.player is None and change.state.round.spots[seat.id].offered_insurance:
        change.play(Insure(seat.id, 0))


def end_round(change: Change, *, voided: bool = False) -> None:
    """Record the results, open the next round and free the seats that were leaving."""
    state = change.state
    change.finished = finished = state.round
    seats = dict(state.seats)
    for event in change.events:
        if isinstance(event, Settled) and event.payout != event.stake:
            seat = seats[event.seat]
            seats[seat.id] = replace(seat, net=seat.net + event.payout - event.stake)
    change.events.append(events.RoundOver(state.number, voided))
    night = state.night and replace(state.night, played=state.night.played + (not voided))
    change.set(
        round=Round(finished.rules, finished.shoe.cleared(), finished.pace),
        last=None if voided else finished,
        number=state.number + 1,
        seats=seats,
        night=night,
    )
    if voided or finished.shoe.is_spent(finished.rules.penetration):
        _retire_shoe(change)
    for seat in seats.values():
        if seat.leaving:
            seating.unseat(change, seat, seat.leaving)
    if night and night.played >= night.rounds:
        _end_night(change)
    elif night and not (state.pending or any(state.can_bet(change.chips[i]) for i in seats)):
        # The host gets the chance to grant rebuys. Resuming without any ends the night.
        change.set(pending="paused", paused_by="host")


def _between_rounds(change: Change) -> None:
    if change.state.next_settings:
        _take_new_settings(change)
    seating.find_places(change)
    if status := change.state.pending:
        change.set(status=status, pending=None)
        change.events.append(events.StatusChanged(status))
        if status == "closed":
            _shut(change)
    if night := change.state.night:
        final = night.stage == "playing" and night.played + 1 == night.rounds
        if final != night.hidden_bets:
            change.set(night=replace(night, hidden_bets=final))


def _take_new_settings(change: Change) -> None:
    old, new = change.state.settings, change.state.next_settings or change.state.settings
    change.set(settings=new, next_settings=None)
    change.events.append(events.SettingsChanged(new.differences(old), pending=False))
    shoe = change.state.round.shoe
    if shoe.position and (shoe.decks != new.decks or shoe.is_spent(new.rules.penetration)):
        _retire_shoe(change)
    # A shoe that is still undealt keeps its seed, which is already promised.
    change.set(round=Round(new.rules, replace(change.state.round.shoe, decks=new.decks), new.pace))


def _shut(change: Change) -> None:
    change.set(paused_by=None)
    if change.state.night:
        _end_night(change)
        return
    _retire_shoe(change)
    for seat in change.state.seats.values():
        seating.unseat(change, seat, "closed")


def _end_night(change: Change) -> None:
    if (night := change.state.night) and night.stage != "over":
        change.set(night=replace(night, stage="over"))
        change.events.append(events.NightChanged("over"))
        _retire_shoe(change)


def _retire_shoe(change: Change) -> None:
    state = change.state
    shoe = state.round.shoe
    if shoe.position:
        change.events.append(
            events.ShoeRetired(state.shoe_number, shoe.seed, shoe.contributions, shoe.decks)
        )
        fresh = Shoe(state.settings.decks, seed=change.seeds())
        change.set(round=replace(state.round, shoe=fresh), shoe_number=state.shoe_number + 1)
