import doctest
from pathlib import Path

from tables import engine

PAGE = Path(__file__).parents[2] / "docs" / "python-api.md"


def test_the_example_runs_as_printed():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False)
    assert (failed, attempted > 5) == (0, True)


def test_every_public_name_is_documented():
    assert [name for name in engine.__all__ if f"`{name}" not in PAGE.read_text()] == []
