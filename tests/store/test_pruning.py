"""What is no part of a round or the ledger does not stay for ever, and nothing else goes."""

from datetime import timedelta

from django.utils import timezone

from tables.engine import CHIP
from tables.engine.table import commands
from tables.models import Round, Seat
from tables.players.models import Player, Policy
from tables.store.audit import audit
from tables.store.pruning import some_spare
from tables.store.tables import invite
from tests.support.chips import set_chips
from tests.support.desk import Desk
from tests.support.history import replay_of
from tests.support.live import new_table


def prune(days_from_now):
    while (rows := some_spare(timezone.now() + timedelta(days=days_from_now))) is not None:
        rows.delete()


def test_commands_that_change_nothing_go_and_the_round_still_replays(make_player):
    ann = make_player()
    desk = Desk(new_table("TS 9H KS TD")).sit(ann)
    desk.do(commands.Bet(desk.decision(ann), 10 * CHIP), ann.pk, "bet")
    for number in range(300):
        desk.do(commands.SitOut(out=False), ann.pk, f"nothing-{number}")
    desk.do(commands.Chat("hi"), ann.pk, "chat")
    desk.do(commands.Play(desk.decision(ann), "stand"), ann.pk, "stand")

    prune(-1)
    assert desk.table.commands.count() == 304
    prune(1)
    assert {command.command_id for command in desk.table.commands.all()} == {"bet", "stand"}
    assert list(replay_of(Round.objects.get()))[-1].step.round == desk.state.last


def test_only_a_guest_who_has_nothing_is_forgotten(make_player):
    names = ("Passing", "Sat once", "Played", "Seated", "Invited", "Given", "Suspended")
    _, sat_once, played, seated, invited, given, suspended = map(make_player, names)
    Player.objects.create_user("registered", name="Registered")
    desk = Desk(new_table("TS 9H KS TD")).sit(played)
    desk.do(commands.Bet(desk.decision(played), 10 * CHIP), played.pk)
    desk.do(commands.Play(desk.decision(played), "stand"), played.pk)
    desk.sit(sat_once).sit(seated)
    for player in (played, sat_once):
        desk.do(commands.Leave(), player.pk)
    invite(desk.table, invited)
    set_chips(given, 5000)
    Player.objects.filter(pk=suspended.pk).update(is_active=False)

    prune(-1)
    assert Player.objects.count() == 8
    prune(1)
    assert {player.name for player in Player.objects.all()} == {*names[2:], "Registered"}
    assert {seat.name for seat in Seat.objects.all()} == {"Played", "Seated"}
    assert audit().passed


def test_a_guest_whom_staff_added_or_who_could_not_join_again_is_kept(make_player, client):
    client.force_login(Player.objects.create_superuser("root"))
    client.post("/admin/players/player/add/", {"name": "Gran"})
    make_player("Passing")
    Policy.objects.create(guests_may_join=False)
    prune(1)
    assert Player.objects.count() == 3
    Policy.objects.update(guests_may_join=True)
    prune(1)
    assert {player.name for player in Player.objects.all()} == {"root", "Gran"}
