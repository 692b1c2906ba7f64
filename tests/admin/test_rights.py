from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from tables.ledger.models import Entry, Posting
from tables.players.models import Player, Policy
from tables.store.tables import create_table
from tests.support.chips import Felt, chips_of
from tests.support.staff import PASSWORD, player_of, signed_in, staff_with, words

PLAYERS = "/admin/players/player/"


@pytest.fixture
def pages(ann):
    """The panel's pages: those for cashiers, and the rest."""
    table = create_table("Friday", host=ann, public=False)
    posting = Posting.objects.first()
    cashiers = ["", "adjust/", "players/player/", "players/player/export/", "ledger/entry/"]
    cashiers += [f"players/player/{ann.pk}/change/", f"ledger/posting/{posting.pk}/change/"]
    cashiers += ["ledger/entry/export/", f"players/player/{ann.pk}/history/"]
    others = ["players/policy/", "players/player/add/", f"players/player/{ann.pk}/suspend/"]
    others += ["auth/group/", "auth/group/add/", f"auth/group/{Group.objects.get().pk}/change/"]
    others += ["tables/table/", f"tables/table/{table.pk}/change/"]
    others += [f"tables/table/{table.pk}/do/close/", f"tables/table/{table.pk}/history/"]
    return [f"/admin/{path}" for path in cashiers], [f"/admin/{path}" for path in others]


def statuses(client, paths, method="get"):
    return {getattr(client, method)(path).status_code for path in paths}


def test_each_page_is_for_those_with_its_right(pages, ann, cashier, root):
    cashiers, others = pages
    assert statuses(signed_in(root), cashiers + others) == {200}
    assert statuses(signed_in(cashier), cashiers) == {200}
    assert statuses(signed_in(staff_with()), cashiers[1:] + others) == {403}
    others += ["/admin/audit/", f"{PLAYERS}{ann.pk}/link/", f"{PLAYERS}{ann.pk}/delete/"]
    assert statuses(signed_in(cashier), others, "post") == {403}
    for outsider in (Client(), signed_in(ann)):
        doors = {urlsplit(outsider.post(path).url).path for path in cashiers + others}
        assert doors == {"/admin/login/"}


def test_nobody_but_an_administrator_raises_rights(cashier, bob):
    promotion = {"name": "Boss", "is_superuser": "on", "is_staff": "on", "groups": []}
    assert signed_in(cashier).post(f"{PLAYERS}{cashier.pk}/change/", promotion).status_code == 403
    member = staff_with("view_player", "change_player", "add_player", "change_group")
    client = signed_in(member)
    for player in (member, bob):
        assert client.post(f"{PLAYERS}{player.pk}/change/", promotion).status_code == 302
    assert client.post(f"{PLAYERS}add/", promotion).status_code == 302
    assert client.post(f"{PLAYERS}{cashier.pk}/change/", promotion).status_code == 403
    assert client.get("/admin/auth/group/").status_code == 403
    assert not Player.objects.filter(is_superuser=True).exists()
    assert set(Player.objects.filter(is_staff=True)) == {cashier, member}


def test_an_administrator_appoints_and_dismisses_a_cashier_but_not_themselves(root, bob):
    client, page = signed_in(root), f"{PLAYERS}{bob.pk}/change/"
    client.post(page, {"name": "Bob", "groups": [Group.objects.get().pk]})
    assert signed_in(bob).get("/admin/adjust/").status_code == 200
    client.post(page, {"name": "Bob"})
    assert signed_in(bob).get("/admin/adjust/").status_code == 302
    client.post(f"{PLAYERS}{root.pk}/change/", {"name": "Root"})
    assert client.post(f"{PLAYERS}{root.pk}/suspend/").status_code == 403
    assert player_of(client).is_superuser


@pytest.mark.parametrize(
    "query",
    [
        "players/player/?password__startswith=md5",
        "players/player/export/?password__startswith=md5",
        "ledger/entry/?account__player__password__startswith=md5",
        "tables/table/?state__contains=AS",
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(root, query):
    assert signed_in(root).get(f"/admin/{query}").status_code == 400


def test_not_even_a_superuser_changes_the_ledger(root):
    client, before = signed_in(root), list(Entry.objects.values())
    for model, pk in (("entry", before[0]["id"]), ("posting", before[0]["posting_id"])):
        assert client.post(f"/admin/ledger/{model}/add/").status_code == 403
        assert client.post(f"/admin/ledger/{model}/{pk}/delete/", {"post": 1}).status_code == 403
        client.post(f"/admin/ledger/{model}/{pk}/change/", {"amount": 1, "reason": "x"})
        client.post(
            f"/admin/ledger/{model}/", {"action": "delete_selected", "_selected_action": pk}
        )
    assert list(Entry.objects.values()) == before


def test_staff_issue_a_link_for_a_player_and_never_for_staff(root, cashier, ann, client):
    desk = signed_in(root)
    assert statuses(desk, [f"{PLAYERS}{who.pk}/link/" for who in (cashier, root)], "post") == {403}
    client.post(desk.post(f"{PLAYERS}{ann.pk}/link/").context["url"])
    assert player_of(client) == ann
    assert "by root Issued a sign-in link" in words(desk.get(f"{PLAYERS}{ann.pk}/history/"))


def test_only_a_suspended_player_with_no_stake_is_deleted_and_the_ledger_stays(root, ann):
    desk, felt = signed_in(root), Felt()
    delete = f"{PLAYERS}{ann.pk}/delete/"
    assert desk.post(delete, {"post": "yes"}).status_code == 403
    felt.stake(ann, 10)
    desk.post(f"{PLAYERS}{ann.pk}/suspend/")
    assert desk.post(delete, {"post": "yes"}).status_code == 403
    felt.settle(ann, 10, 20)
    assert "keep their history" in words(desk.get(delete))
    desk.post(delete, {"post": "yes"})
    assert list(Player.objects.all()) == [root]
    assert "Ann Deleted · Won 10" in words(desk.get("/admin/ledger/entry/"))


def test_the_policy_is_typed_in_chips_and_governs_added_players(root, client):
    desk = signed_in(root)
    assert 'value="1,000"' in desk.get("/admin/players/policy/").text
    form = {"starting_bankroll": "2 500", "refill_to": "0", "refill_hours": 24, "hosts": "staff"}
    assert "is saved" in words(desk.post("/admin/players/policy/", form, follow=True))
    policy = Policy.current()
    assert (policy.refill_to, policy.guests_may_join, policy.hosts) == (0, False, "staff")

    desk.post(f"{PLAYERS}add/", {"name": "Cy", "username": "Cy", "new_password": PASSWORD})
    client.post("/account/sign-in/", {"username": "cy", "password": PASSWORD})
    assert chips_of(player_of(client)) == 2500
