"""Cells to and from NumPy's arrays, a strip at a time, so that Ctrl-C is heard. It is imported only when needed."""

from collections.abc import Iterator, Set
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _gol
from ._errors import InputError, InputTypeError, LimitError

# About how many numbers a strip has.
STRIP = 1 << 22
# A window on a pattern is no narrower than this, unless the array is.
MIN_WIDTH = 1 << 11

_COORDINATES = "x and y are whole numbers of 64 bits"


def states_of(
    cells: _gol.Cells, x: int, y: int, width: int, height: int
) -> NDArray[np.uint8]:
    _gol.require_memory(width * height)
    array = _zeros((height, width), np.uint8)
    across = min(width, max(MIN_WIDTH, STRIP // max(height, 1))) or 1
    down = STRIP // across
    for top in range(0, height, down):
        for left in range(0, width, across):
            window = array[top : top + down, left : left + across]
            states = _gol.window(
                cells, (x + left, y + top), (window.shape[1], window.shape[0])
            )
            if states is not None:
                window[:] = np.frombuffer(states, np.uint8).reshape(window.shape)
    return array


def places_of(cells: _gol.Cells) -> NDArray[np.int64]:
    places = _gol.places(cells)
    array = _zeros((len(places), 2), np.int64)
    for start in range(0, len(places), STRIP):
        array[start : start + STRIP] = np.frombuffer(
            places.strip(start, STRIP), np.int64
        ).reshape(-1, 2)
    return array


def from_states(
    states: ArrayLike, setting: _gol.Cells, corner: tuple[int, int] | None
) -> _gol.Cells:
    array = _numbers("the array", states)
    if array.ndim != 2:
        raise InputError(
            f"the array must have two dimensions, as array[y, x], and it has {array.ndim}"
        )
    if array.size == 0:
        return setting
    height, width = array.shape
    columns, rows = setting.grid()
    centred = (-(width // 2) if columns else 0, -(height // 2) if rows else 0)
    strips = list(_strips(array, np.uint8, "a state is a whole number from 0 to 255"))
    return _gol.from_rows(setting, strips, width, corner or centred)


def from_places(places: Any) -> _gol.Cells:
    places = list(places) if isinstance(places, Set | Iterator) else places
    array = _numbers("the cells", places, "biufO")
    if array.dtype.kind in "fO" and not isinstance(places, np.ndarray):
        # NumPy rounds integers of mixed types to floats.
        array = np.asarray(places, object)
    if array.shape != (0,) and array.shape[1:] != (2,):
        raise InputError(
            f"the cells must be rows of (x, y), and their shape is {array.shape}"
        )
    if array.dtype == object:
        array = np.array([_coordinate(value) for value in array.flat], np.int64)
    return _gol.from_places(list(_strips(array.reshape(-1, 2), np.int64, _COORDINATES)))


def _coordinate(value: Any) -> int:
    if not isinstance(value, Real | np.bool_):
        raise InputTypeError(f"the cells must hold numbers, not {type(value).__name__}")
    number: Any = value.item() if isinstance(value, np.generic) else value
    if not -(2**63) <= number < 2**63 or number != int(number):
        raise InputError(f"among the cells there is {value}, and {_COORDINATES}")
    return int(number)


def _zeros(shape: tuple[int, int], kind: type[np.generic]) -> NDArray[Any]:
    try:
        return np.zeros(shape, kind)
    except (MemoryError, ValueError) as error:
        raise LimitError(f"the array: {error}") from None


def _numbers(name: str, values: ArrayLike, kinds: str = "biuf") -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: {error}") from None
    if array.dtype.kind not in kinds:
        raise InputTypeError(
            f"{name} must hold numbers of at most 64 bits, not {array.dtype}"
        )
    if np.ma.is_masked(values):
        raise InputError(
            f"{name}: some values are masked. Say what they are with filled()"
        )
    return array


def _strips(
    array: NDArray[Any], kind: type[np.integer[Any]], wanted: str
) -> Iterator[bytes]:
    """Whole rows at a time, each number as `kind`, which must hold it exactly."""
    _gol.require_memory(array.size * np.dtype(kind).itemsize)
    down = max(1, STRIP // array.shape[1])
    for top in range(0, len(array), down):
        given = array[top : top + down]
        with np.errstate(invalid="ignore"):
            strip = given.astype(kind, copy=False)
        if not np.can_cast(given.dtype, kind) and (changed := strip != given).any():
            row, column = divmod(int(changed.argmax()), array.shape[1])
            raise InputError(
                f"at [{top + row}, {column}] there is {given[row, column]}, and {wanted}"
            )
        yield strip.tobytes()
