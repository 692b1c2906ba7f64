"""Sitting down and getting up, for people and bots."""

from tables.engine.commands import Forfeit
from tables.engine.refusal import Refused
from tables.engine.table import commands, company, events
from tables.engine.table.change import Change
from tables.engine.table.state import Departed, Seat, TableState

DEPARTED_SHOWN = 20
BOT_NAMES = ("Ace", "Deuce", "Trey", "Lucky", "Chip", "Dot", "Pip", "Jack", "Queenie", "Rex")


def sit(change: Change, command: commands.Sit) -> None:
    """Seat a player. A bot gives way, and a player who is seated keeps their seat."""
    player = change.asker()
    label = company.greet(change, player, command.name).label
    state = change.state
    if seat := state.seat_of(player):
        change.set_seat(seat.id, leaving=None)
        return
    night = state.night
    if night and player in night.moved_from:
        raise Refused("not_allowed", "Your seat is on another device. The host can move it back.")
    if refusal := why_no_seat(state):
        raise refusal
    if _is_full(state):
        unseat(change, _bots(state)[-1], "made_room")
    change.set(departed=tuple(gone for gone in change.state.departed if gone.player != player))
    taken = _add_seat(change, player, label, command.place, 0 if night else command.net)
    if night:
        change.grant(taken, night.stack, "buy_in")


def why_no_seat(state: TableState) -> Refused | None:
    """Return why a newcomer cannot sit down, if they cannot."""
    night = state.night
    if night and night.stage == "over":
        return Refused("closed", "This game night is over.")
    if night and night.stage == "playing" and not night.latecomers:
        return Refused("not_allowed", "The game has started. Ask the host to let latecomers in.")
    if _is_full(state) and not _bots(state):
        return Refused("full", "Every seat is taken. You can watch until one is free.")
    return None


def add_bot(change: Change, _: commands.AddBot) -> None:
    """Seat a bot, with chips from the table's own bank."""
    state = change.state
    if state.night:
        raise Refused("illegal", "A game night is for people only.")
    if _is_full(state) or len(state.seats) >= state.settings.seats:
        raise Refused("full", "Every seat is taken.")
    name = company.unique_label(state, BOT_NAMES[state.seats_given % len(BOT_NAMES)], None)
    fund_bot(change, _add_seat(change, None, name, None, 0))


def fund_bot(change: Change, seat: int) -> None:
    """Keep a bot able to pay for any round, which can take eight bets."""
    bet = change.state.settings.min_bet
    if change.chips.get(seat, 0) < 8 * bet:
        change.grant(seat, 100 * bet, "rebuy" if seat in change.chips else "buy_in")


def remove_bot(change: Change, command: commands.RemoveBot) -> None:
    """Free a bot's seat."""
    seat = change.seat(command.seat)
    if seat.player is not None:
        raise Refused("illegal", f"{seat.name} is not a bot.")
    unseat(change, seat, "removed")


def leave(change: Change, _: commands.Leave) -> None:
    """Give up one's own seat."""
    seat = change.own_seat()
    if change.state.night and change.state.night.stage != "gathering":
        raise Refused("illegal", "Your seat and stack are kept for the whole night.")
    unseat(change, seat, "left")


def unseat_player(change: Change, command: commands.Unseat) -> None:
    """Make a player leave, if they are seated. A finished night keeps its standings."""
    night = change.state.night
    if (seat := change.state.seat_of(command.player)) and not (night and night.stage == "over"):
        unseat(change, seat, "removed")


def sit_out(change: Change, command: commands.SitOut) -> None:
    """Stop being waited for, or be waited for again."""
    seat = change.own_seat()
    if command.out and change.state.night:
        raise Refused("illegal", "Nobody sits out on a game night: no bet means the minimum.")
    change.set_seat(seat.id, sitting_out=command.out, missed=0, active_at=change.now)


def unseat(change: Change, seat: Seat, reason: str) -> None:
    """Free a seat: at once, or when its cards have been settled."""
    if seat.id in change.state.round.spots:
        change.play(Forfeit(seat.id))
    if seat.id in change.state.round.spots:
        change.set_seat(seat.id, leaving=reason)
        return
    state = change.state
    if (seat.player is None or state.night) and (chips := change.chips.get(seat.id, 0)):
        change.grant(seat.id, -chips, "cash_out")
    departed = state.departed
    if seat.player is not None and seat.last_bet:
        departed = (*departed, Departed(seat.player, seat.name, seat.net))[-DEPARTED_SHOWN:]
    change.set(seats={i: s for i, s in state.seats.items() if i != seat.id}, departed=departed)
    change.events.append(events.Left(seat.id, seat.player, seat.name, reason))
    company.forget(change, seat.player)


def find_places(change: Change) -> None:
    """Place the seats that waited for a bot, or that a smaller table has no place for."""
    for seat in change.state.seats.values():
        if seat.place is None or seat.place >= change.state.settings.seats:
            change.set_seat(seat.id, place=_free_place(change.state, None))


def _bots(state: TableState) -> list[Seat]:
    return [seat for seat in state.seats.values() if seat.player is None and not seat.leaving]


def _is_full(state: TableState) -> bool:
    # A bot that is finishing its hand has already given its seat away.
    seated = sum(not (seat.player is None and seat.leaving) for seat in state.seats.values())
    return seated >= min(state.settings.seats, (state.next_settings or state.settings).seats)


def _add_seat(change: Change, player: int | None, name: str, wish: int | None, net: int) -> int:
    state = change.state
    seat = Seat(state.seats_given + 1, _free_place(state, wish), player, name, change.now, net)
    change.set(seats={**state.seats, seat.id: seat}, seats_given=seat.id)
    change.events.append(events.Sat(seat.id, player, name))
    return seat.id


def _free_place(state: TableState, wish: int | None) -> int | None:
    taken = {seat.place for seat in state.seats.values()}
    free = [place for place in range(state.settings.seats) if place not in taken]
    return wish if wish in free else next(iter(free), None)
