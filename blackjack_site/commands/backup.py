"""`blackjack backup`: one file that holds the whole site as it was at one moment."""

import argparse
import filecmp
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from blackjack_site.backups import files
from blackjack_site.backups.drafts import draft_in, publish
from blackjack_site.backups.files import saved_key
from blackjack_site.commands.opening import (
    add_data_dir,
    open_site,
    reason_of,
    require_folder,
    require_site,
    sqlite_file,
)
from blackjack_site.keys import key_fits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the backup")
    parser.add_argument(
        "--even-if-damaged",
        action="store_true",
        help="name any damage, but write FILE all the same",
    )
    add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    target: Path = args.file
    require_folder(args)
    with open_site(args):
        live = sqlite_file()
        if live is None:
            raise SystemExit("This site is on PostgreSQL. Back it up with pg_dump.")
        require_site()
        with _drafted(live, target) as draft:
            damage = _damage_in(draft)
            if damage and not args.even_if_damaged:
                raise SystemExit("\n".join([*damage, _set_aside(draft, live, target)]))
            publish(draft, target)
    for fault in damage:
        print(fault)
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
        with _drafted(live, target) as draft:
            # An upgrade that fails at every restart must not fill the disk.
            if earlier and filecmp.cmp(earlier[-1], draft, shallow=False):
                target = earlier[-1]
            else:
                publish(draft, target)
    except SystemExit as failure:
        raise SystemExit(f"{failure} The site is not upgraded without a backup.") from None
    print(f"Upgrading the site. Its backup is {target}", flush=True)


@contextmanager
def _drafted(live: Path, target: Path) -> Iterator[Path]:
    """The backup, beside its target, so that a failure spares the last good one."""
    # Without the key no session is valid, and a guest's session is their bankroll. A cron job
    # may lack the site's SECRET_KEY, and the folder's key is then not the one in use.
    is_own = not settings.SECRET_KEY_IS_CONFIGURED and key_fits(settings.SECRET_KEY)
    try:
        _require_replaceable(target, live)
        with draft_in(target.parent) as draft:
            files.write(connection.connection, draft, settings.SECRET_KEY if is_own else "")
            yield draft
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise SystemExit(f"Cannot write {target}: {reason_of(error)}.") from None


def _require_replaceable(target: Path, live: Path) -> None:
    if not target.exists():
        return
    # SQLite's log may be empty now, and is about to hold the latest moves.
    in_use = filter(Path.exists, (live, Path(f"{live}-wal")))
    is_other_file = target.is_file() and not any(map(target.samefile, in_use))
    if not is_other_file or (target.stat().st_size and saved_key(target) is None):
        raise SystemExit(f"{target} exists and is not a backup. Choose another name.")


def _damage_in(draft: Path) -> list[str]:
    from blackjack_site.backups.examining import damage_in
    from blackjack_site.migrating import database_is_older

    # Examining upgrades, and the backup must stay one that the site's own release can restore.
    return damage_in(
        Path(shutil.copy(draft, f"{draft}-upgraded")) if database_is_older() else draft
    )


def _set_aside(draft: Path, live: Path, target: Path) -> str:
    """Keep the copy of a damaged site, which may be all that there is, under a name of its own."""
    aside = target.with_name(f"{target.name}.damaged")
    _require_replaceable(aside, live)
    publish(draft, aside)
    return f"The site is damaged, so {target} was not written. The damaged copy is {aside}."
