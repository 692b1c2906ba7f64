"""Shoes that the engine really dealt, and the one list of cases for both ways to check them."""

import io
import json
import shlex
import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout
from copy import deepcopy
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from tables.engine import CHIP, Bet, Deal, Forfeit, Round, Rules, Shoe, apply, next_round
from tables.engine.events import CardDealt
from tables.engine.shuffle import commitment
from tables.terminal import verify

SEED = "0123456789abcdef" * 4


def record_of_play(seats=(3, 3), contributions=("ana", "Ben42")):
    """Deal one deck to this many seats in each round."""
    current = Round(Rules(penetration=0.85), Shoe(1, seed=SEED, contributions=contributions))
    rounds = []
    for number, count in enumerate(seats, start=1):
        chips, cards = dict.fromkeys(range(count), CHIP), []
        for command in [*(Bet(s, CHIP) for s in chips), Deal(), *map(Forfeit, chips)]:
            if current.phase != "over":
                current, events = apply(current, command, chips)
                cards += [e.card or current.dealer[1] for e in events if isinstance(e, CardDealt)]
        rounds.append({"number": number, "cards": cards, "voided": False})
        current = next_round(current)
    return {
        "format": "blackjack-shoe-1",
        "table": "4q7cgsjpp6",
        "table_name": "Friday",
        "shoe": 1,
        "decks": 1,
        "commitment": commitment(SEED),
        "seed": SEED,
        "contributions": list(contributions),
        "first_deal": [
            {"seat": seat, "name": f"Guest {seat}", "contribution": value}
            for seat, value in zip_longest(range(seats[0]), contributions[: seats[0]])
        ],
        "rounds": rounds,
    }


def true_records():
    """Within the deck; into the discards; through them into fresh decks; a voided round."""
    records = [record_of_play(seats) for seats in [(3, 3), (5, 5, 16), (2, 70), (70,), (3, 3)]]
    voided = records[-1]["rounds"][-1]
    voided["voided"], voided["cards"] = True, [*voided["cards"][:7], None]
    undealt = {"number": 0, "cards": [], "voided": True}
    whole = record_of_play()
    return [
        *records,
        whole | {"rounds": [undealt, *whole["rounds"]]},
        whole | {"rounds": [*whole["rounds"], undealt | {"number": 3}]},
    ]


def spoiled_records(true):
    """Changes that need no notes: every card, and each other way of cheating."""
    for index, dealt in enumerate(true["rounds"]):
        for place, card in enumerate(dealt["cards"]):
            record = deepcopy(true)
            record["rounds"][index]["cards"][place] = "AS" if card != "AS" else "AH"
            yield record
    first, *rest = true["rounds"]
    yield true | {"rounds": []}
    yield true | {"rounds": [first | {"cards": first["cards"][:3]}]}
    yield true | {"rounds": [first | {"number": 0}, *rest]}
    yield true | {"rounds": [first | {"voided": True}, *rest]}
    yield true | {"table": "another"}
    yield true | {"shoe": 2}
    yield true | {"rounds": [first | {"cards": [None, *first["cards"][1:]]}, *rest]}
    yield true | {"rounds": rest}
    yield true | {"rounds": [*true["rounds"], {"number": 4, "cards": [], "voided": False}]}
    yield true | {"seed": SEED[::-1]}
    yield true | {"commitment": SEED}
    yield true | {"contributions": ["Ben42", "ana"]}
    yield true | {"contributions": ["ana"]}
    yield true | {"decks": 2}
    # These were dealt as their values say, but one value has no seat of its own.
    yield record_of_play((2,), ("ana", "Ben42", "extra"))
    yield true | {"first_deal": [each | {"seat": 0} for each in true["first_deal"]]}


def altered_records(true):
    """Changes that leave a record consistent, so that only notes can show them."""
    *earlier, last = true["rounds"]
    yield true | {"rounds": earlier}
    yield true | {"rounds": [*earlier, last | {"cards": last["cards"][:-1]}]}
    yield true | {"rounds": [*earlier, last | {"voided": True}]}
    yield true | {"rounds": [each | {"number": each["number"] + 5} for each in true["rounds"]]}
    yield true | {"first_deal": true["first_deal"][:-1]}
    yield true | {"first_deal": [each | {"seat": each["seat"] + 1} for each in true["first_deal"]]}
    yield record_of_play((3, 3, 3))
    yield record_of_play(contributions=("ana", "Ben42", "late"))


def notes_of(record, *without, **changed):
    """What a browser has, if it bet first and watched the whole shoe."""
    rounds = record["rounds"]
    notes = {key: record[key] for key in ("table", "shoe", "commitment", "decks")} | {
        "contribution": "ana",
        "bet": [1, 0],
        "values": record["contributions"],
        "seats": [each["seat"] for each in record["first_deal"]],
        "rounds": {each["number"]: each["cards"] for each in rounds},
        "last": [rounds[-1]["number"], rounds[-1]["voided"]],
    }
    return {key: value for key, value in notes.items() if key not in without} | changed


def cases():
    """Each is a record, the notes that it is held to, and the right conclusion."""
    true = record_of_play()
    no_notes = {"table": true["table"], "shoe": true["shoe"]}
    for record in true_records():
        yield record, notes_of(record), "verified"
        yield record, no_notes, "consistent"
    for record in spoiled_records(record_of_play((5, 5, 16))):
        yield record, no_notes, "failed"
    for record in altered_records(true):
        yield record, notes_of(true), "failed"
        yield record, no_notes, "consistent"

    first_round = {1: true["rounds"][0]["cards"]}
    yield true, notes_of(true, "last", rounds=first_round), "partial"
    yield true, notes_of(true, rounds=first_round), "partial"
    yield true, notes_of(true, "seats"), "partial"
    yield (
        true | {"rounds": true["rounds"][:1]},
        notes_of(true, "last", rounds=first_round),
        "partial",
    )
    yield true, notes_of(true, late=True), "consistent"
    yield true, notes_of(true, commitment=SEED), "failed"
    yield true, notes_of(true, decks=2), "failed"
    yield true, notes_of(true, values=[]), "failed"
    # A value is owed for a bet that was dealt in, and not for one that left or was voided first.
    yield true, notes_of(true, contribution="cy", bet=[1, 2]), "failed"
    yield true, notes_of(true, contribution="cy", bet=[0, 2]), "verified"
    yield true, notes_of(true, contribution="cy", bet=[1, 9]), "verified"
    gone = ("values", "decks", "seats", "rounds", "last")
    yield true, notes_of(true, *gone, contribution="cy", bet=[1, 9]), "consistent"


def conclusions_of_the_command(runs):
    parser = ArgumentParser()
    verify.add_arguments(parser)
    with TemporaryDirectory() as folder:
        path = Path(folder, "shoe.json")
        for record, options in runs:
            path.write_text(json.dumps(record))
            with redirect_stdout(io.StringIO()) as printed:
                verify.run(parser.parse_args([str(path), "--json", *shlex.split(options)]))
            yield json.loads(printed.getvalue())["conclusion"]


if __name__ == "__main__":  # For tests/js/verify.test.js.
    run = sys.argv[1] == "run"
    print(json.dumps(list(conclusions_of_the_command(json.load(sys.stdin)) if run else cases())))
