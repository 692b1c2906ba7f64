"""Brings the database up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from tables.store.tables import ensure_public_tables

_ADVISORY_LOCK = int.from_bytes(b"migrate")


def migrate() -> None:
    with _only_process():
        require_own_database()
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        call_command("clearsessions", skip_checks=True)
        ensure_public_tables()


def require_own_database() -> None:
    """A DATABASE_URL left in the shell by another project must not have its database changed."""
    if any(app == "players" for app, _ in MigrationRecorder(connection).applied_migrations()):
        return
    ours = {*connection.introspection.django_table_names(), "django_migrations"}
    if foreign := sorted(set(connection.introspection.table_names()) - ours):
        raise ImproperlyConfigured(
            f"The database {connection.settings_dict['NAME']} has another program's tables, such"
            f" as {foreign[0]}. Unset DATABASE_URL, or point it at an empty database."
        )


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
