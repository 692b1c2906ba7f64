"""A finished round's postings, each named for what it was."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.engine.events import BetPlaced, Event, Insured, Moved, chips_moved
from tables.engine.table.events import Dealing
from tables.ledger.models import Account, Entry, Posting
from tables.models import Result, Round

_OWN_ACCOUNTS: dict[str, StrOrPromise] = {
    Account.Kind.TABLE: _("The table"),
    Account.Kind.HOUSE: _("The house"),
}
# By the event's type, or by its move.
_STAKES = {
    BetPlaced.type: pgettext_lazy("what a stake was for", "Bet"),
    Insured.type: pgettext_lazy("what a stake was for", "Insurance"),
    "double": pgettext_lazy("what a stake was for", "Double"),
    "split": pgettext_lazy("what a stake was for", "Split"),
}


class Movement(NamedTuple):
    """A posting, and what it did to each account. Balances are nobody else's business."""

    posting: Posting
    title: StrOrPromise
    entries: list[tuple[StrOrPromise, int]]


def movements_of(played: Round, results: list[Result], events: list[Event]) -> list[Movement]:
    dealt = {
        seat["seat"]: seat["name"] for e in events if isinstance(e, Dealing) for seat in e.seats
    }
    names = {result.seat.account_id: dealt[result.seat.number] for result in results}
    entries = (
        Entry.objects.filter(posting__table_id=played.table_id, posting__round_number=played.number)
        .select_related("posting", "account__player")
        .order_by("posting_id", "pk")
    )
    # Each event that stakes chips has one posting, in the same order.
    stakes = (
        _STAKES.get(event.move if isinstance(event, Moved) else event.type)
        for event in events
        if (moved := chips_moved(event)) and moved[1] < 0
    )

    def title(posting: Posting) -> StrOrPromise:
        stake = next(stakes, None) if posting.kind == Posting.Kind.STAKE else None
        return stake or posting.get_kind_display()

    def line(entry: Entry) -> tuple[StrOrPromise, int]:
        account = entry.account
        return _OWN_ACCOUNTS.get(account.kind) or names.get(account.pk, str(account)), entry.amount

    return [
        Movement(posting, title(posting), [line(each) for each in sorted(own, key=_players_first)])
        for posting, own in groupby(entries, lambda entry: entry.posting)
    ]


def _players_first(entry: Entry) -> bool:
    return entry.account.kind in _OWN_ACCOUNTS
