"""The exceptions, and the one kind of warning."""

import inspect
import warnings
from collections.abc import Iterable


class Error(Exception):
    """Any failure in gol."""


class InputError(Error, ValueError):
    """A pattern, a rule or an argument is wrong."""


class InputTypeError(InputError, TypeError):
    """An argument is of the wrong type."""


class FileError(Error, OSError):
    """A file could not be opened or written."""

    errno: int | None = None
    """The system's number for the cause, if it gave one."""


class LimitError(Error):
    """The work is too large. If it is past the memory limit, `set_limits` can allow more."""


class LifeWarning(UserWarning):
    """The work was done, but something may not be as was meant. A format may have had no place for the rule, say."""


def warn(messages: Iterable[str]) -> None:
    """Gives each warning, as from the line that called into the package."""
    for message in messages:
        frame, level = inspect.currentframe(), 1
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, LifeWarning, stacklevel=level)
