"""The package's exceptions, and its warning category."""

import inspect
import warnings
from collections.abc import Iterable


class Error(Exception):
    """The base class of every exception that gol raises."""


class InputError(Error, ValueError):
    """A pattern, a rule or an argument is wrong."""


class InputTypeError(InputError, TypeError):
    """An argument is of the wrong type."""


class FileError(Error, OSError):
    """A file could not be opened or written."""

    errno: int | None = None
    """The operating system's error number, if there is one."""


class LimitError(Error):
    """The work would exceed the memory limit, or another limit.

    `set_limits` can raise the memory limit.
    """


class LifeWarning(UserWarning):
    """The call succeeded, but its result may not be what you meant.

    For example, a pattern was saved in a format that cannot store its rule.
    """


def warn(messages: Iterable[str]) -> None:
    """Issues a `LifeWarning` for each message, attributed to the user's own line."""
    for message in messages:
        # Walk up the stack to the first frame that is outside this package.
        frame = inspect.currentframe()
        stack_level = 1
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            frame = frame.f_back
            stack_level += 1
        warnings.warn(message, LifeWarning, stacklevel=stack_level)
