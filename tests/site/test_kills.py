"""Starting, backing up and restoring are all or nothing, whichever step `kill -9` comes before."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from blackjack_site.backups.files import damage_to_file, migrations_in
from tests.released.recorded import read, unpack, unpack_site

pytestmark = pytest.mark.timeout(3600)

LONG = pytest.mark.long
EVERY_STEP = None
OBJECTS = {
    "sqlite": "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'",
    "postgresql": (
        "SELECT 'table', tablename FROM pg_tables WHERE schemaname = 'public'"
        " UNION SELECT 'index', indexname FROM pg_indexes WHERE schemaname = 'public'"
        " UNION SELECT 'trigger', tgname FROM pg_trigger WHERE NOT tgisinternal"
    ),
}


class Victim:
    """A data folder and its database, on which jobs are run and killed."""

    def __init__(self, env):
        self.env, self.url, self.folder = env, env["DATABASE_URL"], Path(env["DATA_DIR"])
        self.killer = None

    def run(self, job, *arguments, fatal=None):
        self.killer = self.killer or subprocess.Popen(
            [sys.executable, Path(__file__).with_name("killer.py")],
            env={**os.environ, "DJANGO_SETTINGS_MODULE": "blackjack_site.settings", **self.env},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(json.dumps([job, [*map(str, arguments)], fatal]), file=self.killer.stdin, flush=True)
        status, steps = json.loads(self.killer.stdout.readline())
        assert status == (0 if fatal is None else -signal.SIGKILL), steps[-1:]
        return steps

    def kills(self, prepare, command, steps, sample):
        """Kill at every step, or at the last to match each pattern. Yield at each new aftermath."""
        numbers = range(len(steps))
        if sample is not EVERY_STEP:
            numbers = [max(n for n in numbers if re.match(each, steps[n])) for each in sample]
        seen = []
        for number in numbers:
            self.empty()
            prepare()
            self.run(*command, fatal=number)
            if (aftermath := (self.files(), self.key(), self.rows())) not in seen:
                seen.append(aftermath)
                print(f"Killed before step {number} of {len(steps)}: {steps[number]}")
                yield

    def empty(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        if self.url:
            self.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")

    def lay_out_release(self):
        if self.url:
            unpack("secret-key", self.folder)
            self.execute(read("postgresql.sql"))
        else:
            unpack_site(self.folder)

    def execute(self, script):
        if self.url:
            with psycopg.connect(self.url) as database:
                database.execute(script)
        else:
            with closing(sqlite3.connect(self.folder / "site.sqlite3")) as database:
                database.executescript(script)

    def files(self):
        """Each file's name, without what differs from run to run, and its size."""
        return sorted(
            (re.sub(r"\.backup-\w+|[\d-]{15,}", "*", str(path)), path.stat().st_size > 0)
            for path in self.folder.rglob("*")
        )

    def key(self):
        path = self.folder / "secret-key"
        return path.exists() and path.read_bytes() == read("secret-key")

    def rows(self):
        """Every index and trigger, and every table with its number of rows."""
        with tempfile.TemporaryDirectory() as copy:  # Reading would tidy up after the crash.
            for file in self.folder.glob("site.sqlite3*"):
                shutil.copy(file, copy)
            opened = (
                psycopg.connect(self.url) if self.url else sqlite3.connect(f"{copy}/site.sqlite3")
            )
            with closing(opened) as database:
                found = database.execute(OBJECTS["postgresql" if self.url else "sqlite"]).fetchall()
                return {
                    name: kind == "table"
                    and database.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
                    for kind, name in found
                }

    def drafts(self):
        return list(self.folder.glob(".backup-*"))


@pytest.fixture
def victim(request, fresh):
    on_postgresql = getattr(request, "param", "sqlite") == "postgresql"
    url = request.getfixturevalue("postgres_url") if on_postgresql else ""
    victim = Victim({**fresh, "DATABASE_URL": url})
    victim.empty()
    yield victim
    victim.killer.kill()
    victim.killer.communicate()


def cases(**samples):
    """A sample of steps for the databases named, and every step on both in the long run."""
    sampled = [pytest.param(name, sample, id=name) for name, sample in samples.items()]
    every = [pytest.param(name, EVERY_STEP, id=f"{name}-every", marks=LONG) for name in OBJECTS]
    return pytest.mark.parametrize(("victim", "sample"), sampled + every, indirect=["victim"])


def without(rows, *prefixes):
    return {name: count for name, count in rows.items() if not name.startswith(prefixes)}


def migrated(rows):
    """What migrating makes. The public tables come after, in a transaction of their own."""
    if not rows.get("django_migrations"):
        return set(without(rows, "django_migrations"))
    return set(rows), rows["django_migrations"], rows["auth_group_permissions"]


@LONG
@cases(sqlite=['INSERT INTO "django_migrations"'])
def test_a_first_start(victim, sample):
    steps, whole = victim.run("start"), victim.rows()
    assert "ledger_entry_no_delete" in whole
    for _ in victim.kills(victim.empty, ["start"], steps, sample):
        assert migrated(victim.rows()) in (set(), migrated(whole))
        victim.run("start")
        assert victim.rows() == whole
        assert len((victim.folder / "secret-key").read_text()) > 60


@cases(sqlite=['INSERT INTO "django_migrations"'])
def test_an_upgrade(victim, sample):
    victim.lay_out_release()
    released = victim.rows()
    steps, whole = victim.run("start"), victim.rows()
    assert released != whole
    for _ in victim.kills(victim.lay_out_release, ["start"], steps, sample):
        assert victim.rows() in (released, whole)
        victim.run("start")
        assert (victim.rows(), victim.key(), victim.drafts()) == (whole, True, [])
        backups = list(victim.folder.glob("before-upgrade-*"))
        assert backups or victim.url
        for backup in backups:
            assert list(damage_to_file(backup)) == []
            assert len(migrations_in(backup)) == released["django_migrations"]


@LONG
@pytest.mark.parametrize("victim", OBJECTS, indirect=True)
def test_a_first_start_that_the_release_left_half_done(victim):
    """It made a migration's tables, and was killed before it recorded that."""
    victim.lay_out_release()
    kept = ("django_migrations", "ledger_entry_no", "ledger_posting_no")
    filled = [table for table, count in without(victim.rows(), *kept).items() if count]
    victim.execute(
        f"TRUNCATE {', '.join(filled)} CASCADE"
        if victim.url
        else "DROP TRIGGER ledger_entry_no_delete; DROP TRIGGER ledger_posting_no_delete;"
        + "".join(f"DELETE FROM {table};" for table in filled)
    )
    victim.execute("DELETE FROM django_migrations WHERE app = 'tables'")
    victim.run("start")
    assert {"ledger_entry_no_delete": False, "tables_table": 2}.items() <= victim.rows().items()


@cases(sqlite=["copy pages"])
def test_a_restore(victim, sample, tmp_path):
    def prepare():
        (victim.folder / "secret-key").write_text("the key of a site with no players\n")

    command = ["blackjack", "restore", unpack("site.backup", tmp_path)]
    prepare()
    steps, whole = victim.run(*command), without(victim.rows(), "ledger_audit")
    assert whole["players_player"]
    for _ in victim.kills(prepare, command, steps, sample):
        if victim.rows().get("players_player"):
            victim.run("start")
        else:
            victim.run(*command)
        assert without(victim.rows(), "ledger_audit") == whole
        assert (victim.key(), victim.drafts()) == (True, [])
        [former] = {file.read_text() for file in victim.folder.glob("secret-key.before-*")}
        assert former == "the key of a site with no players\n"


@pytest.mark.parametrize("sample", [["fsync"], pytest.param(EVERY_STEP, marks=LONG)])
def test_a_backup(victim, sample):
    target = victim.folder / "site.backup"

    def prepare():
        victim.lay_out_release()
        unpack("site.backup", victim.folder)

    command = ["blackjack", "backup", target]
    prepare()
    steps, whole = victim.run(*command), target.read_bytes()
    for _ in victim.kills(prepare, command, steps, sample):
        assert target.read_bytes() in (read("site.backup"), whole)
        victim.run(*command)
        assert (target.read_bytes(), victim.drafts()) == (whole, [])


@pytest.mark.parametrize("sample", [["os.remove"], pytest.param(EVERY_STEP, marks=LONG)])
def test_collecting_static_files(victim, sample, tmp_path):
    def prepare():
        for number in range(3):
            shutil.copytree(sources, victim.folder / "static" / f"release-{number}")

    def versions():
        folders = set(victim.folder.glob("static/*")) - {victim.folder / "static" / "draft"}
        return [{file.name: file.read_text() for file in each.glob("*.js")} for each in folders]

    sources, files = tmp_path / "sources", {"a.js": "a" * 999, "b.js": "b" * 999}
    sources.mkdir()
    for name, text in files.items():
        (sources / name).write_text(text)
    prepare()
    steps = victim.run("collect", sources)
    for _ in victim.kills(prepare, ["collect", sources], steps, sample):
        assert all(version == files for version in versions())
        victim.run("collect", sources)
        assert versions() == [files] * 3
        assert not (victim.folder / "static" / "draft").exists()
