"""A census runs many soups until they settle, and counts the objects that they leave.

A soup is a random starting pattern. An apgcode, such as "xs4_33", is the standard code
for an object, from the online census Catagolue. A shard is one of several parts of a
census, which can run separately and be merged. `docs/census.md` says more.
"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import final

from . import _checks as checks
from . import _gol
from ._errors import InputError, InputTypeError, warn
from ._limits import check_limits
from ._pattern import Pattern
from ._reading import Folders, read_options

_DEFAULT_SOUP_COUNT = 10_000
_DEFAULT_SEED = 0
# Catagolue's name for having no symmetry.
_DEFAULT_SYMMETRY = "C1"


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A soup that was among the longest-lived or the largest of its census.

    `soup` is its number, for `Census.soup`. `lifespan` is the generation at which it
    settled, and `population` is how many cells it had then.
    """

    soup: int
    lifespan: int
    population: int


def _to_records(rows: Iterable[tuple[int, int, int]]) -> list[Record]:
    return [
        Record(soup=soup, lifespan=lifespan, population=population)
        for soup, lifespan, population in rows
    ]


@final
class Census:
    """The immutable result of `gol.census`. It prints as a table of the objects found.

    Each soup has a number, from which the method `soup` rebuilds it. In a census with a
    `root`, a soup's seed is the root followed by that number, such as "k_test7".
    """

    __slots__ = ("_native",)
    _native: _gol.NativeCensus

    def __init__(self) -> None:
        """Always raises. Use `gol.census`, `Census.open` or `merge` to get a census."""
        raise InputTypeError("a Census comes from gol.census() or Census.open()")

    @classmethod
    def _wrap(cls, native: _gol.NativeCensus) -> "Census":
        """Wraps a census from the compiled module, without calling `__init__`."""
        census = object.__new__(cls)
        census._native = native
        return census

    @classmethod
    def open(cls, path: checks.Path) -> "Census":
        """Reads a census file that this package or the `gol` command wrote."""
        return cls._wrap(_gol.NativeCensus.open(checks.path("path", path)))

    def save(self, path: checks.Path) -> None:
        """Writes a census file, completely or not at all.

        An existing file is replaced only if no results would be lost. The file must
        hold a census, and every soup that it counts must be counted in this census too.
        """
        self._native.save(checks.path("path", path))

    def merge(self, *others: "Census") -> "Census":
        """Returns the sum of this shard and other shards of the same census.

        It warns if any shard is still missing or unfinished.
        """
        shards = [checks.instance("each shard", other, Census) for other in others]
        merged = self._native.merged([shard._native for shard in shards])
        total = Census._wrap(merged)
        missing = [f"{index}/{count}" for index, count in total.missing_shards]
        if missing:
            warn([f"these shards are missing or unfinished: {', '.join(missing)}"])
        return total

    @property
    def rule(self) -> str:
        """The rule that the soups ran under."""
        return self._native.rule()

    @property
    def soups(self) -> int:
        """The number of soups that have been counted."""
        return self._native.soup_count()

    @property
    def objects(self) -> dict[str, int]:
        """How many of each object were found, by apgcode, the commonest first."""
        return dict(self._native.objects())

    @property
    def notable(self) -> dict[str, int]:
        """How many soups of each notable kind were found, by Catagolue's code for it.

        For example, "methuselah_25k" counts soups that last 25 thousand generations.
        """
        return dict(self._native.notable())

    @property
    def samples(self) -> dict[str, list[int]]:
        """The numbers of a few soups for each code in `objects` and in `notable`."""
        codes = self.objects | self.notable
        return {code: self._native.samples(code) for code in codes}

    @property
    def unsettled(self) -> list[int]:
        """The numbers of the soups that were not shown to settle or to grow regularly.

        Their objects are not counted.
        """
        return self._native.unsettled()

    @property
    def longest_lived(self) -> list[Record]:
        """The five soups that took longest to settle, the longest first."""
        return _to_records(self._native.longest_lived())

    @property
    def largest(self) -> list[Record]:
        """The five soups that settled with the most cells, the largest first."""
        return _to_records(self._native.largest())

    @property
    def missing_shards(self) -> list[tuple[int, int]]:
        """The shards that are absent or unfinished, each as (index, shard count)."""
        return self._native.missing_shards()

    def soup(self, number: int) -> Pattern:
        """Rebuilds a soup from its number, under the census's rule.

        The numbers are in `samples`, `unsettled`, `longest_lived` and `largest`.
        """
        return Pattern._wrap(self._native.soup(checks.uint64("number", number)))

    def __repr__(self) -> str:
        object_count = sum(self.objects.values())
        return f"<gol.Census: {self.soups} soups, {object_count} objects, {self.rule}>"

    def __str__(self) -> str:
        return self._native.to_table()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Census):
            return NotImplemented
        return self._native.to_json() == other._native.to_json()

    def __getstate__(self) -> bytes:
        return self._native.to_json()

    def __setstate__(self, state: bytes) -> None:
        json = checks.instance("a pickled census", state, bytes)
        self._native = _gol.NativeCensus.from_json(json)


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
    """Runs soups (random patterns) until they settle, and counts the objects left.

    It does the same as the command `gol census`. Choose the soups with at most one of:

    - `seed`, for random 16x16 soups. The default is seed 0.
    - `root`, for the soups that the online census Catagolue makes from that text. They
      can also be given a `symmetry`.
    - `patterns`, to use your own.

    `soups` is how many to run. The default is 10,000, or all of `patterns`. With
    `shard=(i, n)`, only part i of n is run, counting from 0. `Census.merge` adds the
    parts up. `rules` names folders of rule files, as for `Pattern`.

    Progress is saved in `file` during the run and after Ctrl-C, and repeating the call
    resumes from there. `threads` and `memory` override those of `set_limits`.

    >>> census(1, root="k_test").objects
    {'xp2_7': 7, 'xs4_33': 1, 'xs6_696': 1}
    """
    sources = [source for source in (seed, root, patterns) if source is not None]
    if len(sources) > 1:
        raise InputError("give only one of seed, root and patterns")
    if symmetry is not None and root is None:
        raise InputError("symmetry can be given only together with root")

    soups = checks.optional(checks.uint64, "soups", soups)
    if patterns is not None:
        # Only the first `soups` patterns are run. The length is capped because
        # `as_list` fails on any length over `sys.maxsize`.
        max_length = None if soups is None else min(soups, sys.maxsize)
        patterns = checks.as_list("patterns", patterns, max_length)
    if soups is None:
        soups = _DEFAULT_SOUP_COUNT
    if seed is None:
        seed = _DEFAULT_SEED
    if symmetry is None:
        symmetry = _DEFAULT_SYMMETRY

    # These are the fields of `CensusSettings` in `census.rs`.
    settings = {
        "soup_count": soups,
        "seed": checks.uint64("seed", seed),
        "root": checks.optional(checks.text, "root", root),
        "symmetry": checks.text("symmetry", symmetry),
        "patterns": None if patterns is None else _native_soups(patterns),
        "rule": checks.text("rule", rule),
        "read_options": read_options(rule_folders=rules),
        "shard": _check_shard(shard),
        "file": checks.optional(checks.path, "file", file),
    }
    limits = check_limits(threads, memory)
    return Census._wrap(_gol.NativeCensus.run(settings, limits))


def _native_soups(patterns: Iterable[object]) -> list[_gol.NativePattern]:
    """Checks the user's own soups, and prepares them for the compiled module."""
    soups = []
    for pattern in patterns:
        native = checks.instance("each soup", pattern, Pattern)._native
        soups.append(native.without_passive_markings())
    return soups


def _check_shard(shard: tuple[int, int]) -> tuple[int, int]:
    index, count = checks.unpack("shard", shard, parts=("i", "n"))
    return checks.uint32("shard", index), checks.uint32("shard", count)
