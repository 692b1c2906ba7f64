"""What is done to the site. After each fault, the run mends whatever is still broken."""

import time
from contextlib import ExitStack
from functools import partial

from django.db import connection
from websockets.sync.client import connect

from tables.store.leases import LEASE
from tests.faults.cluster import refusing_moves
from tests.faults.proxies import PostgresProxy
from tests.support.bots import Bot
from tests.support.servers import wait_until


def busiest(run):
    return max(run.cluster.sites, key=lambda site: site.metric("blackjack_tables"))


def kill(run):
    site = busiest(run)
    with run.takeover():
        site.kill()
        site.launch()


def freeze(run):
    site = busiest(run)
    with run.takeover():
        site.freeze()
    site.thaw()


def freeze_with_commands_waiting(run):
    """Have the first thing that an owner does on waking be a write to tables that have moved on.

    Left to chance, it nearly always learns that its lease has gone before it writes anything new.
    """
    site = busiest(run)
    with ExitStack() as stack:
        sessions = {gambler.slug: gambler.session for gambler in run.gamblers}
        tabs = [stack.enter_context(Bot(site, slug, session=key)) for slug, key in sessions.items()]
        for gambler in run.gamblers:
            gambler.idle_until = time.monotonic() + LEASE.total_seconds()
        time.sleep(1)
        with run.takeover():
            site.freeze()
            sent = [tab.post("chat", text="Is anyone there?") for tab in tabs]
        run.await_rounds(1)
        run.cluster.postgres_proxy.stall()
        site.thaw()
        time.sleep(1)
        run.cluster.postgres_proxy.mend()
        for tab, command_id in zip(tabs, sent, strict=True):
            tab.reply_to(command_id)


def terminate(run):
    site = busiest(run)
    with run.takeover():
        site.process.terminate()
    if status := site.process.wait(30):
        run.problems.append(f"A process that was asked to stop ended with status {status}.")


def cut_commits(run):
    proxy = run.cluster.postgres_proxy
    for fate in PostgresProxy.COMMITS:
        proxy.cut_commit(fate)
        if not proxy.struck.wait(30):
            raise TimeoutError("Waited 30 s for a commit to cut")


def meddle_with_messages(run):
    run.cluster.redis_proxy.meddle_at_random(0.15, run.chance.random())
    time.sleep(3)


def reconnect_everyone(run):
    for gambler in run.gamblers:
        run.loop.call_soon_threadsafe(gambler.hang_up)


def stop_redis(run):
    run.cluster.redis.kill()
    time.sleep(run.options.outage)


def crash_postgres(run):
    run.cluster.postgres.kill()
    connection.close()
    time.sleep(run.options.outage)


def cut_off(setting, run):
    """One process hears nothing from a server that the others still reach."""
    site = busiest(run)
    with run.takeover():
        run.cluster.cables[site][setting].stall()
        wait_until(lambda: not site.metric("blackjack_sockets"), "its browsers to be sent away")


def jump_clock(seconds, run):
    run.cluster.clock.jump(seconds)
    time.sleep(3)  # Every process has had a pulse since.


def fail_one_tables_writes(run):
    with refusing_moves(run.chance.choice(run.tables)):
        time.sleep(2)


def raise_in_one_table(run):
    """Its owner finds the row changed under it, and has to load the table again."""
    with connection.cursor() as cursor:
        table = run.chance.choice(run.tables)
        cursor.execute("UPDATE tables_table SET version = version + 1 WHERE id = %s", [table.pk])


def stop_reading(run):
    address = f"ws://127.0.0.1:{busiest(run).port}/ws/tables/{run.chance.choice(run.tables).slug}/"
    options = {"max_queue": 1, "close_timeout": 0, "ping_interval": None}
    run.cleanup.enter_context(connect(address, proxy=None, **options))


def start_a_process_without_redis(run):
    rival = run.cluster.new_process(REDIS_URL="")
    run.cleanup.callback(rival.close)
    if rival.launch().process.wait(60) != 1 or "REDIS_URL" not in rival.output:
        run.problems.append(f"A process without Redis did not refuse: {rival.output}")


FAULTS = {
    "an owner is killed": kill,
    "a frozen owner wakes to commands": freeze_with_commands_waiting,
    "connections are cut during COMMIT": cut_commits,
    "messages are dropped, repeated and delayed": meddle_with_messages,
    "one process is cut off from Redis": partial(cut_off, "REDIS_URL"),
    "the clock is set back an hour": partial(jump_clock, -3600),
    "one process is cut off from PostgreSQL": partial(cut_off, "DATABASE_URL"),
    "the clock is set forward an hour": partial(jump_clock, 3600),
    "an owner gets SIGTERM": terminate,
    "every client reconnects at once": reconnect_everyone,
    "Redis is down": stop_redis,
    "PostgreSQL is down": crash_postgres,
    "an owner is frozen in mid-play": freeze,
    "a socket stops reading": stop_reading,
    "one table's writes fail": fail_one_tables_writes,
    "an exception hits one table": raise_in_one_table,
    "a process starts without Redis": start_a_process_without_redis,
}
