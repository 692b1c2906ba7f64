"""Empties the test database between tests, although the ledger's triggers forbid deleting."""

from django.db import connection, transaction


def flush_past_triggers(operations, statements):
    """Stands in for `DatabaseOperations.execute_sql_flush`."""
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            before, after = ["SET LOCAL session_replication_role = replica"], []
        else:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            triggers = dict(cursor.fetchall())
            before, after = [f'DROP TRIGGER "{name}"' for name in triggers], triggers.values()
        for statement in [*before, *statements, *after]:
            cursor.execute(statement)
