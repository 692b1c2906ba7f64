"""Closing the tables that nobody uses, and dropping what is old and spare."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from tables.engine import Refused
from tables.engine.table.commands import CloseIfUnused
from tables.live.database import Database
from tables.live.transport.requests import Requests
from tables.models import Table
from tables.store.pruning import some_spare

# "Play now" opens a table with no host when the others are full, and can open another.
OVERFLOW_KEPT = timedelta(hours=1)


async def tidy(database: Database, requests: Requests) -> None:
    old = timezone.now() - timedelta(days=settings.ABANDONED_AFTER_DAYS)
    while (rows := await database.run(some_spare, old)) is not None:
        await database.write(rows.delete)
    for table in await database.run(abandoned):
        # One that stays open for any reason is found again the next time.
        with suppress(Refused):
            await requests.ask(table, None, CloseIfUnused())


def abandoned() -> list[int]:
    now = timezone.now()
    unused = Q(active_at__lt=now - timedelta(days=settings.ABANDONED_AFTER_DAYS))
    unused |= Q(host=None, public=True, active_at__lt=now - OVERFLOW_KEPT)
    tables = Table.objects.filter(unused, awake=False, permanent=False)
    return list(tables.exclude(status=Table.Status.CLOSED).values_list("id", flat=True))
