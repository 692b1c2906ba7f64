"""Whatever is typed into a form or an address gets an answer, and moves no chip."""

from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine import CHIP
from tables.engine.rules import RULE_OPTIONS
from tables.engine.table import Night
from tables.store.audit import audit
from tests.support.chips import chips_of
from tests.support.live import new_table
from tests.support.visitors import client_of, sit, url

pytestmark = pytest.mark.django_db(transaction=True)

FIELDS = (
    *("name", "title", "table", "code", "seat", "preset", "visibility", "seats", "pace", "hints"),
    *("min_bet", "max_bet", "bet_seconds", "turn_seconds", "stack", "rounds", *RULE_OPTIONS),
)
AWKWARD = (
    *("", " ", "0", "-1", "1", "7", "1.5", "1e999", "nan", "inf", "9" * 5000, "١٢٣٤٥٦٧٨", "²"),
    *("\x00", "a\x00b", "\ud800", "\u202eAna", "e" + "\u0301" * 500, "😀" * 30, "<b>", "=1+1"),
    *("true", "vegas", "/join/é/", "/join/x", "a\r\nb"),
)
texts = st.sampled_from(AWKWARD) | st.text(max_size=30) | st.integers().map(str)
VALID = {"name": "Ana", "stack": "100", "rounds": "3"}


def send(client, path, form, multipart):
    if not multipart:
        body = urlencode(form, errors="surrogatepass")
        return client.post(path, body, "application/x-www-form-urlencoded")
    # This is how a lone surrogate can reach a view: UTF-8 has no way to spell one.
    parts = (f'--B\r\nContent-Disposition: form-data; name="{key}"\r\n\r\n' for key in form)
    body = b"".join(
        part.encode() + value.encode("utf-7") + b"\r\n"
        for part, value in zip(parts, form.values(), strict=True)
    )
    return client.generic(
        "POST", path, body + b"--B--", "multipart/form-data; boundary=B; charset=utf-7"
    )


def test_any_values_in_any_form(make_player):
    host = make_player()
    night = new_table(host=host, night=Night(3, 100 * CHIP))
    sit(night, host)
    signed_in = client_of(host)
    paths = ["/play/", "/join/", "/tv/", "/tables/new/", "/nights/new/"]
    paths += [url("join", night), url("night-seat-link", night)]

    def answered(path, form, newcomer, multipart):
        client = client_of(None) if newcomer else signed_in
        assert send(client, path, VALID | form, multipart).status_code < 500

    for value in AWKWARD:
        for path in paths:
            answered(path, dict.fromkeys(FIELDS, value), newcomer=False, multipart=True)

    forms = st.dictionaries(st.sampled_from(FIELDS), texts, min_size=1, max_size=3)
    arbitrary = given(st.sampled_from(paths), forms, st.booleans(), st.booleans())(answered)
    settings(max_examples=80)(arbitrary)()
    assert chips_of(host) == 1000
    assert audit().problems == []


def test_any_text_in_an_address(client):
    patterns = ["/join/{}/", "/seat/{}/", "/results/{}/", "/results/{}.csv", "/tables/{}/screen/"]

    @given(st.sampled_from(patterns), texts.filter(lambda text: text.strip("/")))
    def answered(pattern, text):
        path = pattern.format(quote(text, errors="surrogatepass"))
        assert client.get(path, follow=True).status_code in (404, 410)

    answered()
