"""Names that look the same get a number, and names that differ do not."""

import pytest

from tables.engine.table import Settings, open_table
from tables.engine.table.people import unique_label

ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


def label_beside(first, second):
    return unique_label(open_table("Late", Settings(), public=False, host=(1, first)), second, 2)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Hana", "Hana\u034f"),
        ("Hana", "Ha\u200cna\u200d"),
        ("Hana", "Hana \u115f"),
        ("Hana", "Hana\U000e0100\U000e0061\u180b\u17b4"),
        ("Hana", "HANA"),
        ("Hana", "Ｈａｎａ"),
        ("Hana", "\u041d\u0430n\u0430"),
        ("Hana", "\u0397ana"),
        ("Bepa", "Вера"),
        ("Zoë", "Zo\u0451"),
        ("Zoë", "Zoe\u034f\u0308"),
        ("Bill", "BiII"),
        ("Kim", "Ki\u0307m"),
        ("O'Neil", "O’Neil"),
        ("Ωμέγας", "ΩΜΈΓΑΣ"),
        ("عل\u064aرضا", "عل\u06ccرضا"),
        ("رضا", "ر\u200cضا"),
        ("❤", "❤\ufe0f"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_anothers_is_numbered(first, second):
    assert label_beside(first, second) == f"{second} (2)"
    assert label_beside(second, first) == f"{first} (2)"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Zoe", "Zoë"),
        ("Ali", "All"),
        ("Ian", "Lan"),
        ("Sıla", "Sila"),
        ("Anna", "Анна"),
        ("Hata", "Ната"),
        ("Ann Lee", "AnnLee"),
        ("राम", "रोम"),
        ("かき", "かぎ"),
        ("علی\u200cرضا", "علیرضا"),
        ("👩\u200d🚀", "👩🚀"),
        ("👍🏻", "👍🏿"),
        (ENGLAND, WALES),
    ],
    ids=ascii,
)
def test_a_name_that_differs_is_left_alone(first, second):
    assert label_beside(first, second) == second
