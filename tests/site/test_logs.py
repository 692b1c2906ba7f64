import logging
import re

import pytest
from django.urls import get_resolver
from hypothesis import given
from hypothesis import strategies as st

from blackjack_site.logs import SafeFormatter

SECRET = "s3cr3t-T0ken_"


def line(message, error=None):
    record = logging.LogRecord("tables", logging.ERROR, "", 0, "%s", (message,), None)
    record.exc_info = error and (type(error), error, None)
    return SafeFormatter().format(record)


def routes(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if hasattr(entry, "url_patterns") else [route]


def test_every_route_s_token_is_hidden():
    token = re.compile(r"<(\w+:)?(token|key|code)>")
    paths = [token.sub(SECRET, route) for route in routes(get_resolver()) if token.search(route)]
    assert len(paths) >= 3
    for path in paths:
        assert SECRET not in line(f"GET {path} 200")
        assert SECRET not in line("Failed", ValueError(f"at {path!r}"))


@pytest.mark.parametrize("url", ["/join/?code={}", "/account/sign-in/?next=%2Fjoin%2F{}%2F"])
def test_a_query_is_hidden(url):
    assert SECRET not in line(f"GET {url.format(SECRET)} 200")


@given(st.text(st.characters() | st.sampled_from("\n\r\x1b\x85\u2028\u202e\ud800")))
def test_no_text_starts_a_line_or_steers_a_terminal(text):
    assert line(text).isprintable()
    for later in line("Failed", ValueError(text)).split("\n")[1:]:
        assert later.startswith("    ")
        assert later.isprintable()


def test_names_stay_readable():
    assert line("Zoë 李 sat down") == "Zoë 李 sat down"


def test_a_token_is_hidden_when_its_slash_was_lost():
    assert SECRET not in line(f"GET /join{SECRET * 2}/ 302")
    assert SECRET not in line(f"GET /(join/{SECRET} 302")
