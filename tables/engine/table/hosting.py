"""The host's and the operator's powers. None cuts a round short, except the operator's void."""

from tables.engine.commands import Void
from tables.engine.refusal import Refused
from tables.engine.table import commands, company, events, flow, seating
from tables.engine.table.change import Change
from tables.engine.table.state import Status


def pause(change: Change, _: commands.Pause) -> None:
    """Pause between rounds. An operator's pause outranks the host's."""
    state = change.state
    if state.pending == "closed":
        raise Refused("closed", "The table closes after this round.")
    if state.paused_by != "operator":
        change.set(paused_by="operator" if change.by is None else "host")
    if state.status == "open" and state.pending is None:
        _after_this_round(change, "paused")


def resume(change: Change, _: commands.Resume) -> None:
    """End a pause, or call off one that has not begun."""
    state = change.state
    if "paused" not in (state.status, state.pending):
        raise Refused("illegal", "The table is not paused.")
    if change.by is not None and state.paused_by == "operator":
        raise Refused("not_allowed", "The site's operator has paused this table.")
    require_host_or_stand_in(change, "resume")
    change.set(status="open", pending=None, paused_by=None)
    change.events.append(events.StatusChanged("open"))


def require_host_or_stand_in(change: Change, verb: str) -> None:
    """Guard what a game cannot go on without, so that it never depends on the host."""
    state, by = change.state, change.by
    if by not in (None, state.host) and not (state.host_gone and state.seat_of(by)):
        raise Refused(
            "not_allowed", f"The host can {verb}; so can anyone seated, two minutes after they go."
        )


def close(change: Change, _: commands.Close) -> None:
    """Close the table between rounds."""
    _after_this_round(change, "closed")


def _after_this_round(change: Change, status: Status) -> None:
    change.set(pending=status)
    if change.state.in_round:
        change.events.append(events.StatusChanged(status, pending=True))


def configure(change: Change, command: commands.Configure) -> None:
    """Change settings from the next round."""
    state = change.state
    planned = state.next_settings or state.settings
    try:
        settings = planned.changed(command.settings)
    except ValueError as error:
        raise Refused("illegal", str(error)) from None
    staying = sum(not (seat.player is None and seat.leaving) for seat in state.seats.values())
    if settings.seats < staying:
        raise Refused("illegal", f"{staying} seats are taken, so the table cannot have fewer.")
    change.set(next_settings=None if settings == state.settings else settings)
    if state.in_round and (changed := settings.differences(planned)):
        change.events.append(events.SettingsChanged(changed, pending=True))


def remove(change: Change, command: commands.Remove) -> None:
    """Send a player away. Their hand is stood and paid like any other."""
    person = change.person(command.player)
    if command.player == change.state.host:
        raise Refused("illegal", "The host cannot be removed. Hand the table over first.")
    change.set(removed=change.state.removed | {command.player})
    change.events.append(events.Removed(command.player, person.label))
    seating.unseat_player(change, commands.Unseat(command.player))
    company.forget(change, command.player)


def mute(change: Change, command: commands.Mute) -> None:
    """Mute a player, or let them speak again."""
    person, muted = change.person(command.player), change.state.muted
    change.set(muted=muted | {command.player} if command.muted else muted - {command.player})
    change.events.append(events.Muted(command.player, person.label, command.muted))


def hand_over(change: Change, command: commands.HandOver) -> None:
    """Make someone at the table its host."""
    person, former = change.person(command.player), change.state.host
    if command.player in change.state.removed:
        raise Refused("illegal", f"{person.label} was removed from this table.")
    change.set(host=command.player, muted=change.state.muted - {command.player})
    change.events.append(events.HostChanged(command.player, person.label))
    company.forget(change, former)


def renew_invitation(change: Change, _: commands.RenewInvitation) -> None:
    """Announce a new invitation. The store draws it, so that it is in no state or frame."""
    change.events.append(events.InvitationRenewed())


def void(change: Change, command: commands.Void) -> None:
    """Call the round off."""
    if command.round != change.state.number:
        raise Refused("late", "That round has already ended, so nothing was voided.")
    if not change.state.in_round:
        raise Refused("illegal", "No round is in progress.")
    change.play(Void())
    flow.end_round(change, voided=True)
