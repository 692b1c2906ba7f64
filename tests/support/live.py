"""Fixtures for tests of live tables."""

from contextlib import ExitStack

import pytest

from tables.engine import PRESETS, parse_cards
from tables.engine.table import Settings
from tables.store.tables import create_table, invite
from tests.support.bots import Bot
from tests.support.stage import Stage


def new_table(cards="", *, host=None, public=True, rules="classic", night=None, **settings):
    return create_table(
        "Friday",
        host=host,
        public=public,
        settings=Settings(rules=PRESETS[rules], **settings),
        night=night,
        stacked=parse_cards(cards),
    )


@pytest.fixture
def stage(transactional_db):
    with Stage() as stage:
        yield stage


@pytest.fixture
def connect():
    """Connects a bot, and closes it after the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Bot(*arguments, **options))


@pytest.fixture
def seat(connect, make_player):
    """Invites a player, new unless one is given, connects them and sits them down."""

    def sit(site, table, player=None):
        player = player or make_player()
        invite(table, player)
        bot = connect(site, table.slug, player).do("sit")
        bot.user = player
        return bot

    return sit
