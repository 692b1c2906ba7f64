"""The pytest plugin that chooses a run's database and channel layer before Django is set up."""

import os
import re
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from tests.support.servers import NotInstalled, Postgres, Redis

SERVERS = pytest.StashKey[dict]()
SETTINGS_FILE = Path(__file__).parents[2] / "blackjack_site" / "settings.py"
SETTING_NAMES = re.findall(r'env\.read\(\s*"(\w+)"', SETTINGS_FILE.read_text())


def pytest_addoption(parser):
    parser.addoption(
        "--backend",
        choices=["local", "production"],
        default="local",
        help="local: SQLite and the in-process layer. production: PostgreSQL and Redis.",
    )
    parser.addoption(
        "--server",
        choices=["daphne", "uvicorn"],
        default="daphne",
        help="what the site fixture runs",
    )


def pytest_configure():
    # A shell starts a background job with SIGINT ignored, and servers would inherit that.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    # A developer's own settings must never point the tests at a real site.
    for name in SETTING_NAMES:
        os.environ.pop(name, None)
    folder = tempfile.mkdtemp(prefix="blackjack-test-")
    early_config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    servers = early_config.stash[SERVERS] = {"redis": Redis(), "postgres": Postgres()}
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    os.environ["DATA_DIR"] = folder
    os.environ["SECRET_KEY"] = "a key for tests alone, long and varied enough for Django's checks"
    if early_config.known_args_namespace.backend == "production":
        os.environ["REDIS_URL"] = servers["redis"].url
        os.environ["DATABASE_URL"] = servers["postgres"].url


def pytest_report_header(config):
    return f"backend: {config.option.backend}, server: {config.option.server}"


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(NotInstalled):
        report.outcome = "skipped"
        report.longrepr = (__file__, 0, str(call.excinfo.value))
    return _without_skips_in_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _without_skips_in_ci((yield))


def _without_skips_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"With CI=true, a skip is a failure: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def backend(request):
    return request.config.option.backend


@pytest.fixture(scope="session")
def redis_server(request):
    """The run's Redis, which the production backend uses too. A test that stops it restarts it."""
    with request.config.stash[SERVERS]["redis"] as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server(request):
    """The run's PostgreSQL, on the same terms."""
    with request.config.stash[SERVERS]["postgres"] as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    return redis_server.start().url


@pytest.fixture
def postgres_url(postgres_server):
    """A new, empty database."""
    return postgres_server.start().new_database()
