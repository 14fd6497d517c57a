"""Errors and warnings.

`pattern[n]` is the pattern after n generations. A rule that ends in ":T8,8" is on a
torus of 8x8 cells. `docs/rules.md` describes the rules.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from helpers import run_command

import gol
from gol import Pattern, Simulation

GLIDER = Pattern("glider")
# A pattern in the RLE format, in which `?` is not allowed.
BROKEN_RLE = "x = 3, y = 1\n3o?!"
# The gun's gliders have spread over a larger area than an RLE file may cover.
TOO_BIG_FOR_RLE = Pattern("gosper-gun")[10**15]


@pytest.mark.parametrize(
    ("call", "command_arguments", "error_type"),
    [
        (lambda: Pattern("missing.rle"), ["info", "missing.rle"], gol.FileError),
        (lambda: Pattern("broken.rle"), ["info", "broken.rle"], gol.InputError),
        (lambda: Pattern(Path("broken.rle")), ["info", "broken.rle"], gol.InputError),
        (lambda: Pattern(BROKEN_RLE), ["info", BROKEN_RLE], gol.InputError),
        (
            lambda: Pattern("glider", rule="B9/S"),
            ["info", "glider", "--rule", "B9/S"],
            gol.InputError,
        ),
        (
            lambda: Pattern("pulsar", rule="Life:T4,4"),
            ["info", "pulsar", "--rule", "Life:T4,4"],
            gol.InputError,
        ),
        (
            lambda: GLIDER.save("glider.doc"),
            ["convert", "glider", "glider.doc"],
            gol.InputError,
        ),
        (
            lambda: GLIDER.save("no/glider.rle"),
            ["convert", "glider", "no/glider.rle"],
            gol.FileError,
        ),
        (
            lambda: gol.census(1, rule="WireWorld"),
            ["census", "--rule", "WireWorld"],
            gol.InputError,
        ),
        (
            lambda: gol.Census.open("broken.rle"),
            ["merge", "broken.rle"],
            gol.InputError,
        ),
        (
            lambda: TOO_BIG_FOR_RLE.save("a.rle"),
            ["convert", "too_big_for_rle.mc", "a.rle"],
            gol.LimitError,
        ),
    ],
)
def test_an_error_has_the_same_message_as_in_the_command(
    call: Callable[[], object], command_arguments: list[str], error_type: type
) -> None:
    Path("broken.rle").write_text(BROKEN_RLE)
    TOO_BIG_FOR_RLE.save("too_big_for_rle.mc")

    with pytest.raises(gol.Error) as caught:
        call()

    assert type(caught.value) is error_type
    assert f"error: {caught.value}\n" in run_command(*command_arguments).stderr
    # Neither the call nor the command may leave a new file behind.
    file_names = sorted(path.name for path in Path().iterdir())
    assert file_names == ["broken.rle", "too_big_for_rle.mc"]


# Each of these calls passes one value to one parameter of the API, and must raise for
# every value in `INVALID_VALUES`.
CALL_BY_PARAMETER: dict[str, Callable[..., object]] = {
    "source": Pattern,
    "rule": lambda value: Pattern("glider", rule=value),
    "rules": lambda value: Pattern("glider", rules=[value]),
    "from_numpy": Pattern.from_numpy,
    "from_numpy at": lambda value: Pattern.from_numpy([[1]], at=value),
    "from_cells": Pattern.from_cells,
    "soup": lambda value: Pattern.soup(value, 1),
    "soup seed": lambda value: Pattern.soup(1, 1, seed=value),
    "soup density": lambda value: Pattern.soup(1, 1, density=value),
    "hashsoup": lambda value: Pattern.hashsoup("k", symmetry=value),
    "advance": lambda value: GLIDER[value],
    "flip": GLIDER.flip,
    "rotate": GLIDER.rotate,
    "turn": GLIDER.turn,
    "crop": lambda value: GLIDER.crop(0, 0, value, 1),
    "or": GLIDER.__or__,
    "find": GLIDER.find,
    "max_matches": lambda value: GLIDER.find(GLIDER, max_matches=value),
    "identify": GLIDER.identify,
    "to_numpy": GLIDER.to_numpy,
    "save": GLIDER.save,
    "render": GLIDER.render,
    "image": GLIDER.render().save,
    "frames": lambda value: GLIDER.render("gif", frames=value),
    "every": lambda value: GLIDER.render("gif", every=value),
    "delay": lambda value: GLIDER.render("gif", delay=value),
    "cell_size": lambda value: GLIDER.render("gif", cell_size=value),
    "max_size": lambda value: GLIDER.render("gif", max_size=value),
    "size": lambda value: GLIDER.render("gif", size=value),
    "theme": lambda value: GLIDER.render("gif", theme=value),
    "grid_colour": lambda value: GLIDER.render("gif", grid_colour=value),
    "region": lambda value: GLIDER.render("gif", region=value),
    "colours": lambda value: GLIDER.render(colours=[value]),
    "simulation": Simulation,
    "backend": lambda value: Simulation(GLIDER, backend=value),
    "threads": lambda value: Simulation(GLIDER, threads=value),
    "memory": lambda value: Simulation(GLIDER, memory=value),
    "simulation advance": Simulation(GLIDER).advance,
    "advance_until": Simulation(GLIDER).advance_until,
    "soups": gol.census,
    "seed": lambda value: gol.census(1, seed=value),
    "symmetry": lambda value: gol.census(1, symmetry=value),
    "shard": lambda value: gol.census(1, shard=value),
    "census rule": lambda value: gol.census(1, rule=value),
    "patterns": lambda value: gol.census(patterns=[value]),
    "merge": gol.census(0).merge,
    "census soup": gol.census(0).soup,
}
INVALID_COORDINATES = [
    1.5,
    float("nan"),
    2**70000,  # An integer argument may have at most 65,536 bits.
    "",
    "what?",
    "a\0b",
    "\ud800",  # A lone surrogate, which UTF-8 cannot encode.
    b"\xff",
    object(),
    (1, 2, 3),
    np.ones((2, 2, 2)),
]
# A coordinate may be negative, but none of the parameters in `CALL_BY_PARAMETER` may.
INVALID_VALUES = [-1, *INVALID_COORDINATES]


@pytest.mark.parametrize("parameter", CALL_BY_PARAMETER)
def test_each_invalid_argument_raises_a_gol_error(parameter: str) -> None:
    call = CALL_BY_PARAMETER[parameter]
    for value in INVALID_VALUES:
        with pytest.raises((gol.InputError, gol.FileError, gol.LimitError)):
            call(value)


@pytest.mark.parametrize("method", [GLIDER.at, GLIDER.shift], ids=["at", "shift"])
def test_an_invalid_x_or_y_raises_a_gol_error(method: Callable[..., object]) -> None:
    valid = -1
    method(valid, valid)
    for invalid in INVALID_COORDINATES:
        with pytest.raises((gol.InputError, gol.LimitError)):
            method(invalid, valid)
        with pytest.raises((gol.InputError, gol.LimitError)):
            method(valid, invalid)


def test_a_shift_beyond_the_largest_pattern_is_refused() -> None:
    # No pattern is more than 2**4096 cells across.
    too_far = 2**5000
    with pytest.raises(gol.LimitError):
        GLIDER.shift(-1, too_far)


def test_errors_can_be_caught_as_built_in_exceptions() -> None:
    with pytest.raises(TypeError):
        GLIDER[1e3]
    with pytest.raises(ValueError):
        GLIDER[-1]
    with pytest.raises(OSError):
        Pattern("missing.rle")


# One cell in state 3, which Conway's rule does not have.
WIRE = Pattern.from_numpy([[3]], rule="WireWorld")
GLIDER_ON_A_TORUS = Pattern("glider", rule="Life:T8,8")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Pattern(GLIDER, rule="Life") | WIRE, "the rules disagree"),
        (lambda: Pattern(WIRE, rule="Life"), "a cell is in state 3"),
        (lambda: Pattern.from_numpy([[2]]), "a cell is in state 2"),
        (lambda: GLIDER.find(Pattern()), "no cell to look for"),
        (lambda: GLIDER.find(Pattern("acorn"), any_phase=True), "no phases"),
        (lambda: Simulation(WIRE, backend="tile"), "does not run"),
        (lambda: gol.census(seed=1, root="k"), "only one of"),
        (
            lambda: gol.census(patterns=[GLIDER, GLIDER_ON_A_TORUS]),
            "soup 1: it is on the grid",
        ),
        (lambda: GLIDER.render().save("glider.gif"), "must end in .png"),
        (lambda: Pattern.from_numpy(np.ma.masked_equal([[1, 0]], 1)), "masked"),
    ],
)
def test_incompatible_arguments_are_refused(
    call: Callable[[], object], message: str
) -> None:
    with pytest.raises(gol.InputError, match=message):
        call()


def test_rle_text_that_would_exceed_the_memory_limit_is_refused() -> None:
    soup = Pattern.soup(2000, 2000)
    gol.set_limits(memory="4M")
    with pytest.raises(gol.LimitError, match="the limit is 4 MiB"):
        soup.rle()


# In this RLE, `A` is an alive cell and `F` is a wall.
CELL_BESIDE_A_WALL = "x = 2, y = 1, rule = LifeHistory\nAF!"
# The glider's code is "xq4_153".
TRUNCATED_APGCODE = "xq4_15"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Pattern(CELL_BESIDE_A_WALL, alive_cells=True), "has walls"),
        (lambda: Simulation(TRUNCATED_APGCODE), "may have been cut short"),
        (
            lambda: GLIDER[4].save("glider.cells"),
            "glider.cells: plaintext has no place for the position, generation",
        ),
        (lambda: Pattern("glider", rule="Life:T8,6").rotate(90), "is now B3/S23:T6,8"),
        (lambda: GLIDER.render(max_size=2), "scaled down"),
    ],
)
def test_a_warning_is_attributed_to_the_calling_file(
    call: Callable[[], object], message: str
) -> None:
    with pytest.warns(gol.LifeWarning, match=message) as caught:
        call()
    assert [warning.filename for warning in caught] == [__file__]


def test_set_limits_keeps_an_omitted_limit_and_returns_the_previous_limits() -> None:
    original = gol.set_limits(memory="1M")
    before_threads_were_set = gol.set_limits(threads=1)
    before_restoring = gol.set_limits(**original)
    after_restoring = gol.set_limits()

    assert before_threads_were_set == {"threads": None, "memory": 2**20}
    assert before_restoring == {"threads": 1, "memory": 2**20}
    assert after_restoring == {"threads": None, "memory": None}
