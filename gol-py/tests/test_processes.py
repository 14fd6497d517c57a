"""Using the package with other processes, other threads, and signals such as Ctrl-C."""

import errno
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable

import pytest
from helpers import TIMEOUT_SECONDS

import gol
from gol import Pattern, Simulation

# How long a test waits for a child to exit. Only a hung child should take this long.
JOIN_TIMEOUT_SECONDS = 60

# Random cells that fill a torus, under a rule in which they do not settle. No backend
# can skip ahead, so a long run of this pattern lasts until it is interrupted.
CHAOS = Pattern(Pattern.soup(500, 500).shift(-250, -250), rule="B34/S34:T500,500")

# Python warns when a process that has several threads is forked.
ignore_fork_warning = pytest.mark.filterwarnings(
    "ignore:.*multi-threaded:DeprecationWarning"
)


def send_signal_after(seconds: float, signal_number: int) -> threading.Timer:
    """Starts a thread that will send a signal to this process."""
    timer = threading.Timer(seconds, os.kill, args=[os.getpid(), signal_number])
    timer.start()
    return timer


def interrupt_with_ctrl_c(endless_call: Callable[[], object]) -> None:
    """Makes a call, sends Ctrl-C while it runs, and checks that it is interrupted.

    This also shows that the call releases Python's global interpreter lock, since the
    timer's thread could not run otherwise.
    """
    timer = send_signal_after(0.3, signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        endless_call()
    timer.join()


def do_multithreaded_work(soup: Pattern) -> tuple[Pattern, gol.Census]:
    simulation = Simulation(soup, backend="dense", threads=2)
    simulation.advance(50)
    return simulation.snapshot(), gol.census(8, threads=2)


@ignore_fork_warning
@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods())
def test_a_child_process_starts_its_own_threads_and_can_send_back_an_error(
    start_method: str,
) -> None:
    # The soup is large, so that the backend shares the work between its threads.
    soup = Pattern.soup(2048, 2048)
    # This starts the parent's thread pools, whose threads a child does not inherit.
    expected = do_multithreaded_work(soup)
    with multiprocessing.get_context(start_method).Pool(1) as pool:
        work = pool.apply_async(do_multithreaded_work, [soup])
        assert work.get(TIMEOUT_SECONDS) == expected

        failing_read = pool.apply_async(Pattern, ["missing.rle"])
        with pytest.raises(gol.FileError, match="missing") as caught:
            failing_read.get(TIMEOUT_SECONDS)
    assert caught.value.errno == errno.ENOENT


@ignore_fork_warning
def test_a_child_can_save_even_if_another_thread_was_saving_at_the_fork() -> None:
    glider = Pattern("glider")
    should_stop = threading.Event()

    def keep_saving() -> None:
        while not should_stop.is_set():
            glider.save("parent.rle")

    saver = threading.Thread(target=keep_saving)
    saver.start()
    try:
        # Only some forks land in the middle of a save, so the test makes many.
        for _ in range(100):
            child = multiprocessing.get_context("fork").Process(
                target=glider.save, args=["child.rle"], daemon=True
            )
            child.start()
            child.join(JOIN_TIMEOUT_SECONDS)
            assert child.exitcode == 0
    finally:
        should_stop.set()
        saver.join()


@pytest.mark.parametrize(
    "endless_call",
    [
        lambda: CHAOS[10**30],
        lambda: CHAOS.identify(10**15),
        lambda: CHAOS.render("gif", frames=100, every=10**12),
        lambda: Simulation(CHAOS).advance_until("dies"),
        lambda: Simulation(Pattern("gosper-gun"), backend="set").advance(10**30),
        lambda: gol.census(10**15),
    ],
)
def test_ctrl_c_ends_a_long_call(endless_call: Callable[[], object]) -> None:
    interrupt_with_ctrl_c(endless_call)


def test_ctrl_c_ends_a_wait_for_a_pipe() -> None:
    # Nothing ever writes to this pipe, so reading it would wait for ever.
    os.mkfifo("pipe")
    interrupt_with_ctrl_c(lambda: Pattern("pipe"))


def test_after_ctrl_c_a_simulation_is_at_a_complete_generation() -> None:
    simulation = Simulation(CHAOS)
    interrupt_with_ctrl_c(lambda: simulation.advance(10**30))
    simulation.advance(3)
    assert simulation.snapshot() == CHAOS[simulation.generation]


def test_a_signal_handler_can_save_a_simulation_that_is_advancing() -> None:
    simulation = Simulation("gosper-gun", backend="tile")

    def save_and_exit(*_: object) -> None:
        simulation.save("reached.mc")
        raise SystemExit

    previous_handler = signal.signal(signal.SIGTERM, save_and_exit)
    send_signal_after(0.2, signal.SIGTERM)
    with pytest.raises(SystemExit):
        simulation.advance(10**15)
    signal.signal(signal.SIGTERM, previous_handler)

    reached = Pattern("reached.mc")
    assert reached == Pattern("gosper-gun")[reached.generation]


def test_an_advance_finishes_while_another_thread_polls_the_generation() -> None:
    soup = Pattern.soup(1000, 1000)
    simulation = Simulation(soup, backend="tile")
    advancer = threading.Thread(target=simulation.advance, args=(3000,))
    advancer.start()
    generations_seen = []
    while advancer.is_alive():
        generations_seen.append(simulation.generation)

    assert generations_seen == sorted(generations_seen)
    assert simulation.generation == 3000
    assert simulation.snapshot() == soup[3000]


@ignore_fork_warning
def test_a_child_gets_an_error_if_a_simulation_was_running_at_the_fork() -> None:
    idle = Simulation("acorn")
    busy = Simulation(CHAOS)

    def check_in_child() -> None:
        assert idle.population == 7  # The acorn has seven cells.
        with pytest.raises(gol.Error, match="was running when the process was forked"):
            busy.advance()

    fork_context = multiprocessing.get_context("fork")
    child = fork_context.Process(target=check_in_child, daemon=True)

    # Forking from a signal handler makes sure that `busy` is advancing at that moment.
    def fork_and_interrupt(*_: object) -> None:
        child.start()
        raise KeyboardInterrupt

    previous_handler = signal.signal(signal.SIGINT, fork_and_interrupt)
    try:
        interrupt_with_ctrl_c(lambda: busy.advance(10**30))
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    child.join(JOIN_TIMEOUT_SECONDS)
    assert child.exitcode == 0


def test_after_ctrl_c_a_census_has_been_saved_to_its_file() -> None:
    interrupt_with_ctrl_c(lambda: gol.census(10**15, file="census.json"))
    saved = gol.Census.open("census.json")
    assert saved.objects == gol.census(saved.soups).objects
