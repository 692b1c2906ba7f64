"""A process that does the analysis, so that the server's own interpreter never does."""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

_NICENESS = 5


class JobFailed(Exception):
    """A job raised. The message is its traceback, and the worker lives on."""


class Worker:
    """The parent's end. The child reads its pipe to the end, so it cannot outlive the parent."""

    def __init__(self) -> None:
        # A checkout that is not installed must be found too, whatever the working directory.
        root = str(Path(__file__).parents[2])
        start = f"import sys; sys.path.append({root!r}); from {__name__} import main; main()"
        self._process = subprocess.Popen(  # noqa: S603
            [sys.executable, "-P", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def run(self, job: Callable[[], object]) -> Any:
        """Wait for a job's result. If the child has died, this raises OSError or EOFError."""
        jobs, results = self._process.stdin, self._process.stdout
        assert jobs is not None
        assert results is not None
        jobs.write(pickle.dumps(job))
        jobs.flush()
        result = pickle.load(results)  # noqa: S301 - from our own child
        if isinstance(result, JobFailed):
            raise result
        return result

    def close(self) -> None:
        """End the child. It holds nothing that needs saving."""
        self._process.kill()
        with suppress(OSError), self._process:
            pass


def main() -> None:
    """Do the parent's jobs until it closes the pipe or dies."""
    # Ctrl-C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            job = pickle.load(sys.stdin.buffer)  # noqa: S301 - from our own parent
            try:
                result = job()
            except Exception:  # noqa: BLE001 - the parent logs it
                result = JobFailed(traceback.format_exc())
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # Flushing a broken pipe on the way out would print an error.
