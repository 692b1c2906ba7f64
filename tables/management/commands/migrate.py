"""Django's `migrate`, with all that it changes in one transaction.

By itself, Django commits some migrations before it records them, and a crash in between leaves a
database that can never be migrated again.
"""

from contextlib import ExitStack
from typing import Any

from django.core.management.commands import migrate
from django.db import connections, transaction


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        self._connection = connections[options["database"]]
        with ExitStack() as self._until_done:
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        # Begun no sooner, so that a start with nothing to migrate holds up no other process.
        if action.endswith("apply_start") and not self._connection.in_atomic_block:
            # SQLite can switch foreign keys off only outside a transaction.
            self._until_done.enter_context(self._connection.constraint_checks_disabled())
            self._until_done.enter_context(transaction.atomic(self._connection.alias))
        elif action.endswith("apply_success") and self._connection.vendor == "postgresql":
            # As a commit would: a table that still has deferred checks cannot be altered.
            self._connection.check_constraints()
        super().migration_progress_callback(action, migration, fake)
