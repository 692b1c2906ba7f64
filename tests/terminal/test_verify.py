import json

import pytest

from tests.odds.records import SEED, record_of_play


@pytest.fixture
def verify(blackjack, tmp_path):
    def run(record, options=""):
        path = tmp_path / "shoe.json"
        path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return blackjack(f"verify {path} {options}")

    return run


def test_a_true_record_passes(verify):
    record = record_of_play()
    notes = f"--commitment {record['commitment'].upper()} --values 'ana Ben42' --decks 1"
    done = verify(record, f"{notes} --contribution ana --json")
    assert done.status == 0
    assert [check["passed"] for check in done.lines[0]["checks"]] == [True] * 8
    assert (done.lines[0]["verified"], done.lines[0]["conclusion"]) == (True, "partial")


def test_it_says_verified_only_of_what_the_notes_cover(verify):
    record = record_of_play((3,))
    recipe = f"--commitment {record['commitment']} --values 'ana Ben42' --decks 1"
    play = f"--table {record['table']} --shoe 1 --seats '0 1 2' --last 1"
    play += f" --rounds 1:{''.join(record['rounds'][0]['cards'])}"
    assert "Shoe 1 is verified" in verify(record, f"{recipe} {play}").out
    assert "Rounds noted: 0 of 1." in verify(record, recipe).out
    for notes in ("", recipe, play, f"{recipe} {play} --late"):
        assert "verified" not in verify(record, notes).out


@pytest.mark.parametrize("note", ["--bet 1", "--seats a", "--rounds 1:ASK", "--last 1:x"])
def test_a_garbled_note_gets_a_message(verify, note):
    done = verify(record_of_play(), note)
    assert done.status == 2
    assert "is not written like" in done.err


def test_a_value_added_after_the_first_deal_fails(verify):
    record = record_of_play(contributions=("ana", "Ben42", "late"))
    assert verify(record, "--contribution ana").status == 0
    assert verify(record, "--contribution ana --values 'ana Ben42'").status == 1


def test_a_changed_card_is_named(verify):
    record = record_of_play()
    cards = record["rounds"][1]["cards"]
    true, cards[2] = cards[2], cards[3]
    done = verify(record)
    assert done.status == 1
    assert f"Card 3 of round 2 is {cards[3]}, but the shuffle gives {true}." in done.out


@pytest.mark.parametrize(
    "options", [f"--commitment {SEED}", "--contribution cy", "--values ''", "--decks 2"]
)
def test_a_record_fails_against_what_the_player_knows(verify, options):
    assert verify(record_of_play(), options).status == 1


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff", b'{"format": "other"}', b"[" * 10**5])
def test_a_file_that_is_no_record_gets_a_message(verify, content):
    done = verify(content)
    assert done.status == 2
    assert "is not the record of a shoe" in done.err


def test_a_missing_file_gets_a_message(blackjack, tmp_path):
    done = blackjack(f"verify {tmp_path}/absent.json")
    assert done.status == 2
    assert "absent.json" in done.err
