import pytest

from tests.odds.stored import StoredTable
from tests.support.chips import set_chips


def hint(client, table):
    return client.get(f"{table.url}hint/")


def test_a_hint_is_the_best_move_why_and_each_moves_worth(client, ana):
    table = StoredTable([ana], "TS TH 6D 9C").answer(ana, 100)
    response = hint(client, table)
    assert response.json() == {
        "decision": table.state.decision(table.state.seat_of(ana.pk).id),
        "move": "hit",
        "why": "You bust 61% of the time, but standing on 16 is worse: "
        "a dealer showing a 10 busts only 23% of the time.",
        "worth": {"hit": -5347, "stand": -5410},
    }
    assert "no-store" in response["Cache-Control"]


def test_it_is_the_same_whatever_is_hidden_or_held_by_others(client, ana, make_player):
    def hint_with(others, hole, coming):
        ben = make_player()
        table = StoredTable([ana, ben], f"TS {others} TH 6D {others} {hole} {coming}")
        return hint(client, table.answer(ana, 100).answer(ben, 5)).json()

    assert hint_with("5S", "6C", "5D") == hint_with("KS", "KC", "KD")


@pytest.mark.parametrize(("chips", "moves"), [(200, "double hit stand"), (199, "hit stand")])
def test_it_offers_only_what_can_be_paid_for(client, ana, chips, moves):
    set_chips(ana, chips)
    advice = hint(client, StoredTable([ana], "5S 6H 6D TC").answer(ana, 100)).json()
    assert [advice["move"], *advice["worth"]] == [moves.split()[0], *moves.split()]


def test_it_follows_a_split_to_the_hand_in_play(client, ana):
    table = StoredTable([ana], "8S 6H 8D TC TS 3H").answer(ana, 100, "split", "stand")
    advice = hint(client, table).json()
    assert (advice["move"], advice["why"]) == (
        "hit",
        "No card can bust 11, so another can only help.",
    )


def test_it_advises_against_insurance_even_when_that_would_win(client, ana):
    advice = hint(client, StoredTable([ana], "9S AH 9D KC").answer(ana, 100)).json()
    assert (advice["move"], advice["worth"]) == ("decline", {"decline": 0, "insure": -340})


def test_the_host_can_switch_hints_off(client, ana):
    response = hint(client, StoredTable([ana], "TS TH 6D 9C", hints=False).answer(ana, 100))
    assert response.status_code == 403
    assert "switched hints off" in response.json()["message"]


def test_nobody_gets_a_hint_for_another_player(client, ana, make_player):
    ben = make_player()
    table = StoredTable([ben, ana], "TS TD TH 6D 6S 9C")
    assert hint(client, table).status_code == 409
    assert hint(client, table.answer(ben, 5).answer(ana, 5)).status_code == 409
    assert hint(client, StoredTable([ben], "TS TH 6D 9C").answer(ben, 5)).status_code == 403
    assert hint(client, StoredTable([ben], public=False)).status_code == 404
    client.logout()
    assert hint(client, table).status_code == 403
