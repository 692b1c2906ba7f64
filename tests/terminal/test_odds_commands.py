import pytest

from tables.engine import PRESETS
from tables.odds import simulation


def test_odds_gives_the_chart_and_the_edge(blackjack):
    [odds] = blackjack("odds --json").lines
    assert odds["house_edge_pct"] == -3.317235
    assert odds["chart"]["hard"]["11"]["6"] == "Dh"
    assert "Perfect play wins about 3.3 chips per 100 bet." in blackjack("odds").out


@pytest.mark.parametrize("cards", ["--hand 'T 6' --upcard T", "--hand '10h,6s' --upcard k"])
def test_odds_values_a_hand(blackjack, cards):
    done = blackjack(f"odds --rules classic {cards} --json")
    assert done.lines == [{"moves": {"hit": -0.534676, "stand": -0.540954}}]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--hand 'T 6'", "--upcard"),
        ("--hand 'T X' --upcard 5", "'X'"),
        ("--hand 'T 6' --upcard '5 5'", "'5 5'"),
        ("--hand T --upcard 5", "two cards"),
        ("--hand 'T 6 9' --upcard 5", "bust"),
        ("--set decks=1 --hand '2 2 2 2' --upcard 2", "too few of 2"),
        ("--set dealer=never", "dealer"),
    ],
)
def test_odds_names_what_is_wrong(blackjack, options, words):
    done = blackjack(f"odds {options}")
    assert done.status == 2
    assert words in done.err


@pytest.mark.parametrize(
    "preset",
    [name if name == "vegas" else pytest.param(name, marks=pytest.mark.long) for name in PRESETS],
)
def test_simulation_agrees_with_the_calculation(blackjack, preset, monkeypatch):
    monkeypatch.setattr(simulation, "_cores", lambda: 1)
    options = f"--rules {preset} --set penetration=0 --set decks=1"
    [played] = blackjack(f"simulate {options} --rounds 10000 --seed 1 --json").lines
    assert played["standard_error_pct"] == pytest.approx(1.13, abs=0.1)
    assert played["house_edge_pct"] == pytest.approx(
        played["calculated_edge_pct"], abs=3 * played["standard_error_pct"]
    )


def test_a_seed_gives_one_result_on_any_number_of_cores(blackjack, monkeypatch):
    def played(cores, seed):
        monkeypatch.setattr(simulation, "_cores", lambda: cores)
        [line] = blackjack(f"simulate --rounds 2001 --seed {seed} --json").lines
        return line["rounds"], line["house_edge_pct"], line["standard_error_pct"]

    assert played(1, "a") == played(2, "a") != played(1, "b")
