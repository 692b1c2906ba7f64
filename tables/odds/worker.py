"""A process that calculates columns, so that the server's own interpreter never does."""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tables.odds.column import Column, Game

# More threads only fight over the small matrices, and over the cores that tables need.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
_NICENESS = 5


class Worker:
    """The parent's end. The child reads its pipe to the end, so it cannot outlive the parent."""

    def __init__(self) -> None:
        # This very copy of the package, whatever the working directory holds.
        root = str(Path(__file__).parents[2])
        start = f"import sys; sys.path.append({root!r}); from {__name__} import main; main()"
        self._process = subprocess.Popen(  # noqa: S603
            [sys.executable, "-P", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD,
        )

    def column(self, game: Game, upcard: int) -> Column:
        """Wait for one column. A child that has died raises OSError or EOFError."""
        questions, answers = self._process.stdin, self._process.stdout
        if questions is None or answers is None:
            raise EOFError
        pickle.dump((game, upcard), questions)
        questions.flush()
        column: Column = pickle.load(answers)  # noqa: S301 - from our own child
        return column

    def close(self) -> None:
        """End the child. It holds nothing that needs saving."""
        self._process.kill()
        with suppress(OSError), self._process:
            pass


def main() -> None:
    """Answer the parent until it closes the pipe or dies."""
    # Ctrl-C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    from tables.odds.exact import column  # NumPy is for the child alone

    with suppress(EOFError, BrokenPipeError):
        while True:
            game, upcard = pickle.load(sys.stdin.buffer)  # noqa: S301 - from our own parent
            pickle.dump(column(game, upcard), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # Flushing a broken pipe on the way out would print an error.
