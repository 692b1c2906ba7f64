"""A client of the socket protocol, on a real WebSocket, written from docs/protocol.md alone."""

import json
import time
import uuid

from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.players import session_of

PATIENCE = 30


def apply_changes(table, changes):
    for key, value in changes.items():
        if key in ("seats", "watchers"):
            merged = {**table[key], **value}
            table[key] = {entry: each for entry, each in merged.items() if each is not None}
        else:
            table[key] = value


class Bot:
    """It reads frames only while it waits: call `until` or `catch_up` before looking at it.

    `site` is anything with a `url`. With no `slug` it is in the lobby, and with neither a
    `player` nor a `session` it is not signed in.
    """

    def __init__(self, site, slug=None, player=None, *, session=None, headers=None, wait=True):
        self.site = site
        self.path = f"/ws/tables/{slug}/" if slug else "/ws/lobby/"
        self.session = session or (player and session_of(player))
        self.headers = headers or {}
        self.frames = []
        self.events = []
        self.socket = None
        self.connect(wait=wait and bool(slug))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def connect(self, site=None, *, wait=True):
        """Open a new socket, to another process if one is given, and wait for the snapshot."""
        self.close()
        self.site = site or self.site
        self.player = self.table = self.position = self.close_code = None
        cookie = (
            {"Cookie": f"{settings.SESSION_COOKIE_NAME}={self.session}"} if self.session else {}
        )
        self.socket = connect(
            self.site.url.replace("http", "ws", 1) + self.path,
            additional_headers={**cookie, **self.headers},
            max_queue=None,
            max_size=None,
            proxy=None,
            close_timeout=1,
            open_timeout=PATIENCE,
        ).__enter__()
        if wait:
            self.until(lambda: self.table is not None)
        return self

    def close(self):
        if self.socket:
            self.socket.close()

    @property
    def seat(self):
        seats = self.table["seats"].values()
        return next((seat for seat in seats if seat["player"] == self.player), None)

    @property
    def question(self):
        return self.seat and self.seat["question"]

    def of_type(self, kind):
        """The frames and the events of a type that it has read."""
        return [each for each in (*self.frames, *self.events) if each["type"] == kind]

    def until(self, condition, seconds=PATIENCE):
        """Read frames until the condition holds, and return what it returned."""
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert self.close_code is None, f"The socket closed with {self.close_code}."
            self.read(deadline - time.monotonic())
        return found

    def until_closed(self):
        return self.until(lambda: self.close_code)

    def read(self, seconds=PATIENCE):
        try:
            frame = json.loads(self.socket.recv(max(seconds, 0)))
        except ConnectionClosed as closed:
            self.close_code = closed.rcvd.code if closed.rcvd else 1006
            return
        self.frames.append(frame)
        if frame["type"] == "welcome":
            self.player = frame["player"]
        elif frame["type"] == "snapshot":
            self.table = json.loads(json.dumps(frame["table"]))
            self.position = (frame["epoch"], frame["seq"])
        elif frame["type"] == "update":
            assert (frame["epoch"], frame["seq"] - 1) == self.position, "An update is out of order."
            self.position = (frame["epoch"], frame["seq"])
            self.events += frame["events"]
            apply_changes(self.table, frame["changes"])

    def catch_up(self):
        """Read all that the table has sent so far, by asking for a snapshot that comes after it."""
        had = len(self.of_type("snapshot"))
        self.socket.send('{"type": "sync"}')
        self.until(lambda: len(self.of_type("snapshot")) > had)
        return self

    def post(self, kind, **fields):
        """Send a command without waiting, and return its id."""
        command = {"type": kind, "id": uuid.uuid4().hex, **fields}
        self.socket.send(json.dumps(command))
        return command["id"]

    def replies(self, command_id):
        answers = (frame for frame in self.frames if frame["type"] in ("ack", "error"))
        return [frame for frame in answers if frame["id"] == command_id]

    def reply_to(self, command_id, count=1):
        self.until(lambda: len(self.replies(command_id)) >= count)
        return self.replies(command_id)[count - 1]

    def send(self, kind, **fields):
        """Send a command, and return its `ack` or `error` frame."""
        had = len(self.replies(fields["id"])) if "id" in fields else 0
        return self.reply_to(self.post(kind, **fields), had + 1)

    def do(self, kind, **fields):
        """Send a command that must be applied."""
        reply = self.send(kind, **fields)
        assert reply["type"] == "ack", reply
        return self

    def asked(self, kind):
        """Wait to be asked a `bet`, `insurance` or `play` question, and return its decision."""
        self.until(lambda: self.question and self.question["kind"] == kind)
        return self.question["decision"]

    def bet(self, chips, **fields):
        return self.do("bet", decision=self.asked("bet"), amount=chips * 100, **fields)

    def insure(self, amount):
        return self.do("insure", decision=self.asked("insurance"), amount=amount)

    def play(self, move):
        return self.do(move, decision=self.asked("play"))
