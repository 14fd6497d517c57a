"""`Simulation`."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import tick

import gol
from gol import Pattern, Simulation


@pytest.mark.parametrize("backend", gol.backends())
def test_each_backend_follows_the_rules(backend: str) -> None:
    board = np.pad(np.random.default_rng(1).integers(0, 2, (12, 16), np.uint8), 14)
    grid = "" if backend in ("set", "list", "bigint") else ":T44,40"
    seed = Pattern.from_numpy(board, rule=f"B3/S23{grid}", at=(-22, -20))
    simulation = Simulation(seed, backend=backend, threads=2, memory="64M")
    for _ in range(3):
        simulation.advance(4)
        board = tick(tick(tick(tick(board))))
    assert (simulation.backend, simulation.generation, simulation.population) == (
        backend,
        12,
        board.sum(),
    )
    assert np.array_equal(simulation.snapshot().to_numpy((-22, -20, 44, 40)), board)
    assert simulation.bounds == simulation.snapshot().bounds


def test_a_run_stops_at_a_condition_or_at_its_end() -> None:
    acorn = Simulation("acorn")
    assert not acorn.advance_until("population>1056", 4000)
    assert acorn.generation == 4000
    assert acorn.advance_until("population > 1056")
    assert (acorn.generation, acorn.population) == (4408, 1057)


def test_a_long_call_goes_as_far_as_many_short_ones() -> None:
    soup = Pattern.soup(300, 300)
    once, often = Simulation(soup), Simulation(soup)
    once.advance(6000)
    for _ in range(600):
        often.advance(10)
    assert once.generation == often.generation == soup[6000].generation == 6000
    assert once.snapshot() == often.snapshot() == soup[6000]


def test_calls_from_several_threads_take_turns() -> None:
    soup = Pattern.soup(200, 200)
    simulation = Simulation(soup)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(simulation.advance, [1, 700, 30] * 8))
    assert (simulation.generation, simulation.snapshot()) == (8 * 731, soup[8 * 731])


def test_at_the_memory_limit_what_was_reached_can_be_saved() -> None:
    seed = Pattern("2o!", rule="B2/S")
    simulation = Simulation(
        seed | Pattern.from_cells([(1, 1), (3, 2)], rule="B2/S"),
        backend="tile",
        memory="1M",
    )
    start = simulation.snapshot()
    with pytest.raises(gol.LimitError, match="the limit is 1 MiB"):
        simulation.advance(10**6)
    simulation.save("reached.mc")
    assert simulation.generation > 0
    assert Pattern("reached.mc") == start[simulation.generation]


def test_its_own_limit_holds_for_reading_too() -> None:
    Pattern.soup(3000, 3000).save("soup.mc")
    with pytest.raises(gol.LimitError, match="the limit is 1 MiB"):
        Simulation("soup.mc", memory="1M")
    gol.set_limits(memory="1M")
    assert Simulation("soup.mc", memory="1G").bounds == (0, 0, 3000, 3000)
