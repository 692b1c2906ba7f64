import msgspec

from tables.odds.shoe_record import ShoeRecord, checks
from tests.odds.records import spoiled_records, true_records


def verifies(record):
    return all(check.passed for check in checks(msgspec.convert(record, ShoeRecord)))


def test_what_the_engine_dealt_verifies_even_past_the_end_of_the_shoe():
    records = true_records()
    dealt = [sum(len(each["cards"]) for each in record["rounds"]) for record in records]
    assert [count > 52 for count in dealt] == [False, True, True, True, False]
    assert all(map(verifies, records))


def test_any_one_change_fails():
    assert {verifies(record) for record in spoiled_records()} == {False}
