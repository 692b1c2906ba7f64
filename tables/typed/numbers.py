"""Numbers in any script. static/js/numbers.js reads them the same way."""

import re

import regex

from tables.typed.characters import plain_digits, visible

_MOST_DIGITS = 30
_SPACES = regex.compile(r"\p{White_Space}+")
# What keyboards, spreadsheets and chat apps put in place of the plain signs.
_SIGNS = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212\u30fc",
    "'": "\u2018\u2019\u02bc\u066c",
    ",": "\u060c\u3001",
    ".": "\u066b\u3002",
}
_FULL_WIDTH = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | {ord(other): sign for sign, others in _SIGNS.items() for other in others}
# In threes, or as in India: 1,00,000.
_GROUPED = re.compile(r"[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*|[1-9]\d?(,\d\d)+,\d{3}")


class BadNumber(ValueError):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def plain_number(typed: str) -> str:
    """The same number in ASCII digits and signs."""
    text = plain_digits(visible(typed)).translate(_PLAIN)
    return _SPACES.sub(" ", text).strip(" ").lower()


def read_amount(typed: str, *, whole: bool = False) -> int:
    """Read chips as hundredths. What means different amounts in different countries is refused."""
    if not (text := plain_number(typed)):
        raise BadNumber("empty")
    text = re.sub(r"^\+ ?| ?chips?$", "", text)
    if re.fullmatch(r"- ?[0-9., ']+|\([0-9., ']+\)|[0-9., ']+-", text):
        raise BadNumber("negative")
    if re.fullmatch(r"[0-9.,]+e[+-]?[0-9]+", text):
        raise BadNumber("exponent")
    if not re.fullmatch(r"[0-9., ']+", text) or not re.search(r"\d", text):
        raise BadNumber("not_a_number")

    chips, _, fraction = text.partition(".")
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text) or "." in fraction:
        raise BadNumber("ambiguous_point")
    if not re.fullmatch(r"\d*", fraction) or not (
        re.fullmatch(r"\d*", chips) or _GROUPED.fullmatch(chips)
    ):
        raise BadNumber("ambiguous_comma" if "," in text else "grouping")
    if len(fraction) > 2:
        raise BadNumber("too_precise")

    digits = re.sub(r"\D", "", chips).lstrip("0")
    if len(digits) > _MOST_DIGITS:
        raise BadNumber("too_large")
    if whole and fraction.strip("0"):
        raise BadNumber("not_whole")
    return int(digits + fraction.ljust(2, "0"))


def read_count(typed: str) -> int:
    """Read a whole number, such as of seats or seconds, or raise ValueError."""
    try:
        return int(plain_number(typed))
    except ValueError:
        return read_amount(typed, whole=True) // 100


def read_share(typed: str) -> float:
    """Read a part of one, or raise ValueError. Below one, a comma can only be the decimal sign."""
    return float(plain_number(typed).replace(",", "."))
