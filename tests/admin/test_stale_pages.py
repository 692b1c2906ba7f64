"""Forms and confirmations that were opened before something else changed."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from tables.players.models import Player, Policy
from tests.support.chips import set_chips
from tests.support.staff import hidden_fields, words
from tests.support.visitors import client_of

PLAYERS = "/admin/players/player/"


@pytest.fixture
def desk(root):
    return client_of(root)


def opened(client, path):
    """Open a page now, and return what sends its form later."""
    hidden = hidden_fields(client.get(path))
    return lambda **fields: client.post(path, hidden | fields, follow=True)


def test_a_new_name_does_not_restore_a_revoked_role(desk, cashier):
    page, cashiers = f"{PLAYERS}{cashier.pk}/change/", Group.objects.get().pk
    save = opened(desk, page)
    opened(desk, page)(name="Cash")
    refused = save(name="", groups=cashiers)
    assert " checked" not in refused.text.split('id="details"')[1]
    save(name="Cass", groups=cashiers)
    cashier.refresh_from_db()
    assert (cashier.name, cashier.is_staff, cashier.groups.count()) == ("Cass", False, 0)


def test_a_new_role_keeps_a_name_and_a_role_given_meanwhile(desk, bob):
    page, floor = f"{PLAYERS}{bob.pk}/change/", Group.objects.create(name="Floor")
    save = opened(desk, page)
    opened(desk, page)(name="Rob", groups=floor.pk, is_superuser="on")
    save(name="Bob", groups=Group.objects.get(name="Cashier").pk)
    bob.refresh_from_db()
    assert (bob.name, bob.is_superuser, bob.groups.count()) == ("Rob", True, 2)


def test_a_guests_page_does_not_revoke_a_role_that_it_never_showed(desk, ann):
    save = opened(desk, f"{PLAYERS}{ann.pk}/change/")
    Player.objects.filter(pk=ann.pk).update(username="ann", is_staff=True, is_superuser=True)
    save(name="Anna")
    ann.refresh_from_db()
    assert (ann.name, ann.is_superuser) == ("Anna", True)


def test_the_policy_takes_only_what_was_edited(desk):
    form = {"starting_bankroll": "1,000", "refill_to": "1000", "refill_hours": 0, "hosts": "anyone"}
    save = opened(desk, "/admin/players/policy/")
    opened(desk, "/admin/players/policy/")(**form | {"refill_to": "50.5", "hosts": "staff"})
    save(**form | {"refill_hours": 6, "guests_may_join": "on"})
    stored = Policy.objects.values_list("refill_to", "hosts", "guests_may_join", "refill_hours")
    assert stored.get() == (5050, "staff", False, 6)


def test_a_group_takes_only_the_boxes_that_were_changed(desk):
    rights = dict(Permission.objects.values_list("codename", "pk"))
    link, see, audit = rights["issue_link"], rights["view_player"], rights["add_audit"]
    opened(desk, "/admin/auth/group/add/")(name="Floor", permissions=[link, see])
    floor = Group.objects.get(name="Floor")
    page = f"/admin/auth/group/{floor.pk}/change/"
    save = opened(desk, page)
    opened(desk, page)(name="Pit", permissions=[see])
    save(name="Floor", permissions=[link, audit])
    floor.refresh_from_db()
    assert (floor.name, [right.pk for right in floor.permissions.all()]) == ("Pit", [audit])


def test_a_players_own_form_does_not_bring_an_old_name_back(ann):
    save = opened(client_of(ann), "/account/name/")
    Player.objects.update(name="Anna")
    save(name="Ann")
    assert Player.objects.get().name == "Anna"
    save(name="Annie")
    assert Player.objects.get().name == "Annie"


def test_suspending_asks_again_about_a_new_administrator_and_is_recorded_once(desk, bob):
    page = f"{PLAYERS}{bob.pk}/suspend/"
    suspend = opened(desk, page)
    Player.objects.update(is_superuser=True)
    assert "Suspend Bob? Administrator" in words(suspend(suspend=""))
    assert Player.objects.get(pk=bob.pk).is_active
    suspend = opened(desk, page)
    assert all("Suspended." in words(suspend(suspend="")) for _ in range(2))
    assert LogEntry.objects.count() == 1


def test_deleting_asks_again_about_new_chips_and_spares_a_reinstated_player(desk, bob):
    page, row = f"{PLAYERS}{bob.pk}/delete/", Player.objects.filter(pk=bob.pk)
    row.update(is_active=False)
    delete = opened(desk, page)
    set_chips(bob, 9000)
    assert "Their 9,000 chips go with them" in words(delete(post="yes"))
    delete = opened(desk, page)
    row.update(is_active=True)
    assert "is not suspended" in words(delete(post="yes"))
    row.update(is_active=False)
    assert [delete(post="yes").status_code for _ in range(2)] == [200, 200]
    assert not row.exists()


def test_deleting_a_group_asks_again_about_a_new_member(desk, bob):
    floor = Group.objects.create(name="Floor")
    delete = opened(desk, f"/admin/auth/group/{floor.pk}/delete/")
    floor.user_set.add(bob)
    assert "lose the rights that it gives: Bob" in words(delete(post="yes"))
    assert bob.groups.exists()


@pytest.mark.parametrize("form", ["change", "suspend", "link"])
def test_a_deleted_players_open_page_says_so_inside_the_panel(desk, ann, form):
    page = f"{PLAYERS}{ann.pk}/{form}/"
    ann.delete()
    answer = desk.post(page, {"name": "Anna"})
    assert answer.status_code == 404
    assert "has been deleted" in words(answer)
    assert f'href="{PLAYERS}"' in answer.text


def test_back_can_return_to_the_answer_to_any_form_but_a_sign_in_link(desk, ann):
    undo = f"/admin/undo/{set_chips(ann, 5).pk}/"
    for page in (undo, f"{PLAYERS}{ann.pk}/suspend/", f"{PLAYERS}{ann.pk}/change/"):
        answer = desk.post(page, {"reason": "Slip", "previewed": "something else"})
        assert (answer.status_code, answer["Cache-Control"]) == (200, "private, no-cache")
        assert "no-store" in desk.get(page)["Cache-Control"]
    assert "no-store" in desk.post(f"{PLAYERS}{ann.pk}/link/")["Cache-Control"]
