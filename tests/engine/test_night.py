"""A game night's rules."""

from tables.engine.table import Night
from tables.engine.table import commands as c
from tables.engine.table.rematch import carried_from
from tables.protocol.showing import shown
from tests.engine.hands_on import Room
from tests.engine.test_table import TWO_HANDS, refused


def night(cards=TWO_HANDS * 9, rounds=10, stack=500, **options):
    room = Room(cards, night=Night(rounds, stack * 100), pace="all_at_once", **options)
    return room.do(c.StartNight(), 1)


def finish(room):
    return room.play(1, "stand").play(2, "stand")


def column(room, key):
    return [seat[key] for seat in room.view["seats"].values()]


def test_nobody_bets_before_the_start_and_then_the_clock_runs():
    room = Room(night=Night(5, 50_000))
    assert (column(room, "bankroll"), column(room, "question")) == ([50_000] * 2, [None] * 2)
    assert refused(room, c.Bet(room.decision(1), 1000), 1) == "out_of_turn"
    assert room.do(c.StartNight(), 1).state.clock.deadline == room.now + 20


def test_not_betting_stakes_the_minimum_and_nobody_sits_out_or_leaves():
    room = night().run_out()
    assert column(room, "bet") == [1000, 1000]
    assert refused(room, c.SitOut(out=True), 2) == refused(room, c.Leave(), 2) == "illegal"


def test_a_phone_that_is_away_keeps_its_seat_and_holds_nobody_up():
    room = night().only(1).bet(1).play(1, "stand")
    assert (room.state.number, column(room, "net")) == (2, [10_000, -1000])
    assert list(room.only().wait(50_000).state.seats) == [1, 2]


def test_an_empty_room_does_not_play_itself_out():
    room = night().only().wait(500)
    assert (room.state.number, room.state.clock) == (1, None)
    assert room.only(2).state.clock is not None


def test_a_rebuy_is_for_the_broke_and_buys_no_rank():
    room = finish(night().bet(1, 2, chips=500))
    assert refused(room, c.Rebuy(1), 1) == "illegal"
    assert column(room, "question")[1] is None
    room.do(c.Rebuy(2), 1)
    assert (column(room, "net"), column(room, "rank")) == ([50_000, -50_000], [1, 2])
    assert (column(room, "bankroll")[1], column(room, "rebuys")[1]) == (50_000, 50_000)


def test_a_short_stack_may_go_all_in():
    room = finish(night().bet(1, 2, chips=496))
    assert room.bet(2, chips=4).chips[2] == 0


def test_ties_share_a_rank():
    room = night("TS TH 6H TD KS KH 7H 9D", players=3).bet(1, 2, 3).run_out()
    assert column(room, "rank") == [1, 1, 3]


def test_the_view_is_the_same_whatever_the_final_bet_is():
    small, large = (night(rounds=1).bet(1, chips=chips) for chips in (10, 400))
    assert small.view == large.view
    assert column(large.do(c.AddRounds(1), 1), "bet") == [None, 0]
    assert column(large.bet(2), "bet") == [40_000, 10_000]


def test_the_last_three_end_the_night():
    room = finish(night().bet(1, 2)).do(c.CallLastThree(), 1)
    hidden = []
    while room.state.night.stage == "playing":
        hidden.append(room.view["night"]["hidden_bets"])
        finish(room.bet(1, 2))
    assert (hidden, room.state.clock) == ([False, False, True], None)
    assert len(room.said("shoe_retired")) == 1
    assert room.do(c.Rematch("next"), 1).view["night"]["rematch"] == "next"


def test_when_nobody_has_a_chip_the_night_pauses_and_ends_if_resumed_without_a_rebuy():
    room = night("2S TD 3S 9D", players=1).bet(1, chips=500).play(1, "stand")
    assert (room.state.status, column(room, "may_rebuy")) == ("paused", [True])
    assert room.view["paused_by"] is None
    assert (room.do(c.Resume(), 1).state.night.stage, room.state.clock) == ("over", None)


def test_the_night_pauses_when_the_last_player_with_chips_is_removed_and_a_rebuy_revives_it():
    room = night("2S TS TD 3S KS 9D").bet(1, 2, chips=500)
    finish(room).do(c.Remove(2), 1)
    assert (room.state.status, room.state.clock) == ("paused", None)
    assert room.do(c.Rebuy(1), 1).do(c.Resume(), 1).view["seats"][1]["question"]["kind"] == "bet"


def test_a_night_that_is_ending_takes_no_more_rounds():
    room = night().bet(1).do(c.Close(), 1)
    assert refused(room, c.AddRounds(5), 1) == refused(room, c.CallLastThree(), 1) == "closed"


def test_someone_who_played_no_round_has_no_place_and_takes_nobodys():
    room = night(rounds=1).do(c.AdmitLatecomers(admit=True), 1).bet(1, 2).do(c.Sit("Late"), 3)
    assert column(finish(room), "rank") == [1, 2, None]


def test_a_latecomer_has_a_place_once_a_hand_of_theirs_is_settled():
    room = night(TWO_HANDS + " TS TH TC TD KS 7H 9H 9D").do(c.AdmitLatecomers(admit=True), 1)
    finish(room.bet(1, 2)).do(c.Sit("Late"), 3).bet(1, 2, 3)
    assert column(room, "rank") == [1, 2, None]
    assert column(room.run_out(), "rank") == [1, 3, 2]


def test_a_night_with_no_settled_round_ranks_nobody():
    assert column(night().do(c.Close(), 1), "rank") == [None, None]
    assert column(night().bet(1, 2).do(c.Void(1)).do(c.Close(), 1), "rank") == [None, None]


def test_someone_who_is_out_of_chips_does_not_play_the_night_out_for_the_others():
    room = finish(night().bet(1, 2, chips=500))
    assert room.only(2).state.clock is None
    assert room.only(1, 2).state.clock is not None


def test_whoever_is_here_gets_a_turn_however_many_bets_were_made_for_them():
    room = night("AS TD KS 9D " * 2 + "2S 7D 3S TD", players=1).run_out().run_out().run_out()
    assert (room.state.number, room.state.round.waiting_for) == (3, (1,))


def test_the_final_bet_waits_for_a_phone_that_is_away():
    room = night(rounds=1).only(1).bet(1)
    assert room.state.round.phase == "betting"
    assert column(room.run_out(), "bet") == [10_000, 1000]


def test_a_hidden_bet_stays_hidden_when_it_is_returned():
    (returned,) = night(rounds=1).bet(1, chips=137).do(c.Void(1)).said("returned")
    assert shown(returned) == {"type": "returned", "seat": 1, "amount": None}


def test_a_new_name_does_not_rewrite_the_results():
    room = finish(night(rounds=1).bet(1, 2)).do(c.Attend({1: "P1", 2: "Rude"}))
    assert column(room, "name") == ["P1", "P2"]


def test_a_guest_can_start_once_the_host_is_gone():
    room = Room(night=Night(5, 50_000)).only(2)
    assert refused(room, c.StartNight(), 2) == "not_allowed"
    assert room.wait(120).do(c.StartNight(), 2).state.night.stage == "playing"


def test_latecomers_need_the_hosts_leave():
    room = night()
    assert refused(room, c.Sit("Late"), 3) == "not_allowed"
    assert room.do(c.AdmitLatecomers(admit=True), 1).do(c.Sit("Late"), 3).chips[3] == 50_000


def test_a_seat_moves_with_its_name_and_cards_once():
    room = night().bet(1, 2).do(c.MoveSeat(2, 7, name="Spare phone", holder=2), 1)
    assert (room.view["seats"][2]["name"], room.view["watchers"]) == ("P2", {2: "P2 (2)"})
    assert refused(room, c.Play(room.decision(7), "stand"), 2) == "not_allowed"
    assert refused(room, c.MoveSeat(2, 8, name="Thief", holder=2), 1) == "late"
    assert room.play(7, "stand").state.round.waiting_for == (1,)
    room.do(c.AdmitLatecomers(admit=True), 1)
    assert refused(room, c.Sit("P2"), 2) == "not_allowed"
    assert room.view["night"]["moved_from"] == [2]


def test_a_mute_goes_with_the_seat():
    room = night().do(c.Mute(2, muted=True), 1).do(c.MoveSeat(2, 7, name="Kim"), 1)
    assert refused(room, c.Chat("Hello"), 7) == "not_allowed"


def test_a_mute_and_a_removal_reach_the_phone_that_a_seat_came_from():
    room = Room(night=Night(5, 50_000)).do(c.MoveSeat(2, 7, name="Kim"), 1)
    room.do(c.MoveSeat(2, 8, name="Lee"), 1).do(c.Mute(8, muted=True), 1)
    assert room.state.muted == {2, 8}
    assert not room.do(c.Mute(8, muted=False), 1).state.muted
    assert room.do(c.Remove(8), 1).state.removed == {2, 8}
    assert refused(room, c.Sit("P2"), 2) == "not_allowed"


def test_removing_a_moved_seat_spares_the_host_and_whoever_has_another_seat():
    room = Room(players=3, night=Night(5, 50_000)).do(c.MoveSeat(1, 7, name="Kim"), 1)
    room.do(c.MoveSeat(2, 8, name="Lee"), 1).do(c.MoveSeat(3, 2), 1)
    assert room.do(c.Remove(7), 1).do(c.Remove(8), 1).state.removed == {7, 8}


def test_whoever_lent_a_phone_can_sit_once_the_seat_has_gone_back():
    room = Room(night=Night(5, 50_000)).do(c.MoveSeat(2, 7, name="Kim"), 1)
    room.do(c.MoveSeat(2, 2, name="P2"), 1).do(c.Sit("Kim"), 7)
    assert (column(room, "name"), room.view["night"]["moved_from"]) == (["P1", "P2", "Kim"], [])


def test_whoever_lost_a_seat_is_barred_just_as_long_as_that_seat_is_played():
    room = Room(players=3, night=Night(5, 100_000))
    room.do(c.MoveSeat(2, 9, name="Kim"), 1).do(c.MoveSeat(3, 2), 1)
    assert room.view["night"]["moved_from"] == [2, 3]
    room.do(c.Leave(), 2).do(c.Sit("P3"), 3)
    assert room.view["night"]["moved_from"] == [2]


def test_the_next_night_keeps_a_moved_seat_and_an_invitation_that_is_off_the_screen():
    last = Room(night=Night(5, 100_000))
    last.do(c.MoveSeat(2, 9, name="Kim"), 1).do(c.RenewInvitation(), 1)
    room = Room(players=0, night=Night(5, 100_000)).do(carried_from(last.state, {9: "Kim"}))
    night = room.view["night"]
    assert (night["moved_from"], night["invitation_on_screen"]) == ([2], False)
    assert room.do(c.Leave(), 9).view["night"]["moved_from"] == []
