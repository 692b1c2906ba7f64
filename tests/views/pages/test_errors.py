import pytest
from django.contrib.staticfiles import finders
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, connection
from django.test import Client

from tests.support.visitors import client_of

pytestmark = pytest.mark.django_db


def lobby_when_queries_raise(error, client):
    def fail(*_):
        raise error

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        return client.get("/")


def says(response, status, words):
    return response.status_code == status and words in response.text and "lobby" in response.text


def test_an_unknown_address_offers_the_lobby_and_a_code(client):
    response = client.get("/nowhere/")
    assert says(response, 404, "No such page")
    assert "Table code" in response.text


def test_an_oversized_form_is_a_bad_request(client):
    assert says(client.post("/play/", {"name": "x" * 2_000_000}), 400, "could not be read")


def test_a_form_without_its_token_says_what_to_do():
    assert says(Client(enforce_csrf_checks=True).post("/play/"), 403, "needs cookies")


def test_a_forbidden_page(client):
    assert says(lobby_when_queries_raise(PermissionDenied(), client), 403, "not open to you")


def test_a_fault_is_owned_up_to_without_its_details(make_player):
    response = lobby_when_queries_raise(RuntimeError("the secret"), client_of(make_player()))
    assert says(response, 500, "Misdeal")
    assert "the secret" not in response.text


def test_without_a_database_the_page_says_so_and_tries_again(make_player):
    response = lobby_when_queries_raise(OperationalError(), client_of(make_player()))
    assert says(response, 503, "cannot reach its database")
    assert response["Refresh"] == "5"


def test_the_manifests_icons_exist(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        assert finders.find(icon["src"][icon["src"].index("images/") :])
