"""A pattern as a value: reading it, running it, and its algebra."""

import copy
import gzip
import operator
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import gol
from gol import Pattern

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def places(pattern: Pattern) -> set[tuple[int, int]]:
    return {(x, y) for x, y in pattern.cells().tolist()}


def test_methuselahs_have_their_published_populations() -> None:
    assert Pattern("acorn")[5206].population == 633
    assert Pattern("r-pentomino").advance(1103).population == 116
    assert Pattern("diehard")[129] and not Pattern("diehard")[130]


def test_numbers_of_any_size_are_ints() -> None:
    far = Pattern("glider").advance(4 * 10**30)
    assert (far.generation, far.bounds, far.at(10**30 + 1, 10**30)) == (
        4 * 10**30,
        (10**30, 10**30, 3, 3),
        1,
    )
    assert far.shift(-(10**30), -(10**30)) == Pattern("glider")
    assert Pattern("gosper-gun")[30 * 10**25].population == 36 + 5 * 10**25
    for edge in (2**63 - 1, 2**63, -(2**63), -(2**63) - 1, 2**71, -(2**71)):
        assert Pattern("block").shift(edge, -edge).bounds == (edge, -edge, 2, 2)
    assert Pattern("glider")[np.int64(4)].shift(np.uint8(1), 0).bounds == (2, 1, 3, 3)


def test_a_generation_too_long_for_python_to_print_is_shown() -> None:
    assert "0" * 5000 in repr(Pattern("block", generation=10**5000))


def test_every_kind_of_source_gives_the_same_cells() -> None:
    text = "x = 3, y = 3\nbo$2bo$3o!"
    Path("glider.rle").write_text(text)
    sources = [
        "glider",
        "glider.rle",
        Path("glider.rle"),
        text,
        "bo$2bo$3o!",
        ".O.\n..O\nOOO",
        text.encode("utf-16"),
    ]
    for source in [*sources, gzip.compress(text.encode()), Pattern("glider")]:
        assert places(Pattern(source)) == GLIDER
    assert Pattern("xq4_153").apgcode == Pattern("glider").apgcode == "xq4_153"


def test_pasted_text_is_read_in_any_locale() -> None:
    program = r"import gol; print(ascii(gol.Pattern('#N caf\xe9\n3o!').name))"
    locale = {
        **os.environ,
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    assert (
        subprocess.check_output([sys.executable, "-c", program], env=locale, text=True)
        == "'caf\\xe9'\n"
    )


def test_an_empty_pattern_has_a_rule_and_no_bounds() -> None:
    empty = Pattern(rule="B36/S23:T8,6")
    assert (empty.population, empty.bounds, empty.rule) == (0, None, "B36/S23:T8,6")
    assert (empty.grid_bounds, Pattern().grid_bounds) == ((-4, -3, 8, 6), None)
    assert empty[10] == empty != Pattern()


@pytest.mark.parametrize(
    "rule",
    [
        "B36/S23",
        "B3/S23:T8,8",
        "345/2/4",
        "WireWorld",
        "LifeHistory",
        "B2-a/S12",
        "B2/S34H",
    ],
)
def test_a_rule_replaces_the_source_s(rule: str) -> None:
    for source in ("bo$2bo$3o!", Pattern("glider")):
        pattern = Pattern(source, rule=rule)
        assert (pattern.rule, places(pattern.place(0, 0))) == (rule, GLIDER)


def test_a_rule_file_is_found_in_a_folder_that_is_named() -> None:
    Path("rules").mkdir()
    Path("rules/Swap.rule").write_text(
        "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"
    )
    for rules in ("rules", [Path("rules")]):
        assert Pattern("o!", rule="Swap", rules=rules)[1].states == {2: 1}
    assert Pattern(Pattern("o!", rule="Swap", rules="rules").rle())[1].states == {2: 1}


def test_a_rule_that_came_with_a_pattern_can_be_given_to_another() -> None:
    table = "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"
    own = Pattern(f"x = 1, y = 1, rule = Swap\nA!\n{table}")
    others = [
        Pattern("o!", rule=own),
        Pattern.from_numpy([[1]], rule=own),
        Pattern(own, rule="Swap:T8,8"),
    ]
    assert [Pattern(other.rle())[1].states for other in others] == [{2: 1}] * 3
    assert [other.rule for other in others] == ["Swap", "Swap", "Swap:T8,8"]
    assert Pattern(own, rule="Life") == Pattern("o!")


def test_equality_is_of_cells_places_and_rule() -> None:
    blinker = Pattern("blinker")
    assert len({blinker, blinker[2], Pattern("3o!"), copy.deepcopy(blinker)}) == 1
    assert (
        len(
            {
                blinker,
                blinker[1],
                blinker.shift(1, 0),
                Pattern(blinker, rule="HighLife"),
            }
        )
        == 4
    )
    assert blinker != "blinker"
    assert Pattern(rule="B0/S")[1] != Pattern(rule="B0/S") == Pattern(rule="B0/S")[2]


def test_a_pattern_cannot_be_changed_or_iterated() -> None:
    glider = Pattern("glider")
    for name in ("population", "rule", "anything"):
        with pytest.raises(AttributeError):
            setattr(glider, name, 1)
    with pytest.raises(TypeError):
        iter(glider)
    other = glider
    other |= Pattern("block").shift(9, 9)
    assert places(glider) == GLIDER


def test_turns_and_moves_do_what_they_say_to_each_cell() -> None:
    glider = Pattern("glider")
    assert places(glider.flip("x")) == {(-x, y) for x, y in GLIDER}
    assert places(glider.flip("y")) == {(x, -y) for x, y in GLIDER}
    assert (
        places(glider.rotate(90))
        == places(glider.rotate(-270))
        == {(-y, x) for x, y in GLIDER}
    )
    assert (
        glider.turn("flip-x:rotate-90")
        == glider.flip("x").rotate(90)
        != glider.rotate(360)
        == glider
    )
    assert places(glider.rotate(180).place(5, 7)) == {(7 - x, 9 - y) for x, y in GLIDER}
    assert places(glider.crop(1, 1, 2, 5)) == {(2, 1), (1, 2), (2, 2)}
    assert not glider.crop(9, 9, 1, 1)


@pytest.mark.parametrize(
    "combine", [operator.or_, operator.and_, operator.xor, operator.sub]
)
def test_operators_are_those_of_sets(combine: Callable[[Any, Any], Any]) -> None:
    one, other = (
        Pattern.soup(70, 70, seed=1),
        Pattern.soup(70, 70, seed=2).shift(-9, 30),
    )
    assert places(combine(one, other)) == combine(places(one), places(other))


def test_operators_keep_states() -> None:
    one, other = (
        Pattern.from_numpy([row], rule="WireWorld") for row in ([1, 2, 0], [0, 3, 2])
    )
    results = (one | other, one & other, one ^ other, one - other)
    assert [it.to_numpy((0, 0, 3, 1)).tolist() for it in results] == [
        [[1, 3, 2]],
        [[0, 2, 0]],
        [[1, 0, 2]],
        [[1, 0, 0]],
    ]


def test_remarks_last_and_become_comments_when_patterns_are_combined() -> None:
    pattern = Pattern("#N Row\n#O Nobody\n#C One\n#C Two\nx = 3, y = 1\n3o!")[1].flip(
        "x"
    )
    assert (pattern.name, pattern.author, pattern.comments) == (
        "Row",
        "Nobody",
        ("One", "Two"),
    )
    assert (
        repr(pattern)
        == "<gol.Pattern 'Row': population 3, 1x3 at (-1, -1), generation 1, B3/S23>"
    )
    assert ((pattern | pattern).name, (pattern | pattern).comments) == (
        None,
        ("Row", "Nobody", "One", "Two"),
    )


@pytest.mark.parametrize("extension", [".rle", ".mc", ".lif", ".l106"])
@pytest.mark.parametrize("packing", ["", ".gz"])
def test_each_format_is_saved_and_read_back(extension: str, packing: str) -> None:
    soup, path = Pattern.soup(30, 20).shift(-7, 3), Path(f"soup{extension}{packing}")
    soup.save(path)
    assert Pattern(path) == soup


def test_rle_is_the_text_of_a_file() -> None:
    assert Pattern("bo$2bo$3o!").rle() == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def test_each_built_in_pattern_opens() -> None:
    assert "acorn" in gol.patterns()
    assert all(Pattern(name).name == name for name in gol.patterns())


def test_a_history_pattern_keeps_its_states_unless_its_alive_cells_are_asked_for() -> (
    None
):
    text = "x = 5, y = 1, rule = LifeHistory\nCEABD!"
    marked = Pattern(text)
    assert (marked.rule, marked.states) == (
        "LifeHistory",
        {1: 1, 2: 1, 3: 1, 4: 1, 5: 1},
    )
    for source in (text, marked):
        assert (
            Pattern(source, alive_cells=True)
            == Pattern(source, rule="B3/S23")
            == Pattern("blinker")
        )
    assert marked.apgcode == "xp2_7"
    assert (
        marked.count(Pattern("blinker")),
        marked.count(Pattern("blinker"), all_states=True),
    ) == (1, 0)


def test_a_pattern_that_names_no_rule_takes_that_of_what_it_joins() -> None:
    high = Pattern("3o!", rule="B36/S23:T30,30").place(0, 0)
    block = Pattern("block").shift(10, 10)
    for other in (
        block,
        Pattern.from_cells(block.cells()),
        pickle.loads(pickle.dumps(block)),
    ):
        assert high | other == other | high == high | Pattern(block, rule=high)
    for under_life in (Pattern(block, rule="Life"), block[1]):
        with pytest.raises(gol.InputError, match="B3/S23"):
            high | under_life
