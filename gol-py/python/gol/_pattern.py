"""`Pattern`, the immutable value at the centre of the package.

Each method checks its arguments, and leaves the work to the compiled module `_gol`.
`_arrays` is imported inside the methods that use it, so that `import gol` does not
import NumPy.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsIndex, final

from . import _checks as checks
from . import _gol
from ._errors import InputError, warn
from ._identity import Identity
from ._image import Image
from ._reading import Folders, read_pattern

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

# A rectangle of cells, as (x, y, width, height).
Region = tuple[int, int, int, int]

_ORIENTATION_BY_DEGREES = {
    0: "upright",
    90: "rotate-90",
    180: "rotate-180",
    270: "rotate-270",
}
# The shortest time for which the renderer will show a frame of a GIF.
_MIN_DELAY_MILLISECONDS = 20
# The most states that a rule can have.
_MAX_STATES = 256


class Bounds(NamedTuple):
    """A rectangle of cells, whose top left cell is (x, y)."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """One result of `Pattern.find(part)`: a place where there is a copy of `part`.

    The copy has the same cells as `part[phase].turn(orientation).place(x, y)`.
    """

    x: int
    y: int
    phase: int
    orientation: str


@final
class Pattern:
    """Cells, together with their rule, their grid and their generation number.

    A pattern is immutable, so methods that transform it return a new pattern. x grows
    to the right and y grows downwards. An empty pattern counts as False.

    Two patterns are equal if they have the same cells in the same places, and the same
    rule and grid. Their generation numbers and names may differ.

    >>> glider = Pattern("glider")
    >>> glider[4] == glider.shift(1, 1)
    True

    Patterns combine like sets of cells:

    - `a | b` has the cells of both. Where they overlap, it has the states of `b`.
    - `a & b` has the cells of `a` where `b` also has a cell.
    - `a - b` has the cells of `a` where `b` has no cell.
    - `a ^ b` has the cells that are in only one of the two.

    The result has the generation number of `a`. A pattern that was not given a rule,
    such as a built-in pattern, takes the rule and the grid of the other operand.
    """

    __slots__ = ("__weakref__", "_native")
    _native: _gol.NativePattern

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
        """Reads a pattern. Without a source, it makes an empty pattern.

        `source` is a built-in name, an apgcode such as "xq4_153", a path, the text or
        bytes of a file, or another pattern. Another pattern is copied, with only the
        changes that the remaining arguments ask for.

        `rule` replaces the rule and the grid. It is a pattern to copy them from, or
        text such as "B36/S23", "WireWorld" or "B3/S23:T64,64", which is Life on a torus
        of 64x64 cells. `rules` names folders that are searched first for the files that
        define rules. `generation` replaces the generation number.

        History and Super rules have extra states, called markings, for trails, labels
        and walls. These are kept by default. With `alive_cells=True` or
        `all_states=False`, only the alive cells are kept, under the two-state rule.
        """
        native_source: object
        if isinstance(source, Pattern):
            native_source = source._native
        elif source is None:
            native_source = _gol.NativePattern()
        else:
            native_source = source
        native_rule = rule._native if isinstance(rule, Pattern) else rule
        alive_cells_only = bool(alive_cells) or not all_states

        native = read_pattern(native_source, native_rule, rules, alive_cells_only)
        if generation is not None:
            native = native.with_generation(checks.unsigned("generation", generation))
        return cls._wrap(native)

    @classmethod
    def _wrap(cls, native: _gol.NativePattern) -> "Pattern":
        """Wraps a pattern from the compiled module, without reading anything."""
        pattern = object.__new__(cls)
        pattern._native = native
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
        """Makes the pattern whose states are `array[y, x]`, where 0 is dead.

        `at` is the (x, y) of the array's top left cell. The default is (0, 0), except
        on a bounded grid. There the array is centred, so that an array of the grid's
        size fills the grid. `rule` and `generation` are as for `Pattern`.

        >>> Pattern.from_numpy([[1, 1, 1]]) == Pattern("blinker")
        True
        """
        from . import _arrays

        top_left = None
        if at is not None:
            x, y = checks.unpack("at", at, parts=("x", "y"))
            top_left = (checks.integer("x", x), checks.integer("y", y))
        template = Pattern(rule=rule, generation=generation)
        return cls._wrap(_arrays.from_state_array(array, template._native, top_left))

    @classmethod
    def from_cells(
        cls,
        cells: "ArrayLike | Iterable[tuple[int, int]]",
        *,
        rule: "str | Pattern | None" = None,
        generation: int = 0,
    ) -> "Pattern":
        """Makes a pattern with a cell in state 1 at each (x, y) in `cells`.

        `cells` is an array, a list, a set or another iterable. `rule` and `generation`
        are as for `Pattern`.
        """
        from . import _arrays

        pattern = Pattern._wrap(_arrays.from_coordinates(cells))
        return cls(pattern, rule=rule, generation=generation)

    @classmethod
    def soup(
        cls, width: int, height: int, *, seed: int = 0, density: float = 0.5
    ) -> "Pattern":
        """Makes a soup: a rectangle of random cells, whose top left cell is (0, 0).

        Each cell is alive with probability `density`. The same seed gives the same soup
        on every machine.
        """
        if not isinstance(density, Real) or not 0 <= density <= 1:
            raise InputError("density must be a probability from 0 to 1, such as 0.3")
        width = checks.uint32("width", width, minimum=1)
        height = checks.uint32("height", height, minimum=1)
        seed = checks.uint64("seed", seed)
        return cls._wrap(_gol.soup(width, height, seed, float(density)))

    @classmethod
    def hashsoup(
        cls, seed: str, *, symmetry: str = "C1", rule: "str | Pattern | None" = None
    ) -> "Pattern":
        """Makes the soup that the online census Catagolue has for a seed and a rule.

        A seed is text, such as "k_test0". The symmetry "C1" means no symmetry.
        """
        seed = checks.text("seed", seed)
        symmetry = checks.text("symmetry", symmetry)
        template = Pattern(rule=rule)
        return cls._wrap(_gol.hashsoup(seed, symmetry, template._native))

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0."""
        return self._native.population()

    @property
    def states(self) -> dict[int, int]:
        """The number of cells in each state other than 0."""
        return dict(self._native.population_by_state())

    @property
    def generation(self) -> int:
        """The generation number."""
        return self._native.generation()

    @property
    def rule(self) -> str:
        """The rule. A bounded grid follows it after a colon, as in "B3/S23:T64,64"."""
        return self._native.rule()

    @property
    def background(self) -> int:
        """The state of empty space, which is usually 0.

        Under a rule with B0 (birth with no alive neighbours), it can be 1. The pattern
        then consists of the cells that differ from the background, as in the Life
        program Golly. So `population` counts the dead cells, and `at()` and
        `to_numpy()` give 1 for a dead cell.
        """
        return self._native.background()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the cells, or None for an empty pattern."""
        bounds = self._native.bounds()
        if bounds is None:
            return None
        return Bounds(*bounds)

    @property
    def grid_bounds(self) -> Bounds | None:
        """The rectangle of the whole grid, or None if the grid is infinite."""
        columns = self._native.grid_columns()
        rows = self._native.grid_rows()
        if columns is None or rows is None:
            return None
        x_start, x_stop = columns
        y_start, y_stop = rows
        return Bounds(x_start, y_start, x_stop - x_start, y_stop - y_start)

    @property
    def name(self) -> str | None:
        """The pattern's name, if its file gave one."""
        return self._native.name()

    @property
    def author(self) -> str | None:
        """Who found or made the pattern, if its file said so."""
        return self._native.author()

    @property
    def comments(self) -> tuple[str, ...]:
        """The comments in the pattern's file, as one string for each line."""
        return tuple(self._native.comments())

    def at(self, x: SupportsIndex, y: SupportsIndex) -> int:
        """Returns the state of the cell at (x, y)."""
        return self._native.state_at(checks.integer("x", x), checks.integer("y", y))

    def advance(self, generations: SupportsIndex = 1) -> "Pattern":
        """Returns the pattern after the given number of generations.

        `pattern[generations]` is the same.

        >>> Pattern("r-pentomino").advance(10**30).population
        116
        """
        generations = checks.unsigned("generations", generations)
        return Pattern._wrap(self._native.advanced(generations))

    def __getitem__(self, generations: SupportsIndex) -> "Pattern":
        """Returns the pattern after the given number of generations."""
        return self.advance(generations)

    # This makes iteration an error. By default Python would iterate by calling
    # `__getitem__`, and would yield generations for ever.
    __iter__ = None

    def shift(self, dx: SupportsIndex, dy: SupportsIndex) -> "Pattern":
        """Returns the pattern moved `dx` cells to the right and `dy` cells down.

        On a torus, cells that pass one edge come in at the opposite edge.
        """
        dx = checks.integer("dx", dx)
        dy = checks.integer("dy", dy)
        return Pattern._wrap(self._native.shifted(dx, dy))

    def place(self, x: SupportsIndex, y: SupportsIndex) -> "Pattern":
        """Returns the pattern moved so that the top left of its bounds is at (x, y)."""
        x = checks.integer("x", x)
        y = checks.integer("y", y)
        return Pattern._wrap(self._native.placed_at(x, y))

    def flip(self, axis: Literal["x", "y"]) -> "Pattern":
        """Returns the mirror image. "x" changes x to -x, and "y" changes y to -y."""
        if checks.text("axis", axis).lower() not in ("x", "y"):
            raise InputError(f'axis must be "x" or "y", not {axis!r}')
        return self.turn(f"flip-{axis}")

    def rotate(self, degrees: SupportsIndex) -> "Pattern":
        """Returns the pattern rotated clockwise about (0, 0), by a multiple of 90°."""
        degrees = checks.integer("degrees", degrees)
        orientation = _ORIENTATION_BY_DEGREES.get(degrees % 360)
        if orientation is None:
            raise InputError("degrees must be a multiple of 90")
        return self.turn(orientation)

    def turn(self, orientation: str) -> "Pattern":
        """Returns the pattern after a sequence of flips and rotations.

        The steps are separated by colons, as in "flip-x:rotate-90". `Match.orientation`
        has this form.

        The rule and the grid are turned along with the cells. If that changes either of
        them, there is a warning.
        """
        orientation = checks.text("orientation", orientation)
        turned, rule_changed = self._native.turned(orientation)
        if rule_changed:
            warn([f"{self.rule} was turned with the cells, and is now {turned.rule()}"])
        return Pattern._wrap(turned)

    def crop(
        self,
        x: SupportsIndex,
        y: SupportsIndex,
        width: SupportsIndex,
        height: SupportsIndex,
    ) -> "Pattern":
        """Returns the cells within a rectangle, without moving them."""
        region = checks.region("region", (x, y, width, height))
        return Pattern._wrap(self._native.cropped(region))

    def __or__(self, other: "Pattern") -> "Pattern":
        """Returns the cells of both patterns."""
        return Pattern._wrap(self._native.union(_native_operand(other)))

    def __and__(self, other: "Pattern") -> "Pattern":
        """Returns the cells of this pattern where `other` also has a cell."""
        return Pattern._wrap(self._native.intersection(_native_operand(other)))

    def __sub__(self, other: "Pattern") -> "Pattern":
        """Returns the cells of this pattern where `other` has no cell."""
        return Pattern._wrap(self._native.difference(_native_operand(other)))

    def __xor__(self, other: "Pattern") -> "Pattern":
        """Returns the cells that are in only one of the two patterns."""
        return Pattern._wrap(self._native.symmetric_difference(_native_operand(other)))

    def find(
        self,
        part: "Pattern",
        *,
        any_orientation: bool = False,
        any_phase: bool = False,
        max_matches: int = 1_000_000,
        all_states: bool = False,
    ) -> list[Match]:
        """Finds the copies of `part` in this pattern, sorted by y and then by x.

        A copy must match the part's cells, and also the dead cells that touch them.
        With `any_orientation`, a copy may be rotated or reflected. With `any_phase`, it
        may have any of the shapes that the part takes during its period.

        If there are more than `max_matches` copies, the list is cut short, with a
        warning. Under a History or Super rule, only the alive cells are searched,
        unless `all_states` is set or the pattern has walls (state 6).

        >>> Pattern("gosper-gun").find(Pattern("block"))[0]
        Match(x=34, y=2, phase=0, orientation='upright')
        """
        part = checks.instance("part", part, Pattern)
        max_matches = checks.uint64("max_matches", max_matches)
        total, matches = _gol.find(
            self._native_for_search(all_states),
            part._native,
            bool(any_orientation),
            bool(any_phase),
            max_matches,
        )
        if total > max_matches:
            listed = f"only {max_matches} of the {total} matches are listed"
            warn([f"{listed}. Raise max_matches to list more"])
        return [
            Match(x=x, y=y, phase=phase, orientation=orientation)
            for x, y, phase, orientation in matches
        ]

    def count(
        self,
        part: "Pattern",
        *,
        any_orientation: bool = False,
        any_phase: bool = False,
        all_states: bool = False,
    ) -> int:
        """Counts the copies that `find` would find, without listing them.

        Counting a million copies takes little longer than counting one.
        """
        part = checks.instance("part", part, Pattern)
        total, _ = _gol.find(
            self._native_for_search(all_states),
            part._native,
            bool(any_orientation),
            bool(any_phase),
            max_matches=0,
        )
        return total

    def identify(
        self, generations: int | None = None, *, all_states: bool = False
    ) -> Identity:
        """Finds out whether the pattern repeats, dies, settles or grows.

        The result gives the pattern's period and speed, or when it settles and what it
        leaves, or how it grows.

        `generations` is how long the pattern may take to repeat or settle. The default
        is 100,000, or fewer if the pattern grows explosively. Small objects and regular
        growth are found regardless of this limit.

        Under a History or Super rule, only the alive cells are examined, unless
        `all_states` is set or the pattern has walls (state 6).

        >>> Pattern("lwss").identify().speed
        'c/2 orthogonal'
        """
        if generations is not None:
            generations = checks.uint64("generations", generations)
        return Identity._from_pattern(self._native_for_search(all_states), generations)

    def _native_for_search(self, all_states: bool) -> _gol.NativePattern:
        """The cells that `find`, `count` and `identify` examine.

        Markings would hide objects, so by default they are dropped. A pattern with
        walls keeps them, because walls kill the cells beside them.
        """
        if all_states:
            return self._native
        return self._native.without_passive_markings()

    @property
    def apgcode(self) -> str | None:
        """The standard code for a still life, oscillator or spaceship, like "xq4_153".

        It is None for any other pattern, and is the same as `identify().apgcode`.
        """
        return self.identify().apgcode

    def to_numpy(self, region: Region | None = None) -> "NDArray[np.uint8]":
        """Returns the states of the cells, as `array[y, x]`.

        The array covers `region`, which is (x, y, width, height). The default is the
        pattern's `bounds`. Raises `LimitError` if it would exceed the memory limit.
        """
        from . import _arrays

        if region is None:
            # An empty pattern has no bounds, and gives an empty array.
            region = self.bounds or Bounds(x=0, y=0, width=0, height=0)
        else:
            region = checks.region("region", region)
        return _arrays.to_state_array(self._native, region)

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[np.generic]":
        """Makes `np.asarray(pattern)` give the same array as `to_numpy`."""
        if copy is False:
            raise InputError("a pattern cannot become an array without being copied")
        array = self.to_numpy()
        return array if dtype is None else array.astype(dtype)

    def cells(self) -> "NDArray[np.int64]":
        """Returns an array with an (x, y) row for each cell that is not in state 0.

        The rows are sorted by y and then by x. Raises `LimitError` if the array would
        exceed the memory limit, or if a coordinate does not fit in 64 bits.
        """
        from . import _arrays

        return _arrays.to_coordinate_array(self._native)

    def rle(self) -> str:
        """Returns the pattern as RLE, the usual text format for sharing patterns."""
        text, warnings = _gol.to_rle(self._native)
        warn(warnings)
        return text

    def save(self, path: checks.Path) -> None:
        """Writes the pattern to a file, completely or not at all.

        The extension chooses the format: .rle, .mc, .cells, .lif or .l106. Add .gz to
        compress the file. Only .mc can store a huge pattern compactly. The call fails
        if the file would not read back under the same rule.
        """
        warnings = _gol.save(self._native, checks.path("path", path))
        warn(warnings)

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
        """Draws the pattern, as the command `gol render` does.

        A "gif" is an animation, which a notebook plays. These settings control it:

        - `frames`: the number of frames. The default is one period if the pattern
          returns to its first frame, and otherwise 60.
        - `every`: the generations from one frame to the next.
        - `delay`: the milliseconds from one frame to the next.
        - `follow`: whether the camera moves with the pattern.

        These settings apply to every format:

        - `grid`: whether to draw lines between the cells, in `grid_colour`.
        - `cell_size`: the width of a cell, in pixels.
        - `max_size`: the most pixels that the picture may have on either side.
        - `size`: the exact (width, height) in pixels, in place of `max_size`.
        - `shading`: whether a pixel that covers many cells is shaded by their number.
        - `theme`: the colours to use, unless the rule has its own.
        - `colours`: a CSS name or hexadecimal colour for each state, starting at 0.
        - `region`: the cells to draw, as (x, y, width, height).
        """
        # These are the fields of `RenderSettings` in `pictures.rs`.
        settings = {
            "format": checks.text("format", format).lower(),
            "frames": checks.optional(checks.uint32, "frames", frames, minimum=1),
            "every": checks.unsigned("every", every, minimum=1),
            "delay": checks.uint16("delay", delay, minimum=_MIN_DELAY_MILLISECONDS),
            "follow": bool(follow),
            "grid": bool(grid),
            "cell_size": checks.optional(
                checks.uint32, "cell_size", cell_size, minimum=1
            ),
            "max_size": checks.uint32("max_size", max_size),
            "size": checks.optional(_check_picture_size, "size", size),
            "shading": bool(shading),
            "theme": checks.text("theme", theme),
            "colours": _check_colours(colours),
            "grid_colour": checks.optional(checks.text, "grid_colour", grid_colour),
            "region": checks.optional(checks.region, "region", region),
        }
        data, warnings = _gol.render(self._native, settings)
        warn(warnings)
        return Image(format=format.lower(), data=data)

    def _repr_png_(self) -> bytes:
        """The picture that Jupyter displays for the pattern."""
        return _gol.thumbnail(self._native)

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        return f"<gol.Pattern{name}: {self._native.describe()}>"

    def __bool__(self) -> bool:
        return not self._native.is_empty()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._native.equals(other._native)

    def __hash__(self) -> int:
        return self._native.hash()

    # A pattern is immutable, so it can serve as its own copy.
    def __copy__(self) -> "Pattern":
        return self

    def __deepcopy__(self, _: object) -> "Pattern":
        return self

    def __reduce__(self) -> tuple[type["Pattern"], tuple[()], bytes | tuple[bytes]]:
        # Unpickling calls `Pattern()`, and passes `state` to its `__setstate__`.
        # The serialised bytes do not record whether the pattern was given a rule. So
        # `state` is the plain bytes if it was, and a tuple of them if it was not.
        data = _gol.serialise(self._native)
        state = data if self._native.has_explicit_rule else (data,)
        return Pattern, (), state

    def __setstate__(self, state: bytes | tuple[bytes]) -> None:
        has_explicit_rule = not isinstance(state, tuple)
        # An empty tuple means a damaged pickle, which the check below refuses.
        if isinstance(state, tuple) and len(state) > 0:
            state = state[0]
        data = checks.instance("a pickled pattern", state, bytes)
        self._native = _gol.deserialise(data, has_explicit_rule)


def _native_operand(other: object) -> _gol.NativePattern:
    """Checks the right-hand side of `|`, `&`, `-` or `^`."""
    return checks.instance("the right operand", other, Pattern)._native


def _check_colours(colours: Iterable[str]) -> list[str]:
    """Accepts an iterable of colours, or one string with commas between them."""
    if isinstance(colours, str):
        colours = colours.split(",")
    else:
        # The iterable may be endless, so it is cut short. Taking one colour more than
        # any rule needs still lets the renderer report that there are too many.
        colours = checks.as_list("colours", colours, max_length=_MAX_STATES + 1)
    return [checks.text("each item of colours", colour) for colour in colours]


def _check_picture_size(name: str, size: tuple[int, int]) -> tuple[int, int]:
    width, height = checks.unpack(name, size, parts=("width", "height"))
    return checks.uint32(name, width), checks.uint32(name, height)
