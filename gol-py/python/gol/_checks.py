"""Checks arguments before they reach the compiled module.

Each check takes the argument's name and its value. It returns the value in the type
that the compiled module expects, or raises a `gol.Error` that names the argument.
"""

import operator
import os
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeVar

from ._errors import InputError, InputTypeError, LimitError

Path = str | os.PathLike[str]
T = TypeVar("T")

# The most bits that an integer argument may have. This is far more than any coordinate
# of a pattern needs.
MAX_INTEGER_BITS = 1 << 16


def wrong_type(name: str, expected: str, value: object) -> InputTypeError:
    """Makes the error for an argument of the wrong type. The caller raises it."""
    return InputTypeError(f"{name} must be {expected}, not {type(value).__name__}")


def optional(check: Callable[..., T], name: str, value: Any, **bounds: int) -> T | None:
    """Accepts None. Any other value goes to `check`, with bounds such as `minimum`."""
    if value is None:
        return None
    return check(name, value, **bounds)


def instance(name: str, value: object, expected_type: type[T]) -> T:
    """Accepts an instance of `expected_type`."""
    if isinstance(value, expected_type):
        return value
    raise wrong_type(name, f"a {expected_type.__name__}", value)


def integer(name: str, value: Any) -> int:
    """Accepts any type of integer, including NumPy's, but not a float."""
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number, such as 1000 or 10**9", value) from None
    if number.bit_length() > MAX_INTEGER_BITS:
        raise LimitError(f"{name} is too large: it must be below 2^{MAX_INTEGER_BITS}")
    return number


def unsigned(
    name: str, value: object, minimum: int = 0, maximum: int | None = None
) -> int:
    """Accepts an integer from `minimum` to `maximum`, inclusive."""
    number = integer(name, value)
    if number < minimum:
        raise InputError(f"{name} must be {minimum} or more")
    if maximum is not None and number > maximum:
        raise InputError(f"{name} must be at most {maximum}")
    return number


def uint16(name: str, value: object, minimum: int = 0) -> int:
    """Accepts an integer that fits in Rust's `u16`."""
    return unsigned(name, value, minimum, maximum=2**16 - 1)


def uint32(name: str, value: object, minimum: int = 0) -> int:
    """Accepts an integer that fits in Rust's `u32`."""
    return unsigned(name, value, minimum, maximum=2**32 - 1)


def uint64(name: str, value: object, minimum: int = 0) -> int:
    """Accepts an integer that fits in Rust's `u64`."""
    return unsigned(name, value, minimum, maximum=2**64 - 1)


def text(name: str, value: object) -> str:
    """Accepts a string that can be encoded as UTF-8, which Rust requires."""
    string = instance(name, value, str)
    try:
        string.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"{name}: {error}") from None
    return string


def path(name: str, value: Any) -> str:
    """Accepts a path that the file system's encoding can represent."""
    try:
        return os.fsdecode(os.fsencode(value))
    except TypeError:
        raise wrong_type(name, "a path", value) from None
    except UnicodeError as error:
        raise InputError(f"{name}: {error}") from None


def as_list(name: str, values: Iterable[T], max_length: int | None = None) -> list[T]:
    """Accepts any iterable. Only its first `max_length` items are read and listed."""
    try:
        items = iter(values)
    except TypeError:
        raise wrong_type(name, "a list or other iterable", values) from None
    return list(islice(items, max_length))


def unpack(name: str, values: Iterable[T], parts: tuple[str, ...]) -> list[T]:
    """Accepts an iterable that has exactly one item for each name in `parts`."""
    # One extra item shows that there are too many, even if the iterable is endless.
    items = as_list(name, values, max_length=len(parts) + 1)
    if len(items) != len(parts):
        raise InputError(f"{name} must be ({', '.join(parts)})")
    return items


def region(name: str, value: Iterable[object]) -> tuple[int, int, int, int]:
    """Accepts a rectangle of at least one cell, as (x, y, width, height)."""
    x, y, width, height = unpack(name, value, parts=("x", "y", "width", "height"))
    return (
        integer("x", x),
        integer("y", y),
        unsigned("width", width, minimum=1),
        unsigned("height", height, minimum=1),
    )
