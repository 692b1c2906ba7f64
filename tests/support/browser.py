"""The system's Chromium, driven by Playwright's sync API."""

import asyncio
import functools
import inspect
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright import sync_api
from playwright._impl import _sync_base

from tests.support.servers import find_program

# party.test stands for a name on a home network, where browsers withhold their secure-only APIs.
HOSTS = ["127.0.0.1", "localhost", "party.test"]
FLAGS = [
    "--host-resolver-rules=MAP party.test 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]


@contextmanager
def chromium():
    program = find_program("chromium", "chromium-browser", "google-chrome", package="chromium")
    with pytest.MonkeyPatch.context() as patch:
        playwright = sync_api.sync_playwright().start()
        _confine(playwright._loop, patch)
        sync_api.expect.set_options(timeout=20_000)  # A busy machine is slow, not wrong.
        try:
            browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
            yield browser
            browser.close()
        finally:
            asyncio._set_running_loop(playwright._loop)
            playwright.stop()


def _confine(loop, patch):
    """Make Playwright's loop count as running only during a call to Playwright.

    It leaves its loop marked as running in this thread, where pytest-asyncio, the ORM and
    `async_to_sync` would each refuse to work.
    """

    def confined(function):
        @functools.wraps(function)
        def call(*args, **kwargs):
            __tracebackhide__ = True
            outer = asyncio._get_running_loop()
            asyncio._set_running_loop(loop)
            try:
                return function(*args, **kwargs)
            finally:
                asyncio._set_running_loop(outer)

        return call

    waits = _sync_base.EventContextManager
    for kind in [waits, *_subclasses(_sync_base.SyncBase)]:
        for name, member in list(vars(kind).items()):
            if inspect.isfunction(member) and name != "__init__":
                patch.setattr(kind, name, confined(member))
    event = _sync_base.EventInfo
    patch.setattr(event, "value", property(confined(event.value.fget)))
    asyncio._set_running_loop(None)


def _subclasses(kind):
    return {kind}.union(*map(_subclasses, kind.__subclasses__()))


def watch(context, problems, allow=None):
    """Note each script error, console error and request to another origin in `problems`."""

    def on_console(message):
        if message.type == "error" and not (allow and re.search(allow, message.text)):
            problems.append(f"console: {message.text} ({message.location.get('url')})")

    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme in {"http", "https"} and url.hostname not in HOSTS:
            problems.append(f"request to another origin: {request.url}")

    context.on("console", on_console)
    context.on("request", on_request)
    context.on("weberror", lambda event: problems.append(f"script: {event.error.stack}"))
