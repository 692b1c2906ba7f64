"""Opens a copy of a site as this release would, to learn whether it is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import DatabaseWrapper

from blackjack_site.backups.files import damage_to_file, migrations_in, saved_key
from blackjack_site.keys import key_fits
from blackjack_site.migrating import is_older
from tables.store.damage import find_damage

_FINDINGS_KEPT = 20
_DISK_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


def damage_in(draft: Path) -> list[str]:
    """The first things that are wrong with a backup. One of an earlier release is upgraded."""
    try:
        return list(islice(damage_to_file(draft), _FINDINGS_KEPT)) or _damage_to_site(draft)
    except (ImproperlyConfigured, OSError):
        raise
    except Exception as error:  # Damaged data can make any code fail in any way.
        if getattr(error.__cause__ or error, "sqlite_errorname", "").startswith(_DISK_ERRORS):
            raise
        reason = str(error) if isinstance(error, sqlite3.Error) else repr(error)
        return [f"It cannot be read: {reason}."]


@contextmanager
def as_database(draft: Path, alias: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """Send every query for an alias to a draft, so that not even a migration reaches the site."""
    own = connections[DEFAULT_DB_ALIAS]
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(draft), "OPTIONS": {}}
    connections[alias] = DatabaseWrapper({**own.settings_dict, **sqlite}, alias)
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = own


def _damage_to_site(draft: Path) -> list[str]:
    with as_database(draft):
        if is_older(migrations_in(draft), "The backup"):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        if (key := saved_key(draft)) and not key_fits(key):
            return ["Its secret key does not fit its latest sign-in."]
        return list(islice(find_damage(), _FINDINGS_KEPT))
