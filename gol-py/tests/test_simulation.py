"""`Simulation`, which advances a pattern in place."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import tick

import gol
from gol import Pattern, Simulation

BACKENDS_WITHOUT_A_TORUS = ("set", "list", "bigint")


@pytest.mark.parametrize("backend", gol.backends())
def test_each_backend_follows_the_rules(backend: str) -> None:
    # The cells cannot cross this margin in 12 generations, so the result is the same on
    # a torus and on the unbounded plane.
    margin = 14
    random_cells = np.random.default_rng(1).integers(0, 2, (12, 16), np.uint8)
    board = np.pad(random_cells, margin)
    # The board is now 44x40 cells. It is centred on the origin, as a torus is.
    region = gol.Bounds(x=-22, y=-20, width=44, height=40)
    rule = "B3/S23" if backend in BACKENDS_WITHOUT_A_TORUS else "B3/S23:T44,40"
    start = Pattern.from_numpy(board, rule=rule, at=(region.x, region.y))

    simulation = Simulation(start, backend=backend, threads=2, memory="64M")
    for _ in range(3):
        simulation.advance(4)
    for _ in range(12):
        board = tick(board)

    assert simulation.backend == backend
    assert simulation.generation == 12
    assert simulation.population == board.sum()
    assert np.array_equal(simulation.snapshot().to_numpy(region), board)
    assert simulation.bounds == simulation.snapshot().bounds


def test_advance_until_stops_at_its_limit_or_when_the_condition_holds() -> None:
    # The acorn's population is known to peak at 1,057, in generation 4,408.
    acorn = Simulation("acorn")
    assert not acorn.advance_until("population>1056", generations=4000)
    assert acorn.generation == 4000

    assert acorn.advance_until("population > 1056")
    assert acorn.generation == 4408
    assert acorn.population == 1057


def test_one_long_advance_equals_many_short_ones() -> None:
    soup = Pattern.soup(300, 300)
    in_one_step = Simulation(soup)
    in_one_step.advance(6000)
    in_many_steps = Simulation(soup)
    for _ in range(600):
        in_many_steps.advance(10)

    expected = soup.advance(6000)
    assert expected.generation == 6000
    for simulation in (in_one_step, in_many_steps):
        assert simulation.generation == 6000
        assert simulation.snapshot() == expected


def test_advances_from_several_threads_add_up() -> None:
    soup = Pattern.soup(200, 200)
    simulation = Simulation(soup)
    # A short advance runs on the caller's thread, and a long one moves to a new thread.
    steps = [1, 700, 30] * 8
    with ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(simulation.advance, step) for step in steps]
        for future in futures:
            future.result()
    assert simulation.generation == sum(steps)
    assert simulation.snapshot() == soup.advance(sum(steps))


def test_a_simulation_that_reaches_its_memory_limit_can_still_be_saved() -> None:
    # Under this rule, these four cells grow without end.
    rule = "B2/S"
    cells = Pattern.from_cells([(0, 0), (1, 0), (1, 1), (3, 2)], rule=rule)
    simulation = Simulation(cells, backend="tile", memory="1M")
    start = simulation.snapshot()
    with pytest.raises(gol.LimitError, match="the limit is 1 MiB"):
        simulation.advance(10**6)

    simulation.save("reached.mc")
    assert simulation.generation > 0
    assert Pattern("reached.mc") == start.advance(simulation.generation)


def test_the_memory_argument_also_applies_to_reading_the_pattern() -> None:
    Pattern.soup(3000, 3000).save("soup.mc")
    with pytest.raises(gol.LimitError, match="the limit is 1 MiB"):
        Simulation("soup.mc", memory="1M")

    # The argument overrides a smaller process-wide limit too.
    gol.set_limits(memory="1M")
    assert Simulation("soup.mc", memory="1G").bounds == (0, 0, 3000, 3000)
