import json
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from tables.engine.chips import in_chips
from tables.ledger.amounts import MAX_AMOUNT, parse_amount

CASES = json.loads(Path(__file__).with_name("amounts.json").read_text())


def outcome(text, whole=False):
    try:
        return parse_amount(text, whole=whole)
    except ValidationError as error:
        return error.code


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"]))
def test_an_amount_is_read_as_typed_or_refused_for_its_cause(case):
    assert outcome(case["text"], case.get("whole", False)) == case.get("amount", case.get("error"))


@given(st.integers(0, MAX_AMOUNT))
def test_whatever_the_site_prints_can_be_typed_back(amount):
    assert parse_amount(in_chips(amount)) == amount


@given(st.text() | st.text("0123456789.,+-e '"))
def test_any_text_is_an_amount_in_range_or_a_refusal(text):
    result = outcome(text)
    assert isinstance(result, str) or 0 <= result <= MAX_AMOUNT


def test_more_digits_than_python_converts_are_too_large():
    assert outcome("9" * 5000) == "too_large"
