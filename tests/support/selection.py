"""The pytest plugin that keeps the long tests and the browser tests apart from the rest."""

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--browser-tests",
        choices=["only", "none", "last"],
        default="last",
        help="which part this process runs; scripts/test gives each a process of its own",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "long: runs only if its file is named, or by -k or -m")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(session, config, items):
    parts = {"only": {True}, "none": {False}, "last": {False, True}}[config.option.browser_tests]

    def is_wanted(item):
        asked_for = config.option.keyword or config.option.markexpr or session.isinitpath(item.path)
        return _uses_browser(item) in parts and (asked_for or not item.get_closest_marker("long"))

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    # Once Playwright has started, its event loop leaves no room for another in this thread.
    items[:] = sorted(filter(is_wanted, items), key=_uses_browser)


def _uses_browser(item):
    return "browser" in getattr(item, "fixturenames", ())
