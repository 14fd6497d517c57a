"""`Pattern`: reading, advancing, comparing, transforming and combining patterns.

`pattern[n]` is the pattern after n generations. A string such as "bo$2bo$3o!" is a
pattern in RLE: `o` is alive, `b` is dead, `$` ends a row, a number repeats what follows
it, and `A`, `B`, `C` and so on are the states from 1 up. A rule that ends in ":T8,6"
is on a torus of 8x6 cells.
"""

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
from helpers import one_transition_rule_file

import gol
from gol import Pattern

# .O.
# ..O
# OOO
GLIDER_CELLS = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
GLIDER_RLE = "bo$2bo$3o!"


def cell_set(pattern: Pattern) -> set[tuple[int, int]]:
    return {(x, y) for x, y in pattern.cells().tolist()}


def test_long_lived_patterns_have_their_published_populations() -> None:
    assert Pattern("acorn")[5206].population == 633
    assert Pattern("r-pentomino").advance(1103).population == 116


def test_a_pattern_becomes_false_when_it_dies() -> None:
    assert Pattern("diehard")[129]
    assert not Pattern("diehard")[130]


def test_generations_coordinates_and_populations_can_be_huge() -> None:
    # A glider moves one cell diagonally in four generations.
    distance = 10**30
    far_glider = Pattern("glider").advance(4 * distance)
    assert far_glider.generation == 4 * distance
    assert far_glider.bounds == (distance, distance, 3, 3)
    assert far_glider.at(distance + 1, distance) == 1  # The glider's top cell.
    assert far_glider.shift(-distance, -distance) == Pattern("glider")

    # The gun has 36 cells, and makes a glider of 5 cells every 30 generations.
    glider_count = 10**25
    assert Pattern("gosper-gun")[30 * glider_count].population == 36 + 5 * glider_count


def test_integers_on_both_sides_of_the_64_bit_limits_are_exact() -> None:
    for offset in (2**63 - 1, 2**63, -(2**63), -(2**63) - 1, 2**71, -(2**71)):
        assert Pattern("block").shift(offset, -offset).bounds == (offset, -offset, 2, 2)


def test_numpy_integers_are_accepted() -> None:
    # In four generations, the glider moves from (0, 0) to (1, 1).
    glider = Pattern("glider")[np.int64(4)]
    assert glider.shift(np.uint8(1), 0).bounds == (2, 1, 3, 3)


def test_repr_shows_a_generation_with_more_digits_than_python_will_print() -> None:
    # By default, Python refuses to print an integer of more than 4,300 digits.
    assert "0" * 5000 in repr(Pattern("block", generation=10**5000))


def test_every_kind_of_source_gives_the_same_cells() -> None:
    text = f"x = 3, y = 3\n{GLIDER_RLE}"
    Path("glider.rle").write_text(text)
    sources = [
        "glider",
        "glider.rle",
        Path("glider.rle"),
        text,
        GLIDER_RLE,
        ".O.\n..O\nOOO",
        text.encode("utf-16"),
        gzip.compress(text.encode()),
        Pattern("glider"),
    ]
    for source in sources:
        assert cell_set(Pattern(source)) == GLIDER_CELLS


def test_an_apgcode_reads_as_the_object_that_it_names() -> None:
    assert Pattern("glider").apgcode == "xq4_153"
    assert Pattern("xq4_153").apgcode == "xq4_153"


def test_non_ascii_text_is_read_even_in_an_ascii_locale() -> None:
    # The `#N` line gives the pattern a name that ends in an accented e.
    program = r"import gol; print(ascii(gol.Pattern('#N caf\xe9\n3o!').name))"
    ascii_environment = {
        **os.environ,
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    output = subprocess.check_output(
        [sys.executable, "-c", program], env=ascii_environment, text=True
    )
    assert output == "'caf\\xe9'\n"


def test_an_empty_pattern_has_a_rule_and_no_bounds() -> None:
    empty = Pattern(rule="B36/S23:T8,6")
    assert empty.population == 0
    assert empty.bounds is None
    assert empty.rule == "B36/S23:T8,6"
    assert empty[10] == empty
    assert empty != Pattern()


def test_only_a_finite_grid_has_grid_bounds() -> None:
    # A bounded grid is centred on the origin.
    assert Pattern(rule="B36/S23:T8,6").grid_bounds == (-4, -3, 8, 6)
    assert Pattern().grid_bounds is None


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
def test_the_rule_argument_replaces_the_rule_of_the_source(rule: str) -> None:
    for source in (GLIDER_RLE, Pattern("glider")):
        pattern = Pattern(source, rule=rule)
        assert pattern.rule == rule
        assert cell_set(pattern.place(0, 0)) == GLIDER_CELLS


def test_a_rule_file_is_found_in_a_given_folder() -> None:
    # Under this rule, a lone cell goes to state 2. `states` counts the cells by state.
    Path("rules").mkdir()
    Path("rules/Swap.rule").write_text(one_transition_rule_file("Swap"))
    for folders in ("rules", [Path("rules")]):
        assert Pattern("o!", rule="Swap", rules=folders)[1].states == {2: 1}

    # The RLE text includes the rule file, so it can be read without the folder.
    text = Pattern("o!", rule="Swap", rules="rules").rle()
    assert Pattern(text)[1].states == {2: 1}


def test_a_rule_file_that_came_with_a_pattern_can_be_given_to_another() -> None:
    rule_file = one_transition_rule_file("Swap")
    original = Pattern(f"x = 1, y = 1, rule = Swap\nA!\n{rule_file}")
    others = [
        Pattern("o!", rule=original),
        Pattern.from_numpy([[1]], rule=original),
        Pattern(original, rule="Swap:T8,8"),
    ]
    for other in others:
        assert Pattern(other.rle())[1].states == {2: 1}
    assert [other.rule for other in others] == ["Swap", "Swap", "Swap:T8,8"]
    assert Pattern(original, rule="Life") == Pattern("o!")


def test_equality_and_hashing_ignore_the_generation_and_the_name() -> None:
    blinker = Pattern("blinker")
    distinct = {blinker, blinker[2], Pattern("3o!"), copy.deepcopy(blinker)}
    assert len(distinct) == 1


def test_patterns_with_other_cells_positions_or_rules_are_unequal() -> None:
    blinker = Pattern("blinker")
    under_another_rule = Pattern(blinker, rule="HighLife")
    distinct = {blinker, blinker[1], blinker.shift(1, 0), under_another_rule}
    assert len(distinct) == 4
    assert blinker != "blinker"


def test_patterns_with_different_backgrounds_are_unequal() -> None:
    # Under this rule, empty space is alive in odd generations and dead in even ones.
    empty = Pattern(rule="B0/S")
    assert empty[1] != empty
    assert empty[2] == empty


def test_a_pattern_cannot_be_changed() -> None:
    glider = Pattern("glider")
    for name in ("population", "rule", "anything"):
        with pytest.raises(AttributeError):
            setattr(glider, name, 1)
    # `|=` must make a new pattern, and not change the one that `glider` refers to.
    alias = glider
    alias |= Pattern("block").shift(9, 9)
    assert cell_set(glider) == GLIDER_CELLS


def test_a_pattern_cannot_be_iterated() -> None:
    with pytest.raises(TypeError):
        iter(Pattern("glider"))


def test_flip_negates_one_coordinate() -> None:
    glider = Pattern("glider")
    assert cell_set(glider.flip("x")) == {(-x, y) for x, y in GLIDER_CELLS}
    assert cell_set(glider.flip("y")) == {(x, -y) for x, y in GLIDER_CELLS}


def test_rotate_turns_clockwise_about_the_origin() -> None:
    glider = Pattern("glider")
    quarter_turn = {(-y, x) for x, y in GLIDER_CELLS}
    assert cell_set(glider.rotate(90)) == quarter_turn
    assert cell_set(glider.rotate(-270)) == quarter_turn
    assert glider.rotate(360) == glider


def test_turn_applies_its_steps_in_order() -> None:
    glider = Pattern("glider")
    turned = glider.turn("flip-x:rotate-90")
    assert turned == glider.flip("x").rotate(90)
    assert turned != glider


def test_place_sets_the_top_left_of_the_bounds() -> None:
    placed = Pattern("glider").rotate(180).place(5, 7)
    # The glider is 3x3, so the bottom right of its bounds is (7, 9).
    assert cell_set(placed) == {(7 - x, 9 - y) for x, y in GLIDER_CELLS}


def test_crop_keeps_only_the_cells_in_the_rectangle() -> None:
    glider = Pattern("glider")
    # The arguments are the rectangle's left, top, width and height.
    assert cell_set(glider.crop(1, 1, 2, 5)) == {(2, 1), (1, 2), (2, 2)}
    assert not glider.crop(9, 9, 1, 1)


@pytest.mark.parametrize(
    "combine", [operator.or_, operator.and_, operator.xor, operator.sub]
)
def test_operators_work_as_they_do_on_sets(combine: Callable[[Any, Any], Any]) -> None:
    a = Pattern.soup(70, 70, seed=1)
    b = Pattern.soup(70, 70, seed=2).shift(-9, 30)
    assert cell_set(combine(a, b)) == combine(cell_set(a), cell_set(b))


def test_operators_keep_the_states_of_cells() -> None:
    a = Pattern.from_numpy([[1, 2, 0]], rule="WireWorld")
    b = Pattern.from_numpy([[0, 3, 2]], rule="WireWorld")
    region = (0, 0, 3, 1)
    # Where both have a cell, `|` takes the state from `b`, and `&` takes it from `a`.
    assert (a | b).to_numpy(region).tolist() == [[1, 3, 2]]
    assert (a & b).to_numpy(region).tolist() == [[0, 2, 0]]
    assert (a ^ b).to_numpy(region).tolist() == [[1, 0, 2]]
    assert (a - b).to_numpy(region).tolist() == [[1, 0, 0]]


ANNOTATED_RLE = """\
#N Row
#O Nobody
#C One
#C Two
x = 3, y = 1
3o!"""


def test_name_author_and_comments_survive_advancing_and_flipping() -> None:
    pattern = Pattern(ANNOTATED_RLE)[1].flip("x")
    assert pattern.name == "Row"
    assert pattern.author == "Nobody"
    assert pattern.comments == ("One", "Two")
    assert repr(pattern) == (
        "<gol.Pattern 'Row': population 3, 1x3 at (-1, -1), generation 1, B3/S23>"
    )


def test_combining_patterns_turns_their_names_and_authors_into_comments() -> None:
    pattern = Pattern(ANNOTATED_RLE)[1].flip("x")
    combined = pattern | pattern
    assert combined.name is None
    assert combined.comments == ("Row", "Nobody", "One", "Two")


@pytest.mark.parametrize("extension", [".rle", ".mc", ".lif", ".l106"])
@pytest.mark.parametrize("compression", ["", ".gz"])
def test_each_format_is_saved_and_read_back(extension: str, compression: str) -> None:
    soup = Pattern.soup(30, 20).shift(-7, 3)
    path = Path(f"soup{extension}{compression}")
    soup.save(path)
    assert Pattern(path) == soup


def test_rle_returns_the_text_of_a_whole_file() -> None:
    assert Pattern(GLIDER_RLE).rle() == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def test_each_built_in_pattern_opens() -> None:
    assert "acorn" in gol.patterns()
    for name in gol.patterns():
        assert Pattern(name).name == name


# LifeHistory is Life with extra states that mark cells, and its odd states are alive.
# These cells have the states 3, 5, 1, 2 and 4, so they are a blinker with two marked
# dead cells beside it.
MARKED_BLINKER_RLE = "x = 5, y = 1, rule = LifeHistory\nCEABD!"


def test_a_history_pattern_keeps_all_its_states_by_default() -> None:
    marked = Pattern(MARKED_BLINKER_RLE)
    assert marked.rule == "LifeHistory"
    assert marked.states == {1: 1, 2: 1, 3: 1, 4: 1, 5: 1}


def test_a_history_pattern_can_be_reduced_to_its_alive_cells() -> None:
    for source in (MARKED_BLINKER_RLE, Pattern(MARKED_BLINKER_RLE)):
        assert Pattern(source, alive_cells=True) == Pattern("blinker")
        assert Pattern(source, rule="B3/S23") == Pattern("blinker")


def test_searching_a_history_pattern_uses_only_its_alive_cells_by_default() -> None:
    marked = Pattern(MARKED_BLINKER_RLE)
    blinker_apgcode = "xp2_7"
    assert marked.apgcode == blinker_apgcode
    assert marked.count(Pattern("blinker")) == 1
    assert marked.count(Pattern("blinker"), all_states=True) == 0


def test_a_pattern_that_was_given_no_rule_takes_the_rule_of_the_other_operand() -> None:
    highlife = Pattern("3o!", rule="B36/S23:T30,30").place(0, 0)
    block = Pattern("block").shift(10, 10)
    expected = highlife | Pattern(block, rule=highlife)
    from_cells = Pattern.from_cells(block.cells())
    unpickled = pickle.loads(pickle.dumps(block))
    for without_rule in (block, from_cells, unpickled):
        assert highlife | without_rule == expected
        assert without_rule | highlife == expected


def test_patterns_with_different_rules_cannot_be_combined() -> None:
    highlife = Pattern("3o!", rule="B36/S23:T30,30").place(0, 0)
    block = Pattern("block").shift(10, 10)
    # A pattern is tied to Life if that rule was named, or if it has been advanced.
    for under_life in (Pattern(block, rule="Life"), block[1]):
        with pytest.raises(gol.InputError, match="B3/S23"):
            highlife | under_life
