"""How many threads and how much memory a call may use."""

from types import EllipsisType

from . import _checks as checks
from . import _gol

Limits = tuple[int | None, int | None]


def set_limits(
    *,
    threads: int | EllipsisType | None = ...,
    memory: int | str | EllipsisType | None = ...,
) -> dict[str, int | None]:
    """Sets limits for each later call in this process. One that is left out stays as it is. No result depends on them.

    With None, as at first, `threads` is one for each core and `memory` is half of what is available. `memory` is a
    number of bytes, or a size such as "4G". A call that would need more raises `LimitError`.

    It returns the limits as they were, so that `set_limits(**before)` puts them back.
    """
    before = _gol.limits()
    _gol.set_limits(
        limits(
            before[0] if threads is ... else threads,
            before[1] if memory is ... else memory,
        )
    )
    return {"threads": before[0], "memory": before[1]}


def limits(threads: int | None, memory: int | str | None) -> Limits:
    if isinstance(memory, str):
        memory = _gol.memory_size(checks.text("memory", memory))
    return (
        None if threads is None else checks.count("threads", threads, 1, 1024),
        None if memory is None else checks.count("memory", memory, 1, 2**64 - 1),
    )
