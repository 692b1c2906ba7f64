from functools import partial

import pytest
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import IntegrityError, connection, transaction
from django.db.models import Sum

from tables.ledger.accounts import bankroll_of, open_account, open_book
from tables.ledger.append_only import unprotect
from tables.ledger.models import Account, Entry, Posting
from tables.ledger.postings import AlreadyPosted, Leg, Overdrawn, Transfer, post
from tables.players.models import Player
from tests.support.chips import Felt, chips_of, race, set_chips


def totals(player):
    account = bankroll_of(player.pk)
    return account.balance, account.staked, account.winnings


def test_a_stake_is_not_lost_until_it_is_settled(ann):
    felt = Felt()
    assert felt.stake(ann, 25) == {bankroll_of(ann.pk).pk: 97500, felt.table: 2500}
    assert totals(ann) == (97500, 2500, 0)
    felt.settle(ann, 25, 50)
    assert totals(ann) == (102500, 0, 2500)
    assert Account.objects.aggregate(all=Sum("balance")) == {"all": 0}


def test_each_entry_keeps_the_running_balance(ann):
    felt = Felt()
    post([felt.staking(ann, 10), felt.staking(ann, 20)])
    entries = bankroll_of(ann.pk).entries.order_by("posting_id")
    assert [entry.balance for entry in entries] == [100000, 99000, 97000]


@pytest.mark.parametrize("transfers", [1, 200])
def test_a_call_is_five_statements(ann, transfers, django_assert_num_queries):
    felt = Felt()
    batch = [felt.staking(ann, 1) for _ in range(transfers)]
    with django_assert_num_queries(5):
        post(batch)
    assert chips_of(ann) == 1000 - transfers


def test_a_call_takes_more_transfers_than_one_insert_holds(ann):
    legs = Felt().staking(ann, 0).legs
    post([Transfer("stake", str(number), legs) for number in range(4000)])
    assert Entry.objects.filter(posting__kind="stake").count() == 8000


def test_an_overdraft_names_its_transfer_and_writes_nothing(ann, bob):
    felt = Felt()
    good = felt.staking(bob, 5)
    with pytest.raises(Overdrawn) as refusal:
        post([good, felt.staking(ann, 600), felt.staking(ann, 600, key="second")])
    assert str(refusal.value) == f"Account {bankroll_of(ann.pk).pk} cannot pay for 'second'."
    post([good])
    assert (chips_of(ann), chips_of(bob)) == (1000, 995)


def test_a_key_is_posted_once(ann):
    felt = Felt()
    felt.stake(ann, 1000, key="once")
    with pytest.raises(AlreadyPosted):
        felt.stake(ann, 1000, key="once")
    with pytest.raises(AlreadyPosted):
        post([felt.staking(ann, 0, key="twice")] * 2)
    assert Posting.objects.filter(kind="stake").count() == 1


def test_a_posting_balances_within_one_book(ann):
    bankroll = bankroll_of(ann.pk).pk
    stack = open_account(open_book("Night").pk, "stack", name="Ann").pk
    with pytest.raises(ValueError, match="does not balance"):
        post([Transfer("grant", "a", (Leg(bankroll, 1),))])
    with pytest.raises(ValueError, match="one book"):
        post([Transfer("grant", "b", (Leg(bankroll, -1), Leg(stack, 1)))])


def test_two_legs_of_one_account_make_one_entry(ann):
    legs = Felt().staking(ann, 10).legs
    post([Transfer("stake", "both", legs * 2)])
    assert sorted(Entry.objects.filter(posting__key="both").values_list("amount")) == [
        (-2000,),
        (2000,),
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE ledger_entry SET amount = 1",
        "DELETE FROM ledger_entry",
        "UPDATE ledger_posting SET reason = 'x'",
        "DELETE FROM ledger_posting",
        "UPDATE ledger_account SET balance = -1 WHERE kind = 'bankroll'",
    ],
)
def test_the_database_itself_refuses(ann, statement):
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


def test_deleting_a_player_keeps_their_history_and_signature(ann):
    posting = set_chips(ann, 40)
    account = bankroll_of(ann.pk)
    ann.name = "Annie"
    ann.delete()
    account.refresh_from_db()
    assert (str(account), account.balance, account.entries.count()) == ("Annie", 4000, 2)
    assert Posting.objects.get(pk=posting.pk).actor_name == "Ann"


def test_flush_empties_the_ledger_and_leaves_it_protected(transactional_db, ann):
    call_command("flush", interactive=False)
    assert not Entry.objects.exists()
    Player.objects.create_guest("Bob")
    with pytest.raises(IntegrityError):
        Entry.objects.update(amount=0)


def test_migrating_puts_lost_triggers_back(transactional_db, ann):
    unprotect(connection)
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    with pytest.raises(IntegrityError):
        Entry.objects.update(amount=0)


def test_the_same_chips_cannot_be_staked_at_two_tables(transactional_db, ann):
    outcomes = race(*(partial(Felt().stake, ann, 300) for _ in range(8)))
    assert sum(isinstance(outcome, dict) for outcome in outcomes) == 3
    assert sum(isinstance(outcome, Overdrawn) for outcome in outcomes) == 5
    assert totals(ann) == (10000, 90000, 0)


def test_racing_repeats_post_once(transactional_db, ann):
    outcomes = race(*[partial(Felt().stake, ann, 10, key="tap")] * 6)
    assert sum(isinstance(outcome, AlreadyPosted) for outcome in outcomes) == 5
    assert chips_of(ann) == 990


def test_tables_that_name_players_in_opposite_orders_do_not_deadlock(transactional_db, ann, bob):
    def rounds(felt, players):
        for _ in range(20):
            with transaction.atomic():
                post([felt.staking(player, 1) for player in players])

    orders = [(ann, bob), (bob, ann)] * 2
    assert race(*(partial(rounds, Felt(), order) for order in orders)) == [None] * 4
    assert (chips_of(ann), chips_of(bob)) == (920, 920)
