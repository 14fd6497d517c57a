"""`Pattern`, the value that everything else takes and gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsIndex, final

from . import _checks as checks
from . import _gol
from ._errors import InputError, warn
from ._identity import Identity
from ._image import Image
from ._reading import Folders, read

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

Region = tuple[int, int, int, int]

_ROTATIONS = {0: "upright", 90: "rotate-90", 180: "rotate-180", 270: "rotate-270"}


class Bounds(NamedTuple):
    """A rectangle of cells, whose top left cell is (x, y)."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """A copy of a part. It has the cells of `part[phase].turn(orientation).place(x, y)`."""

    x: int
    y: int
    phase: int
    orientation: str


@final
class Pattern:
    """Cells, with their rule, their grid and their generation. It never changes: each method gives a new one.

    x grows to the right and y grows down. Two patterns are equal if they have the same cells in the same places, and
    the same rule and grid. Their generations and names may differ. An empty pattern is false.

    >>> glider = Pattern("glider")
    >>> glider[4] == glider.shift(1, 1)
    True

    `a | b` has the cells of both, in `b`'s states where they overlap. `a & b` and `a - b` have those of `a` where `b`
    has a cell, and where it has none. `a ^ b` has those that only one has. Each is at `a`'s generation. A
    pattern that was given no rule, such as a built-in one, takes the rule and the grid of the other.
    """

    __slots__ = ("__weakref__", "_cells")
    _cells: _gol.Cells

    def __new__(
        cls,
        source: "checks.Path | bytes | Pattern | None" = None,
        *,
        rule: "str | Pattern | None" = None,
        generation: int | None = None,
        rules: Folders = (),
        alive_cells: bool = False,
        all_states: bool = True,
    ) -> "Pattern":
        """Reads a built-in name, an apgcode, a file's path, or a file's text or bytes. With no source it is empty.

        `rule` replaces the rule and the grid, as in "B36/S23", "B3/S23:T64,64" or "WireWorld", or with those of
        another pattern. `generation` replaces the generation's number. With a pattern as the source, nothing else
        changes. Rule files are looked for in the folders of `rules` first. A History or Super pattern keeps its
        markings. With `alive_cells`, or with `all_states=False`, it has only its alive cells, under the plain rule.
        """
        given = (
            source._cells
            if isinstance(source, Pattern)
            else _gol.Cells()
            if source is None
            else source
        )
        drops_markings = bool(alive_cells) or not all_states
        cells = read(
            given,
            rule._cells if isinstance(rule, Pattern) else rule,
            rules,
            drops_markings,
        )
        return cls._of(
            cells
            if generation is None
            else cells.with_generation(checks.count("generation", generation))
        )

    @classmethod
    def _of(cls, cells: _gol.Cells) -> "Pattern":
        pattern = object.__new__(cls)
        pattern._cells = cells
        return pattern

    @classmethod
    def from_numpy(
        cls,
        array: "ArrayLike",
        *,
        at: tuple[int, int] | None = None,
        rule: "str | Pattern | None" = None,
        generation: int = 0,
    ) -> "Pattern":
        """The pattern whose states are `array[y, x]`, where 0 is dead.

        The array's top left goes to `at`. Without that it goes to (0, 0), but on a bounded grid the array is centred,
        so that one of the grid's size fills it. `rule` and `generation` are as for `Pattern`.

        >>> Pattern.from_numpy([[1, 1, 1]]) == Pattern("blinker")
        True
        """
        from . import _arrays

        if at is not None:
            x, y = checks.exactly("at", at, "x", "y")
            at = checks.integer("x", x), checks.integer("y", y)
        return cls._of(
            _arrays.from_states(
                array, Pattern(rule=rule, generation=generation)._cells, at
            )
        )

    @classmethod
    def from_cells(
        cls,
        cells: "ArrayLike | Iterable[tuple[int, int]]",
        *,
        rule: "str | Pattern | None" = None,
        generation: int = 0,
    ) -> "Pattern":
        """The pattern with a cell in state 1 for each (x, y) of an array, a list, a set or other iterable."""
        from . import _arrays

        return cls(
            Pattern._of(_arrays.from_places(cells)), rule=rule, generation=generation
        )

    @classmethod
    def soup(
        cls, width: int, height: int, *, seed: int = 0, density: float = 0.5
    ) -> "Pattern":
        """A rectangle of random cells from (0, 0), each alive with the chance `density`. A seed gives the same soup
        on every machine."""
        if not isinstance(density, Real) or not 0 <= density <= 1:
            raise InputError("density must be a chance from 0 to 1, such as 0.3")
        size = checks.count32("width", width, 1), checks.count32("height", height, 1)
        return cls._of(_gol.soup(*size, checks.count64("seed", seed), float(density)))

    @classmethod
    def hashsoup(
        cls, seed: str, *, symmetry: str = "C1", rule: "str | Pattern | None" = None
    ) -> "Pattern":
        """The soup that Catagolue, the online census, has for a seed such as "k_test0" under a rule."""
        seed, symmetry = checks.text("seed", seed), checks.text("symmetry", symmetry)
        return cls._of(_gol.hashsoup(seed, symmetry, Pattern(rule=rule)._cells))

    @property
    def population(self) -> int:
        """How many cells are not in state 0."""
        return self._cells.population()

    @property
    def states(self) -> dict[int, int]:
        """How many cells are in each state but 0."""
        return dict(self._cells.populations())

    @property
    def generation(self) -> int:
        """The generation's number."""
        return self._cells.generation()

    @property
    def rule(self) -> str:
        """The rule, and after a colon any bounded grid, as in "B3/S23:T64,64"."""
        return self._cells.rule()

    @property
    def background(self) -> int:
        """The state of empty space. It is 0, but under a rule with B0 it can be 1. A pattern's cells are then those
        that differ from it, as in Golly: in `population`, in `at` and in arrays, a dead cell counts as 1."""
        return self._cells.background()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the cells, as (x, y, width, height). An empty pattern has None."""
        bounds = self._cells.bounds()
        return bounds and Bounds(*bounds)

    @property
    def grid_bounds(self) -> Bounds | None:
        """The rectangle of the whole grid, if that is finite."""
        columns, rows = self._cells.grid()
        return (
            Bounds(columns[0], rows[0], columns[1] - columns[0], rows[1] - rows[0])
            if columns and rows
            else None
        )

    @property
    def name(self) -> str | None:
        """The name that its file gave it."""
        return self._cells.remarks()[0]

    @property
    def author(self) -> str | None:
        """Who its file said found or made it."""
        return self._cells.remarks()[1]

    @property
    def comments(self) -> tuple[str, ...]:
        """Its file's comments, one for each line."""
        return tuple(self._cells.remarks()[2])

    def at(self, x: SupportsIndex, y: SupportsIndex) -> int:
        """The state of one cell."""
        return self._cells.at(checks.integer("x", x), checks.integer("y", y))

    def advance(self, generations: SupportsIndex = 1) -> "Pattern":
        """The pattern so many generations later. `pattern[generations]` is the same.

        >>> Pattern("r-pentomino").advance(10**30).population
        116
        """
        return Pattern._of(
            self._cells.advanced(checks.count("generations", generations))
        )

    def __getitem__(self, generations: SupportsIndex) -> "Pattern":
        """The pattern so many generations later."""
        return self.advance(generations)

    # Without this, Python would take a pattern for the endless list of its generations.
    __iter__ = None

    def shift(self, dx: SupportsIndex, dy: SupportsIndex) -> "Pattern":
        """Moved to the right and down. On a torus, cells that pass one edge come in at the other."""
        return Pattern._of(
            self._cells.shifted(checks.integer("dx", dx), checks.integer("dy", dy))
        )

    def place(self, x: SupportsIndex, y: SupportsIndex) -> "Pattern":
        """Moved so that the top left of its bounds is at (x, y)."""
        return Pattern._of(
            self._cells.placed(checks.integer("x", x), checks.integer("y", y))
        )

    def flip(self, axis: Literal["x", "y"]) -> "Pattern":
        """With x taken to -x, or y to -y."""
        if checks.text("axis", axis).lower() not in ("x", "y"):
            raise InputError(f'axis must be "x" or "y", not {axis!r}')
        return self.turn(f"flip-{axis}")

    def rotate(self, degrees: SupportsIndex) -> "Pattern":
        """Rotated clockwise about (0, 0), by a multiple of 90 degrees."""
        rotation = _ROTATIONS.get(checks.integer("degrees", degrees) % 360)
        if rotation is None:
            raise InputError("degrees must be a multiple of 90")
        return self.turn(rotation)

    def turn(self, orientation: str) -> "Pattern":
        """Flipped and rotated by steps between colons, such as "flip-x:rotate-90". A `Match` has its orientation so.

        The rule and the grid turn with the cells. If that changes them, there is a warning.
        """
        cells, is_changed = self._cells.turned(checks.text("orientation", orientation))
        if is_changed:
            warn([f"{self.rule} was turned with the cells, and is now {cells.rule()}"])
        return Pattern._of(cells)

    def crop(
        self,
        x: SupportsIndex,
        y: SupportsIndex,
        width: SupportsIndex,
        height: SupportsIndex,
    ) -> "Pattern":
        """The cells within a rectangle, each where it was."""
        return Pattern._of(self._cells.cropped(checks.region((x, y, width, height))))

    def __or__(self, other: "Pattern") -> "Pattern":
        """The cells of both."""
        return Pattern._of(self._cells.union(_operand(other)))

    def __and__(self, other: "Pattern") -> "Pattern":
        """The cells of this one where the other has a cell."""
        return Pattern._of(self._cells.intersection(_operand(other)))

    def __sub__(self, other: "Pattern") -> "Pattern":
        """The cells of this one where the other has none."""
        return Pattern._of(self._cells.difference(_operand(other)))

    def __xor__(self, other: "Pattern") -> "Pattern":
        """The cells of each where the other has none."""
        return Pattern._of(self._cells.symmetric_difference(_operand(other)))

    def find(
        self,
        part: "Pattern",
        *,
        any_orientation: bool = False,
        any_phase: bool = False,
        max_matches: int = 1_000_000,
        all_states: bool = False,
    ) -> list[Match]:
        """The copies of a part, in reading order. A copy has the part's cells, and the dead cells that touch them.

        It may also look for the part rotated and reflected, and for each shape that it has in its period. If there are
        more than `max_matches`, there is a warning. `all_states` is as for `identify`.

        >>> Pattern("gosper-gun").find(Pattern("block"))[0]
        Match(x=34, y=2, phase=0, orientation='upright')
        """
        part_cells, most = (
            checks.instance("part", part, Pattern)._cells,
            checks.count64("max_matches", max_matches),
        )
        count, matches = _gol.find(
            self._to_search(all_states),
            part_cells,
            bool(any_orientation),
            bool(any_phase),
            most,
        )
        if count > most:
            warn([f"{most} of the {count} matches are listed: see max_matches"])
        return [
            Match(x=x, y=y, phase=phase, orientation=turn)
            for x, y, phase, turn in matches
        ]

    def count(
        self,
        part: "Pattern",
        *,
        any_orientation: bool = False,
        any_phase: bool = False,
        all_states: bool = False,
    ) -> int:
        """How many copies `find` would find. A million cost little more than one."""
        part_cells = checks.instance("part", part, Pattern)._cells
        return _gol.find(
            self._to_search(all_states),
            part_cells,
            bool(any_orientation),
            bool(any_phase),
            0,
        )[0]

    def identify(
        self, generations: int | None = None, *, all_states: bool = False
    ) -> Identity:
        """Says what it is: its period and speed, when it settles and what it leaves, or how it grows.

        It is given `generations` to repeat or settle: by default 100,000, or fewer if it explodes. Small objects and
        regular growth are found regardless. Of a History or Super pattern it looks at the alive cells, unless there are
        walls or `all_states` is set.

        >>> Pattern("lwss").identify().speed
        'c/2 orthogonal'
        """
        limit = (
            None if generations is None else checks.count64("generations", generations)
        )
        return Identity._of(self._to_search(all_states), limit)

    def _to_search(self, all_states: bool) -> _gol.Cells:
        return self._cells if all_states else self._cells.to_search()

    @property
    def apgcode(self) -> str | None:
        """Catagolue's name for a still life, an oscillator or a spaceship, such as "xq4_153", as `identify` gives it.
        Any other pattern has None."""
        return self.identify().apgcode

    def to_numpy(self, region: Region | None = None) -> "NDArray[np.uint8]":
        """The states as `array[y, x]`, over the bounds or over another (x, y, width, height).

        An array that would pass the memory limit raises `LimitError`.
        """
        from . import _arrays

        return _arrays.states_of(
            self._cells,
            *(self.bounds or (0, 0, 0, 0)) if region is None else checks.region(region),
        )

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[np.generic]":
        """What NumPy takes it for: the array of `to_numpy`."""
        if copy is False:
            raise InputError("a pattern becomes an array only by a copy")
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def cells(self) -> "NDArray[np.int64]":
        """An array with an (x, y) row for each cell that is not in state 0, in reading order.

        One that would pass the memory limit raises `LimitError`, as does a cell too far out for 64 bits.
        """
        from . import _arrays

        return _arrays.places_of(self._cells)

    def rle(self) -> str:
        """The text of its RLE file, as Golly and the forums take it."""
        text, warnings = _gol.rle(self._cells)
        warn(warnings)
        return text

    def save(self, path: checks.Path) -> None:
        """Writes a file, whole or not at all: .rle, .mc, .cells, .lif or .l106, with .gz to compress.

        It reads back under the same rule, or is refused. Only .mc holds a huge pattern in little room.
        """
        warn(_gol.save(self._cells, checks.path("path", path)))

    def render(
        self,
        format: Literal["png", "svg", "gif"] = "png",
        *,
        frames: int | None = None,
        every: int = 1,
        delay: int = 80,
        follow: bool = False,
        grid: bool = False,
        cell_size: int | None = None,
        max_size: int = 2048,
        size: tuple[int, int] | None = None,
        shading: bool = True,
        theme: Literal["light", "dark"] = "light",
        colours: Iterable[str] = (),
        grid_colour: str | None = None,
        region: Region | None = None,
    ) -> Image:
        """Draws it, as `gol render` does. A "gif" is an animation, which a notebook plays.

        An animation has `frames`, which are `every` generations and `delay` milliseconds apart. Without `frames` it is
        one period if the pattern returns to its first frame, and otherwise 60. With `follow`, the camera moves with it.

        Sizes are in pixels. A picture is at most `max_size` across, or exactly `size`. If the pattern must be scaled
        down, each dot is shaded by how many cells it has, unless `shading` is off. `grid` draws lines between cells.
        `colours` are for the states from 0, by their names in CSS or in hexadecimal.
        """
        colours = (
            colours.split(",")
            if isinstance(colours, str)
            else checks.several("colours", colours, 257)
        )
        sides = (
            None if size is None else checks.exactly("size", size, "width", "height")
        )
        settings = {
            "format": checks.text("format", format).lower(),
            "frames": None if frames is None else checks.count32("frames", frames, 1),
            "every": checks.count("every", every, 1),
            "delay": checks.count("delay", delay, 20, 2**16 - 1),
            "follow": bool(follow),
            "grid": bool(grid),
            "cell_size": None
            if cell_size is None
            else checks.count32("cell_size", cell_size, 1),
            "max_size": checks.count32("max_size", max_size),
            "size": sides and tuple(checks.count32("size", side) for side in sides),
            "shading": bool(shading),
            "theme": checks.text("theme", theme),
            "colours": [checks.text("each of colours", colour) for colour in colours],
            "grid_colour": None
            if grid_colour is None
            else checks.text("grid_colour", grid_colour),
            "region": None if region is None else checks.region(region),
        }
        data, notes = _gol.render(self._cells, settings)
        warn(notes)
        return Image(format=format.lower(), data=data)

    def _repr_png_(self) -> bytes:
        return _gol.thumbnail(self._cells)

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        return f"<gol.Pattern{name}: {self._cells.describe()}>"

    def __bool__(self) -> bool:
        return not self._cells.is_empty()

    def __eq__(self, other: object) -> bool:
        return (
            self._cells.equals(other._cells)
            if isinstance(other, Pattern)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return self._cells.digest()

    def __copy__(self) -> "Pattern":
        return self

    def __deepcopy__(self, _: object) -> "Pattern":
        return self

    def __reduce__(self) -> tuple[type["Pattern"], tuple[()], bytes | tuple[bytes]]:
        # The tuple marks a pattern that names no rule.
        state = _gol.pickled(self._cells)
        return Pattern, (), state if self._cells.names_a_rule else (state,)

    def __setstate__(self, state: bytes | tuple[bytes]) -> None:
        data = state[0] if isinstance(state, tuple) and state else state
        self._cells = _gol.unpickled(
            checks.instance("a pickled pattern", data, bytes),
            not isinstance(state, tuple),
        )


def _operand(other: object) -> _gol.Cells:
    return checks.instance("what a pattern is combined with", other, Pattern)._cells
