"""The test harness's own promises."""

import asyncio
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync

from tests.support.browser import watch

NEEDS_A_PROGRAM = """
from tests.support.servers import find_program

def test_it():
    find_program("no-such-program", package="its-package")
"""


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_missing_program_is_a_skip_except_in_ci(python, tmp_path, ci, status):
    (tmp_path / "test_it.py").write_text(NEEDS_A_PROGRAM)
    plugin = ["-p", "tests.support.backend", "-p", "no:django"]
    root = str(Path(__file__).parents[2])
    result = python("-m", "pytest", "-ra", *plugin, CI=ci, PYTHONPATH=root)
    assert result.returncode == status
    assert "apt install its-package" in result.stdout


def test_a_page_s_errors_are_noticed_beside_the_orm_and_asyncio(browser, make_player):
    problems = []
    with browser.new_context() as context:
        watch(context, problems, allow="expected")
        page = context.new_page()
        assert make_player("Ada").pk
        assert async_to_sync(asyncio.sleep)(0, "awaited") == "awaited"
        with context.expect_event("weberror"):
            page.set_content("<script>console.error('expected'); console.error('x'); y()</script>")
    assert [problem.partition(":")[0] for problem in problems] == ["console", "script"]


@pytest.mark.usefixtures("browser")
async def test_async_tests_run_while_the_browser_is_open():
    assert await asyncio.create_task(asyncio.sleep(0, "awaited")) == "awaited"
