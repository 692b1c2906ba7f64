"""How a lone process knows that the one before it is dead, and need not wait for its lease."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock


class Succession:
    """A lock that the system frees when its holder dies, and beside it that holder's lease."""

    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "running.lock", blocking=False, thread_local=False)
        self._lease = folder / "running.lease"

    def take_over(self, lease: str) -> str | None:
        """Note this process's lease, and return its predecessor's if that is known to be dead."""
        dead = None
        # Without the lock or the file, a lease simply has to run out.
        with suppress(OSError, ValueError):
            self._lock.acquire()
            with suppress(FileNotFoundError):
                dead = self._lease.read_text()
            self._lease.write_text(lease)
        return dead

    def release(self) -> None:
        self._lock.release(force=True)
