"""A wall clock that servers share and a test can set, by libfaketime."""

import tempfile
from pathlib import Path

from tests.support.servers import NotInstalled


class WallClock:
    def __enter__(self):
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        if library is None:
            raise NotInstalled("libfaketime is not installed (on Debian: apt install libfaketime)")
        self._folder = tempfile.TemporaryDirectory(prefix="blackjack-clock-")
        Path(self._folder.name).chmod(0o755)  # PostgreSQL may run as another user.
        self._file = Path(self._folder.name, "offset")
        self.offset = 0
        self.jump(0)
        self.env = {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_CACHE_DURATION": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "FAKETIME_DISABLE_SHM": "1",
            "NO_FAKE_STAT": "1",
        }
        return self

    def __exit__(self, *_):
        self._folder.cleanup()

    def jump(self, seconds):
        self.offset += seconds
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{self.offset:+}\n")
        draft.replace(self._file)
