"""`blackjack backup`: one file that holds the whole site as it was at one moment."""

import argparse
import filecmp
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from blackjack_site.commands.opening import (
    add_data_dir,
    key_fits,
    open_site,
    require_folder,
    require_site,
    sqlite_file,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the backup")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    target: Path = args.file
    require_folder(args)
    with open_site(args):
        live = sqlite_file()
        if live is None:
            raise SystemExit("This site is on PostgreSQL. Back it up with pg_dump.")
        require_site()
        _back_up(live, target)
    print(f"Backed up to {target}. It holds the players' sign-ins, so keep it private.")
    if not saved_key(target):
        print("The site's SECRET_KEY is not in it. Keep that safe too: a restore needs it.")
    return 0


def back_up_before_upgrade() -> None:
    """Back a SQLite site up under a new name, so that a second try spares the first's backup."""
    if (live := sqlite_file()) is None:
        return
    earlier = sorted(settings.DATA_DIR.glob("before-upgrade-*.backup"))
    target = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S-%f}.backup"
    try:
        _back_up(live, target)
    except SystemExit as failure:
        raise SystemExit(f"{failure} The site is not upgraded without a backup.") from None
    # An upgrade that fails at every restart must not fill the disk.
    if earlier and filecmp.cmp(earlier[-1], target, shallow=False):
        target.unlink()
        target = earlier[-1]
    print(f"Upgrading the site. Its backup is {target}", flush=True)


def open_read_only(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True))


def saved_key(file: Path) -> str | None:
    """The key in a backup, "" if its site had SECRET_KEY set, or None if this is no backup."""
    try:
        with open_read_only(file) as backup:
            return str(backup.execute("SELECT secret_key FROM backup").fetchone()[0])
    except sqlite3.Error:
        return None


def _back_up(live: Path, target: Path) -> None:
    # Without the key no session is valid, and a guest's session is their bankroll. A cron job
    # may lack the site's SECRET_KEY, and the folder's key is then not the one in use.
    key = settings.SECRET_KEY if key_fits() and not settings.SECRET_KEY_IS_CONFIGURED else ""
    try:
        if target.exists() and not _replaceable(target, live):
            raise SystemExit(f"{target} exists and is not a backup. Choose another name.")
        _write(live, target, key)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise SystemExit(f"Cannot write {target}: {reason}.") from None


def _replaceable(target: Path, live: Path) -> bool:
    if not target.is_file() or target.samefile(live):
        return False
    return target.stat().st_size == 0 or saved_key(target) is not None


def _write(live: Path, target: Path, key: str) -> None:
    """Write beside the target and rename, so that a failure spares the last good backup."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)  # One read transaction, which holds up no writer.
            copy.execute("PRAGMA journal_mode=DELETE")
            with copy:
                copy.execute("DROP TABLE IF EXISTS backup")
                copy.execute("CREATE TABLE backup AS SELECT ? AS secret_key", [key])
        draft.replace(target)
