import re
from pathlib import Path

import pytest
from django.db import connection

from blackjack_site import environment
from tests.support.backend import SETTING_NAMES

DOCS = Path(__file__).parents[2] / "docs"


def test_each_setting_is_documented_once():
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (DOCS / "settings.md").read_text(), re.MULTILINE)
    assert sorted(documented) == sorted(SETTING_NAMES)


def test_the_https_set_up_passes_the_deployment_checks(python):
    check = ["-m", "django", "check", "--deploy", "--fail-level", "WARNING"]
    result = python(*check, PUBLIC_URL="https://cards.example.org")
    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues (0 silenced)" in result.stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/cards"),
        ("DATABASE_URL", "postgres://ada:hunter2/x@127.0.0.1/cards"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://ada:hunter2/x@127.0.0.1"),
        ("PUBLIC_URL", "cards.example.org"),
        ("PUBLIC_URL", "https://example.org/cards"),
        ("TRUSTED_PROXIES", "caddy"),
        ("TIME_ZONE", "Mars/Olympus"),
        ("DEBUG", "perhaps"),
        ("LOG_LEVEL", "loud"),
        ("SOCKETS_PER_PLAYER", "0"),
        ("NEW_GUESTS_RATE", "lots"),
    ],
)
def test_a_bad_setting_is_named(refusal, name, value):
    line = refusal("audit", **{name: value})
    assert line.startswith(f"{name} is not valid")
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Cards.Example.org/", "https://cards.example.org"),
        ("https://cards.example.org:443", "https://cards.example.org"),
        ("http://cards.example.org:443", "http://cards.example.org:443"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000"),
        ("https://café.example", "https://xn--caf-dma.example"),
    ],
)
def test_the_public_address_is_written_as_a_browser_would(typed, origin):
    assert environment.origin(typed) == origin


def test_the_database_is_durable_and_frees_a_frozen_process_s_locks(db):
    expected = {
        "sqlite": {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2},
        "postgresql": {"SHOW idle_in_transaction_session_timeout": "4s"},
    }
    with connection.cursor() as cursor:
        for query, value in expected[connection.vendor].items():
            cursor.execute(query)
            assert cursor.fetchone() == (value,)
