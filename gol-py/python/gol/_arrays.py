"""Converts patterns to and from NumPy arrays.

There are two kinds of array. A state array holds the state of each cell of a rectangle,
as `array[y, x]`. A coordinate array has one (x, y) row for each cell that is not in
state 0.

Arrays pass to and from the compiled module in chunks of plain bytes, so that Python can
handle Ctrl-C between chunks. The rest of the package imports this module only when it
is needed, so that `import gol` does not import NumPy.
"""

from collections.abc import Iterator, Set
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _gol
from ._errors import InputError, InputTypeError, LimitError

# About how many states or coordinates are copied at once. Larger chunks would delay
# Ctrl-C, and smaller ones would need more calls.
_CHUNK_LENGTH = 1 << 22
# A state array is filled one rectangular window at a time, and each window is one
# chunk. A tall array would get very thin windows, so they have this minimum width,
# unless the array itself is narrower. It is the width of a square chunk.
_MIN_WINDOW_WIDTH = 1 << 11

# NumPy's `dtype.kind` codes for booleans, signed and unsigned integers, and floats.
_NUMERIC_KINDS = "biuf"
# The codes for floats, and for Python objects such as integers of over 64 bits.
_FLOAT_KIND = "f"
_OBJECT_KIND = "O"

# The second half of the message about an invalid value.
_STATE_REQUIREMENT = "a state must be a whole number from 0 to 255"
_COORDINATE_REQUIREMENT = "x and y must be whole numbers that fit in 64 bits"


def to_state_array(
    pattern: _gol.NativePattern, region: tuple[int, int, int, int]
) -> NDArray[np.uint8]:
    """The states of the cells in `region`, which is (x, y, width, height)."""
    x, y, width, height = region
    _gol.check_array_memory(width * height)
    array = _zeros((height, width), np.uint8)
    if array.size == 0:
        return array

    width_of_full_height_chunk = _CHUNK_LENGTH // height
    preferred_width = max(_MIN_WINDOW_WIDTH, width_of_full_height_chunk)
    window_width = min(width, preferred_width)
    window_height = _CHUNK_LENGTH // window_width
    for top in range(0, height, window_height):
        for left in range(0, width, window_width):
            window = array[top : top + window_height, left : left + window_width]
            _fill_window(window, pattern, top_left=(x + left, y + top))
    return array


def _fill_window(
    window: NDArray[np.uint8], pattern: _gol.NativePattern, top_left: tuple[int, int]
) -> None:
    """Copies states from `pattern` into `window`, which must start as all zeros."""
    height, width = window.shape
    states = _gol.states_in_window(pattern, top_left, width, height)
    if states is not None:  # None means that every state is 0.
        window[:] = np.frombuffer(states, np.uint8).reshape(window.shape)


def to_coordinate_array(pattern: _gol.NativePattern) -> NDArray[np.int64]:
    """The (x, y) of each cell that is not in state 0, sorted by y and then by x."""
    coordinates = _gol.list_coordinates(pattern)
    array = _zeros((len(coordinates), 2), np.int64)
    for start in range(0, len(coordinates), _CHUNK_LENGTH):
        chunk = coordinates.chunk(start, _CHUNK_LENGTH)
        rows = np.frombuffer(chunk, np.int64).reshape(-1, 2)
        array[start : start + _CHUNK_LENGTH] = rows
    return array


def from_state_array(
    states: ArrayLike, template: _gol.NativePattern, top_left: tuple[int, int] | None
) -> _gol.NativePattern:
    """A pattern with these states.

    `template` is an empty pattern, which supplies the rule, grid and generation.
    """
    array = _checked_array("the array", states, _NUMERIC_KINDS)
    if array.ndim != 2:
        raise InputError(
            "the array must have two dimensions, as array[y, x], "
            f"and it has {array.ndim}"
        )
    if array.size == 0:
        return template

    height, width = array.shape
    if top_left is None:
        top_left = _default_top_left(template, width, height)
    chunks = list(_chunks(array, np.uint8, _STATE_REQUIREMENT))
    return _gol.from_state_rows(template, chunks, width, top_left)


def _default_top_left(
    template: _gol.NativePattern, width: int, height: int
) -> tuple[int, int]:
    """Centres an array along each bounded axis of the grid. Other axes start at 0."""
    x = 0 if template.grid_columns() is None else -(width // 2)
    y = 0 if template.grid_rows() is None else -(height // 2)
    return x, y


def from_coordinates(coordinates: Any) -> _gol.NativePattern:
    """A pattern with a cell in state 1 for each (x, y) of an array or an iterable."""
    if isinstance(coordinates, Set | Iterator):
        # NumPy would treat a set or an iterator as a single object.
        coordinates = list(coordinates)
    array = _checked_array("the cells", coordinates, _NUMERIC_KINDS + _OBJECT_KIND)

    # NumPy converts a list of mixed types to floats, which rounds large integers. So
    # such a list is converted again, to an array that keeps each number as it is.
    may_be_mixed = array.dtype.kind in (_FLOAT_KIND, _OBJECT_KIND)
    if may_be_mixed and not isinstance(coordinates, np.ndarray):
        array = np.asarray(coordinates, object)

    is_empty_list = array.shape == (0,)
    has_two_columns = array.shape[1:] == (2,)
    if not (is_empty_list or has_two_columns):
        raise InputError(
            f"the cells must be rows of (x, y), and their shape is {array.shape}"
        )
    if array.dtype == object:
        # Checking each value flattens the array. `reshape` below restores two columns.
        array = np.array([_checked_coordinate(value) for value in array.flat], np.int64)

    rows = array.reshape(-1, 2)
    chunks = list(_chunks(rows, np.int64, _COORDINATE_REQUIREMENT))
    return _gol.from_coordinates(chunks)


def _checked_coordinate(value: Any) -> int:
    """Converts a number of any type to an `int`, if an `int64` can hold it exactly."""
    if not isinstance(value, Real | np.bool_):
        raise InputTypeError(f"the cells must hold numbers, not {type(value).__name__}")
    # A NumPy scalar becomes a Python number, so that the comparisons below are exact.
    number: Any = value.item() if isinstance(value, np.generic) else value
    is_in_range = -(2**63) <= number < 2**63
    if not is_in_range or number != int(number):
        raise InputError(
            f"the cells include the value {value}, but {_COORDINATE_REQUIREMENT}"
        )
    return int(number)


def _zeros(shape: tuple[int, int], dtype: type[np.generic]) -> NDArray[Any]:
    """Calls `np.zeros`, but raises `LimitError` if the array is too large."""
    try:
        return np.zeros(shape, dtype)
    except (MemoryError, ValueError) as error:
        raise LimitError(f"the array: {error}") from None


def _checked_array(name: str, values: ArrayLike, allowed_kinds: str) -> NDArray[Any]:
    """Converts `values` to an array whose `dtype.kind` is in `allowed_kinds`."""
    try:
        array = np.asarray(values)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: {error}") from None
    if array.dtype.kind not in allowed_kinds:
        raise InputTypeError(
            f"{name} must hold numbers of at most 64 bits, not {array.dtype}"
        )
    if np.ma.is_masked(values):
        raise InputError(
            f"{name}: some values are masked. Use filled() to replace them"
        )
    return array


def _chunks(
    array: NDArray[Any], dtype: type[np.integer[Any]], requirement: str
) -> Iterator[bytes]:
    """Yields the bytes of `array` as `dtype`, in chunks of whole rows.

    If `dtype` cannot hold a value exactly, the error states the `requirement`.
    """
    _gol.check_array_memory(array.size * np.dtype(dtype).itemsize)
    width = array.shape[1]
    rows_per_chunk = max(1, _CHUNK_LENGTH // width)
    for top in range(0, len(array), rows_per_chunk):
        original = array[top : top + rows_per_chunk]
        # NumPy need not warn of NaN or infinity, since they are refused below.
        with np.errstate(invalid="ignore"):
            converted = original.astype(dtype, copy=False)
        if not np.can_cast(original.dtype, dtype):
            changed_mask = converted != original
            if changed_mask.any():
                first_changed_index = int(changed_mask.argmax())
                row, column = divmod(first_changed_index, width)
                value = original[row, column]
                raise InputError(
                    f"the value at [{top + row}, {column}] is {value}, "
                    f"but {requirement}"
                )
        yield converted.tobytes()
