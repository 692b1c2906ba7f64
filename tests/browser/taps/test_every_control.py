"""Every control that a scene shows is double-tapped, each in a fresh copy of the scene."""

from contextlib import ExitStack

import pytest

from tables.engine import CHIP
from tables.engine.table import Night
from tables.players.models import Player
from tests.browser.table.party import Party
from tests.browser.taps.finger import GAP, Finger
from tests.support.chips import set_chips

pytestmark = pytest.mark.long

# Fields are left out: a second tap there only selects a word.
CONTROLS = ":is(a[href], button, summary, [type=checkbox]):visible:not(.skip-link, :disabled)"
# A second tap on these is meant, and changes only the amount in the bet field.
REPEATING = {"Add 1", "Add 5", "Add 25", "Add 100", "Add 500", "Undo"}
MENU, PLAYERS = "[data-opens=menu]", ("#sidebar-toggle", "#players-tab")
HOST, MAYA = (MENU, "[data-opens=host]"), "button:has-text('Maya'):visible"

# What the host has done, the taps that lead to the scene, and the part of the page to search.
TABLE = {
    "watching": ("", (), "#room"),
    "betting": ("sit", (), "body"),
    "sitting out": ("sit sit_out", (), "#dock"),
    "paused": ("sit pause", (), "#dock"),
    "insurance": ("sit bet", (), "#dock"),
    "playing": ("sit bet insure", (), "#dock"),
    "split hands": ("sit bet insure split", (), "#moves"),
    "reactions": ("sit", ("#react",), "#reactions"),
    "chat": ("sit", ("#sidebar-toggle",), "#sidebar"),
    "players": ("sit", PLAYERS, "#players"),
    "menu": ("sit bet insure", (MENU,), "#menu"),
    "leaving": ("sit bet insure", (MENU, "#leave"), "dialog[open]:not(#menu)"),
    "invitation": ("sit", (".bar [data-opens=invite]",), "#invite"),
    "keys": ("sit", (MENU, "[data-opens=keys]"), "#keys"),
    "host": ("sit", HOST, "#host"),
    "closing": ("sit", (*HOST, "#close-table"), "#confirm"),
    "person": ("sit", (*PLAYERS, f"#players {MAYA}"), "#person"),
}
CONSOLE = {
    "gathering": ("", (), "#console"),
    "playing": ("start_night", (), ".felt"),
    "paused": ("start_night pause", (), ".felt"),
    "person": ("start_night", (MAYA,), "#person"),
    "removing": ("start_night", (MAYA, "#remove"), "#confirm"),
    "ending": ("start_night", ("[data-command=close]",), "#confirm"),
}
# The page, and the part of it to search. Those that lead to a confirmation are here too.
ADMIN = {
    "table": ("tables/table/{table}/change/", "main .row:has(.danger)"),
    "pause": ("tables/table/{table}/do/pause/", "main"),
    "close": ("tables/table/{table}/do/close/", "main"),
    "void": ("tables/table/{table}/do/void/", "main"),
    "player": ("players/player/{player}/change/", "main"),
    "suspend": ("players/player/{player}/suspend/", "main"),
    "reinstate": ("players/player/{suspended}/suspend/", "main"),
    "delete": ("players/player/{suspended}/delete/", "main"),
    "undo": ("undo/{gift}/", "main"),
    "preview": ("players/player/{player}/change/", "main"),
}


def sweep(open_scene, within):
    faults, index, total = [], 0, 1
    while index < total:
        with ExitStack() as stack:
            finger = open_scene(stack)
            stack.callback(finger.page.context.close)
            controls = finger.page.locator(within).locator(CONTROLS).all()
            assert controls
            name = controls[index].evaluate("(control) => control.outerHTML.slice(0, 100)")
            before = len(finger.noted("worked"))
            place = finger.tap(controls[index], then=GAP)
            worked, sent = finger.noted("worked"), finger.noted("sent")
            if len(worked) == before:
                faults.append(f"{name} takes no tap")
            finger.tap(place)
            again = set(finger.noted("worked")[len(worked) :]) - (REPEATING & set(worked[-1:]))
            # Hit takes the tap, and is unavailable until its card has landed.
            again -= {"Hit"} & set(worked[-1:])
            if again or finger.noted("sent") != sent:
                faults.append(f"{name}, and then {again} {finger.noted('sent')[len(sent) :]}")
        index, total = index + 1, len(controls)
    return faults


def act(host, commands):
    ways = {
        "bet": lambda: host.bet(10),
        "insure": lambda: host.insure(0),
        "split": lambda: host.play("split"),
        "sit_out": lambda: host.do("sit_out", out=True),
    }
    for command in commands.split():
        ways[command]() if command in ways else host.do(command)


def arrive(new_page, player, path, taps=()):
    finger = Finger(new_page, player, path, reduced_motion="reduce")
    for selector in taps:
        finger.tap(finger.page.locator(selector))
    return finger


@pytest.mark.parametrize("scene", TABLE)
def test_the_table(site, new_page, scene):
    commands, taps, within = TABLE[scene]

    def open_scene(stack):
        party = stack.enter_context(Party(site, "4S AD 4H  2C 3C 2D 9D", rules="european"))
        party.seat("Maya").do("sit_out", out=True)
        act(party.connect(party.host), commands)
        return arrive(new_page, party.host, party.path, taps)

    assert sweep(open_scene, within) == []


@pytest.mark.parametrize("scene", CONSOLE)
def test_the_console(site, new_page, scene):
    commands, taps, within = CONSOLE[scene]

    def open_scene(stack):
        party = stack.enter_context(Party(site, night=Night(9, 1000 * CHIP), pace="all_at_once"))
        party.seat("Maya")
        act(party.connect(party.host), commands)
        return arrive(new_page, party.host, f"{party.path}console/", taps)

    assert sweep(open_scene, within) == []


@pytest.mark.parametrize("scene", ADMIN)
def test_the_admins_confirmations(site, new_page, make_player, scene):
    path, within = ADMIN[scene]
    root = Player.objects.create_superuser("root")

    def open_scene(stack):
        party = stack.enter_context(Party(site, "TS 7D 9H TD"))
        party.seat(party.host).bet(10)
        player, suspended = make_player(), make_player()
        Player.objects.filter(pk=suspended.pk).update(is_active=False)
        rows = {"table": party.table, "player": player, "suspended": suspended}
        keys = {name: row.pk for name, row in {**rows, "gift": set_chips(player, 2000)}.items()}
        finger = arrive(new_page, root, f"/admin/{path.format(**keys)}")
        if scene == "preview":
            finger.page.get_by_label("Amount").fill("50")
            finger.page.get_by_label("Reason").fill("Birthday")
            finger.tap(finger.page.get_by_role("button", name="Preview"))
        return finger

    assert sweep(open_scene, within) == []
