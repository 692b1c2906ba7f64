"""The pytest plugin that ends a test which outlives its timeout.

pytest-timeout raises an exception, once. A test can swallow it, or wait again while it cleans up.
"""

import faulthandler
import os
import threading
from contextlib import suppress

import psutil
import pytest
from pytest_timeout import is_debugging

GRACE_SECONDS = 60
STDERR = pytest.StashKey[int]()
WATCHDOG = pytest.StashKey[threading.Timer]()


def pytest_configure(config):
    config.stash[STDERR] = os.dup(2)  # During a test, the usual one is captured.


def pytest_timeout_set_timer(item, settings):
    seconds = settings.timeout + min(settings.timeout, GRACE_SECONDS)
    watchdog = item.stash[WATCHDOG] = threading.Timer(seconds, _give_up, [item])
    watchdog.daemon = True
    watchdog.start()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    try:
        return (yield)
    finally:
        if WATCHDOG in item.stash:
            item.stash[WATCHDOG].cancel()


def _give_up(item):
    if is_debugging():
        return
    stderr = item.config.stash[STDERR]
    os.write(stderr, f"\n{item.nodeid} did not end after its timeout.\n".encode())
    faulthandler.dump_traceback(stderr)
    for server in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            server.kill()
    os._exit(1)
