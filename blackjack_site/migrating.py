"""Brings the database up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from tables.store.tables import ensure_public_tables

_ADVISORY_LOCK = int.from_bytes(b"migrate")


def migrate() -> None:
    with _only_process():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        call_command("clearsessions", skip_checks=True)
        ensure_public_tables()


@contextmanager
def _only_process() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}-migrating"):
            yield
        return
    try:
        with connection.cursor() as cursor:
            # Another process's migration, and our own, may outlast the limits meant for play.
            cursor.execute("SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
    finally:
        connection.close()  # The lock and the lifted limits end with the session.
