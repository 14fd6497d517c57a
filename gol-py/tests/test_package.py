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
from helpers import command_json, run_command

import gol

REPOSITORY = Path(__file__).parents[2]
EXAMPLES = REPOSITORY / "gol-py/examples"


def test_the_wheel_installs_the_command() -> None:
    program = Path(sysconfig.get_path("scripts"), "gol")
    result = subprocess.run([program, "--version"], capture_output=True, text=True)
    assert result.stdout == f"gol {gol.__version__}\n"


# Under a small memory limit, the command also configures its allocator.
@pytest.mark.parametrize("flags", [[], ["--memory", "64M"]])
def test_the_command_runs_a_pattern(flags: list[str]) -> None:
    result = command_json("run", "acorn", "-g", "5206", *flags)
    # The acorn is known to settle at generation 5,206 with 633 cells.
    assert result["population"] == "633"


def test_the_exit_code_is_1_for_a_failure_and_2_for_wrong_usage() -> None:
    assert run_command("info", "missing").returncode == 1
    assert run_command("no-such-command").returncode == 2


def test_numpy_is_imported_only_when_it_is_needed() -> None:
    program = """
import gol, sys
gol.Pattern('acorn')[9]  # Runs nine generations.
print('numpy' in sys.modules)
"""
    result = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True
    )
    assert result.stdout == "False\n"


def test_each_example_in_a_docstring_passes() -> None:
    finder = doctest.DocTestFinder()
    results = []
    for name in gol.__all__:
        # `module=False` includes methods, whichever private module defines them.
        tests = finder.find(getattr(gol, name), name, module=False, globs=vars(gol))
        for test in tests:
            results.append(doctest.DocTestRunner().run(test))
    results.append(doctest.testmod(gol))
    assert sum(result.failed for result in results) == 0
    # Without this, the test would also pass if no examples were found.
    assert sum(result.attempted for result in results) > 10


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_each_example_in_the_manual_passes(page: str) -> None:
    markdown = (REPOSITORY / page).read_text()
    code_blocks = re.findall(r"```pycon\n(.*?)```", markdown, re.DOTALL)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(code_blocks), globs={}, name=page, filename=page, lineno=0
    )
    result = doctest.DocTestRunner().run(test)
    assert result.failed == 0
    assert result.attempted > 0


def test_the_example_search_finds_two_gliders_that_make_an_eater() -> None:
    search = subprocess.run(
        [sys.executable, EXAMPLES / "search.py"], capture_output=True, text=True
    )
    # Each line starts with a number of collisions, and the object that they make.
    # "eater 1" is the name of a well-known still life.
    eater_line = r"^ *\d+ +eater 1\b"
    assert re.search(eater_line, search.stdout, re.MULTILINE), search.stderr


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")
def test_the_notebook_runs_and_shows_its_pictures() -> None:
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    executed = nbclient.execute(notebook)
    mime_types = set()
    for cell in executed.cells:
        for output in cell.get("outputs", []):
            mime_types.update(output.get("data", {}).keys())
    assert "image/png" in mime_types
    assert "image/gif" in mime_types
