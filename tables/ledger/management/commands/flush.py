"""Django's `flush`, which the ledger's triggers would refuse on SQLite, where it uses DELETE."""

from typing import Any

from django.core.management.commands import flush
from django.db import connections

from tables.ledger.append_only import unprotected
from tables.ledger.models import Entry


class Command(flush.Command):
    def handle(self, **options: Any) -> None:
        connection = connections[options["database"]]
        migrated = Entry._meta.db_table in connection.introspection.table_names()
        if connection.vendor == "sqlite" and migrated:
            with unprotected(connection):
                super().handle(**options)
        else:
            super().handle(**options)
