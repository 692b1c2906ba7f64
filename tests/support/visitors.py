"""Browsers without a browser: Django's test client, signed in or not."""

from django.test import Client
from django.urls import reverse

from tables.engine.table.commands import Sit
from tables.live.sync_api import submit
from tables.store.tables import invite, state_of


def client_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def url(route, table):
    return reverse(route, args=[table.token if route == "join" else table.slug])


def sit(table, player):
    invite(table, player)
    submit(table.pk, Sit(name=player.name), by=player.pk)
    return player


def state(table):
    table.refresh_from_db()
    return state_of(table)


def seated(table):
    return [seat.name for seat in state(table).seats.values()]
