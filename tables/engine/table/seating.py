"""Sitting down and getting up, for people and bots."""

from tables.engine.commands import Forfeit
from tables.engine.reasons import Reason
from tables.engine.refusal import Refused
from tables.engine.table import commands, events, people
from tables.engine.table.draft import Draft, handle
from tables.engine.table.kind import TableKind
from tables.engine.table.state import Departed, Departure, Seat, TableState

DEPARTED_SHOWN = 20
BOT_NAMES = ("Ace", "Deuce", "Trey", "Lucky", "Chip", "Dot", "Pip", "Jack", "Queenie", "Rex")


@handle.register
def sit(command: commands.Sit, draft: Draft) -> None:
    """Seat a player. A bot gives way, and a player who is seated keeps their seat."""
    player = draft.asker()
    label = people.greet(draft, player, command.name).label
    state = draft.state
    if seat := state.seat_of(player):
        draft.set_seat(seat.id, leaving=None)
        return
    draft.check(command)
    if refusal := why_no_room(state, draft.kind):
        raise refusal
    if _is_full(state):
        unseat(draft, _bots(state)[-1], "made_room")
    draft.set(departed=tuple(gone for gone in draft.state.departed if gone.player != player))
    net = 0 if draft.kind.grants_stacks else command.net
    draft.kind.seat_taken(draft, _add_seat(draft, player, label, command.place, net))


def why_no_room(state: TableState, kind: TableKind) -> Refused | None:
    """Return why a newcomer cannot sit down, if they cannot."""
    if refusal := kind.why_no_newcomers(state):
        return refusal
    if _is_full(state) and not _bots(state):
        return Refused("full", Reason.FULL())
    return None


@handle.register
def add_bot(command: commands.AddBot, draft: Draft) -> None:
    """Seat a bot, with chips from the table's own bank."""
    state = draft.state
    draft.check(command)
    if _is_full(state) or len(state.seats) >= state.settings.seats:
        raise Refused("full", Reason.NO_SEAT_FOR_A_BOT())
    name = people.unique_label(state, BOT_NAMES[state.seats_given % len(BOT_NAMES)], None)
    fund_bot(draft, _add_seat(draft, None, name, None, 0))


def fund_bot(draft: Draft, seat: int) -> None:
    """Keep a bot able to pay for any round, which can take eight bets."""
    bet = draft.state.settings.min_bet
    if draft.chips.get(seat, 0) < 8 * bet:
        draft.grant(seat, 100 * bet, "rebuy" if seat in draft.chips else "buy_in")


@handle.register
def remove_bot(command: commands.RemoveBot, draft: Draft) -> None:
    """Free a bot's seat."""
    seat = draft.seat(command.seat)
    if seat.player is not None:
        raise Refused("illegal", Reason.NOT_A_BOT(name=seat.name))
    unseat(draft, seat, "removed")


@handle.register
def leave(command: commands.Leave, draft: Draft) -> None:
    """Give up one's own seat."""
    seat = draft.own_seat()
    draft.check(command)
    unseat(draft, seat, "left")


@handle.register
def unseat_player(command: commands.Unseat, draft: Draft) -> None:
    """Make a player leave, if they are seated. Final results keep every seat."""
    if (seat := draft.state.seat_of(command.player)) and not draft.kind.is_over(draft.state):
        unseat(draft, seat, "removed")


@handle.register
def sit_out(command: commands.SitOut, draft: Draft) -> None:
    """Stop being waited for, or be waited for again."""
    seat = draft.own_seat()
    draft.check(command)
    draft.set_seat(seat.id, sitting_out=command.out, missed=0, active_at=draft.now)


def plays_its_hand_out(seat: Seat) -> bool:
    """A bot that is going is still here to answer, so it need not stand on whatever it has."""
    return seat.player is None


def unseat(draft: Draft, seat: Seat, reason: Departure) -> None:
    """Free a seat: at once, or when its cards have been settled."""
    if seat.id in draft.state.round.spots and not plays_its_hand_out(seat):
        draft.play(Forfeit(seat.id), reason="left" if reason == "left" else "removed")
    if seat.id in draft.state.round.spots:
        draft.set_seat(seat.id, leaving=reason)
        return
    state = draft.state
    if (seat.player is None or draft.kind.grants_stacks) and (chips := draft.chips.get(seat.id, 0)):
        draft.grant(seat.id, -chips, "cash_out")
    departed = state.departed
    if seat.player is not None and seat.last_bet:
        departed = (*departed, Departed(seat.player, seat.name, seat.net))[-DEPARTED_SHOWN:]
    draft.set(seats={i: s for i, s in state.seats.items() if i != seat.id}, departed=departed)
    draft.events.append(events.Left(seat.id, seat.player, seat.name, reason))
    people.forget_some(draft)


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
    return seated >= state.capacity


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
