"""The one cleaner for what people type for others to read: names, table names and chat."""

import unicodedata

import regex
from django.core.exceptions import ValidationError

from tables.engine.reasons import Reason
from tables.engine.words import Phrase
from tables.translation import say

# The longest emoji take ten code points, so a column of `limit` times this holds any clean text.
CODE_POINTS_PER_CHARACTER = 10

_UNSTORABLE = regex.compile(r"[\x00\p{Cs}]")
_BLANKS = regex.compile(r"[\s\u2800\u3164\uffa0]+")
# Joiners and tags stay: Persian, the Indic scripts and many emoji are spelled with them.
_INVISIBLE = regex.compile(r"(?![\u200c\u200d\U000e0020-\U000e007f])[\p{Cc}\p{Cf}]")
_STACKED_ACCENTS = regex.compile(r"((?:[\p{Mn}\p{Me}]\p{Cf}*){4})[\p{Mn}\p{Me}\p{Cf}]+")
_VISIBLE = regex.compile(r"[^\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]")
_CHARACTER = regex.compile(r"\X")


class BadText(ValidationError):
    """A form shows its message, and a socket sends its `phrase`."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(say(phrase), code=phrase.key.removeprefix("text_"))
        self.phrase = phrase


def is_storable(text: str) -> bool:
    """Whether every database can hold the text: it has no NUL and no lone surrogate."""
    return not _UNSTORABLE.search(text)


def require_storable(text: str) -> str:
    if not is_storable(text):
        raise BadText(Reason.TEXT_UNSTORABLE())
    return text


def clean_text(text: str, *, limit: int) -> str:
    """Return one tidy, visible line of at most `limit` characters, as people count them."""
    require_storable(text)
    # Normalising a long run of accents takes quadratic time.
    if len(text) > 10 * limit * CODE_POINTS_PER_CHARACTER:
        raise BadText(Reason.TEXT_TOO_LONG(count=limit))

    text = _INVISIBLE.sub("", _BLANKS.sub(" ", text))
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    text = _STACKED_ACCENTS.sub(r"\1", text)
    if not _VISIBLE.search(text):
        raise BadText(Reason.TEXT_BLANK())
    if len(text) > limit * CODE_POINTS_PER_CHARACTER or len(_CHARACTER.findall(text)) > limit:
        raise BadText(Reason.TEXT_TOO_LONG(count=limit))
    return text
