"""Checks arguments before they reach the compiled module, so that each mistake is a `gol.Error` that names one."""

import operator
import os
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

from ._errors import InputError, InputTypeError, LimitError

Path = str | os.PathLike[str]
T = TypeVar("T")

# The command's limit. It is well past the deepest pattern.
MAX_BITS = 1 << 16


def wrong_type(name: str, wanted: str, value: object) -> InputTypeError:
    return InputTypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if isinstance(value, kind):
        return value
    raise wrong_type(name, f"a {kind.__name__}", value)


def integer(name: str, value: Any) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number, such as 1000 or 10**9", value) from None
    if number.bit_length() > MAX_BITS:
        raise LimitError(f"{name} is too large: keep below 2^{MAX_BITS}")
    return number


def count(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    number = integer(name, value)
    if number < least:
        raise InputError(f"{name} must be {least} or more")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most}")
    return number


def count32(name: str, value: object, least: int = 0) -> int:
    return count(name, value, least, 2**32 - 1)


def count64(name: str, value: object) -> int:
    return count(name, value, 0, 2**64 - 1)


def text(name: str, value: object) -> str:
    string = instance(name, value, str)
    try:
        string.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"{name}: {error}") from None
    return string


def path(name: str, value: Any) -> str:
    try:
        return os.fsdecode(os.fsencode(value))
    except TypeError:
        raise wrong_type(name, "a path", value) from None
    except UnicodeError as error:
        raise InputError(f"{name}: {error}") from None


def several(name: str, values: Iterable[T], most: int | None = None) -> list[T]:
    try:
        items = iter(values)
    except TypeError:
        raise wrong_type(name, "a list or other iterable", values) from None
    return list(islice(items, most))


def exactly(name: str, values: Iterable[T], *parts: str) -> list[T]:
    items = several(name, values, len(parts) + 1)
    if len(items) != len(parts):
        raise InputError(f"{name} must be ({', '.join(parts)})")
    return items


def region(value: Iterable[object]) -> tuple[int, int, int, int]:
    x, y, width, height = exactly("region", value, "x", "y", "width", "height")
    return (
        integer("x", x),
        integer("y", y),
        count("width", width, 1),
        count("height", height, 1),
    )
