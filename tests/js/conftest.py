"""Runs each `*.test.js` under `node --test`, so that one command selects and counts all tests."""

import os
import subprocess
import sys

import pytest

from tests.support.servers import find_program


def pytest_collect_file(file_path, parent):
    if file_path.name.endswith(".test.js"):
        return NodeFile.from_parent(parent, path=file_path)
    return None


class NodeFile(pytest.File):
    def collect(self):
        yield NodeRun.from_parent(self, name="node")


class NodeRun(pytest.Item):
    def runtest(self):
        node = find_program("node", package="nodejs")
        done = subprocess.run(
            [node, "--import=./tests/js/english.js", "--test", "--test-reporter=spec", self.path],
            cwd=self.config.rootpath,
            env={**os.environ, "PYTHON": sys.executable},
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        if done.returncode:
            pytest.fail(done.stdout + done.stderr, pytrace=False)

    def reportinfo(self):
        return self.path, None, self.path.name
