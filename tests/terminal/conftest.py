import io
import json
import shlex
from dataclasses import dataclass

import pytest

from blackjack_site.command import main


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def blackjack(capsys, monkeypatch):
    """Run the command in this process, with these lines of input."""

    def run(arguments, answers=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in answers)))
        try:
            status = main(shlex.split(arguments))
        except SystemExit as stop:
            status = stop.code
        return Done(status, *capsys.readouterr())

    return run
