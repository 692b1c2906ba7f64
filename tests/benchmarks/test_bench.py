import json
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest

from benchmarks.live import chart
from benchmarks.live.driver.game import GameTable
from benchmarks.live.driver.table import Socket
from benchmarks.live.failure import RunFailed
from benchmarks.live.roster import Party


@pytest.mark.long
def test_a_tiny_run_plays_the_product_and_the_relay_and_can_be_drawn():
    parts = ["throughput", "p99", "memory", "update-growth"]
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.live", "--smoke", "--json", "--only", *parts],
        capture_output=True,
        text=True,
        timeout=280,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    run = json.loads(done.stdout.splitlines()[-1])
    assert {"throughput_ratio", "p99_ratio", "memory_ratio", "update_growth"} <= run.keys()
    assert run["contenders"].keys() == {"relay", "daphne"}
    labels = list(ET.fromstring(chart.draw(run)).itertext())
    assert labels.count("This site, daphne") == labels.count("Plain relay, daphne") == 3


@pytest.mark.parametrize(
    "frame",
    [
        {"type": "error", "id": "1", "code": "late"},
        {"type": "trouble"},
        {"type": "update", "seq": 7, "changes": {}},
    ],
)
def test_a_refusal_an_outage_or_a_missed_update_fails_the_run(frame):
    table = GameTable(Party("friday", []))
    table.receive(Socket(table), json.dumps(frame).encode())
    with pytest.raises(RunFailed, match=frame["type"]):
        table.check()
