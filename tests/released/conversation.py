"""Takes the steps of a recorded conversation."""

import json
import subprocess
from contextlib import ExitStack

from django.conf import settings
from django.db import connection
from django.test import Client, override_settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tables.engine import parse_cards
from tables.engine.table import Night, Settings, commands
from tables.ledger.accounts import bankroll_of
from tables.ledger.adjustments import Operation, adjust
from tables.models import Lease, Table
from tables.players.models import Player
from tables.store.tables import create_table, invite
from tests.support.site import BLACKJACK

START = 1_800_000_000.0
SEED = "5eed" * 16
PATIENCE = 60
# Timers on the real clock send these, so they have no fixed place among a socket's frames.
UNPROMPTED = {"bankroll", "heartbeat", "lobby", "trouble"}


class Conversation(ExitStack):
    """Each public method but `hear` is a kind of step. `who` names a player and their socket."""

    def __init__(self, stage):
        super().__init__()
        self.stage = stage
        self.players, self.clients, self.sockets = {}, {}, {}
        stage.clock.time = START

    def hear(self, who, seconds=PATIENCE):
        try:
            return json.loads(self.sockets[who].recv(seconds))
        except ConnectionClosed as closed:
            return {"type": "(closed)", "code": closed.rcvd and closed.rcvd.code}

    def set_limits(self, **limits):
        self.enter_context(override_settings(**limits))

    def sign_in(self, who, player):
        self.players[who] = Player.objects.create(pk=player, name=who)
        self.clients[who] = Client()
        self.clients[who].force_login(self.players[who])

    def sign_out(self, who):
        self.clients[who].logout()

    def open_table(self, slug, host, public, cards, night, changes):
        table = create_table(
            "Friday",
            host=self.players[host],
            public=public,
            settings=Settings().changed(changes),
            night=night and Night(**night),
            stacked=parse_cards(cards),
        )
        Table.objects.filter(pk=table.pk).update(slug=slug, token=f"to-{slug}", code=slug.upper())
        for player in self.players.values():
            invite(table, player)

    def connect(self, who, path):
        name, client = settings.SESSION_COOKIE_NAME, self.clients.get(who)
        self.sockets[who] = self.enter_context(
            connect(
                self.stage.url.replace("http", "ws", 1) + path,
                additional_headers=client and {"Cookie": f"{name}={client.cookies[name].value}"},
                max_queue=None,
                proxy=None,
                open_timeout=PATIENCE,
            )
        )

    def disconnect(self, who):
        self.sockets.pop(who).close()

    def send(self, who, text, binary=False):
        self.sockets[who].send(text, text=not binary)

    def request(self, who, method, path):
        response = self.clients[who].generic(method, path, headers={"Accept": "application/json"})
        is_json = response["Content-Type"] == "application/json"
        return {"status": response.status_code, "json": response.json() if is_json else None}

    def run_command(self, arguments, answers):
        done = subprocess.run(
            [*BLACKJACK, *arguments], input=answers, capture_output=True, text=True, check=True
        )
        return [json.loads(line) for line in done.stdout.splitlines()]

    def pass_time(self, seconds):
        self.stage.advance(seconds)

    def operate(self, slug, command, fields):
        self.stage.submit(Table.objects.get(slug=slug), getattr(commands, command)(**fields))

    def set_bankroll(self, who, amount):
        player = self.players[who]
        accounts = [bankroll_of(player.pk).pk]
        adjust(accounts, Operation.SET, amount, actor=player, reason="Test", key=f"{who}{amount}")

    def rename_sql_table(self, old, new):
        with connection.cursor() as cursor:
            cursor.execute(f"ALTER TABLE {old} RENAME TO {new}")

    def lose_lease(self):
        Lease.objects.all().delete()
