"""Sitting down and getting up, for people and bots."""

from tables.engine.commands import Forfeit
from tables.engine.reasons import Reason
from tables.engine.refusal import Refused
from tables.engine.table import commands, events, people
from tables.engine.table.draft import Draft
from tables.engine.table.state import Departed, Seat, TableState

DEPARTED_SHOWN = 20
BOT_NAMES = ("Ace", "Deuce", "Trey", "Lucky", "Chip", "Dot", "Pip", "Jack", "Queenie", "Rex")


def sit(draft: Draft, command: commands.Sit) -> None:
    """Seat a player. A bot gives way, and a player who is seated keeps their seat."""
    player = draft.asker()
    label = people.greet(draft, player, command.name).label
    state = draft.state
    if seat := state.seat_of(player):
        draft.set_seat(seat.id, leaving=None)
        return
    night = state.night
    if night and player in night.moved_from:
        raise Refused("not_allowed", Reason.SEAT_ON_ANOTHER_DEVICE())
    if refusal := why_no_seat(state):
        raise refusal
    if _is_full(state):
        unseat(draft, _bots(state)[-1], "made_room")
    draft.set(departed=tuple(gone for gone in draft.state.departed if gone.player != player))
    taken = _add_seat(draft, player, label, command.place, 0 if night else command.net)
    if night:
        draft.grant(taken, night.stack, "buy_in")


def why_no_seat(state: TableState) -> Refused | None:
    """Return why a newcomer cannot sit down, if they cannot."""
    night = state.night
    if night and night.stage == "over":
        return Refused("closed", Reason.NIGHT_OVER())
    if night and night.stage == "playing" and not night.latecomers:
        return Refused("not_allowed", Reason.NO_LATECOMERS())
    if _is_full(state) and not _bots(state):
        return Refused("full", Reason.FULL())
    return None


def add_bot(draft: Draft, _: commands.AddBot) -> None:
    """Seat a bot, with chips from the table's own bank."""
    state = draft.state
    if state.night:
        raise Refused("illegal", Reason.NIGHT_HAS_NO_BOTS())
    if _is_full(state) or len(state.seats) >= state.settings.seats:
        raise Refused("full", Reason.NO_SEAT_FOR_A_BOT())
    name = people.unique_label(state, BOT_NAMES[state.seats_given % len(BOT_NAMES)], None)
    fund_bot(draft, _add_seat(draft, None, name, None, 0))


def fund_bot(draft: Draft, seat: int) -> None:
    """Keep a bot able to pay for any round, which can take eight bets."""
    bet = draft.state.settings.min_bet
    if draft.chips.get(seat, 0) < 8 * bet:
        draft.grant(seat, 100 * bet, "rebuy" if seat in draft.chips else "buy_in")


def remove_bot(draft: Draft, command: commands.RemoveBot) -> None:
    """Free a bot's seat."""
    seat = draft.seat(command.seat)
    if seat.player is not None:
        raise Refused("illegal", Reason.NOT_A_BOT(name=seat.name))
    unseat(draft, seat, "removed")


def leave(draft: Draft, _: commands.Leave) -> None:
    """Give up one's own seat."""
    seat = draft.own_seat()
    if draft.state.night and draft.state.night.stage != "gathering":
        raise Refused("illegal", Reason.NIGHT_KEEPS_SEATS())
    unseat(draft, seat, "left")


def unseat_player(draft: Draft, command: commands.Unseat) -> None:
    """Make a player leave, if they are seated. A finished night keeps its standings."""
    night = draft.state.night
    if (seat := draft.state.seat_of(command.player)) and not (night and night.stage == "over"):
        unseat(draft, seat, "removed")


def sit_out(draft: Draft, command: commands.SitOut) -> None:
    """Stop being waited for, or be waited for again."""
    seat = draft.own_seat()
    if command.out and draft.state.night:
        raise Refused("illegal", Reason.NIGHT_HAS_NO_SITTING_OUT())
    draft.set_seat(seat.id, sitting_out=command.out, missed=0, active_at=draft.now)


def unseat(draft: Draft, seat: Seat, reason: str) -> None:
    """Free a seat: at once, or when its cards have been settled."""
    if seat.id in draft.state.round.spots:
        draft.play(Forfeit(seat.id))
    if seat.id in draft.state.round.spots:
        draft.set_seat(seat.id, leaving=reason)
        return
    state = draft.state
    if (seat.player is None or state.night) and (chips := draft.chips.get(seat.id, 0)):
        draft.grant(seat.id, -chips, "cash_out")
    departed = state.departed
    if seat.player is not None and seat.last_bet:
        departed = (*departed, Departed(seat.player, seat.name, seat.net))[-DEPARTED_SHOWN:]
    draft.set(seats={i: s for i, s in state.seats.items() if i != seat.id}, departed=departed)
    draft.events.append(events.Left(seat.id, seat.player, seat.name, reason))
    people.forget(draft, seat.player)


def find_places(draft: Draft) -> None:
    """Place the seats that waited for a bot, or that a smaller table has no place for."""
    for seat in draft.state.seats.values():
        if seat.place is None or seat.place >= draft.state.settings.seats:
            draft.set_seat(seat.id, place=_free_place(draft.state, None))


def _bots(state: TableState) -> list[Seat]:
    return [seat for seat in state.seats.values() if seat.player is None and not seat.leaving]


def _is_full(state: TableState) -> bool:
    # A bot that is finishing its hand has already given its seat away.
    seated = sum(not (seat.player is None and seat.leaving) for seat in state.seats.values())
    return seated >= min(state.settings.seats, (state.next_settings or state.settings).seats)


def _add_seat(draft: Draft, player: int | None, name: str, wish: int | None, net: int) -> int:
    state = draft.state
    seat = Seat(state.seats_given + 1, _free_place(state, wish), player, name, draft.now, net)
    draft.set(seats={**state.seats, seat.id: seat}, seats_given=seat.id)
    draft.events.append(events.Sat(seat.id, player, name))
    return seat.id


def _free_place(state: TableState, wish: int | None) -> int | None:
    taken = {seat.place for seat in state.seats.values()}
    free = [place for place in range(state.settings.seats) if place not in taken]
    return wish if wish in free else next(iter(free), None)
