"""Runs soups, and counts the objects that they leave."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import final

from . import _checks as checks
from . import _gol
from ._errors import InputError, InputTypeError, warn
from ._limits import limits
from ._pattern import Pattern
from ._reading import Folders
from ._reading import settings as reading_settings

_USUAL_SOUPS = 10_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A soup that lived long or left many cells, with the generation at which it settled and its population then."""

    soup: int
    lifespan: int
    population: int


def _records(rows: Iterable[tuple[int, int, int]]) -> list[Record]:
    return [
        Record(soup=soup, lifespan=lifespan, population=population)
        for soup, lifespan, population in rows
    ]


@final
class Census:
    """What `census` counted. It never changes. `print` gives the command's table.

    A soup is known by a number, from which `soup` makes it again. Under a root, its seed is the root and that number.
    """

    __slots__ = ("_counts",)
    _counts: _gol.Census

    def __init__(self) -> None:
        """Only `gol.census`, `Census.open` and `merge` make one."""
        raise InputTypeError("a Census comes from gol.census() or Census.open()")

    @classmethod
    def _of(cls, counts: _gol.Census) -> "Census":
        census = object.__new__(cls)
        census._counts = counts
        return census

    @classmethod
    def open(cls, path: checks.Path) -> "Census":
        """Reads a census file, which the command may have written."""
        return cls._of(_gol.Census.open(checks.path("path", path)))

    def save(self, path: checks.Path) -> None:
        """Writes a census file, whole or not at all. It replaces only a census whose soups it has all counted."""
        self._counts.save(checks.path("path", path))

    def merge(self, *others: "Census") -> "Census":
        """The sum of this and other shards of one census. If any is still missing, there is a warning."""
        total = Census._of(
            self._counts.merged(
                [checks.instance("each shard", it, Census)._counts for it in others]
            )
        )
        if missing := ", ".join(
            f"{index}/{count}" for index, count in total.missing_shards
        ):
            warn([f"these shards are missing or unfinished: {missing}"])
        return total

    @property
    def rule(self) -> str:
        """The rule that the soups ran under."""
        return self._counts.rule()

    @property
    def soups(self) -> int:
        """How many soups are counted."""
        return self._counts.soups()

    @property
    def objects(self) -> dict[str, int]:
        """How many there were of each object, by apgcode, the commonest first."""
        return dict(self._counts.objects())

    @property
    def notable(self) -> dict[str, int]:
        """The same for Catagolue's codes for whole soups, such as "methuselah_25k"."""
        return dict(self._counts.notable())

    @property
    def samples(self) -> dict[str, list[int]]:
        """For each code of `objects` and `notable`, a few of the soups that had it."""
        return {
            code: self._counts.samples(code) for code in self.objects | self.notable
        }

    @property
    def unsettled(self) -> list[int]:
        """The soups that were not shown to settle, nor to grow in a regular way. Their objects are not counted."""
        return self._counts.unsettled()

    @property
    def longest_lived(self) -> list[Record]:
        """The five soups that took longest to settle, from the longest."""
        return _records(self._counts.records()[0])

    @property
    def largest(self) -> list[Record]:
        """The five soups that settled with the most cells, from the largest."""
        return _records(self._counts.records()[1])

    @property
    def missing_shards(self) -> list[tuple[int, int]]:
        """The shards of the whole census that are absent or unfinished."""
        return self._counts.missing_shards()

    def soup(self, number: int) -> Pattern:
        """A soup that is a sample, is unsettled or has a record, under the census's rule."""
        return Pattern._of(self._counts.soup(checks.count64("number", number)))

    def __repr__(self) -> str:
        return f"<gol.Census: {self.soups} soups, {sum(self.objects.values())} objects, {self.rule}>"

    def __str__(self) -> str:
        return self._counts.in_words()

    def __eq__(self, other: object) -> bool:
        return (
            self.__getstate__() == other.__getstate__()
            if isinstance(other, Census)
            else NotImplemented
        )

    def __getstate__(self) -> bytes:
        return self._counts.to_json()

    def __setstate__(self, state: bytes) -> None:
        self._counts = _gol.Census.from_json(
            checks.instance("a pickled census", state, bytes)
        )


def _soup(given: object) -> _gol.Cells:
    return checks.instance("each soup", given, Pattern)._cells.to_search()


def census(
    soups: int | None = None,
    *,
    seed: int | None = None,
    root: str | None = None,
    symmetry: str | None = None,
    patterns: Iterable[Pattern] | None = None,
    rule: str = "B3/S23",
    rules: Folders = (),
    shard: tuple[int, int] = (0, 1),
    file: checks.Path | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Census:
    """Runs soups until they settle, and counts the objects, as `gol census` does.

    The soups are the 16x16 series with this `seed`, or Catagolue's for a `root` and a `symmetry`, or your own
    `patterns`. `soups` is how many: 10,000 unless it is given, or all of your own. With `shard=(i, n)` only part i of
    n is run, counting from 0, and `Census.merge` adds the parts up. `rules` is as for `Pattern`.

    The census is kept in `file` as it runs and after Ctrl-C, and the same call goes on from there. `threads` and
    `memory` take the place of those of `set_limits`.

    >>> census(1, root="k_test").objects
    {'xp2_7': 7, 'xs4_33': 1, 'xs6_696': 1}
    """
    if sum(source is not None for source in (seed, root, patterns)) > 1:
        raise InputError("give only one of seed, root and patterns")
    if symmetry is not None and root is None:
        raise InputError("a symmetry needs a root")
    most = None if soups is None else checks.count64("soups", soups)
    given = (
        None
        if patterns is None
        else checks.several("patterns", patterns, most and min(most, sys.maxsize))
    )
    settings = {
        "soups": _USUAL_SOUPS if most is None else most,
        "seed": 0 if seed is None else checks.count64("seed", seed),
        "root": None if root is None else checks.text("root", root),
        "symmetry": "C1" if symmetry is None else checks.text("symmetry", symmetry),
        "patterns": None if given is None else [_soup(it) for it in given],
        "rule": checks.text("rule", rule),
        "reading": reading_settings(rules=rules),
        "shard": tuple(
            checks.count32("shard", number)
            for number in checks.exactly("shard", shard, "i", "n")
        ),
        "file": None if file is None else checks.path("file", file),
    }
    return Census._of(_gol.Census.take(settings, limits(threads, memory)))
