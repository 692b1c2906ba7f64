import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from tables.players.text import CODE_POINTS_PER_CHARACTER, clean_text

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467\u200d\U0001f466"


@pytest.mark.parametrize(
    "text",
    ["Zoë", "<b>=1+1", "李小龍", "می\u200cخواهم", "क्षत्रिय", FAMILY * 24, "❤\ufe0f", "x" * 24],
)
def test_real_names_are_kept(text):
    assert clean_text(text, limit=24) == text


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("  Ann \t\n Lee\u00a0", "Ann Lee"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAnn\u2066\u200f", "Ann"),
        ("A\x1b\x07n\u200bn", "Ann"),
        ("x" + "\u0301" * 60, "x" + "\u0301" * 4),
    ],
)
def test_what_would_break_a_page_is_dropped(text, clean):
    assert clean_text(text, limit=24) == clean


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "blank"),
        (" \u200d\u3164\u2800\u0301", "blank"),
        ("Ann\x00", "unstorable"),
        ("\ud800", "unstorable"),
        ("x" * 25, "too_long"),
        ("x" + "\u200d" * 300, "too_long"),
        ("x" + "\u0301\u0316" * 100_000, "too_long"),
    ],
    ids=range(7),
)
def test_refusals(text, code):
    with pytest.raises(ValidationError) as refusal:
        clean_text(text, limit=24)
    assert refusal.value.code == code


@given(st.text(st.characters(exclude_categories=())))
def test_clean_text_fits_its_column_and_is_stable(text):
    try:
        clean = clean_text(text, limit=24)
    except ValidationError:
        return
    assert 0 < len(clean) <= 24 * CODE_POINTS_PER_CHARACTER
    assert clean_text(clean.encode().decode(), limit=24) == clean
