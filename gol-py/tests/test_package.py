"""The package as a whole: its command, and the examples in its docs."""

import doctest
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbclient
import nbformat
import pytest
from helpers import command, command_json

import gol

ROOT = Path(__file__).parents[2]


def test_the_wheel_carries_the_command() -> None:
    program = Path(sysconfig.get_path("scripts"), "gol")
    version = subprocess.run([program, "--version"], capture_output=True, text=True)
    assert version.stdout == f"gol {gol.__version__}\n"
    # Under a small limit, the command also sets its allocator.
    for limit in ([], ["--memory", "64M"]):
        assert command_json("run", "acorn", "-g", "5206", *limit)["population"] == "633"
    assert [
        command(*arguments).returncode for arguments in (["info", "missing"], ["what"])
    ] == [1, 2]


def test_numpy_is_imported_only_when_it_is_needed() -> None:
    program = "import gol, sys; gol.Pattern('acorn')[9]; print('numpy' in sys.modules)"
    assert (
        subprocess.run(
            [sys.executable, "-c", program], capture_output=True, text=True
        ).stdout
        == "False\n"
    )


def test_each_example_in_a_docstring_holds() -> None:
    found = [
        doctest.DocTestFinder().find(getattr(gol, name), name, False, vars(gol))
        for name in gol.__all__
    ]
    results = [
        doctest.DocTestRunner().run(test) for tests in found for test in tests
    ] + [doctest.testmod(gol)]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 10


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_each_example_in_the_manual_holds(page: str) -> None:
    examples = "\n".join(
        re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    )
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    )
    assert result.failed == 0 < result.attempted


def test_the_search_finds_the_two_glider_eater() -> None:
    search = subprocess.run(
        [sys.executable, ROOT / "gol-py/examples/search.py"],
        capture_output=True,
        text=True,
    )
    assert re.search(r"^ *\d+ +eater 1\b", search.stdout, re.MULTILINE), search.stderr


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")
def test_the_notebook_runs_and_shows_its_pictures() -> None:
    notebook = nbclient.execute(nbformat.read(ROOT / "gol-py/examples/tour.ipynb", 4))
    shown = {
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        for kind in output.get("data", {})
    }
    assert shown >= {"image/png", "image/gif"}
