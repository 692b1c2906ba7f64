"""What the running site sends, refuses and logs, under each server."""

import gzip
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse
from urllib.parse import urljoin, urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from tests.site.conftest import UNCONFIGURED
from tests.site.visitor import Visitor, receive
from tests.support.servers import wait_until
from tests.support.site import Site


@pytest.fixture(scope="module", params=["daphne", pytest.param("uvicorn", marks=pytest.mark.long)])
def site(request, tmp_path_factory):
    env = {**UNCONFIGURED, "LOG_LEVEL": "info", "METRICS_TOKEN": "for-prometheus"}
    env["CHATS_PER_SECOND"] = env["COMMANDS_PER_SECOND"] = 100
    with Site("--data-dir", tmp_path_factory.mktemp("data"), server=request.param, **env) as site:
        yield site


@pytest.fixture(scope="module")
def ada(site):
    return Visitor(site.url).sit_down("Ada")


@pytest.fixture
def script(ada):
    return re.search(r'<script type="module" src="([^"]+/main.js)"', ada.get(ada.table_path))[1]


def test_a_module_and_its_imports_are_compressed_and_cached_for_good(site, script):
    reply = site.fetch(script, headers={"Accept-Encoding": "gzip"})
    assert reply.headers["Content-Type"].startswith("text/javascript")
    imports = re.findall(
        r'^import .*"([^"]+)";', gzip.decompress(reply.body).decode(), re.MULTILINE
    )
    assert imports
    for path in [script, *(urljoin(script, name) for name in imports)]:
        assert "immutable" in site.fetch(path).headers["Cache-Control"]


@pytest.mark.parametrize("version", ["", "000000000000/"])
def test_a_file_asked_for_under_another_version_is_not_to_be_kept(site, script, version):
    reply = site.fetch(re.sub(r"(?<=^/static/)\w+/", version, script))
    assert reply.body == site.fetch(script).body
    assert reply.headers["Cache-Control"].startswith("max-age=0")


def test_static_files_do_not_lead_to_the_data_folder(site, script):
    version = script.split("/")[2]
    for path in ["/static/../../secret-key", f"/static/{version}/%2e%2e/%2e%2e/secret-key"]:
        assert site.fetch(path).status == 404


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/no-such-page/"])
def test_pages_are_compressed_and_confined(site, path):
    headers = site.fetch(path, headers={"Accept-Encoding": "gzip"}).headers
    assert headers["Content-Encoding"] == "gzip"
    assert headers["Referrer-Policy"] == "strict-origin"
    assert set(headers["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    }


def test_health_is_public_and_metrics_are_not(site):
    assert site.fetch("/healthz")[::2] == (200, b"ok\n")
    for offered in ["", "Bearer ", "Bearer for-prometheu", "Bearer \xe9"]:
        assert site.fetch("/metrics", headers={"Authorization": offered}).status == 404
    site.fetch("/")
    counted = site.fetch("/metrics", headers={"Authorization": "Bearer for-prometheus"}).text
    assert 'blackjack_request_seconds_count{status="2xx"}' in counted


def test_the_log_has_requests_but_no_tokens_and_no_forged_lines(site, ada):
    invitation = ada.invitation()
    path = urlsplit(invitation["url"]).path
    site.fetch(path)
    site.fetch(path, form={"name": "No CSRF token"})
    site.fetch(f"/join/?code={invitation['code']}")
    site.fetch("/x%0Aforged%1B[2J")
    wait_until(lambda: "forged" in site.output)
    assert "127.0.0.1 GET /join/*** 200" in site.output
    assert path.split("/")[2] not in site.output
    assert invitation["code"] not in site.output
    assert r"GET /x\nforged\x1b[2J" in site.output


def test_a_frame_a_little_too_large_is_explained(ada):
    with ada.connect() as table:
        table.send("x" * 5000)
        assert receive(table, "error")["code"] == "too_large"


@pytest.mark.parametrize("message", ["x" * 9000, ["x" * 1000] * 9], ids=["whole", "in pieces"])
def test_the_server_itself_closes_on_a_frame_far_too_large(ada, message):
    with ada.connect() as table:
        receive(table, "snapshot")
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012 - either step may see it
            table.send(message)
            receive(table, "error")
    assert closed.value.rcvd.code == 1009


def test_what_the_server_sends_may_be_larger_than_what_it_takes(ada):
    with ada.connect() as table:
        receive(table, "snapshot")
        for number in range(15):
            table.send(json.dumps({"type": "chat", "id": f"line-{number}", "text": "🂡" * 200}))
            assert receive(table, "ack", "error")["type"] == "ack"
        table.send('{"type": "sync"}')
        assert len(json.dumps(receive(table, "snapshot"), ensure_ascii=False).encode()) > 12_000


def test_a_body_too_large_is_refused(site):
    assert site.fetch("/play/", body=b"x" * (1024 * 1024 + 1)).status == 413


POST = b"POST /play/ HTTP/1.1\r\nHost: localhost\r\n"
GET = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
OVERSIZED = {
    "declared": (413, POST + b"Content-Length: 5000000000\r\n\r\n"),
    "asking first": (413, POST + b"Expect: 100-continue\r\ncontent-length: 1048577\r\n\r\n"),
    "endless number": (413, POST + b"Content-Length: " + b"9" * 5000 + b"\r\n\r\n"),
    "still sending": (413, POST + b"Content-Length: 9000000\r\n\r\n" + b"x" * 8_000_000),
    "undeclared": (413, POST + b"Transfer-Encoding: chunked\r\n\r\n200000\r\n" + b"x" * 2**21),
    "address": (414, b"GET /" + b"x" * 100_000 + b" HTTP/1.1\r\nHost: localhost\r\n\r\n"),
    "address, just": (414, b"GET /?" + b"x" * 16_360 + b" HTTP/1.1\r\nHost: localhost\r\n\r\n"),
    "endless address": (414, b"GET /" + b"x" * 20_000),
    "cookie": (431, GET + b"Cookie: " + b"x" * 100_000 + b"\r\n\r\n"),
    "endless headers": (431, GET + b"A: b\r\n" * 3000),
}


def answer_to(connection, request):
    connection.sendall(request)
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read()


@pytest.mark.parametrize("reused", [False, True], ids=["new", "reused"])
@pytest.mark.parametrize("case", OVERSIZED)
def test_a_request_too_large_is_refused_without_waiting_for_the_rest(site, case, reused):
    status, request = OVERSIZED[case]
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        if reused:
            large = GET + b"Cookie: " + b"x" * 16_000 + b"\r\n\r\n"
            assert answer_to(connection, large) == (200, b"ok\n")
        assert answer_to(connection, request) == (status, b"That request is too large.\n")
    assert "Traceback" not in site.output


def test_a_body_at_the_limit_reaches_the_site(site):
    assert site.fetch("/play/", body=b"x" * 1024 * 1024).status == 403


def test_unfinished_requests_keep_nobody_waiting(site):
    stalled = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(30)]
    for connection in stalled:
        connection.sendall(b"POST /play/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
    assert site.fetch("/").status == 200
    for connection in stalled:
        connection.close()


@pytest.mark.long
def test_a_hundred_people_behind_one_address_join_at_once(site):
    with ThreadPoolExecutor(100) as pool:
        guests = list(pool.map(lambda n: Visitor(site.url).sit_down(f"Guest {n}"), range(100)))
    assert all(guest.table_path.startswith("/tables/") for guest in guests)
