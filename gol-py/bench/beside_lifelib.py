"""Times the same jobs in gol and in python-lifelib, and fails if their results differ.

    pip install ./gol-py python-lifelib==2.5.6
    python gol-py/bench/beside_lifelib.py

Each library runs each job several times, and its best time is shown. lifelib compiles
the rule before any timing starts. Each lifelib run gets a new lifetree, which stores
that run's patterns and cached results.
"""

import argparse
import itertools
import operator
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import lifelib
import numpy as np
from numpy.typing import NDArray

import gol

GLIDER_RLE = "bo$2bo$3o!"
GLIDER_PERIOD = 4
# How long each pair of gliders is run.
COLLISION_GENERATIONS = 256
# The memory that lifelib may use before it collects garbage.
LIFETREE_MEGABYTES = 4000


@dataclass
class Job:
    """The same work, written for each library. lifelib's version takes a lifetree."""

    name: str
    with_gol: Callable[[], object]
    with_lifelib: Callable[[Any], object]
    results_agree: Callable[[Any, Any], bool] = operator.eq


class Approach(NamedTuple):
    """How a second glider approaches a glider that is at the origin."""

    # If this is false, the second glider comes from the side.
    head_on: bool
    # The number of generations by which the second glider is advanced.
    phase: int
    x: int
    y: int


def glider_phases(glider: Any) -> list[Any]:
    """Each shape that a glider takes. In both libraries, `[n]` advances by n."""
    return [glider[phase] for phase in range(GLIDER_PERIOD)]


def collision_job(name: str, approaches: list[Approach]) -> Job:
    """Builds each pair of gliders, runs it, and counts the cells that are left."""

    def with_gol() -> list[int]:
        glider = gol.Pattern(GLIDER_RLE)
        side_phases = glider_phases(glider.flip("x"))
        head_on_phases = glider_phases(glider.rotate(180))
        populations = []
        for head_on, phase, x, y in approaches:
            other = head_on_phases[phase] if head_on else side_phases[phase]
            pair = glider | other.shift(x, y)
            populations.append(pair[COLLISION_GENERATIONS].population)
        return populations

    def with_lifelib(lifetree: Any) -> list[int]:
        glider = lifetree.pattern(GLIDER_RLE)
        side_phases = glider_phases(glider.transform("flip_x"))
        head_on_phases = glider_phases(glider.transform("rot180"))
        populations = []
        for head_on, phase, x, y in approaches:
            other = head_on_phases[phase] if head_on else side_phases[phase]
            pair = glider + other.shift(x, y)
            populations.append(pair[COLLISION_GENERATIONS].population)
        return populations

    return Job(name, with_gol, with_lifelib)


def aimed_approaches() -> list[Approach]:
    """Approaches in which the second glider's path crosses the first glider's."""
    distances = range(10, 100)
    offsets = range(-7, 7)
    phases = range(GLIDER_PERIOD)
    head_on_choices = (False, True)
    choices = itertools.product(distances, offsets, head_on_choices, phases)
    approaches = []
    for distance, offset, head_on, phase in choices:
        # A head-on glider starts near the diagonal, and a side one near the x axis.
        y = distance + offset if head_on else offset
        approaches.append(Approach(head_on, phase, x=distance, y=y))
    return approaches


def unaimed_approaches() -> list[Approach]:
    """A head-on glider at each position in a square of 100x100 cells."""
    positions = itertools.product(range(6, 106), range(6, 106))
    return [Approach(head_on=True, phase=0, x=x, y=y) for x, y in positions]


def collision_jobs() -> list[Job]:
    return [
        collision_job("10,000 collisions", aimed_approaches()[:10_000]),
        collision_job("10,000 pairs, most of which miss", unaimed_approaches()),
    ]


def small_periodic_patterns() -> list[gol.Pattern]:
    """The built-in oscillators and spaceships of up to period 30 and 60 cells."""
    patterns = []
    for name in gol.patterns():
        pattern = gol.Pattern(name)
        identity = pattern.identify()
        if identity.kind not in ("oscillator", "spaceship"):
            continue
        # A periodic pattern has both fields. The `or 0` is only for the type checker.
        period = identity.period or 0
        population = identity.min_population or 0
        if period <= 30 and population <= 60:
            patterns.append(pattern)
    return patterns


def varied_rle_texts(patterns: list[gol.Pattern], count: int) -> list[str]:
    """Returns `count` variants of the patterns, each as RLE with no header.

    This goes through the list repeatedly. Each pass is one generation later than the
    one before. After every four passes, the patterns turn another 90 degrees.
    """
    texts = []
    for index in range(count):
        generation, pattern_index = divmod(index, len(patterns))
        degrees = 90 * (generation // 4)
        variant = patterns[pattern_index].advance(generation).rotate(degrees)
        _, _, body = variant.rle().partition("rule = B3/S23\n")
        texts.append(body)
    return texts


def apgcode_jobs() -> list[Job]:
    """Finds the apgcode, or standard name, of each of many small objects."""
    texts = varied_rle_texts(small_periodic_patterns(), count=1000)

    def with_gol() -> list[str | None]:
        return [gol.Pattern(text).apgcode for text in texts]

    def with_gol_statistics() -> list[str | None]:
        # `to_dict` makes gol compute every other field of the identity too.
        return [gol.Pattern(text).identify().to_dict()["apgcode"] for text in texts]

    def with_lifelib(lifetree: Any) -> list[str]:
        return [lifetree.pattern(text).apgcode for text in texts]

    return [
        Job("1,000 apgcodes", with_gol, with_lifelib),
        Job("the same, with gol's full statistics", with_gol_statistics, with_lifelib),
    ]


def soup_job() -> Job:
    """Takes a soup of random cells from NumPy, runs it, and returns it to NumPy."""
    soup = np.random.default_rng(0).integers(0, 2, (2048, 2048), np.uint8)

    def with_gol() -> NDArray[np.uint8]:
        return gol.Pattern.from_numpy(soup)[1000].to_numpy()

    def with_lifelib(lifetree: Any) -> NDArray[np.uint8]:
        pattern = lifetree.pattern()
        # `argwhere` gives rows of (y, x), and lifelib takes rows of (x, y).
        cells = np.ascontiguousarray(np.argwhere(soup)[:, ::-1])
        # In lifelib, indexing by an array of coordinates selects those cells.
        pattern[cells] = np.ones(len(cells), np.uint64)

        later = pattern[1000]

        left, top, width, height = later.bounding_box
        xs, ys = later.coords().T
        array = np.zeros((height, width), np.uint8)
        array[ys - top, xs - left] = 1
        return array

    name = "2048x2048 soup, 1,000 generations"
    return Job(name, with_gol, with_lifelib, results_agree=np.array_equal)


def timed(work: Callable[..., object], *arguments: object) -> tuple[float, object]:
    """Returns the seconds that a call took, and its result."""
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def best_times(job: Job, lifelib_rules: Any, runs: int) -> tuple[float, float]:
    """Returns gol's best time and lifelib's, in seconds."""
    gol_times = []
    lifelib_times = []
    for _ in range(runs):
        gol_time, gol_result = timed(job.with_gol)
        # One layer is one bit for each cell, which is enough for two states.
        lifetree = lifelib_rules.lifetree(n_layers=1, memory=LIFETREE_MEGABYTES)
        lifelib_time, lifelib_result = timed(job.with_lifelib, lifetree)
        # Free the lifetree's memory before the next run is timed.
        del lifetree
        if not job.results_agree(gol_result, lifelib_result):
            sys.exit(f"{job.name}: the results differ")
        gol_times.append(gol_time)
        lifelib_times.append(lifelib_time)
    return min(gol_times), min(lifelib_times)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--runs", type=int, default=3, help="how many times each library runs each job"
    )
    parser.add_argument(
        "--threads", type=int, default=1, help="gol's threads; lifelib always uses one"
    )
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    gol.set_limits(threads=arguments.threads)
    lifelib_rules = lifelib.load_rules("b3s23")
    print(f"{'':36}{'gol':>10}{'lifelib':>10}{'ratio':>8}")
    for job in [*collision_jobs(), *apgcode_jobs(), soup_job()]:
        gol_time, lifelib_time = best_times(job, lifelib_rules, runs=arguments.runs)
        ratio = lifelib_time / gol_time
        row = f"{job.name:36}{gol_time:8.3f} s{lifelib_time:8.3f} s{ratio:8.1f}"
        print(row, flush=True)


if __name__ == "__main__":
    main()
