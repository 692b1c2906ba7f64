"""What staff do to bankrolls. A batch is one posting, so all of it is posted or none."""

from collections.abc import Collection
from enum import StrEnum

from django.db import transaction

from tables.ledger.accounts import site_bank
from tables.ledger.bankrolls import announce_balances
from tables.ledger.models import Posting
from tables.ledger.postings import Leg, Transfer, lock, post
from tables.players.models import Player


class Operation(StrEnum):
    GIVE = "give"
    TAKE = "take"
    SET = "set"

    def after(self, balance: int, amount: int) -> int:
        match self:
            case Operation.GIVE:
                return balance + amount
            case Operation.TAKE:
                return balance - amount
            case Operation.SET:
                return amount


@transaction.atomic
def adjust(
    bankrolls: Collection[int],
    operation: Operation,
    amount: int,
    *,
    actor: Player,
    reason: str,
    key: str,
) -> Posting:
    """Give, take or set bankrolls, by account id. Open stakes are left alone.

    Raises `Overdrawn`, or `AlreadyPosted` if `key` was used before.
    """
    bank = site_bank()
    locked = lock([bank.pk, *bankrolls])
    legs = [
        Leg(account, operation.after(totals.balance, amount) - totals.balance)
        for account, totals in locked.items()
        if account != bank.pk
    ]
    legs.append(Leg(bank.pk, -sum(leg.amount for leg in legs)))
    transfer = Transfer(
        Posting.Kind.ADJUSTMENT,
        f"adjustment:{key}",
        tuple(legs),
        actor_id=actor.pk,
        actor_name=_actor_name(actor),
        reason=reason,
    )
    announce_balances(post([transfer]), bank)
    return Posting.objects.get(key=transfer.key)


def is_reversible(posting: Posting) -> bool:
    """Play is never reversed: the table's own record would no longer match its chips."""
    return posting.kind in (Posting.Kind.ADJUSTMENT, Posting.Kind.REFILL)


@transaction.atomic
def reverse(posting: Posting, *, actor: Player, reason: str) -> Posting:
    """Undo a posting with its mirror image. Raises `Overdrawn` or `AlreadyPosted`."""
    if not is_reversible(posting):
        raise ValueError(f"{posting} cannot be reversed.")
    entries = posting.entries.order_by("id").values_list("account_id", "amount")
    transfer = Transfer(
        Posting.Kind.REVERSAL,
        f"reversal:{posting.pk}",
        tuple(Leg(account, -amount) for account, amount in entries),
        actor_id=actor.pk,
        actor_name=_actor_name(actor),
        reason=reason,
        reverses_id=posting.pk,
    )
    announce_balances(post([transfer]), site_bank())
    return Posting.objects.get(key=transfer.key)


def _actor_name(actor: Player) -> str:
    # Anyone can take any name, so the username says who it really was.
    return actor.username or actor.name
