"""Times three jobs in gol and in python-lifelib, and fails unless their results agree.

    pip install ./gol-py python-lifelib==2.5.6
    python gol-py/bench/beside_lifelib.py

lifelib compiles before any timing. Each turn has a new lifetree, and the best of each library's turns counts.
"""

import argparse
import itertools
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import lifelib
import numpy as np
from numpy.typing import NDArray

import gol

GLIDER = "bo$2bo$3o!"


@dataclass
class Job:
    """The same work for both libraries. lifelib's is given a lifetree."""

    name: str
    with_gol: Callable[[], object]
    with_lifelib: Callable[[Any], object]
    agree: Callable[[Any, Any], bool]


def collisions(name: str, courses: list[tuple[bool, int, int, int]]) -> Job:
    """Each course is the second glider's: whether it comes head on or from the side, its phase, and its place."""

    def with_gol() -> list[int]:
        glider = gol.Pattern(GLIDER)
        turned = (glider.flip("x"), glider.rotate(180))
        others = [[other[phase] for phase in range(4)] for other in turned]
        return [
            (glider | others[head_on][phase].shift(x, y))[256].population
            for head_on, phase, x, y in courses
        ]

    def with_lifelib(tree: Any) -> list[int]:
        glider = tree.pattern(GLIDER)
        turned = (glider.transform("flip_x"), glider.transform("rot180"))
        others = [[other[phase] for phase in range(4)] for other in turned]
        return [
            (glider + others[head_on][phase].shift(x, y))[256].population
            for head_on, phase, x, y in courses
        ]

    return Job(name, with_gol, with_lifelib, list.__eq__)


def collision_jobs() -> list[Job]:
    ways = itertools.product(range(10, 100), range(-7, 7), (False, True), range(4))
    aimed = [
        (head_on, phase, far, lane + far * head_on)
        for far, lane, head_on, phase in ways
    ]
    square = [(True, 0, x, y) for x in range(6, 106) for y in range(6, 106)]
    return [
        collisions("10,000 collisions", aimed[:10_000]),
        collisions("10,000 pairs, most of which miss", square),
    ]


def apgcode_jobs() -> list[Job]:
    """The named oscillators and spaceships of up to 60 cells and period 30, as RLE in many phases and orientations."""
    identities = {name: gol.Pattern(name).identify() for name in gol.patterns()}
    small = [
        gol.Pattern(name)
        for name, it in identities.items()
        if it.kind in ("oscillator", "spaceship")
        and (it.period or 0) <= 30
        and (it.min_population or 0) <= 60
    ]
    forms = (
        pattern[turn].rotate(90 * (turn // 4))
        for turn in itertools.count()
        for pattern in small
    )
    texts = [
        form.rle().partition("rule = B3/S23\n")[2]
        for form in itertools.islice(forms, 1000)
    ]

    def with_lifelib(tree: Any) -> list[str]:
        return [tree.pattern(text).apgcode for text in texts]

    return [
        Job(
            "1,000 apgcodes",
            lambda: [gol.Pattern(text).apgcode for text in texts],
            with_lifelib,
            list.__eq__,
        ),
        Job(
            "the same, and gol measures each too",
            lambda: [
                gol.Pattern(text).identify().to_dict()["apgcode"] for text in texts
            ],
            with_lifelib,
            list.__eq__,
        ),
    ]


def soup_jobs() -> list[Job]:
    soup = np.random.default_rng(0).integers(0, 2, (2048, 2048), np.uint8)

    def with_lifelib(tree: Any) -> NDArray[np.uint8]:
        pattern, cells = (
            tree.pattern(),
            np.ascontiguousarray(np.argwhere(soup)[:, ::-1]),
        )
        pattern[cells] = np.ones(len(cells), np.uint64)
        later = pattern[1000]
        (x, y, width, height), cells = later.bounding_box, later.coords()
        array = np.zeros((height, width), np.uint8)
        array[cells[:, 1] - y, cells[:, 0] - x] = 1
        return array

    name = "2048x2048 soup, 1,000 generations"
    return [
        Job(
            name,
            lambda: gol.Pattern.from_numpy(soup)[1000].to_numpy(),
            with_lifelib,
            np.array_equal,
        )
    ]


def timed(work: Callable[..., object], *arguments: object) -> tuple[float, object]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--turns", type=int, default=3, help="how often each library does each job"
    )
    parser.add_argument(
        "--threads", type=int, default=1, help="for gol; lifelib has one"
    )
    arguments = parser.parse_args()
    gol.set_limits(threads=arguments.threads)
    rules = lifelib.load_rules("b3s23")
    print(f"{'':36}{'gol':>10}{'lifelib':>10}{'ratio':>8}")
    for job in collision_jobs() + apgcode_jobs() + soup_jobs():
        our_times, their_times = [], []
        for _ in range(arguments.turns):
            our_time, ours = timed(job.with_gol)
            their_time, theirs = timed(
                job.with_lifelib, rules.lifetree(n_layers=1, memory=4000)
            )
            if not job.agree(ours, theirs):
                sys.exit(f"{job.name}: the results differ")
            our_times.append(our_time)
            their_times.append(their_time)
        our_time, their_time = min(our_times), min(their_times)
        print(
            f"{job.name:36}{our_time:8.3f} s{their_time:8.3f} s{their_time / our_time:8.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
