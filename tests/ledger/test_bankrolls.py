from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from tables.ledger.accounts import bankroll_of
from tables.ledger.adjustments import Operation, adjust, reverse
from tables.ledger.bankrolls import NoRefill, refill
from tables.ledger.models import Posting
from tables.ledger.postings import AlreadyPosted, Overdrawn
from tables.ledger.signals import bankrolls_changed
from tables.players.models import Player, Policy
from tests.support.chips import Felt, chips_of, race, set_chips


def change(players, operation, chips, key="key"):
    accounts = [bankroll_of(player.pk).pk for player in players]
    return adjust(accounts, operation, chips * 100, actor=players[0], reason="Why", key=key)


def test_a_player_starts_with_what_the_policy_says(ann):
    Policy(starting_bankroll=25000).save()
    assert (chips_of(ann), chips_of(Player.objects.create_superuser("root"))) == (1000, 250)


def test_a_refill_starts_under_ten_chips_and_is_not_winnings(ann):
    set_chips(ann, 10)
    with pytest.raises(NoRefill, match="under 10 chips"):
        refill(ann.pk)
    set_chips(ann, 9.5)
    assert refill(ann.pk) == 100000
    assert bankroll_of(ann.pk).winnings == 0


def test_open_stakes_count_toward_a_refill(ann):
    felt = Felt()
    felt.stake(ann, 1000)
    with pytest.raises(NoRefill):
        refill(ann.pk)
    felt.settle(ann, 1000, 6)
    felt.stake(ann, 4)
    assert refill(ann.pk) == 99600


def test_refills_keep_to_the_policy(ann, monkeypatch):
    Policy(refill_to=20000, refill_hours=6).save()
    set_chips(ann, 0)
    assert refill(ann.pk) == 20000
    set_chips(ann, 0)
    with pytest.raises(NoRefill, match=r"in 6\shours"):
        refill(ann.pk)
    later = timezone.now() + timedelta(hours=6)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert refill(ann.pk) == 20000


def test_a_policy_of_zero_switches_refills_off(ann):
    Policy(refill_to=0).save()
    set_chips(ann, 0)
    with pytest.raises(NoRefill, match="no refills"):
        refill(ann.pk)


def test_racing_refills_give_one(transactional_db, ann):
    set_chips(ann, 0)
    outcomes = race(*[partial(refill, ann.pk)] * 6)
    assert sum(isinstance(outcome, NoRefill) for outcome in outcomes) == 5
    assert chips_of(ann) == 1000


@pytest.mark.parametrize(("operation", "after"), [("give", 1030), ("take", 930), ("set", 50)])
def test_an_adjustment_leaves_the_stake_and_winnings_alone(ann, operation, after):
    Felt().stake(ann, 20)
    change([ann], Operation(operation), 50)
    account = bankroll_of(ann.pk)
    assert (account.balance, account.staked, account.winnings) == (after * 100, 2000, 0)


def test_a_batch_is_posted_whole_or_not_at_all(ann, bob):
    Felt().stake(bob, 600)
    with pytest.raises(Overdrawn):
        change([ann, bob], Operation.TAKE, 500)
    assert (chips_of(ann), chips_of(bob)) == (1000, 400)


def test_a_reversal_mirrors_its_posting_once(ann, bob):
    set_chips(bob, 10)
    posting = change([ann, bob], Operation.SET, 500)
    assert reverse(posting, actor=ann, reason="Oops").reverses == posting
    with pytest.raises(AlreadyPosted):
        reverse(posting, actor=ann, reason="Oops")
    assert (chips_of(ann), chips_of(bob)) == (1000, 10)


def test_a_spent_gift_and_play_cannot_be_reversed(ann):
    gift = change([ann], Operation.GIVE, 500)
    Felt().stake(ann, 1200)
    with pytest.raises(Overdrawn):
        reverse(gift, actor=ann, reason="Oops")
    with pytest.raises(ValueError, match="cannot be reversed"):
        reverse(Posting.objects.get(kind="stake"), actor=ann, reason="Oops")


def test_a_take_that_races_a_stake_never_overdraws(transactional_db, ann):
    outcomes = race(partial(Felt().stake, ann, 700), partial(change, [ann], Operation.TAKE, 700))
    assert sum(isinstance(outcome, Overdrawn) for outcome in outcomes) == 1
    assert chips_of(ann) == 300


def test_a_change_is_announced_only_on_commit(ann, django_capture_on_commit_callbacks):
    heard = []

    def listen(balances, **_):
        heard.append(balances)

    bankrolls_changed.connect(listen)
    try:
        with django_capture_on_commit_callbacks(execute=True):
            change([ann], Operation.GIVE, 5)
            assert heard == []
    finally:
        bankrolls_changed.disconnect(listen)
    assert heard == [{bankroll_of(ann.pk).pk: 100500}]
