"""Errors and warnings."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from helpers import command

import gol
from gol import Pattern, Simulation

GLIDER = Pattern("glider")


@pytest.mark.parametrize(
    ("work", "arguments", "kind"),
    [
        (lambda: Pattern("missing.rle"), ["info", "missing.rle"], gol.FileError),
        (lambda: Pattern("broken.rle"), ["info", "broken.rle"], gol.InputError),
        (lambda: Pattern(Path("broken.rle")), ["info", "broken.rle"], gol.InputError),
        (
            lambda: Pattern("x = 3, y = 1\n3o?!"),
            ["info", "x = 3, y = 1\n3o?!"],
            gol.InputError,
        ),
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
            lambda: Pattern("gosper-gun")[10**15].save("a.rle"),
            ["convert", "far.mc", "a.rle"],
            gol.LimitError,
        ),
    ],
)
def test_a_failure_has_the_command_s_message(
    work: Callable[[], object], arguments: list[str], kind: type
) -> None:
    Path("broken.rle").write_text("x = 3, y = 1\n3o?!")
    Pattern("gosper-gun")[10**15].save("far.mc")
    with pytest.raises(gol.Error) as caught:
        work()
    assert type(caught.value) is kind
    assert f"error: {caught.value}\n" in command(*arguments).stderr
    assert sorted(path.name for path in Path().iterdir()) == ["broken.rle", "far.mc"]


CALLS: dict[str, Callable[..., object]] = {
    "source": Pattern,
    "rule": lambda it: Pattern("glider", rule=it),
    "rules": lambda it: Pattern("glider", rules=[it]),
    "from_numpy": Pattern.from_numpy,
    "from_numpy at": lambda it: Pattern.from_numpy([[1]], at=it),
    "from_cells": Pattern.from_cells,
    "soup": lambda it: Pattern.soup(it, 1),
    "soup seed": lambda it: Pattern.soup(1, 1, seed=it),
    "soup density": lambda it: Pattern.soup(1, 1, density=it),
    "hashsoup": lambda it: Pattern.hashsoup("k", symmetry=it),
    "advance": GLIDER.__getitem__,
    "at": lambda it: GLIDER.at(it, "0"),
    "shift": lambda it: GLIDER.shift(it, 2**5000),
    "flip": GLIDER.flip,
    "rotate": GLIDER.rotate,
    "turn": GLIDER.turn,
    "crop": lambda it: GLIDER.crop(0, 0, it, 1),
    "or": GLIDER.__or__,
    "find": GLIDER.find,
    "max_matches": lambda it: GLIDER.find(GLIDER, max_matches=it),
    "identify": GLIDER.identify,
    "to_numpy": GLIDER.to_numpy,
    "save": GLIDER.save,
    "render": GLIDER.render,
    "image": GLIDER.render().save,
    **{
        name: lambda it, name=name: GLIDER.render("gif", **{name: it})
        for name in (
            "frames",
            "every",
            "delay",
            "cell_size",
            "max_size",
            "size",
            "theme",
            "grid_colour",
            "region",
        )
    },
    "colours": lambda it: GLIDER.render(colours=[it]),
    "simulation": Simulation,
    **{
        name: lambda it, name=name: Simulation(GLIDER, **{name: it})
        for name in ("backend", "threads", "memory")
    },
    "simulation advance": Simulation(GLIDER).advance,
    "advance_until": Simulation(GLIDER).advance_until,
    "soups": gol.census,
    **{
        name: lambda it, name=name: gol.census(1, **{name: it})
        for name in ("seed", "symmetry", "shard")
    },
    "census rule": lambda it: gol.census(1, rule=it),
    "patterns": lambda it: gol.census(patterns=[it]),
    "merge": gol.census(0).merge,
    "census soup": gol.census(0).soup,
}
WRONG = [
    -1,
    1.5,
    float("nan"),
    2**70000,
    "",
    "what?",
    "a\0b",
    "\ud800",
    b"\xff",
    object(),
    (1, 2, 3),
    np.ones((2,) * 3),
]


@pytest.mark.parametrize("name", CALLS)
def test_each_wrong_argument_is_our_error(name: str) -> None:
    for value in WRONG:
        with pytest.raises((gol.InputError, gol.FileError, gol.LimitError)):
            CALLS[name](value)


def test_errors_are_also_python_s_usual_ones() -> None:
    for kind, work in [
        (TypeError, lambda: GLIDER[1e3]),
        (ValueError, lambda: GLIDER[-1]),
        (OSError, lambda: Pattern("?")),
    ]:
        with pytest.raises(kind):
            work()


def test_what_cannot_go_together_is_refused() -> None:
    wire = Pattern.from_numpy([[3]], rule="WireWorld")
    for message, work in {
        "the rules disagree": lambda: Pattern(GLIDER, rule="Life") | wire,
        "a cell is in state 3": lambda: Pattern(wire, rule="Life"),
        "a cell is in state 2": lambda: Pattern.from_numpy([[2]]),
        "no cell to look for": lambda: GLIDER.find(Pattern()),
        "no phases": lambda: GLIDER.find(Pattern("acorn"), any_phase=True),
        "does not run": lambda: Simulation(wire, backend="tile"),
        "only one of": lambda: gol.census(seed=1, root="k"),
        "soup 1: it is on the grid": lambda: gol.census(
            patterns=[GLIDER, Pattern("glider", rule="Life:T8,8")]
        ),
        "name a .png": lambda: GLIDER.render().save("glider.gif"),
        "masked": lambda: Pattern.from_numpy(np.ma.masked_equal([[1, 0]], 1)),
    }.items():
        with pytest.raises(gol.InputError, match=message):
            work()


def test_text_past_the_memory_limit_is_refused() -> None:
    soup = Pattern.soup(2000, 2000)
    gol.set_limits(memory="4M")
    with pytest.raises(gol.LimitError, match="the limit is 4 MiB"):
        soup.rle()


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (
            lambda: Pattern("x = 2, y = 1, rule = LifeHistory\nAF!", alive_cells=True),
            "has walls",
        ),
        (lambda: Simulation("xq4_15"), "may have been cut short"),
        (
            lambda: GLIDER[4].save("glider.cells"),
            "glider.cells: plaintext has no place for the position, generation",
        ),
        (lambda: Pattern("glider", rule="Life:T8,6").rotate(90), "is now B3/S23:T6,8"),
        (lambda: GLIDER.render(max_size=2), "scaled down"),
    ],
)
def test_a_warning_points_at_the_caller(
    work: Callable[[], object], message: str
) -> None:
    with pytest.warns(gol.LifeWarning, match=message) as caught:
        work()
    assert [warning.filename for warning in caught] == [__file__]


def test_a_limit_that_is_left_out_stays() -> None:
    first = gol.set_limits(memory="1M")
    assert gol.set_limits(threads=1) == {"threads": None, "memory": 2**20}
    assert gol.set_limits(**first) == {"threads": 1, "memory": 2**20}
    assert gol.set_limits() == {"threads": None, "memory": None}
