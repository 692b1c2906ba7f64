"""A damaged backup is refused whole, and a damaged site does not replace a good backup."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from blackjack_site.backups import files
from blackjack_site.backups.drafts import clear_drafts, draft_in
from blackjack_site.backups.examining import damage_in
from tests.released.recorded import read, unpack, unpack_site
from tests.support.site import BLACKJACK

PAGE = 4096
COMMANDS = "UPDATE tables_appliedcommand SET events = replace(events, '{}', '{}')"


def change(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def back_up(site, backup):
    with closing(sqlite3.connect(site)) as source:
        files.write(source, backup, "key")


@pytest.fixture(scope="module")
def unblocked(django_db_blocker):
    """Examining reaches no database but its draft."""
    with django_db_blocker.unblock():
        yield


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, unblocked):
    """The release's backup, which has no checksum, once it has been examined."""
    backup = unpack("site.backup", tmp_path_factory.mktemp("upgraded"))
    assert damage_in(backup) == []
    return backup


@pytest.mark.parametrize("stride", [7, pytest.param(1, marks=pytest.mark.long)])
def test_the_checksum_covers_every_byte(tmp_path, stride):
    site, backup = tmp_path / "site", tmp_path / "backup"
    change(site, f"PRAGMA page_size = 512; CREATE TABLE chat AS SELECT '{'0' * 64}' AS line")
    back_up(site, backup)
    whole = backup.read_bytes()
    assert (files.saved_key(backup), list(files.damage_to_file(backup))) == ("key", [])
    changed = [
        whole[:n] + bytes([whole[n] ^ 1]) + whole[n + 1 :] for n in range(0, len(whole), stride)
    ]
    for number, damaged in enumerate([*changed, whole[:-1], whole + b"\0", whole + bytes(512)]):
        (file := tmp_path / str(number)).write_bytes(damaged)
        if files.saved_key(file) is not None:
            try:
                assert next(files.damage_to_file(file), None), number
            except (sqlite3.DatabaseError, ValueError):
                assert damage_in(file)


def test_the_release_can_read_a_backup_as_it_did_its_own(tmp_path):
    back_up(unpack_site(tmp_path), tmp_path / "backup")
    with files.open_read_only(tmp_path / "backup") as backup, closing(sqlite3.connect("")) as site:
        assert backup.execute("SELECT secret_key FROM backup").fetchall() == [("key",)]
        backup.backup(site)
        site.execute("DROP TABLE backup")
        assert site.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize(
    ("script", "finding"),
    [
        (COMMANDS.format('"chat"', '"chbt"'), "The events of command"),
        (COMMANDS.format('"card":"8', '"card":"9'), "does not replay to its stored events"),
        (COMMANDS.format('"move":"hit"', '"move":"split"'), "does not replay to its stored events"),
        (COMMANDS.format('"soft":true', '"soft":false'), "does not replay to its stored events"),
        (
            COMMANDS.format('"total":', '"total":1') + " WHERE (table_id, round_number) NOT IN"
            " (SELECT table_id, number FROM tables_round)",
            "The open round",
        ),
        ("UPDATE tables_round SET opening = substr(opening, 2) WHERE id = 1", "cannot be read"),
        ("UPDATE tables_table SET state = '' WHERE id = 1", "has a state that cannot be read"),
        ("UPDATE tables_result SET net = net + 1 WHERE id = 1", "to its stored results"),
        ("UPDATE tables_retiredshoe SET seed = '0' || seed", "not the one that was retired"),
        ("UPDATE tables_seat SET account_id = 9999 WHERE id = 1", "missing row of ledger_account"),
        ("UPDATE tables_seat SET sat_at = 'x' WHERE id = 1", "has no valid sat_at"),
        ("UPDATE tables_table SET status = 'opem' WHERE id = 1", "has no valid status"),
        ("UPDATE tables_seat SET name = CAST(x'ff' AS TEXT) WHERE id = 1", "cannot be read"),
        ("UPDATE ledger_account SET balance = balance + 1 WHERE id = 1", "but its entries make"),
        ("UPDATE backup SET secret_key = 'x' || secret_key", "secret key does not fit"),
    ],
)
def test_without_a_checksum_all_that_is_stored_is_checked(upgraded, tmp_path, script, finding):
    backup = Path(shutil.copy(upgraded, tmp_path))
    change(backup, script)
    assert finding in "\n".join(damage_in(backup))


@pytest.mark.parametrize("stride", [32, pytest.param(1, marks=pytest.mark.long)])
def test_a_released_backup_with_a_page_zeroed_is_damaged(tmp_path, stride, unblocked):
    whole = read("site.backup")
    with files.open_read_only(unpack("site.backup", tmp_path)) as backup:
        assert backup.execute("PRAGMA freelist_count").fetchone() == (0,)  # Every page counts.
    for start in range(0, len(whole), PAGE * stride):
        (file := tmp_path / str(start)).write_bytes(
            whole[:start] + bytes(PAGE) + whole[start + PAGE :]
        )
        assert damage_in(file), start


def test_nothing_of_a_damaged_backup_is_installed(fresh, blackjack, tmp_path):
    (tmp_path / "cut").write_bytes(read("site.backup")[:-10])
    result = blackjack("restore", "cut")
    assert result.returncode == 1
    assert "should have" in result.stderr
    assert "cut is damaged, so nothing was restored" in result.stderr
    folder = Path(fresh["DATA_DIR"])
    assert {file.name for file in folder.iterdir()} <= {"secret-key", "secret-key.lock"}
    assert (folder / "secret-key").read_bytes() != read("secret-key")


@pytest.mark.long
def test_a_damaged_site_spares_the_good_backup(upgraded, fresh, blackjack, tmp_path):
    site = shutil.copy(upgraded, unpack_site(fresh["DATA_DIR"]))
    change(site, COMMANDS.format('"chat"', '"chbt"'))
    good = unpack("site.backup", tmp_path)
    result = blackjack("backup", good)
    assert (result.returncode, good.read_bytes()) == (1, read("site.backup"))
    assert "The site is damaged" in result.stderr
    assert "The events of command" in damage_in(tmp_path / "site.backup.damaged")[0]

    result = blackjack("backup", good, "--even-if-damaged")
    assert (result.returncode, "The events of command" in result.stdout) == (0, True)
    assert good.read_bytes() != read("site.backup")


@pytest.mark.long
def test_a_damaged_backup_can_be_salvaged(upgraded, blackjack, tmp_path):
    backup = shutil.copy(upgraded, tmp_path)
    change(backup, COMMANDS.format('"chat"', '"chbt"'))
    result = blackjack("restore", backup, "--data-dir", "new", "--even-if-damaged")
    assert result.returncode == 1
    assert "The backup was damaged, and so is this site." in result.stderr
    assert "passed" not in result.stdout
    assert (tmp_path / "new" / "secret-key").read_bytes() == read("secret-key")
    assert files.migrations_in(tmp_path / "new" / "site.sqlite3") == files.migrations_in(upgraded)


@pytest.mark.long
def test_a_site_that_is_not_yet_upgraded_is_backed_up_as_it_is(fresh, blackjack, tmp_path):
    site = unpack_site(fresh["DATA_DIR"])
    assert blackjack("backup", "copy").returncode == 0
    assert files.migrations_in(tmp_path / "copy") == files.migrations_in(site)
    assert list(files.damage_to_file(tmp_path / "copy")) == []


def test_an_audit_that_can_write_nothing_gives_its_verdict(upgraded, fresh, run):
    site = shutil.copy(upgraded, unpack_site(fresh["DATA_DIR"]))
    change(site, "PRAGMA journal_mode = WAL")
    result = run("sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *BLACKJACK, "audit")
    assert (result.returncode, result.stdout[:17]) == (0, "The audit passed."), result.stderr
    assert "The admin panel will not show this audit" in result.stderr


def test_only_abandoned_drafts_are_cleared(tmp_path):
    for name in [
        ".backup-k1ll3d_1/draft",
        ".backup-k1ll3d_1/draft-journal",
        ".backup-20240101/mine",
    ]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    with draft_in(tmp_path) as at_work:
        clear_drafts(tmp_path)
        assert at_work.exists()
    assert [str(each.relative_to(tmp_path)) for each in sorted(tmp_path.rglob("*"))] == [
        ".backup-20240101",
        ".backup-20240101/mine",
    ]
