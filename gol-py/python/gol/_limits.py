"""How many threads and how much memory a call may use."""

from . import _checks as checks
from . import _gol

Limits = tuple[int | None, int | None]


def set_limits(*, threads: int | None = None, memory: int | str | None = None) -> None:
    """Sets both limits for each later call in this process. No result depends on them.

    `threads` is one for each core unless it is given. `memory` is a number of bytes or a size such as "4G", and is half
    of what is available unless it is given. A call that would need more raises `LimitError`.
    """
    _gol.set_limits(limits(threads, memory))


def limits(threads: int | None, memory: int | str | None) -> Limits:
    if isinstance(memory, str):
        memory = _gol.memory_size(checks.text("memory", memory))
    return (
        None if threads is None else checks.count("threads", threads, 1, 1024),
        None if memory is None else checks.count("memory", memory, 1, 2**64 - 1),
    )
