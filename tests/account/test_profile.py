from datetime import timedelta

from django.utils import timezone

from tables.ledger.bankrolls import refill
from tables.players.models import Player
from tests.support.chips import Felt, chips_of, set_chips
from tests.support.staff import words
from tests.support.visitors import client_of

JSON = {"accept": "application/json"}


def board(client, query=""):
    rows = client.get(f"/leaderboard/{query}").context["rows"]
    return [(row.rank, row.name, row.net // 100) for row in rows]


def test_the_statement_tells_each_change_with_a_running_balance(ann):
    Felt().play(ann, 25)
    set_chips(ann, 40)
    page = client_of(ann).get("/account/")
    assert [(line.title, line.entry.balance) for line in page.context["statement"].lines] == [
        ("Adjustment", 4000),
        ("Won 25", 102500),
        ("Stake", 97500),
        ("Starting bankroll", 100000),
    ]
    assert "from 1,000 to 40 chips, with a low of 40 and a high of 1,025" in page.text
    assert "Net winnings +25" in words(page)


def test_statement_pages_neither_skip_nor_repeat_while_play_goes_on(ann):
    felt, client = Felt(), client_of(ann)
    for _ in range(30):
        felt.stake(ann, 1)
    first = client.get("/account/").context["statement"]
    felt.stake(ann, 1)
    second = client.get(f"/account/?before={first.older}").context["statement"]
    balances = [line.entry.balance // 100 for line in first.lines + second.lines]
    assert (balances, second.older) == (list(range(970, 1001)), None)


def test_a_name_is_cleaned_and_stays_text(ann):
    page = client_of(ann).post("/account/name/", {"name": " <i>Zoë\u202e "}, follow=True)
    assert Player.objects.get().name == "<i>Zoë"
    assert "&lt;i&gt;Zoë" in page.text
    assert "<i>Zoë" not in page.text


def test_a_refill_is_offered_and_given_once(ann, client):
    assert client.post("/account/refill/", headers=JSON).status_code == 401
    set_chips(ann, 2.5)
    client = client_of(ann)
    assert "Refill 997.5 chips" in words(client.get("/account/"))
    assert client.get("/account/refill/").status_code == 405
    assert client.post("/account/refill/", headers=JSON).json() == {"bankroll": 100000}
    again = client.post("/account/refill/", headers=JSON)
    assert (again.status_code, "under 10 chips" in again.json()["message"]) == (409, True)
    assert chips_of(ann) == 1000


def test_a_second_tap_on_refill_ends_as_the_first_did(ann):
    client = client_of(ann)
    assert client.post("/account/refill/", headers=JSON).json()["refilled"] is False
    set_chips(ann, 0)
    for _ in range(2):
        assert "Refilled. You have 1,000" in words(client.post("/account/refill/", follow=True))
    assert client.post("/account/refill/", headers=JSON).json()["refilled"] is True
    assert chips_of(ann) == 1000


def test_the_leaderboard_counts_only_play_and_only_its_period(ann, bob, root, client, monkeypatch):
    felt = Felt()
    felt.play(ann, 300)
    felt.play(root, 50)
    later = timezone.now() + timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: later)
    felt.play(ann, -100)
    felt.play(bob, 50)
    set_chips(bob, 0)
    refill(bob.pk)
    set_chips(root, 9000)
    felt.stake(ann, 500)

    assert board(client) == [(1, "Bob", 50), (2, "Ann", -100)]
    assert board(client, "?period=all") == [(1, "Ann", 200), (2, "Bob", 50), (2, "Root", 50)]
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    assert board(client) == [(1, "Ann", -100)]


def test_a_player_below_the_top_fifty_still_sees_their_rank(ann):
    felt = Felt()
    for number in range(51):
        felt.play(Player.objects.create_guest(f"P{number}"), 10)
    felt.play(ann, -5)
    rows = board(client_of(ann))
    assert (len(rows), rows[-1]) == (51, (52, "Ann", -5))
