"""Records of shoes that the engine really dealt, and spoiled copies of them."""

import json
from copy import deepcopy
from itertools import zip_longest

from tables.engine import CHIP, Bet, Deal, Forfeit, Round, Rules, Shoe, apply, next_round
from tables.engine.events import CardDealt
from tables.engine.shuffle import commitment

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
    return records


def spoiled_records():
    """One record for every card changed, and for each other way of cheating."""
    true = record_of_play((5, 5, 16))
    for index, dealt in enumerate(true["rounds"]):
        for place, card in enumerate(dealt["cards"]):
            record = deepcopy(true)
            record["rounds"][index]["cards"][place] = "AS" if card != "AS" else "AH"
            yield record
    first, *rest = true["rounds"]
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


if __name__ == "__main__":  # For tests/js/verify.test.js.
    print(json.dumps({"true": true_records(), "spoiled": list(spoiled_records())}))
