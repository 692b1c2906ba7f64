"""`blackjack restore`: loads a backup into a site with no players, on SQLite or PostgreSQL."""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from blackjack_site.commands.audit import report_audit
from blackjack_site.commands.backup import open_read_only, saved_key
from blackjack_site.commands.opening import add_data_dir, database_name, open_site

_SOURCE = "backup"
# The processes that ran the old site do not run this one.
_DROP_LEASES = "DELETE FROM tables_lease"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `blackjack backup`")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    if not args.file.exists():
        raise SystemExit(f"There is no file {args.file}.")
    key = saved_key(args.file)
    if key is None:
        raise SystemExit(f"{args.file} is not a file made by `blackjack backup`, or is damaged.")
    with open_site(args):
        from blackjack_site import migrating

        older = migrating.is_older(_migrations_in(args.file), str(args.file))
        migrating.require_own_database()
        if migrating.has_rows(get_user_model()):
            raise SystemExit(f"{database_name()} already has players. Restore into a new site.")
        if _replaces_kept_key(key) and _folder_has_players():
            raise SystemExit(
                f"Another site keeps its key in {settings.DATA_DIR}. Choose a new --data-dir."
            )
        if connection.vendor == "sqlite":
            if older:
                migrating.require_stopped()
            _copy_pages(args.file)
            migrating.migrate()
        else:
            migrating.migrate()
            with _upgraded_copy(args.file) if older else nullcontext(args.file) as source:
                _copy_rows(source)
        print(f"Restored into {database_name()}.")
        _restore_key(key)
        return report_audit()


def _migrations_in(file: Path) -> set[tuple[str, str]]:
    with open_read_only(file) as backup:
        return set(backup.execute("SELECT app, name FROM django_migrations"))


def _folder_has_players() -> bool:
    """Whether the data folder's own database has players, wherever DATABASE_URL points."""
    try:
        with open_read_only(settings.DATA_DIR / "site.sqlite3") as site:
            return site.execute("SELECT 1 FROM players_player").fetchone() is not None
    except sqlite3.OperationalError:
        return False


def _replaces_kept_key(key: str) -> bool:
    path: Path = settings.DATA_DIR / "secret-key"
    return bool(key) and path.exists() and path.read_text().strip() != key


def _restore_key(key: str) -> None:
    if not key:
        print("Run it with the old site's SECRET_KEY, or everyone is signed out.")
        return
    path = settings.DATA_DIR / "secret-key"
    if _replaces_kept_key(key):
        # It may be the only copy of the key of a site on PostgreSQL.
        path.rename(path.with_suffix(time.strftime(".before-%Y%m%d-%H%M%S")))
    path.touch(mode=0o600)
    path.write_text(key + "\n")
    if settings.SECRET_KEY_IS_CONFIGURED and key != settings.SECRET_KEY:
        print(f"Set SECRET_KEY to the old site's key, now in {path}, or everyone is signed out.")


def _copy_pages(file: Path) -> None:
    connection.ensure_connection()
    with open_read_only(file) as backup:
        backup.backup(connection.connection)
    connection.connection.execute("DROP TABLE backup")
    connection.connection.execute(_DROP_LEASES)


@contextmanager
def _upgraded_copy(file: Path) -> Iterator[Path]:
    """Migrate a copy as a site of its own, in a process where no migration can reach PostgreSQL."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder:
        copy = shutil.copyfile(file, Path(folder, "site.sqlite3"))
        migration = subprocess.run(
            [sys.executable, "-m", "django", "migrate", "--no-input", "--skip-checks"],
            env={**os.environ, "DATA_DIR": folder, "DATABASE_URL": ""},
            capture_output=True,
            text=True,
            check=False,
        )
        if migration.returncode:
            reason = migration.stderr.strip().rpartition("\n")[2]
            raise SystemExit(f"Cannot upgrade a copy of {file}: {reason}")
        yield copy


def _copy_rows(file: Path) -> None:
    """Replace every row in PostgreSQL with the backup's, ids and all, in one transaction."""
    source = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file), "OPTIONS": {}}
    connections.settings[_SOURCE] = {**connection.settings_dict, **source}
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute(f"TRUNCATE {_quoted([model._meta.db_table for model in models])}")
        for model in models:
            _copy_table(model)
        cursor.execute(_DROP_LEASES)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
    connections[_SOURCE].close()


def _copy_table(model: type[Model]) -> None:
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = _quoted([str(field.column) for field in fields])
    rows = model._base_manager.using(_SOURCE).values_list(*(field.attname for field in fields))
    statement = f"COPY {_quoted([model._meta.db_table])} ({columns}) FROM STDIN"
    target = connections["default"]
    with target.cursor() as cursor, target.wrap_database_errors, cursor.copy(statement) as copy:
        for row in rows.iterator():
            values = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, target) for field, value in values])


def _quoted(names: list[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))
