"""Finding players: the list's search, filters and export."""

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.db.models import F, FilteredRelation, Q, QuerySet
from django.utils import timezone

from tables.admin.base import choice_filter, name_has, search_words
from tables.engine.chips import CHIP, in_chips
from tables.ledger.bankrolls import REFILL_BELOW
from tables.ledger.models import Account
from tables.players.models import Player
from tables.views.spreadsheet import Row, chips_cell, time_cell

EXPORT_HEADER = (
    "Player",
    "Name",
    "Username",
    "Bankroll",
    "In play",
    "Net winnings",
    "Last seen",
    "Suspended",
)


def with_bankrolls(players: QuerySet[Player]) -> QuerySet[Player]:
    bankroll = FilteredRelation("accounts", condition=Q(accounts__kind=Account.Kind.BANKROLL))
    return players.annotate(held=bankroll).annotate(
        balance=F("held__balance"), staked=F("held__staked"), winnings=F("held__winnings")
    )


def matching(search: str) -> Q:
    """Players by every word of their name or username, or by number: "#12"."""
    found = Q()
    for word in search_words(search):
        if number := re.fullmatch(r"#([0-9]{1,18})", word):
            found &= Q(pk=int(number[1]))
        # A table shows a second Bob as "Bob (2)", which is no part of his name.
        elif not (found and re.fullmatch(r"\([0-9]+\)", word)):
            found &= name_has(word) | Q(username__contains=word.lower())
    return found


def _seen_within(**period: int) -> Q:
    return Q(last_seen__gte=timezone.now() - timedelta(**period))


FILTERS = (
    choice_filter(
        "Bankroll",
        {
            "broke": (f"Under {in_chips(REFILL_BELOW)}", Q(balance__lt=REFILL_BELOW)),
            "low": (
                f"{in_chips(REFILL_BELOW)} to 999",
                Q(balance__gte=REFILL_BELOW, balance__lt=1000 * CHIP),
            ),
            "middle": ("1,000 to 9,999", Q(balance__gte=1000 * CHIP, balance__lt=10_000 * CHIP)),
            "high": ("10,000 or more", Q(balance__gte=10_000 * CHIP)),
        },
    ),
    choice_filter(
        "In play", {"yes": ("Chips in play", Q(staked__gt=0)), "no": ("None in play", Q(staked=0))}
    ),
    choice_filter(
        "Net winnings",
        {
            "up": ("Ahead", Q(winnings__gt=0)),
            "level": ("Level", Q(winnings=0)),
            "down": ("Behind", Q(winnings__lt=0)),
        },
    ),
    choice_filter(
        "Last seen",
        {
            "day": ("Past day", partial(_seen_within, days=1)),
            "week": ("Past week", partial(_seen_within, days=7)),
            "month": ("Past 30 days", partial(_seen_within, days=30)),
            "gone": ("Longer ago", lambda: ~_seen_within(days=30)),
        },
    ),
    choice_filter(
        "Kind",
        {
            "guest": ("Guests", Q(username=None)),
            "registered": ("With a username", Q(username__isnull=False)),
            "staff": ("Staff", Q(is_staff=True)),
            "suspended": ("Suspended", Q(is_active=False)),
        },
    ),
)


def export_rows(players: QuerySet[Player]) -> Iterator[Row]:
    """One query, so that the bankrolls are all of the same moment."""
    columns = ("pk", "name", "username", "last_seen", "is_active", "balance", "staked", "winnings")
    for pk, name, username, seen, active, *amounts in players.values_list(*columns):
        yield (
            pk,
            name,
            username,
            *map(chips_cell, amounts),
            time_cell(seen),
            "" if active else "yes",
        )
