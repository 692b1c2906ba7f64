import itertools
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.db import connection
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tables import limits
from tests.support.players import session_of
from tests.support.site import Site

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _backend_servers(request, backend):
    if backend == "production":
        request.getfixturevalue("redis_server")
        request.getfixturevalue("postgres_server")


@pytest.fixture(scope="session")
def django_db_setup(_backend_servers, django_db_setup, django_db_blocker, backend):
    """Make the test database only once its server is up."""
    assert connection.vendor == {"local": "sqlite", "production": "postgresql"}[backend]
    yield
    if connection.vendor == "postgresql":
        # Threads that last keep their connections, which would block dropping the database.
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )


@pytest.fixture(autouse=True)
def _fresh_rates(request, backend):
    """Every test starts with no use counted against any address."""
    limits._limiter.cache_clear()
    if backend == "production":
        limits._limiter(request.getfixturevalue("redis_url")).storage.reset()


@pytest.fixture
def make_player(db, django_user_model):
    """Makes a guest with a funded bankroll."""
    numbers = itertools.count(1)
    return lambda name=None: django_user_model.objects.create_guest(
        name or f"Guest {next(numbers)}"
    )


@pytest.fixture
def start_site(request, transactional_db):
    """Starts `blackjack serve` on this test's database, with more arguments and settings."""
    template = {
        "sqlite": "sqlite:///{NAME}",
        "postgresql": "postgres://{USER}@{HOST}:{PORT}/{NAME}",
    }
    database = template[connection.vendor].format(**connection.settings_dict)

    def start(*arguments, **options):
        options = {"server": request.config.option.server, "DATABASE_URL": database, **options}
        site = stack.enter_context(Site(*arguments, **options))
        stack.callback(lambda: print(site.output))  # Shown if the test fails.
        return site

    with ExitStack() as stack:
        yield start


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture(scope="session")
def browser():
    from tests.support.browser import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser, site):
    """Opens a page in a browser profile of its own, signed in as `player` if one is given.

    Any console error that does not match `allow` fails the test. `options` go to Playwright's
    `new_context`.
    """
    from tests.support.browser import HOSTS, watch

    problems = []

    def open_page(size=(1440, 900), player=None, *, allow=None, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(viewport=viewport, base_url=site.url, **options)
        stack.callback(context.close)
        watch(context, problems, allow)
        if player:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_of(player)}
            context.add_cookies([{**cookie, "domain": host, "path": "/"} for host in HOSTS])
        return context.new_page()

    with ExitStack() as stack:
        yield open_page
    assert problems == []
