"""Whatever is typed into the account pages and the admin: no 500, and no chip moves."""

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tables.ledger.models import Account
from tables.players.links import link_path
from tables.store.tables import create_table
from tests.support.chips import set_chips
from tests.support.staff import hidden_fields
from tests.support.visitors import client_of

AWKWARD = ["", " ", "\x00", "a\x00", "\ud800", "-1", "0", "1", "on", "1e999", "NaN", "²", "٣"]
AWKWARD += [
    "9" * 19,
    "9" * 40,
    "9" * 5000,
    "\u202e",
    "%",
    "\\",
    "(",
    '"',
    "/\r\nX: y",
    "//[",
    "1.2",
]
AWKWARD += ["0001-01-01", "9999-12-31", "2026-02-30", "#" + "9" * 30, "\ufdfa" * 39]
VALUES = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=()), max_size=12)
LIST = "q o p all e _popup _to_field _facets _changelist_filters action _selected_action index"
PASSWORD = "username old_password password repeat"
GOOD = {
    "action": "adjust",
    "index": "0",
    "operation": "give",
    "amount": "5",
    "name": "Cy",
    "username": "cy",
    "password": "nine of hearts",
    "repeat": "nine of hearts",
    "starting_bankroll": "5",
    "refill_to": "5",
    "refill_hours": "1",
    "hosts": "staff",
}

# Who asks, for which page, and the fields that it reads.
TARGETS = [
    ("stranger", "/account/sign-in/", "username password next"),
    ("stranger", "/admin/login/", "username password next"),
    ("stranger", "/leaderboard/", "period"),
    ("guest", "{link}", "next abandon"),
    ("guest", "/account/", "before"),
    ("guest", "/account/name/", "name"),
    ("guest", "/account/password/", PASSWORD),
    ("guest", "/account/device/", "next"),
    ("root", "/account/password/", PASSWORD),
    ("root", "/admin/adjust/", "bankrolls operation amount reason key edit"),
    ("root", "/admin/players/player/", f"{LIST} select_across bankroll last_seen"),
    ("root", "/admin/players/player/export/", f"{LIST} kind"),
    ("root", "/admin/players/player/add/", "name username new_password _popup _to_field"),
    ("root", "/admin/players/player/{bob}/change/", "name groups before _changelist_filters"),
    ("root", "/admin/players/player/{bob}/history/", "p"),
    ("root", "/admin/players/policy/", "starting_bankroll refill_to refill_hours hosts"),
    ("root", "/admin/auth/group/add/", "name permissions _changelist_filters _popup"),
    ("root", "/admin/ledger/entry/", f"{LIST} since until player table kind"),
    ("root", "/admin/ledger/entry/export/", "q since until player table"),
    ("root", "/admin/ledger/posting/{posting}/change/", "p"),
    ("root", "/admin/tables/table/", f"{LIST} status"),
]


def multipart(fields):
    """UTF-7 is how a lone surrogate gets past the decoder."""
    parts = (
        f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n'.encode()
        + value.encode("utf-7")
        + b"\r\n"
        for name, value in fields.items()
    )
    return b"".join(parts) + b"--b--\r\n"


@pytest.mark.parametrize(("who", "path", "fields"), TARGETS, ids=[row[1] for row in TARGETS])
def test_arbitrary_values(ann, bob, root, who, path, fields):
    create_table("Friday", host=ann, public=True)
    path = path.format(link=link_path(bob), bob=bob.pk, posting=set_chips(bob, 5).pk)
    cookies = {"guest": client_of(ann), "root": client_of(root), "stranger": Client()}[who].cookies
    good = GOOD | hidden_fields(client_of(root).get("/admin/adjust/"))
    good = {name: value for name, value in good.items() if name in fields.split()}
    bankrolls = Account.objects.filter(player__in=[ann, bob, root]).order_by("pk")
    before = list(bankrolls.values())

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(st.dictionaries(st.sampled_from(fields.split()), VALUES, min_size=1, max_size=2))
    def check(typed):
        client = Client()
        client.cookies.update(cookies)
        query = {name: value.encode("utf-8", "surrogatepass") for name, value in typed.items()}
        form = "multipart/form-data; boundary=b; charset=utf-7"
        with transaction.atomic():
            for answer in (
                client.get(path, query),
                client.generic("POST", path, multipart(good | typed), form),
            ):
                assert answer.status_code < 500
                answer.getvalue()
            assert list(bankrolls.values()) == before
            transaction.set_rollback(True)

    check()


@pytest.mark.parametrize("name", ["0", "-1", "x", "9" * 30, "%00", "%C2%B2"])
def test_an_arbitrary_id_is_not_found(root, name):
    desk = client_of(root)
    for page in (
        "players/player/{}/change/",
        "players/player/{}/suspend/",
        "players/player/{}/delete/",
        "ledger/posting/{}/change/",
        "tables/table/{}/do/void/",
        "undo/{}/",
    ):
        assert desk.get("/admin/" + page.format(name)).status_code in (302, 400, 404)


def test_a_huge_id_among_tick_boxes_is_refused(root, bob):
    desk = client_of(root)
    for page, field in (
        (f"players/player/{bob.pk}/change/", "groups"),
        ("auth/group/add/", "permissions"),
    ):
        answer = desk.post(f"/admin/{page}", {"name": "Cy", field: "9" * 40})
        assert "Tick only what is on offer" in answer.text


def test_a_search_of_very_many_words_uses_the_first_few(root):
    create_table("Café", host=root, public=True)
    assert "Café" in client_of(root).get("/admin/tables/table/", {"q": "CAFÉ " * 1100}).text


def test_awkward_headers(ann, settings):
    settings.ALLOWED_HOSTS = ["*"]
    client = client_of(ann)
    assert client.get("/account/device/", headers={"Host": "a" * 3000}).status_code == 400
    assert client.get("/account/device/", headers={"Host": "[::::]"}).status_code == 200
    refill = client.post("/account/refill/", headers={"Accept": "text/html;x*=bad'y'%ff"})
    assert refill.status_code == 302


def test_a_session_key_that_is_not_text_is_not_looked_up(db, settings, django_assert_num_queries):
    cookie = f'{settings.SESSION_COOKIE_NAME}="abcdefgh\\000"'
    with django_assert_num_queries(0):
        assert Client().get("/account/", headers={"Cookie": cookie}).status_code == 302
