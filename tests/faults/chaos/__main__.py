"""Bots play on three processes, Redis and PostgreSQL while those are broken and mended."""

import argparse
import json
import os
import secrets
import signal
import sys
import tempfile

import django

from tests.faults.cluster import Cluster
from tests.faults.wall_clock import WallClock
from tests.support.backend import SETTING_NAMES
from tests.support.servers import NotInstalled

PROCESSES = 3


def parse_arguments():
    parser = argparse.ArgumentParser("scripts/chaos", description=__doc__)
    for flag, default, meaning in (
        ("--rounds", 1000, "play at least this many rounds"),
        ("--faults", 34, "cause this many faults, taking each kind in turn"),
        ("--outage", 8, "seconds for which Redis or PostgreSQL stays down"),
        ("--seed", secrets.randbelow(10**6), "seeds the choices, but not the cards or the timing"),
    ):
        shown = "random" if flag == "--seed" else default
        parser.add_argument(
            flag, type=whole, default=default, metavar="N", help=f"{meaning} (default: {shown})"
        )
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    return parser.parse_args()


def whole(text):
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("use a whole number")
    return int(text)


def show(line):
    if "fault" in line:
        takeover = f", takeover in {line['takeover_s']} s" if line["takeover_s"] else ""
        print(f"{line['seconds']:6.1f} s {line['rounds']:5} rounds  {line['fault']}{takeover}")
        return
    for problem in line["problems"]:
        print(problem)
    print(
        "{verdict}: {rounds:,} rounds and {faults} faults in {seconds} s, with seed {seed}.\n"
        "Chips lost: {chips_lost:g}. Stuck tables: {stuck_tables}. "
        "Longest takeover: {max_takeover_s} s.".format(
            verdict="FAILED" if line["problems"] else "Passed", **line
        )
    )


def main():
    options = parse_arguments()
    report = (lambda line: print(json.dumps(line))) if options.json else show
    sys.stdout.reconfigure(line_buffering=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Either way, the servers are ended.
    # An operator's own settings must never point this at a real site.
    for name in SETTING_NAMES:
        os.environ.pop(name, None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "blackjack_site.settings"
    os.environ["SECRET_KEY"] = secrets.token_urlsafe(50)

    with tempfile.TemporaryDirectory(prefix="blackjack-chaos-") as folder:
        os.environ["DATA_DIR"] = folder
        with (
            WallClock() as clock,
            Cluster(PROCESSES, clock=clock, cables=True, server=options.server) as cluster,
        ):
            os.environ.update(DATABASE_URL=cluster.postgres.url, REDIS_URL=cluster.redis.url)
            os.environ["LOG_LEVEL"] = "error"  # The cashier's notices fail in every outage.
            django.setup()
            from tests.faults.chaos.run import Run

            result = Run(cluster, options, report).play()
    report(result)
    return bool(result["problems"])


try:
    sys.exit(main())
except NotInstalled as missing:
    sys.exit(str(missing))
except KeyboardInterrupt:
    sys.exit(130)
