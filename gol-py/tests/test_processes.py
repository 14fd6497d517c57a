"""Pickles, other processes, other threads, and Ctrl-C."""

import errno
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from pathlib import Path

import pytest

import gol
from gol import Pattern, Simulation


def stored_values() -> list[object]:
    wire = Pattern("#N Wire\nx = 4, y = 1, rule = WireWorld:T8,8\nBA2C!")[1]
    identities = [Pattern(name).identify() for name in ("glider", "gosper-gun")]
    census = gol.census(2, root="k_test")
    return [
        Pattern("glider")[4 * 10**30],
        wire,
        *identities,
        census,
        census.largest,
        wire.find(wire),
        wire.bounds,
    ]


def test_what_the_first_release_pickled_is_loaded() -> None:
    values, simulation = pickle.loads(
        (Path(__file__).parent / "saved/first.pickle").read_bytes()
    )
    assert values == stored_values()
    assert (values[0].generation, values[1].name, str(values[2])[:9]) == (
        4 * 10**30,
        "Wire",
        "spaceship",
    )
    assert (simulation.backend, simulation.generation, simulation.snapshot()) == (
        "tile",
        7,
        Pattern("acorn")[7],
    )


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_values_are_pickled_whole(protocol: int) -> None:
    values = [
        *stored_values(),
        Pattern(),
        Pattern(rule="B0/S")[1],
        Pattern("o!", rule="LifeHistory")[1],
    ]
    assert pickle.loads(pickle.dumps(values, protocol)) == values


def test_a_huge_pattern_has_a_small_pickle() -> None:
    far = Pattern("gosper-gun")[10**100]
    assert len(pickle.dumps(far)) < 200_000
    copy = pickle.loads(pickle.dumps(far))
    assert (copy, copy.generation, copy.name) == (far, 10**100, "gosper-gun")


def test_a_pickle_carries_its_rule_file() -> None:
    Path("Age.rule").write_text(
        "@RULE Age\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"
    )
    pickled = pickle.dumps(Pattern("o!", rule="Age", rules="."))
    Path("Age.rule").unlink()
    assert pickle.loads(pickled)[1].states == {2: 1}


def test_a_damaged_pickle_is_refused() -> None:
    with pytest.raises(gol.InputError, match="damaged"):
        pickle.loads(pickle.dumps(Pattern("glider")).replace(b"branches", b"blanches"))


def on_threads(soup: Pattern) -> tuple[Pattern, gol.Census]:
    simulation = Simulation(soup, backend="dense", threads=2)
    simulation.advance(50)
    return simulation.snapshot(), gol.census(8, threads=2)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_child_process_has_threads_of_its_own(method: str) -> None:
    soup = Pattern.soup(2048, 2048)
    expected = on_threads(soup)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(on_threads, [soup]).get(120) == expected
        with pytest.raises(gol.FileError, match="missing") as caught:
            pool.apply_async(Pattern, ["missing.rle"]).get(120)
    assert caught.value.errno == errno.ENOENT


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_can_save_though_a_thread_was_saving_at_the_fork() -> None:
    glider, is_over = Pattern("glider"), threading.Event()

    def keep_saving() -> None:
        while not is_over.is_set():
            glider.save("parent.rle")

    saver = threading.Thread(target=keep_saving)
    saver.start()
    try:
        for _ in range(100):
            child = multiprocessing.get_context("fork").Process(
                target=glider.save, args=["child.rle"], daemon=True
            )
            child.start()
            child.join(60)
            assert child.exitcode == 0
    finally:
        is_over.set()
        saver.join()


def interrupt(endless: Callable[[], object]) -> None:
    """Only if the call has let go of Python's lock can the timer's thread send the signal."""
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    timer.join()


CHAOS = Pattern(Pattern.soup(500, 500).shift(-250, -250), rule="B34/S34:T500,500")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: CHAOS[10**30],
        lambda: CHAOS.identify(10**15),
        lambda: CHAOS.render("gif", frames=100, every=10**12),
        lambda: Simulation(CHAOS).advance_until("dies"),
        lambda: Simulation(Pattern("gosper-gun"), backend="set").advance(10**30),
        lambda: gol.census(10**15),
    ],
)
def test_ctrl_c_ends_a_long_call(endless: Callable[[], object]) -> None:
    interrupt(endless)


def test_ctrl_c_ends_a_wait_for_a_pipe() -> None:
    os.mkfifo("pipe")
    interrupt(lambda: Pattern("pipe"))


def test_after_ctrl_c_a_simulation_is_at_a_whole_generation() -> None:
    simulation = Simulation(CHAOS)
    interrupt(lambda: simulation.advance(10**30))
    simulation.advance(3)
    assert simulation.snapshot() == CHAOS[simulation.generation]


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_signal_handler_saves_a_simulation_that_is_advancing() -> None:
    simulation = Simulation("gosper-gun", backend="tile")

    def save_and_leave(*_: object) -> None:
        simulation.save("reached.mc")
        raise SystemExit

    before = signal.signal(signal.SIGTERM, save_and_leave)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGTERM)).start()
    with pytest.raises(SystemExit):
        simulation.advance(10**15)
    signal.signal(signal.SIGTERM, before)
    reached = Pattern("reached.mc")
    assert reached == Pattern("gosper-gun")[reached.generation]


def test_an_advance_goes_its_whole_way_while_it_is_watched() -> None:
    soup = Pattern.soup(1000, 1000)
    simulation = Simulation(soup, backend="tile")
    advance = threading.Thread(target=simulation.advance, args=(3000,))
    advance.start()
    seen = []
    while advance.is_alive():
        seen.append(simulation.generation)
    assert seen == sorted(seen)
    assert (simulation.generation, simulation.snapshot()) == (3000, soup[3000])


def test_a_child_is_told_if_a_simulation_was_running_at_the_fork() -> None:
    idle, busy = Simulation("acorn"), Simulation(CHAOS)

    def look() -> None:
        assert idle.population == 7
        with pytest.raises(gol.Error, match="was running when the process was forked"):
            busy.advance()

    child = multiprocessing.get_context("fork").Process(target=look, daemon=True)

    def fork(*_: object) -> None:
        child.start()
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, fork)
    try:
        interrupt(lambda: busy.advance(10**30))
    finally:
        signal.signal(signal.SIGINT, usual)
    child.join(60)
    assert child.exitcode == 0


def test_after_ctrl_c_a_census_is_in_its_file() -> None:
    interrupt(lambda: gol.census(10**15, file="census.json"))
    kept = gol.Census.open("census.json")
    assert kept.objects == gol.census(kept.soups).objects
