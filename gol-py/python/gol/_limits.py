"""How many threads and how much memory a call may use."""

from types import EllipsisType

from . import _checks as checks
from . import _gol

# A number of threads and a number of bytes. None means that the limit is not set.
Limits = tuple[int | None, int | None]
NO_LIMITS: Limits = (None, None)

# The `gol` command has the same limit for `--threads`.
_MAX_THREADS = 1024


def set_limits(
    *,
    threads: int | EllipsisType | None = ...,
    memory: int | str | EllipsisType | None = ...,
) -> dict[str, int | None]:
    """Limits the threads and the memory of every later call in this process.

    `memory` is a number of bytes, or a size such as "4G". A call that would need more
    raises `LimitError`. Otherwise the limits have no effect on any result.

    A limit that you leave out stays as it is. None restores a limit's default. The
    defaults are one thread for each core, and half of the available memory.

    Returns the previous limits, so that `set_limits(**previous)` restores them.
    """
    previous_threads, previous_memory = _gol.process_limits()
    # `...` marks an argument that was left out, since None has a meaning of its own.
    if threads is ...:
        threads = previous_threads
    if memory is ...:
        memory = previous_memory
    _gol.set_process_limits(check_limits(threads, memory))
    return {"threads": previous_threads, "memory": previous_memory}


def check_limits(threads: int | None, memory: int | str | None) -> Limits:
    """Checks both limits, and converts a size such as "4G" to bytes."""
    if isinstance(memory, str):
        memory = _gol.parse_memory_size(checks.text("memory", memory))
    if threads is not None:
        threads = checks.unsigned("threads", threads, minimum=1, maximum=_MAX_THREADS)
    if memory is not None:
        memory = checks.uint64("memory", memory, minimum=1)
    return threads, memory
