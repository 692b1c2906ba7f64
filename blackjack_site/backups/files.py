"""A backup is the site's SQLite database with one more table, `backup`, of one row.

The row holds the secret key and a checksum: the SHA-256 of the whole file, taken with zeros in the
checksum's own place. The first release wrote no checksum, and ignores it.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

_BLANK = b"0" * 64
_BYTES_A_READ = 1024 * 1024


def write(source: sqlite3.Connection, file: Path, key: str) -> None:
    with closing(sqlite3.connect(file)) as copy:
        source.backup(copy)  # One read transaction, which holds up no writer.
        copy.execute("PRAGMA journal_mode=DELETE")
        with copy:
            copy.execute("DROP TABLE IF EXISTS backup")
            copy.execute(
                "CREATE TABLE backup AS SELECT ? AS checksum, ? AS secret_key",
                [_BLANK.decode(), key],
            )
    place = _place_of(_BLANK, file)
    checksum = _checksum(file, place)
    with file.open("rb+") as content:
        content.seek(place)
        content.write(checksum)


def open_read_only(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True))


def saved_key(file: Path) -> str | None:
    """The key in a backup, "" if its site had SECRET_KEY set, or None if this is no backup."""
    try:
        with open_read_only(file) as backup:
            row = backup.execute("SELECT secret_key FROM backup").fetchone()
    except (sqlite3.Error, UnicodeError):  # SQLite's message may quote the damage.
        return None
    return row[0] if row and isinstance(row[0], str) else None


def migrations_in(file: Path) -> set[tuple[str, str]]:
    with open_read_only(file) as backup:
        return set(backup.execute("SELECT app, name FROM django_migrations"))


def damage_to_file(file: Path) -> Iterator[str]:
    """What is wrong with a backup's bytes, whatever they stand for."""
    with open_read_only(file) as backup:
        [(length,)] = backup.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if (size := file.stat().st_size) != length:
            yield f"It has {size:,} bytes, and should have {length:,}."
        [row] = backup.execute("SELECT * FROM backup")
        if len(row) > 1 and not _matches(str(row[0]).encode(), file):
            yield "It does not match its checksum."
        for (finding,) in backup.execute("PRAGMA integrity_check"):
            if finding != "ok":
                yield f"SQLite finds: {finding.splitlines()[-1]}."
        for table, number, parent, _ in backup.execute("PRAGMA foreign_key_check"):
            yield f"Row {number} of {table} refers to a missing row of {parent}."


def _matches(checksum: bytes, file: Path) -> bool:
    return checksum == _checksum(file, _place_of(checksum, file))


def _place_of(checksum: bytes, file: Path) -> int:
    """Only the table's own page is searched: a player can put any text on the others."""
    with open_read_only(file) as backup:
        [(page,)] = backup.execute("SELECT rootpage FROM sqlite_master WHERE name = 'backup'")
        [(size,)] = backup.execute("PRAGMA page_size")
    with file.open("rb") as content:
        return content.seek((page - 1) * size) + content.read(size).find(checksum)


def _checksum(file: Path, place: int) -> bytes:
    digest = hashlib.sha256()
    with file.open("rb") as content:
        while before := content.read(min(place - content.tell(), _BYTES_A_READ)):
            digest.update(before)
        digest.update(_BLANK)
        content.seek(len(_BLANK), os.SEEK_CUR)
        while after := content.read(_BYTES_A_READ):
            digest.update(after)
    return digest.hexdigest().encode()
