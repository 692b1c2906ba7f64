"""The production set-up on loopback: several site processes, Redis and PostgreSQL."""

import re
import signal
from contextlib import ExitStack, contextmanager

from django.db import connections
from django.db.utils import ConnectionHandler

from blackjack_site import environment
from tests.faults.proxies import PostgresProxy, Proxy, RedisProxy
from tests.support.servers import Postgres, Redis, wait_until
from tests.support.site import Site

METRICS_TOKEN = "faults"


class Process(Site):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, METRICS_TOKEN=METRICS_TOKEN, **options)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def metric(self, name):
        page = self.fetch("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
        return float(re.search(rf"^{name} (.+)$", page.text, re.MULTILINE)[1])

    def is_healthy(self):
        return self.fetch("/healthz").status == 200

    def mend(self):
        self.start().thaw()
        wait_until(self.is_healthy, "a process to be healthy")


class Cluster:
    """The sites reach both servers through proxies. `postgres.url` goes round them.

    With a `clock`, the sites and PostgreSQL read that. With `cables`, each site also has two
    proxies of its own, so that it can be cut off alone.
    """

    def __init__(self, processes, *, clock=None, cables=False, **options):
        self.clock = clock
        self.cables = {}
        self._processes = processes
        self._with_cables = cables
        self._clock_env = clock.env if clock else {}
        self._options = {**self._clock_env, **options}

    def __enter__(self):
        with ExitStack() as stack:
            self.redis = stack.enter_context(Redis())
            self.postgres = stack.enter_context(Postgres(env=self._clock_env))
            self.redis_proxy = stack.enter_context(RedisProxy(self.redis))
            self.postgres_proxy = stack.enter_context(PostgresProxy(self.postgres))
            self.sites = [self._new_site(stack) for _ in range(self._processes)]
            for site in self.sites:
                stack.callback(site.close)
                stack.callback(site.kill)
            self.mend()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def new_process(self, **options):
        urls = {"REDIS_URL": self.redis_proxy.url, "DATABASE_URL": self.postgres_proxy.url}
        return Process(**{**urls, **self._options, **options})

    def _new_site(self, stack):
        if not self._with_cables:
            return self.new_process()
        shared = {"REDIS_URL": self.redis_proxy, "DATABASE_URL": self.postgres_proxy}
        own = {name: stack.enter_context(Proxy(proxy)) for name, proxy in shared.items()}
        site = self.new_process(**{name: proxy.url for name, proxy in own.items()})
        self.cables[site] = own
        return site

    def mend(self):
        """Undo every fault, and wait until all is well."""
        for own in self.cables.values():
            for cable in own.values():
                cable.mend()
        self.redis_proxy.mend()
        self.postgres_proxy.mend()
        self.redis.start()
        self.postgres.start()
        for site in self.sites:
            if not site.running:
                site.launch()
        for site in self.sites:
            site.mend()


@contextmanager
def database_at(url):
    """Point this thread's ORM at a site's database."""
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": environment.database(url)})["default"]
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = usual


@contextmanager
def refusing_moves(table):
    """Have PostgreSQL reject one table's moves."""
    with connections["default"].cursor() as cursor:
        check = f"CHECK (table_id <> {table.pk}) NOT VALID"
        cursor.execute(f"ALTER TABLE tables_appliedcommand ADD CONSTRAINT broken {check}")
        try:
            yield
        finally:
            cursor.execute("ALTER TABLE tables_appliedcommand DROP CONSTRAINT broken")
