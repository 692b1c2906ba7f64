import os
import subprocess
import sys

import pytest

from tests.support.site import BLACKJACK

UNCONFIGURED = {"SECRET_KEY": "", "DATABASE_URL": "", "REDIS_URL": ""}


@pytest.fixture
def fresh(tmp_path):
    """The settings of a site that nobody has configured or run."""
    return {**UNCONFIGURED, "DATA_DIR": str(tmp_path / "data")}


@pytest.fixture
def run(fresh, tmp_path):
    """Runs a command to its end on the fresh site, with more settings as keywords."""

    def run(*command, **env):
        return subprocess.run(
            [str(word) for word in command],
            env={**os.environ, "DJANGO_SETTINGS_MODULE": "blackjack_site.settings", **fresh, **env},
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=200,
            check=False,
        )

    return run


@pytest.fixture
def blackjack(run):
    return lambda *arguments, **env: run(*BLACKJACK, *arguments, **env)


@pytest.fixture
def python(run):
    return lambda *arguments, **env: run(sys.executable, *arguments, **env)


@pytest.fixture
def refusal(blackjack):
    """Runs a command that must fail with one line, and returns that line."""

    def refusal(*arguments, **env):
        result = blackjack(*arguments, **env)
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
        return result.stderr

    return refusal
