"""Why a hand was given up, how long a seat is kept, and putting out someone who has gone."""

import pytest

from tables.engine import Refused
from tables.engine.table import commands as c
from tables.engine.table import next_wake, why_no_seat
from tables.engine.table.people import ABSENT_REMEMBERED
from tests.engine.hands_on import Room

TWO_HANDS = "TS 6H TD KS 7H 9D "
ACE_UP = "TS 6H AD KS 7H 9D "


@pytest.mark.parametrize(
    ("reason", "happens"),
    [
        ("timeout", lambda room: room.play(1, "stand").run_out()),
        ("left", lambda room: room.do(c.Leave(), 2)),
        ("removed", lambda room: room.do(c.Remove(2), 1)),
    ],
)
def test_a_forfeit_says_why(reason, happens):
    room = happens(Room(TWO_HANDS).bet(1, 2))
    assert [(event.seat, event.reason) for event in room.said("forfeit")] == [(2, reason)]


@pytest.mark.parametrize("happens", [Room.run_out, lambda room: room.do(c.Leave(), 2)])
def test_insurance_that_nobody_answered_is_automatic(happens):
    room = Room(ACE_UP).bet(1, 2)
    happens(room.do(c.Insure(room.decision(1), 0), 1))
    assert [event.automatic for event in room.said("insurance")] == [False, True]


def test_a_seat_is_freed_ten_minutes_after_its_player_went_however_slowly_others_play():
    room = Room("TS TD KS 9D " * 2).only(1)
    gone_at = room.now
    for _ in range(2):
        room.wait(180).bet(1).play(1, "stand")
    assert next_wake(room.state) == gone_at + 600
    assert room.wait(240).state.seat_of(2) is None


def test_times_from_a_clock_that_was_ahead_do_not_lengthen_a_wait():
    room = Room().only(1)
    room.now -= 3600
    assert next_wake(room.do(c.RestartClock()).state) == room.now + 600


def test_someone_who_has_gone_can_be_removed_but_not_made_the_host():
    room = Room().do(c.Leave(), 2).only(1)
    assert room.view["absent"] == {2: "P2"}
    with pytest.raises(Refused, match="not at this table"):
        room.do(c.HandOver(2), 1)
    room.do(c.Remove(2), 1)
    assert (room.view["absent"], why_no_seat(room.state, 2).phrase.key) == ({}, "removed")


def test_only_the_latest_who_have_gone_are_remembered_and_their_names_are_free():
    room = Room(players=1)
    for player in range(2, ABSENT_REMEMBERED + 4):
        room.wait(1).only(1, player)
    assert list(room.only(1).view["absent"]) == list(range(4, ABSENT_REMEMBERED + 4))
    room.do(c.Sit("P5"), 99).do(c.Attend({1: "P1", 99: "P5", 5: "P5"}))
    assert (room.state.seat_of(99).name, room.view["watchers"]) == ("P5", {5: "P5 (2)"})


def test_someone_who_is_muted_cannot_talk_by_renaming_even_after_going_away():
    room = Room().do(c.Mute(2, muted=True), 1).do(c.Attend({1: "P1", 2: "You stink"}))
    assert room.state.seat_of(2).name == "P2"
    room.do(c.Leave(), 2).only(1).do(c.Sit("You still stink"), 2)
    assert room.state.seat_of(2).name == "P2"
    room.do(c.Mute(2, muted=False), 1).do(c.Attend({1: "P1", 2: "Sorry"}))
    assert room.state.seat_of(2).name == "Sorry"


def test_the_reason_for_no_seat_counts_a_cut_that_is_still_to_come():
    room = Room(TWO_HANDS).bet(1).do(c.Configure({"seats": 2}), 1)
    assert (why_no_seat(room.state, 3).code, why_no_seat(room.state, 2)) == ("full", None)
    assert room.view["no_seat"] == {"key": "full"}


def test_a_table_is_not_closed_as_unused_under_someone_who_has_just_sat_down():
    room = Room(players=0).only().wait(600).do(c.Sit("Late"), 2)
    with pytest.raises(Refused, match="in use"):
        room.do(c.CloseIfUnused())
    assert room.only().wait(600).do(c.CloseIfUnused()).state.status == "closed"
