"""The test harness's own promises."""

import re
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.browser import watch
from tests.support.servers import wait_until

NEEDS_A_PROGRAM = """
from tests.support.servers import find_program

def test_it():
    find_program("no-such-program", package="its-package")
"""
IGNORES_ITS_TIMEOUT = """
import pathlib, subprocess, threading

def test_it():
    pathlib.Path("pid").write_text(str(subprocess.Popen(["sleep", "100"]).pid))
    try:
        threading.Event().wait(100)
    finally:
        threading.Event().wait(100)
"""
INTERRUPTS_A_SERVER = """
import signal, subprocess

def test_it():
    server = subprocess.Popen(["sleep", "30"])
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == -signal.SIGINT
"""
OF_EACH_KIND = """
import pytest

@pytest.fixture
def browser(): ...
def test_page(browser): ...
def test_plain(): ...
@pytest.mark.long
def test_long(): ...
"""


@pytest.fixture
def pytest_on(run, tmp_path):
    """Runs these tests under one of the harness's plugins."""

    def pytest_on(tests, plugin, *arguments, prefix=(), **env):
        (tmp_path / "test_it.py").write_text(tests)
        plugins = ["-p", "pytest_timeout", "-p", f"tests.support.{plugin}"]
        env |= {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return run(*prefix, sys.executable, "-m", "pytest", "-ra", *plugins, *arguments, **env)

    return pytest_on


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_missing_program_is_a_skip_except_in_ci(pytest_on, ci, status):
    result = pytest_on(NEEDS_A_PROGRAM, "backend", CI=ci)
    assert result.returncode == status
    assert "apt install its-package" in result.stdout


def test_servers_hear_sigint_though_the_tests_run_in_the_background(pytest_on):
    in_background = ["sh", "-c", '"$@" & wait $!', "sh"]
    assert "1 passed" in pytest_on(INTERRUPTS_A_SERVER, "backend", prefix=in_background).stdout


def test_a_test_that_outlives_its_timeout_is_ended_with_its_servers(pytest_on, tmp_path):
    result = pytest_on(IGNORES_ITS_TIMEOUT, "watchdog", "--timeout=2")
    assert result.returncode == 1
    assert "test_it did not end after its timeout" in result.stderr

    def has_ended():
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(int((tmp_path / "pid").read_text())).status() == "zombie"
        return True

    wait_until(has_ended)


@pytest.mark.parametrize(
    ("arguments", "chosen"),
    [
        ("--browser-tests=only", ["page"]),
        ("--browser-tests=none", ["plain"]),
        ("-m long", ["long"]),
        ("-k long", ["long"]),
        ("test_it.py", ["plain", "long", "page"]),
    ],
)
def test_long_tests_wait_to_be_asked_for_and_browser_tests_come_last(pytest_on, arguments, chosen):
    result = pytest_on(OF_EACH_KIND, "selection", "--collect-only", "-q", *arguments.split())
    assert re.findall(r"::test_(\w+)", result.stdout) == chosen


def test_a_page_s_errors_are_noticed_beside_the_orm(browser, make_player):
    problems = []
    with browser.new_context() as context:
        watch(context, problems, allow="expected")
        page = context.new_page()
        assert make_player("Ada").pk
        with context.expect_event("weberror"):
            page.set_content("<script>console.error('expected'); console.error('x'); y()</script>")
    assert [problem.partition(":")[0] for problem in problems] == ["console", "script"]
