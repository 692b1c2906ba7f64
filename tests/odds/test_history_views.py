import msgspec
import pytest
from django.contrib.auth.models import Permission
from django.utils.html import strip_tags

from tables.engine.shuffle import commitment
from tables.engine.table import commands
from tables.ledger.models import Posting
from tables.odds.shoe_checks import Notes, checks
from tables.odds.shoe_record import ShoeRecord
from tables.store.tables import invite
from tables.views.odds import rounds
from tests.odds.stored import StoredTable

PAGES = ["rounds/", "rounds/1/", "shoes/1/", "shoes/1.json", "shoes/2/"]


def test_a_replay_tells_every_card_and_shows_the_ledger(client, ana):
    table = StoredTable([ana], "5S 6H 6D TC 9S 2D").answer(ana, 100, "double")
    page = client.get(f"{table.url}rounds/1/").context
    assert [strip_tags(step.sentence) for step in page["steps"]] == [
        "The bets are in.",
        "Ana gets the 5 of spades: 5.",
        "The dealer gets the 6 of hearts: 6.",
        "Ana gets the 6 of diamonds: 11.",
        "The dealer takes a card face down.",
        "Ana doubles for 100 more.",
        "Ana gets the 9 of spades: 20.",
        "The dealer turns over the 10 of clubs: 16.",
        "The dealer gets the 2 of diamonds: 18.",
        "The round is settled.",
    ]
    stake = [("Ana", -100_00), ("The table", 100_00)]
    assert [(title, entries) for _, title, entries in page["movements"]] == [
        ("Bet", stake),
        ("Double", stake),
        (
            Posting.Kind.SETTLEMENT.label,
            [("Ana", 400_00), ("The table", -200_00), ("The house", -200_00)],
        ),
    ]


def test_a_replay_tells_what_insurance_did_and_names_each_stake(client, ana):
    table = StoredTable([ana], "8S AH 8D 9C TS TH  9S AH 9D KC")
    table.answer(ana, 100, "yes", "split", "stand", "stand", 100, "yes")
    lost, won = (client.get(f"{table.url}rounds/{number}/") for number in (1, 2))
    assert "Ana loses 50 on insurance." in strip_tags(lost.text)
    assert "Ana wins 100 on insurance." in strip_tags(won.text)
    assert [each.title for each in lost.context["movements"][:-1]] == ["Bet", "Insurance", "Split"]


def test_a_crowds_replay_and_its_odds_give_the_decks_in_use(client, ana):
    table = StoredTable([ana], "AS 9H KD 7C", seats=40).answer(ana, 5)
    replay = client.get(f"{table.url}rounds/1/")
    assert "10 decks" in replay.text
    odds = client.get(f"/odds/?{replay.context['odds_query']}", headers={"Accept": "text/html"})
    assert dict(odds.context["rules"])["Decks"] == "10, one for every four seats"


def test_a_time_names_its_zone_even_without_scripts(client, ana, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    table = StoredTable([ana], "AS 9H KD 7C").answer(ana, 5)
    table.row.rounds.update(ended_at="2030-01-02T20:30Z")
    page = client.get(f"{table.url}rounds/1/").text
    assert '<time datetime="2030-01-02T20:30:00+00:00">3 Jan 2030, 05:30 JST</time>' in page


def test_a_name_stays_text(client, make_player):
    player = make_player("</script><b>x")
    table = StoredTable([player], "AS 9H KD 7C").answer(player, 5)
    page = client.get(f"{table.url}rounds/1/").text
    assert "<b>x" not in page
    assert "<bdi>&lt;/script&gt;&lt;b&gt;x</bdi> gets the ace of spades" in page


def test_nothing_of_a_shoe_in_use_is_shown_but_its_commitment(client, ana):
    table = StoredTable([ana], "TS TH TD 9C  TS TH 6D 4C").answer(ana, 5, "stand", 5)
    seed = table.state.round.shoe.seed
    responses = [client.get(table.url + page) for page in [*PAGES, "rounds/2/"]]
    assert [response.status_code for response in responses] == [200, 200, 200, 409, 404, 404]
    assert not any(seed in response.text or '"4C"' in response.text for response in responses)
    assert commitment(seed) in responses[2].text


@pytest.mark.parametrize("cards_dealt", [True, False])
def test_a_voided_round_has_a_page_and_keeps_its_hole_card(client, ana, make_player, cards_dealt):
    ben = make_player()
    table = StoredTable([ana, ben], "TS TD TH 6D 6S 4C").answer(ana, 5)
    table.answer(ben, *[5] * cards_dealt).do(commands.Void(table.state.number))
    page = client.get(f"{table.url}rounds/1/").text
    assert "every stake goes back" in page
    assert "Stake returned" in page
    assert '"4C"' not in page


@pytest.mark.parametrize("ending", [commands.Close(), commands.Void(2), None])
def test_the_record_of_a_retired_shoe_verifies(client, make_player, ending):
    players = [make_player() for _ in range(4)]
    table = StoredTable(players, seats=4)
    table.do(commands.Configure({"rules": {"decks": 1, "penetration": 0.85}}))
    promised = commitment(table.state.round.shoe.seed)
    table.play_round()
    if ending == commands.Void(2):
        table.answer(players[0], 5)
    if ending:
        table.do(ending)
    while table.state.shoe_number == 1:
        table.play_round(hit_below=21)

    response = client.get(f"{table.url}shoes/1.json")
    record = msgspec.json.decode(response.content, type=ShoeRecord)
    assert response["Content-Disposition"].startswith("attachment")
    assert len(record.rounds[0].cards) >= 10
    notes = Notes(commitment=promised, contribution="value2")
    assert [check.passed for check in checks(record, notes)] == [True] * 6


@pytest.mark.parametrize(
    ("who", "status"),
    [
        ("stranger", 404),
        ("guest", 404),
        ("invited", 200),
        ("removed", 404),
        ("staff", 404),
        ("view_posting", 200),
        ("view_round", 200),
    ],
)
def test_a_private_tables_past_is_for_those_who_may_see_it(client, make_player, who, status):
    host, visitor = make_player(), make_player()
    table = StoredTable([host], "AS 9H KD 7C", host=host, public=False).answer(host, 5)
    if who in ("invited", "removed"):
        invite(table.row, visitor)
        table.do(commands.Sit(visitor.name), visitor.pk)
    if who == "removed":
        table.do(commands.Remove(visitor.pk), host.pk)
    if who == "staff" or who.startswith("view_"):
        visitor.username, visitor.is_staff = "clerk", True
        visitor.save()
        visitor.user_permissions.set(Permission.objects.filter(codename=who))
    if who != "stranger":
        client.force_login(visitor)
    table.do(commands.Close())
    assert {client.get(table.url + page).status_code for page in PAGES} == {status}


@pytest.mark.parametrize("how", ["removed", "absent at a renewal"])
def test_someone_who_was_put_out_is_led_to_no_closed_door(client, ana, make_player, how):
    host = make_player()
    table = StoredTable([ana], "AS 9H KD 7C", host=host, public=False).answer(ana, 5)
    invite(table.row, ana)

    def linked():
        pages = (client.get(path).text for path in ("/account/", "/account/rounds/"))
        return [f'href="{table.url}rounds/1/"' in page for page in pages]

    assert linked() == [True, True]
    table.do(commands.Leave(), ana.pk).do(commands.Attend({}))
    table.do(commands.Remove(ana.pk) if how == "removed" else commands.RenewInvitation(), host.pk)
    assert client.get(f"{table.url}rounds/1/").status_code == 404
    assert linked() == [False, False]


def test_a_player_pages_through_their_own_rounds(client, ana, make_player, monkeypatch):
    monkeypatch.setattr(rounds, "_ROWS_A_PAGE", 2)
    table = StoredTable([ana], "AS 9H KD 7C " * 3).answer(ana, 2, 4, 6)
    ben = make_player()
    StoredTable([ben], "AS 9H KD 7C").answer(ben, 8)

    latest = client.get("/account/rounds/")
    older = client.get("/account/rounds/", {"before": latest.context["page"]["older"]})
    nets = [[result.net for result in page.context["page"]["rows"]] for page in (latest, older)]
    assert nets == [[9_00, 6_00], [3_00]]
    assert f'href="{table.url}rounds/1/"' in older.text
    assert "+3" in client.get(f"{table.url}rounds/?before=2").text
    client.logout()
    assert client.get("/account/rounds/").status_code == 302


@pytest.mark.parametrize("number", ["0", "-1", "9" * 30, "9" * 5000, "x"], ids=lambda n: n[:31])
def test_odd_numbers_are_no_error(client, ana, number):
    table = StoredTable([ana], "AS 9H KD 7C").answer(ana, 5)
    for page in (f"rounds/{number}/", f"shoes/{number}/", f"shoes/{number}.json"):
        assert client.get(table.url + page).status_code == 404
    for page in (f"{table.url}rounds/", "/account/rounds/"):
        assert client.get(page, {"before": number}).status_code == 200
