"""Amounts as people type them. The bet field in the browser reads them the same way."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tables.engine.chips import CHIP, in_chips

MAX_AMOUNT = 100_000_000 * CHIP

_MESSAGES = {
    "empty": _("Type an amount, such as 50."),
    "negative": _("The amount cannot be negative."),
    "exponent": _("Write the amount out in full, such as 1,000, without an exponent."),
    "not_a_number": _("That is not a number. Type digits, such as 1,000 or 12.5."),
    "ambiguous_comma": _("That comma is ambiguous. Type 1.5 for one and a half, or 1,500."),
    "ambiguous_point": _("That point is ambiguous. Type 1,000 for a thousand, or 1 for one."),
    "grouping": _("Digits are grouped in threes, such as 1 000 or 25 000."),
    "too_precise": _("An amount has at most two decimal places."),
    "not_whole": _("Use whole chips only."),
    "too_large": _("That is too large. The most is %(chips)s."),
}
# What keyboards, spreadsheets and chat apps put in place of the plain characters.
_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | dict.fromkeys(map(ord, "\u2212\u2013"), ord("-"))
    | {0x2019: ord("'")}
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff"))
)
_GROUPED = re.compile(r"[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*")


def parse_amount(text: str, *, whole: bool = False) -> int:
    """Read chips as hundredths, or raise a ValidationError that names the cause."""
    text = " ".join(text.translate(_PLAIN).lower().split())
    if not text:
        raise _error("empty")
    text = re.sub(r"^\+ ?| ?chips?$", "", text)
    if re.fullmatch(r"- ?[0-9., ']+|\([0-9., ']+\)|[0-9., ']+-", text):
        raise _error("negative")
    if re.fullmatch(r"[0-9.,]+e[+-]?[0-9]+", text):
        raise _error("exponent")
    if not re.fullmatch(r"[0-9., ']+", text) or not re.search(r"\d", text):
        raise _error("not_a_number")

    chips, _, fraction = text.partition(".")
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text) or "." in fraction:
        raise _error("ambiguous_point")
    if not re.fullmatch(r"\d*", fraction) or not (
        re.fullmatch(r"\d*", chips) or _GROUPED.fullmatch(chips)
    ):
        raise _error("ambiguous_comma" if "," in text else "grouping")
    if len(fraction) > 2:
        raise _error("too_precise")

    digits = re.sub(r"\D", "", chips + fraction.ljust(2, "0")).lstrip("0") or "0"
    if len(digits) > len(str(MAX_AMOUNT)) or int(digits) > MAX_AMOUNT:
        raise _error("too_large")
    if whole and int(digits) % CHIP:
        raise _error("not_whole")
    return int(digits)


def _error(code: str) -> ValidationError:
    return ValidationError(_MESSAGES[code], code=code, params={"chips": in_chips(MAX_AMOUNT)})
