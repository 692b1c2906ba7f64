"""What the panel's search boxes find."""

import re
import string
import unicodedata
from functools import cache

from django.db.models import Q

from tables.ledger.models import Account, Posting
from tables.players.models import Player


def players(search: str) -> Q:
    """Players by every word of their name or username, or by number: "#12"."""
    found = Q()
    for word in search_words(search):
        if number := re.fullmatch(r"#([0-9]{1,18})", word):
            found &= Q(pk=int(number[1]))
        # A table shows a second Bob as "Bob (2)", which is no part of his name.
        elif not (found and re.fullmatch(r"\([0-9]+\)", word)):
            found &= name_has(word) | Q(username__contains=word.lower())
    return found


def tables(search: str) -> Q:
    return Q(*(name_has(word) | Q(slug=word) for word in search_words(search)))


def entries(search: str) -> Q:
    """Entries by their player, or by their reason or who gave it."""
    if not search.strip():
        return Q()
    named = Player.objects.filter(players(search))
    words = search.strip()[:200]
    by_staff = Posting.objects.filter(
        Q(reason__icontains=words) | Q(actor_name__icontains=words),
        kind__in=(Posting.Kind.ADJUSTMENT, Posting.Kind.REVERSAL),
    )
    return Q(account__in=Account.objects.filter(player__in=named)) | Q(posting__in=by_staff)


def search_words(search: str) -> list[str]:
    """The first few, because a database takes only so many conditions."""
    return unicodedata.normalize("NFC", search[:200]).split()[:8]


def name_has(word: str) -> Q:
    """In either case, and with or without accents: "zoe" finds Zoë."""
    # Not `icontains`, which on SQLite tells "É" from "é".
    forms = _accented()
    return Q(name__iregex="".join(forms.get(each.lower()) or re.escape(each) for each in word))


@cache
def _accented() -> dict[str, str]:
    """For each plain Latin letter, a pattern that matches it under any accent."""
    forms = {letter: letter for letter in string.ascii_lowercase}
    for letter in map(chr, (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))):
        if plain := re.match(r"LATIN \w+ LETTER (\w) WITH", unicodedata.name(letter, "")):
            forms[plain[1].lower()] += letter
    return {plain: f"[{letters}]" for plain, letters in forms.items()}
