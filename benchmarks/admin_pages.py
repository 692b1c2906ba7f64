"""Time the admin's pages on a throwaway site with 10,000 players and a million entries.

Run it from the checkout: .venv/bin/python -m benchmarks.admin_pages [--postgres]
"""

import argparse
import os
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

PLAYERS = "/admin/players/player/"
LEDGER = "/admin/ledger/entry/"


def measure(name: str, job: Callable[[], object], repeats: int) -> None:
    times = []
    for _ in range(repeats):
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            job()
            times.append(time.perf_counter() - start)
    print(f"| {name} | {len(queries)} | {statistics.median(times) * 1000:,.0f} |", flush=True)


def fetch(client: Client, path: str, form: dict[str, str] | None = None) -> Any:
    response = client.get(path) if form is None else client.post(path, form)
    assert response.status_code in ((200,) if form is None else (200, 302)), path
    if response.streaming:
        for _chunk in response:
            pass
    return response


def hidden_fields(response: Any) -> dict[str, str]:
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.text))


def run(players: int, entries: int, repeats: int) -> None:
    from benchmarks.club import seed
    from tables.ledger.models import Entry
    from tables.players.models import Player
    from tables.store.audit import audit

    regular, table = seed(players, entries)
    own = Entry.objects.filter(account__player=regular).count()
    print(f"{connection.vendor}: {players:,} players, {Entry.objects.count():,} entries\n")
    client = Client()
    client.force_login(Player.objects.get(is_superuser=True))
    pages = {
        "Front page": "/admin/",
        "Players, sorted by bankroll": f"{PLAYERS}?o=2",
        "Players, searched and filtered": f"{PLAYERS}?q=ann&net_winnings=down",
        f"A player with {own:,} entries": f"{PLAYERS}{regular}/change/",
        "Ledger": LEDGER,
        "Ledger, stakes only": f"{LEDGER}?kind=stake",
        "Ledger, adjustments only": f"{LEDGER}?kind=adjustment",
        "Ledger, bankrolls only": f"{LEDGER}?holder=bankroll",
        "Ledger, game nights only": f"{LEDGER}?book=nights",
        "Ledger, that player": f"{LEDGER}?player={regular}",
        "Ledger, one table": f"{LEDGER}?table={table}",
        "Ledger, searched": f"{LEDGER}?q=ann",
        "Tables": "/admin/tables/table/",
        "Leaderboard, past week": "/leaderboard/",
        "Leaderboard, all time": "/leaderboard/?period=all",
        "Export of all bankrolls": f"{PLAYERS}export/",
    }
    print("| what | queries | ms |\n|---|---:|---:|")
    fetch(client, "/admin/")  # Loads the templates, and renews the session.
    for name, path in pages.items():
        measure(name, partial(fetch, client, path), repeats)

    gift = {"operation": "give", "amount": "50", "reason": "Benchmark"}
    gift |= hidden_fields(fetch(client, "/admin/adjust/"))
    preview = partial(fetch, client, "/admin/adjust/", gift)
    measure("Preview of a gift to everyone", preview, repeats)
    confirmed = hidden_fields(preview()) | {"confirm": ""}
    measure("Posting that gift", partial(fetch, client, "/admin/adjust/", confirmed), 1)
    measure("Export of the whole ledger", partial(fetch, client, f"{LEDGER}export/"), 1)
    verdicts = []
    measure("Audit", lambda: verdicts.append(audit()), 1)
    assert verdicts[0].passed, verdicts[0].problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL, and use it")
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()

    with ExitStack() as stack:
        database = ""
        if args.postgres:
            from tests.support.servers import Postgres

            database = stack.enter_context(Postgres(durable=True)).url
        os.environ.update(
            DJANGO_SETTINGS_MODULE="blackjack_site.settings",
            DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
            DATABASE_URL=database,
            REDIS_URL="",
            PUBLIC_URL="",
        )
        django.setup()
        stack.callback(connection.close)
        call_command("migrate", verbosity=0)
        run(args.players, args.entries, args.repeats)


if __name__ == "__main__":
    main()
