"""NumPy in and out."""

import numpy as np
import pytest
from helpers import tick

import gol
from gol import Pattern

RANDOM = np.random.default_rng(7)


@pytest.mark.parametrize(
    ("rule", "born", "states"),
    [("B3/S23", (3,), 2), ("B36/S23", (3, 6), 2), ("23/34/5", (3, 4), 5)],
)
def test_a_torus_evolves_as_the_rules_say(
    rule: str, born: tuple[int, ...], states: int
) -> None:
    board = RANDOM.integers(0, states, (67, 130), np.uint8)
    pattern = Pattern.from_numpy(board, rule=f"{rule}:T130,67")
    for _ in range(30):
        board = tick(board, born, states)
    assert board.any()
    assert np.array_equal(pattern[30].to_numpy(pattern.grid_bounds), board)


@pytest.mark.parametrize(
    "shape", [(1, 1), (63, 65), (64, 128), (2100, 2100), (1, 5_000_000), (5_000_000, 1)]
)
def test_an_array_comes_back_as_it_went_in(shape: tuple[int, int]) -> None:
    array = RANDOM.integers(0, 256, shape, np.uint8) * (
        RANDOM.random(shape) < 1000 / max(shape)
    )
    array[0, 0] = array[-1, -1] = 255
    pattern = Pattern.from_numpy(array, rule="2/3/256")
    assert pattern.bounds == (0, 0, shape[1], shape[0])
    assert np.array_equal(pattern.to_numpy(), array)
    assert np.array_equal(pattern.cells(), np.argwhere(array)[:, ::-1])


def test_any_layout_and_type_of_number_will_do() -> None:
    array = RANDOM.integers(0, 2, (9, 70))
    expected = Pattern.from_cells(np.argwhere(array)[:, ::-1])
    forms = [
        array.astype(kind)
        for kind in (bool, np.int8, ">u2", np.uint64, np.float16, float)
    ]
    for form in [
        *forms,
        np.asfortranarray(array),
        array[::-1].copy()[::-1],
        array.tolist(),
    ]:
        assert Pattern.from_numpy(form) == expected
    assert Pattern.from_numpy(np.array([[2, 0, 7]], np.uint8).view(bool)) == Pattern(
        "obo!"
    )


def test_the_top_left_of_the_array_goes_where_it_is_told() -> None:
    assert Pattern.from_numpy([[0, 0], [0, 1]]).bounds == (1, 1, 1, 1)
    assert Pattern.from_numpy([[0, 1]], at=(-5, 10**30)).bounds == (-4, 10**30, 1, 1)
    assert Pattern.from_numpy([[1, 1, 1]], rule="B3/S23:T8,8").bounds == (-1, 0, 3, 1)
    assert Pattern.from_numpy([[1, 1, 1]], rule="B3/S23:T8,8", at=(0, 0)).bounds == (
        0,
        0,
        3,
        1,
    )


def test_a_region_may_be_anywhere() -> None:
    assert Pattern("glider").shift(10**30, 0).to_numpy(
        (10**30 + 1, -1, 3, 3)
    ).tolist() == [
        [0] * 3,
        [1, 0, 0],
        [0, 1, 0],
    ]


def test_a_pattern_with_alive_empty_space_comes_back_with_its_generation() -> None:
    odd = Pattern("glider", rule="B03/S23")[1].place(0, 0)
    assert (odd.background, odd[1].background) == (1, 0)
    assert (
        Pattern.from_numpy(odd.to_numpy(), rule=odd, generation=1)
        == odd
        != Pattern(odd, generation=0)
    )
    assert Pattern.from_cells(odd.cells(), rule=odd.rule, generation=1) == odd


def test_cells_may_be_in_any_collection() -> None:
    for cells in (
        {(0, 0), (2, 0)},
        zip([0, 2], [0, 0], strict=True),
        {(0, 0): "a", (2, 0): "b"}.keys(),
    ):
        assert Pattern.from_cells(cells) == Pattern("obo!")


def test_nothing_gives_nothing() -> None:
    assert (Pattern().to_numpy().shape, Pattern().cells().shape) == ((0, 0), (0, 2))
    for empty in (
        Pattern.from_numpy(Pattern().to_numpy()),
        Pattern.from_cells([]),
        Pattern.from_numpy([[0]]),
    ):
        assert empty == Pattern()


def test_numpy_takes_a_pattern_for_its_cells() -> None:
    for glider in (Pattern("glider"), gol.Simulation("glider")):
        assert np.asarray(glider).tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
        assert np.asarray(glider, float).dtype == float


def test_an_array_is_the_caller_s_own() -> None:
    glider = Pattern("glider")
    glider.to_numpy()[:] = 0
    glider.cells()[:] = 0
    assert glider.to_numpy().sum() == len(glider.cells()) == 5


@pytest.mark.parametrize("value", [-1, 256, 257, 0.5, np.nan, np.inf, 2**40])
def test_a_number_that_is_no_state_is_refused_with_its_place(value: float) -> None:
    with pytest.raises(gol.InputError, match=r"at \[1, 2\] there is"):
        Pattern.from_numpy([[0, 0, 0], [0, 0, value]], rule="2/3/256")


def test_a_place_is_never_wrapped() -> None:
    for places in (
        np.array([[2**63, 0]], np.uint64),
        [[2.0**63, 0]],
        [[0.5, 0]],
        [[10**30, 0]],
        [(2**70, -1)],
        [(np.nan, 0)],
    ):
        with pytest.raises(gol.InputError):
            Pattern.from_cells(places)
    assert Pattern.from_cells([(np.uint64(2**53 + 1), -1)]).cells().tolist() == [
        [2**53 + 1, -1]
    ]
    assert Pattern.from_cells([(2**53 + 1, 1.0)]).cells().tolist() == [[2**53 + 1, 1]]
    edges = [[-(2**63), -(2**63) + 1], [2**63 - 1, 2**63 - 1]]
    assert Pattern.from_cells(edges).cells().tolist() == edges
    with pytest.raises(gol.LimitError, match="64-bit"):
        Pattern("block").shift(2**63 - 1, 0).cells()


def test_an_array_past_the_memory_limit_is_refused() -> None:
    far = Pattern("gosper-gun")[10**15]
    endless = np.broadcast_to(np.uint8(1), (10**8, 10**8))
    for work in (far.to_numpy, far.cells, lambda: Pattern.from_numpy(endless)):
        with pytest.raises(gol.LimitError, match="the array: this needs about"):
            work()
    gol.set_limits(memory="1M")
    assert Pattern("block").to_numpy((0, 0, 1024, 1024)).sum() == 4
    with pytest.raises(gol.LimitError, match="the limit is 1 MiB"):
        Pattern("block").to_numpy((0, 0, 1024, 1025))
    gol.set_limits(memory=2**64 - 1)
    with pytest.raises(gol.LimitError):
        Pattern("block").to_numpy((0, 0, 2**31, 2**31))
