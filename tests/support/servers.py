"""Throwaway Redis and PostgreSQL servers on spare loopback ports."""

import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import redis


class NotInstalled(Exception):
    """A program that a test needs is missing. The message says how to get it."""


def find_program(*names, package, folders=()):
    search = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    for name in names:
        if path := shutil.which(name, path=search):
            return Path(path)
    raise NotInstalled(f"{names[0]} is not installed (on Debian: apt install {package})")


def spare_port():
    """A free port below the range that outgoing connections use, so it stays free for restarts."""
    while True:
        port = random.SystemRandom().randrange(15_000, 32_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def wait_until(condition, what="the condition", seconds=60):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.02)
    return value


class Server:
    """A child process that can be stopped and started again, on the same port and data."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = spare_port()
        self.folder = None
        self.process = None

    def command(self):
        raise NotImplementedError

    def answers(self):
        raise NotImplementedError

    def process_options(self):
        return {}

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def output(self):
        """All that the server has printed since it last started."""
        return (self.folder / "output").read_text()

    def launch(self):
        """Start the process without waiting for it to be ready."""
        self.folder = self.folder or Path(tempfile.mkdtemp(prefix="blackjack-test-"))
        command = [str(word) for word in self.command()]
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                command,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                **self.process_options(),
            )
        return self

    def start(self):
        if not self.running:
            self.launch()
        name = type(self).__name__
        wait_until(lambda: not self.running or self.answers(), f"{name} to start", seconds=120)
        if not self.running:
            raise RuntimeError(f"{name} did not start:\n{self.output}")
        return self

    def stop(self):
        """Ask the server to end, and return its exit status."""
        if not self.running:
            return self.process and self.process.returncode
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(self.stop_signal)
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        if self.running:
            self.process.kill()
            self.process.wait(30)

    def close(self):
        self.stop()
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()


class Redis(Server):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        program = find_program("redis-server", "valkey-server", package="redis-server")
        return [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class Postgres(Server):
    stop_signal = signal.SIGINT  # The "fast" shutdown, which does not wait for clients.

    def __init__(self, *, durable=False, env=None):
        super().__init__()
        self.env = env or {}
        self.durable = durable

    @property
    def url(self):
        return f"postgres://blackjack@127.0.0.1:{self.port}/postgres"

    def new_database(self):
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def process_options(self):
        # PostgreSQL will not run as root.
        user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        return {**user, "env": {**os.environ, "LC_ALL": "C.UTF-8", **self.env}}

    def command(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = find_program("initdb", package="postgresql", folders=debian).resolve()
        data = self.folder / "data"
        if not data.exists():
            if user := self.process_options().get("user"):
                shutil.chown(self.folder, user)
            subprocess.run(
                [initdb, "-U", "blackjack", "-A", "trust", "-E", "UTF8", "--no-sync", data],
                cwd=self.folder,
                check=True,
                capture_output=True,
                timeout=120,
                **self.process_options(),
            )
        listen = ["-h", "127.0.0.1", "-p", self.port, "-k", ""]
        fsync = "on" if self.durable else "off"
        return [initdb.with_name("postgres"), "-D", data, *listen, "-c", f"fsync={fsync}"]

    def answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self):
        """Stop as in a crash. SIGKILL would leave the server's own children running."""
        if self.running:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait(30)
