"""Every other case is in records.py, and tests/js/verify.test.js puts it to both checkers."""

import msgspec

from tables.odds.shoe_checks import Notes, checks
from tables.odds.shoe_record import ShoeRecord
from tests.odds.records import true_records


def test_what_the_engine_dealt_verifies_even_past_the_end_of_the_shoe():
    records = msgspec.convert(true_records(), list[ShoeRecord])
    dealt = [sum(len(each.cards) for each in record.rounds) for record in records]
    assert [count > 52 for count in dealt] == [False, True, True, True, False, False, False]
    assert all(check.passed for record in records for check in checks(record, Notes()))
