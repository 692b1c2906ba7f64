"""A wall clock that servers share and a test can set. Monotonic time is untouched.

libfaketime would do, but under Debian's, Python's `time.sleep` fails.
"""

import struct
import subprocess
import tempfile
from pathlib import Path

from tests.support.servers import find_program


class WallClock:
    def __enter__(self):
        compiler = find_program("cc", package="gcc")
        self._folder = tempfile.TemporaryDirectory(prefix="blackjack-clock-")
        folder = Path(self._folder.name)
        folder.chmod(0o755)  # PostgreSQL may run as another user.
        library, source = folder / "clock.so", Path(__file__).with_suffix(".c")
        subprocess.run(
            [compiler, "-shared", "-fPIC", "-o", library, source], check=True, timeout=60
        )
        self._file, self._offset = folder / "offset", 0
        self._file.touch()
        self.jump(0)
        self.env = {"LD_PRELOAD": str(library), "WALL_CLOCK": str(self._file)}
        return self

    def __exit__(self, *_):
        self._folder.cleanup()

    def jump(self, seconds):
        self._offset += seconds
        with self._file.open("r+b") as file:
            file.write(struct.pack("q", self._offset))
