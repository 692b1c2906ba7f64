import pytest

from tables.odds.service import Analyst
from tables.views.odds import summary

pytestmark = pytest.mark.django_db


def test_anyone_gets_the_edge_in_words_and_the_chart(client):
    odds = client.get("/odds/").json()
    assert odds["words"] == "Perfect play wins about 3.3 chips per 100 bet."
    assert odds["house_edge_pct"] == -3.317235
    assert odds["chart"]["hard"]["16"]["T"] == "S"


def test_rules_change_a_preset_and_many_seats_add_decks(client):
    odds = client.get("/odds/?rules=classic&natural_pays=1:1&decks=1&seats=24").json()
    assert (odds["decks"], odds["house_edge_pct"]) == (6, 2.93425)


@pytest.mark.parametrize(
    "query",
    [
        "decks=9",
        "seats=0",
        "seats=101",
        "rules=x",
        "penetration=nan",
        "dealer=%00",
        "surrender=true&peek=false",
    ],
)
def test_bad_rules_are_named(client, query):
    answer = client.get(f"/odds/?{query}")
    page = client.get(f"/odds/?{query}", headers={"Accept": "text/html"})
    assert (answer.status_code, page.status_code) == (400, 400)
    assert query.split("=")[0] in answer.json()["message"]
    assert answer.json()["words"] in page.text


@pytest.mark.parametrize(
    ("query", "message", "words"),
    [
        ("surrender=true&peek=false", "surrender needs peek: the", "Surrender is only possible if"),
        ("max_hands=9", "max_hands cannot be '9': it is", "“Most hands by splitting” has no"),
        ("penetration=2", "penetration cannot be 2.0", "“Share of the shoe dealt before"),
    ],
)
def test_programs_are_told_in_keys_and_people_in_words(client, query, message, words):
    answer = client.get(f"/odds/?{query}").json()
    assert answer["message"].startswith(message)
    assert answer["words"].startswith(words)


def test_the_page_waits_for_no_analysis_and_the_json_says_when_it_is_busy(client, monkeypatch):
    closed = Analyst()
    closed.close()
    monkeypatch.setattr(summary, "analyst", closed)
    assert "<odds-summary" in client.get("/odds/?decks=7", headers={"Accept": "text/html"}).text
    response = client.get("/odds/?decks=7")
    assert (response.status_code, response["Retry-After"]) == (503, "2")
