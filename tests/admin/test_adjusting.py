from functools import partial

import pytest

from tables.ledger.models import Account, Posting
from tables.players.models import Player
from tests.support.chips import Felt, chips_of, race, set_chips
from tests.support.staff import hidden_fields, words
from tests.support.visitors import client_of

ADJUST = "/admin/adjust/"
PLAYERS = "/admin/players/player/"


@pytest.fixture
def desk(cashier):
    return client_of(cashier)


def preview(desk, form_page, operation, amount, reason="Prize"):
    typed = {"operation": operation, "amount": amount, "reason": reason}
    return desk.post(ADJUST, hidden_fields(form_page) | typed)


def confirm(desk, preview_page):
    return desk.post(ADJUST, hidden_fields(preview_page) | {"confirm": ""}, follow=True)


def page_of(desk, player):
    return desk.get(f"{PLAYERS}{player.pk}/change/")


def select(desk, players, query="", **more):
    ticked = {"action": "adjust", "index": 0, "_selected_action": [one.pk for one in players]}
    return desk.post(PLAYERS + query, ticked | more)


def test_a_gift_is_previewed_then_posted_with_who_and_why(desk, ann):
    shown = preview(desk, page_of(desk, ann), "give", " 1,250.5 ")
    assert f"Ann #{ann.pk} 1,000 2,250.5 +1,250.5" in words(shown)
    assert chips_of(ann) == 1000
    assert "Adjustment “ Prize ” by cash +1,250.5 2,250.5" in words(confirm(desk, shown))
    assert chips_of(ann) == 2250.5


def test_submitting_twice_posts_once(desk, ann):
    shown = preview(desk, page_of(desk, ann), "give", "50")
    confirm(desk, shown)
    assert "already posted" in words(confirm(desk, shown))
    assert chips_of(ann) == 1050


def test_a_reloaded_preview_is_the_same_gift_and_says_when_it_was_posted(desk, ann):
    form = page_of(desk, ann)
    for shown in [preview(desk, form, "give", "50") for _ in range(2)]:
        confirm(desk, shown)
    assert chips_of(ann) == 1050
    for page, amount in ((form, "60"), (page_of(desk, ann), "50")):
        assert "posted this already" not in words(preview(desk, page, "give", amount))
    again = preview(desk, form, "give", "50")
    assert "posted this already" in words(again)
    confirm(desk, again)
    assert chips_of(ann) == 1100


def test_submitting_twice_at_once_posts_once(transactional_db, desk, cashier, ann):
    shown = preview(desk, page_of(desk, ann), "give", "50")
    answers = race(*(partial(confirm, client_of(cashier), shown) for _ in range(4)))
    assert sum("already posted" in words(answer) for answer in answers) == 3
    assert chips_of(ann) == 1050


@pytest.mark.parametrize(
    ("amount", "reason", "message"),
    [
        ("1,5", "Prize", "comma is ambiguous"),
        ("1.000", "Prize", "point is ambiguous"),
        ("1e9", "Prize", "without an exponent"),
        ("NaN", "Prize", "not a number"),
        ("0", "Prize", "Zero would change nothing"),
        ("50", "  ", "Give a reason"),
    ],
)
def test_a_bad_form_names_its_cause(desk, ann, amount, reason, message):
    shown = preview(desk, page_of(desk, ann), "give", amount, reason)
    assert message in words(shown)
    assert "key" not in hidden_fields(shown)


def test_a_selection_is_adjusted_alone(desk, ann, bob, cashier):
    confirm(desk, preview(desk, select(desk, [ann, bob]), "set", "0"))
    assert [chips_of(player) for player in (ann, bob, cashier)] == [0, 0, 1000]


def test_all_that_match_a_filter_can_be_selected(desk, ann, bob, cashier):
    set_chips(ann, 1)
    set_chips(bob, 2)
    form = select(desk, [ann], "?bankroll=broke", select_across=1)
    confirm(desk, preview(desk, form, "give", "10"))
    assert [chips_of(player) for player in (ann, bob, cashier)] == [11, 12, 1000]


def test_everyone_means_those_who_were_previewed(root, ann, cashier):
    desk = client_of(root)
    shown = preview(desk, desk.get(ADJUST), "take", "100")
    latecomer = Player.objects.create_guest("Late")
    confirm(desk, shown)
    assert [chips_of(player) for player in (ann, cashier, root, latecomer)] == [900] * 3 + [1000]


def test_a_stake_placed_after_the_preview_stops_the_whole_batch(desk, ann, bob):
    shown = preview(desk, select(desk, [ann, bob]), "take", "500")
    Felt().stake(bob, 600)
    refused = confirm(desk, shown)
    assert "Nothing was posted" in words(refused)
    assert f"Bob #{bob.pk} 400 Too few" in words(refused)
    assert 'name="confirm"' not in refused.text
    assert (chips_of(ann), chips_of(bob)) == (1000, 400)


def test_undo_posts_one_reversal(desk, ann):
    undo = f"/admin/undo/{set_chips(ann, 1).pk}/"
    assert "1 1,000 +999" in words(desk.get(undo))
    assert "Give a reason" in words(desk.post(undo))
    assert "Undoes Adjustment" in words(desk.post(undo, {"reason": "Slip"}, follow=True))
    assert "already undone" in words(desk.post(undo, {"reason": "Slip"}, follow=True))
    assert chips_of(ann) == 1000


def test_a_spent_gift_and_a_stake_cannot_be_undone(desk, ann):
    gift = set_chips(ann, 2000)
    Felt().stake(ann, 1500)
    assert "too few chips" in words(desk.post(f"/admin/undo/{gift.pk}/", {"reason": "Slip"}))
    stake = Posting.objects.get(kind="stake")
    assert desk.post(f"/admin/undo/{stake.pk}/", {"reason": "Slip"}).status_code == 404
    assert chips_of(ann) == 500


def test_a_browser_may_keep_a_preview_for_back_and_no_other_page(root, ann):
    desk = client_of(root)
    page = desk.get(f"/admin/players/player/{ann.pk}/change/")
    form = hidden_fields(page) | {"operation": "give", "amount": "5", "reason": "Tip"}
    assert desk.post("/admin/adjust/", form)["Cache-Control"] == "private, no-cache"
    for other in (page, desk.get("/admin/"), desk.post(f"/admin/players/player/{ann.pk}/link/")):
        assert "no-store" in other["Cache-Control"]


def test_a_changed_bankroll_gets_a_new_preview_and_only_one_of_the_two_is_posted(desk, ann):
    set_chips(ann, 2250)
    old = preview(desk, page_of(desk, ann), "set", "2000")
    set_chips(ann, 7250)
    new = confirm(desk, old)
    assert "Nothing was done" in words(new)
    assert "7,250 2,000 −5,250" in words(new)
    assert chips_of(ann) == 7250
    confirm(desk, new)
    assert chips_of(ann) == 2000
    set_chips(ann, 2250)
    assert "already posted" in words(confirm(desk, old))
    assert chips_of(ann) == 2250


def test_a_gift_is_the_same_gift_while_play_goes_on(desk, ann):
    shown = preview(desk, page_of(desk, ann), "give", "50")
    Felt().play(ann, 25)
    confirm(desk, shown)
    assert chips_of(ann) == 1075


def test_a_player_deleted_since_the_preview_is_not_paid(desk, ann, bob):
    both = preview(desk, select(desk, [ann, bob]), "give", "50")
    alone = preview(desk, page_of(desk, bob), "give", "50")
    bob.delete()
    assert "has been deleted" in words(confirm(desk, alone))
    new = confirm(desk, both)
    assert ("Bob" in words(new), chips_of(ann)) == (False, 1000)
    confirm(desk, new)
    assert (chips_of(ann), Account.objects.get(name="Bob").balance) == (1050, 100_000)


@pytest.mark.parametrize("left", [0, 1050])
def test_a_gift_is_undone_for_those_who_were_not_deleted(desk, ann, bob, left):
    gift = confirm(desk, preview(desk, select(desk, [ann, bob]), "give", "50")).context["posting"]
    undo = f"/admin/undo/{gift.pk}/"
    old = hidden_fields(desk.get(undo)) | {"reason": "Slip"}
    his_alone = set_chips(bob, left)
    bob.delete()
    new = desk.post(undo, old)
    assert ("1 deleted player is left out" in words(new), chips_of(ann)) == (True, 1050)
    desk.post(undo, old | hidden_fields(new))
    assert (chips_of(ann), Account.objects.get(name="Bob").balance) == (1000, left * 100)
    assert "nothing to undo" in words(desk.get(f"/admin/undo/{his_alone.pk}/", follow=True))


def test_a_cashier_is_left_out_of_her_own_batches(desk, cashier, ann):
    for form in (
        desk.get(ADJUST),
        select(desk, [cashier, ann]),
        select(desk, [cashier], select_across=1),
    ):
        shown = preview(desk, form, "give", "10")
        assert all("Your own bankroll is left out" in words(page) for page in (form, shown))
        confirm(desk, shown)
    assert (chips_of(cashier), chips_of(ann)) == (1000, 1030)


def test_only_an_administrator_adjusts_or_undoes_their_own_bankroll(desk, cashier):
    refusal = "Only an administrator can"
    assert "bankrolls" not in hidden_fields(page_of(desk, cashier))
    assert refusal in words(desk.get(select(desk, [cashier]).url))

    Player.objects.update(is_superuser=True)
    confirm(desk, preview(desk, page_of(desk, cashier), "take", "100"))
    fine, shown = Posting.objects.last(), preview(desk, page_of(desk, cashier), "give", "5")
    Player.objects.update(is_superuser=False)
    assert refusal in words(confirm(desk, shown))
    undo = f"/admin/undo/{fine.pk}/"
    assert undo not in desk.get(f"/admin/ledger/posting/{fine.pk}/change/").text
    assert refusal in words(desk.post(undo, {"reason": "Mine"}, follow=True))
    assert chips_of(cashier) == 900

    Player.objects.update(is_superuser=True)
    desk.post(undo, {"reason": "Mine"})
    assert chips_of(cashier) == 1000
