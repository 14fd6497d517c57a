"""Converting patterns to and from NumPy arrays.

A short string such as "obo!" is a pattern in RLE: `o` is alive and `b` is dead. A rule
that ends in ":T8,8" is on a torus of 8x8 cells. A rule such as "23/34/5" gives the
neighbour counts for survival, those for birth, and the number of states.
"""

import numpy as np
import pytest
from helpers import tick
from numpy.typing import NDArray

import gol
from gol import Pattern

RANDOM = np.random.default_rng(7)
RULE_WITH_256_STATES = "2/3/256"


def nonzero_coordinates(array: NDArray[np.integer]) -> NDArray[np.intp]:
    """An (x, y) row for each cell that is not 0. `argwhere` alone gives (y, x)."""
    return np.argwhere(array)[:, ::-1]


@pytest.mark.parametrize(
    ("rule", "birth_counts", "state_count"),
    [("B3/S23", (3,), 2), ("B36/S23", (3, 6), 2), ("23/34/5", (3, 4), 5)],
)
def test_a_torus_evolves_as_the_rules_say(
    rule: str, birth_counts: tuple[int, ...], state_count: int
) -> None:
    board = RANDOM.integers(0, state_count, (67, 130), np.uint8)
    pattern = Pattern.from_numpy(board, rule=f"{rule}:T130,67")
    for _ in range(30):
        board = tick(board, birth_counts, state_count)
    assert board.any()
    assert np.array_equal(pattern[30].to_numpy(pattern.grid_bounds), board)


# Patterns are stored in blocks of 64x64 cells, and the small shapes end on either side
# of a block's edge. The large shapes are too big to be copied in one chunk.
@pytest.mark.parametrize(
    "shape", [(1, 1), (63, 65), (64, 128), (2100, 2100), (1, 5_000_000), (5_000_000, 1)]
)
def test_an_array_is_unchanged_by_a_round_trip(shape: tuple[int, int]) -> None:
    height, width = shape
    states = RANDOM.integers(0, 256, shape, np.uint8)
    # The largest arrays are mostly empty, to keep the test quick.
    density = min(1, 1000 / max(shape))
    is_occupied = RANDOM.random(shape) < density
    array = np.where(is_occupied, states, 0)
    # Cells in opposite corners make the pattern's bounds cover the whole array.
    array[0, 0] = 255
    array[-1, -1] = 255

    pattern = Pattern.from_numpy(array, rule=RULE_WITH_256_STATES)
    assert pattern.bounds == (0, 0, width, height)
    assert np.array_equal(pattern.to_numpy(), array)
    assert np.array_equal(pattern.cells(), nonzero_coordinates(array))


def test_any_dtype_and_memory_layout_is_accepted() -> None:
    array = RANDOM.integers(0, 2, (9, 70))
    expected = Pattern.from_cells(nonzero_coordinates(array))

    big_endian_uint16 = ">u2"
    dtypes = (bool, np.int8, big_endian_uint16, np.uint64, np.float16, float)
    forms = [array.astype(dtype) for dtype in dtypes]
    column_major = np.asfortranarray(array)
    # This has the same values as `array`, but its rows run backwards in memory.
    stored_upside_down = np.flipud(np.flipud(array).copy())
    forms += [column_major, stored_upside_down, array.tolist()]
    for form in forms:
        assert Pattern.from_numpy(form) == expected


def test_any_nonzero_byte_in_a_bool_array_is_alive() -> None:
    unusual_bools = np.array([[2, 0, 7]], np.uint8).view(bool)
    assert Pattern.from_numpy(unusual_bools) == Pattern("obo!")


def test_the_top_left_of_the_array_is_the_origin_unless_at_is_given() -> None:
    assert Pattern.from_numpy([[0, 0], [0, 1]]).bounds == (1, 1, 1, 1)
    assert Pattern.from_numpy([[0, 1]], at=(-5, 10**30)).bounds == (-4, 10**30, 1, 1)


def test_an_array_is_centred_on_a_bounded_grid_unless_at_is_given() -> None:
    row = [[1, 1, 1]]
    torus = "B3/S23:T8,8"
    assert Pattern.from_numpy(row, rule=torus).bounds == (-1, 0, 3, 1)
    assert Pattern.from_numpy(row, rule=torus, at=(0, 0)).bounds == (0, 0, 3, 1)


def test_a_region_may_be_far_from_the_origin() -> None:
    glider = Pattern("glider").shift(10**30, 0)
    # The region has the glider's top right 2x2 cells, with an empty row above them and
    # an empty column to their right.
    region = gol.Bounds(x=10**30 + 1, y=-1, width=3, height=3)
    assert glider.to_numpy(region).tolist() == [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
    ]


def test_a_round_trip_keeps_an_alive_background_if_given_the_generation() -> None:
    # Under this rule, empty space is alive in odd generations and dead in even ones.
    generation_one = Pattern("glider", rule="B03/S23")[1]
    pattern = generation_one.place(0, 0)
    assert pattern.background == 1
    assert pattern[1].background == 0

    assert Pattern.from_numpy(pattern.to_numpy(), rule=pattern, generation=1) == pattern
    assert Pattern(pattern, generation=0) != pattern
    from_cells = Pattern.from_cells(pattern.cells(), rule=pattern.rule, generation=1)
    assert from_cells == pattern


def test_cells_may_be_in_any_collection() -> None:
    in_a_set = {(0, 0), (2, 0)}
    in_an_iterator = zip([0, 2], [0, 0], strict=True)
    in_dict_keys = {(0, 0): "a", (2, 0): "b"}.keys()
    for cells in (in_a_set, in_an_iterator, in_dict_keys):
        assert Pattern.from_cells(cells) == Pattern("obo!")


def test_an_empty_pattern_gives_empty_arrays() -> None:
    assert Pattern().to_numpy().shape == (0, 0)
    assert Pattern().cells().shape == (0, 2)


def test_an_array_with_no_cells_gives_an_empty_pattern() -> None:
    assert Pattern.from_numpy(Pattern().to_numpy()) == Pattern()
    assert Pattern.from_cells([]) == Pattern()
    assert Pattern.from_numpy([[0]]) == Pattern()


def test_asarray_gives_the_states_of_a_pattern_or_a_simulation() -> None:
    for glider in (Pattern("glider"), gol.Simulation("glider")):
        assert np.asarray(glider).tolist() == [
            [0, 1, 0],
            [0, 0, 1],
            [1, 1, 1],
        ]
        assert np.asarray(glider, float).dtype == float


def test_changing_an_array_does_not_change_its_pattern() -> None:
    glider = Pattern("glider")
    glider.to_numpy().fill(0)
    glider.cells().fill(0)
    assert glider.to_numpy().sum() == 5
    assert len(glider.cells()) == 5


@pytest.mark.parametrize("value", [-1, 256, 257, 0.5, np.nan, np.inf, 2**40])
def test_an_invalid_state_is_refused_with_its_index(value: float) -> None:
    with pytest.raises(gol.InputError, match=r"the value at \[1, 2\] is"):
        Pattern.from_numpy([[0, 0, 0], [0, 0, value]], rule=RULE_WITH_256_STATES)


def test_a_coordinate_that_int64_cannot_hold_is_refused() -> None:
    invalid_cells = [
        np.array([[2**63, 0]], np.uint64),
        [[2.0**63, 0]],
        [[0.5, 0]],
        [[10**30, 0]],
        [(2**70, -1)],
        [(np.nan, 0)],
    ]
    for cells in invalid_cells:
        with pytest.raises(gol.InputError):
            Pattern.from_cells(cells)


def test_coordinates_of_mixed_types_are_not_rounded() -> None:
    # This is the smallest positive integer that a float cannot hold exactly.
    x = 2**53 + 1
    assert Pattern.from_cells([(np.uint64(x), -1)]).cells().tolist() == [[x, -1]]
    assert Pattern.from_cells([(x, 1.0)]).cells().tolist() == [[x, 1]]


def test_cells_can_be_listed_up_to_the_ends_of_int64() -> None:
    min_int64 = -(2**63)
    max_int64 = 2**63 - 1
    cells = [[min_int64, min_int64 + 1], [max_int64, max_int64]]
    assert Pattern.from_cells(cells).cells().tolist() == cells
    with pytest.raises(gol.LimitError, match="64-bit"):
        Pattern("block").shift(max_int64, 0).cells()


def test_a_huge_array_is_refused_under_the_default_memory_limit() -> None:
    huge_pattern = Pattern("gosper-gun")[10**15]
    # Broadcasting makes a huge array that takes no memory.
    huge_array = np.broadcast_to(np.uint8(1), (10**8, 10**8))
    message = "the array: this needs about"
    with pytest.raises(gol.LimitError, match=message):
        huge_pattern.to_numpy()
    with pytest.raises(gol.LimitError, match=message):
        huge_pattern.cells()
    with pytest.raises(gol.LimitError, match=message):
        Pattern.from_numpy(huge_array)


def test_an_array_may_fill_the_memory_limit_but_not_exceed_it() -> None:
    gol.set_limits(memory="1M")
    # A cell takes one byte, so 1024x1024 cells take exactly 1 MiB.
    assert Pattern("block").to_numpy((0, 0, 1024, 1024)).sum() == 4
    with pytest.raises(gol.LimitError, match="the limit is 1 MiB"):
        Pattern("block").to_numpy((0, 0, 1024, 1025))


def test_an_array_that_numpy_cannot_allocate_raises_limit_error() -> None:
    gol.set_limits(memory=2**64 - 1)
    with pytest.raises(gol.LimitError):
        Pattern("block").to_numpy((0, 0, 2**31, 2**31))
