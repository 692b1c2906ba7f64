"""The examples and figures in the docs are run, so they stay true."""

import doctest
import os
import re
import subprocess
import sys
from hashlib import sha256
from itertools import islice
from pathlib import Path

import pytest

from tables.engine import PRESETS, Rules, Shoe
from tables.engine.shuffle import commitment
from tables.odds import house_edge

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def rows(page):
    lines = (line for line in (DOCS / page).read_text().splitlines() if line.startswith("| "))
    cells = ([cell.strip(" `") for cell in line.strip("|").split("|")] for line in lines)
    return [(first, rest) for first, *rest in cells]


@pytest.mark.parametrize("page", ["terminal.md", "odds.md"])
def test_a_command_prints_what_is_shown(page):
    [example] = blocks(page, "console")
    command, shown = example.removeprefix("$ ").split("\n", 1)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    out = subprocess.check_output(command, shell=True, text=True, env={"PATH": path}, timeout=120)
    assert out == shown


def test_the_python_example():
    assert doctest.testfile(str(DOCS / "odds.md"), module_relative=False) == (0, 6)


def test_the_presets_and_their_edges():
    options = [row for row in rows("rules.md") if row[0] in Rules.__slots__]
    assert len(options) == len(Rules.__slots__)
    for column, (name, rules) in enumerate(PRESETS.items(), start=1):
        assert Rules().changed(f"{key}={cells[column]}" for key, cells in options) == rules
        assert (name, f"{house_edge(rules):.4%}") in [(n, cells[0]) for n, cells in rows("odds.md")]


def test_the_specification_and_the_engine_both_give_the_test_vector():
    vector = {name: cells[0] for name, cells in rows("fair-shuffle.md")}
    seed, contributions = vector["seed"], vector["contributions"].split()
    deck, refill = vector["one deck"].split(), vector["refill 1 of its first ten cards"].split()
    written = {}
    exec(*blocks("fair-shuffle.md", "python"), written)

    assert commitment(seed) == sha256(seed.encode()).hexdigest() == vector["commitment"]
    first_words = islice(written["words"](bytes.fromhex(vector["key"])), 3)
    assert " ".join(map(str, first_words)) == vector["first words"]
    assert written["shuffle"](written["DECK"], seed, contributions) == deck
    assert written["shuffle"](deck[:10], seed, contributions, 1) == refill
    shoe = Shoe(1, seed=seed, contributions=tuple(contributions), discarded=10)
    assert list(shoe.cards(62)) == deck + refill
