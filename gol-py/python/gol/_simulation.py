"""`Simulation`, which advances one pattern in place."""

from typing import TYPE_CHECKING, SupportsIndex

from . import _checks as checks
from . import _gol
from ._limits import Limits, check_limits
from ._pattern import Bounds, Pattern
from ._reading import read_pattern

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray


class Simulation:
    """A pattern that is advanced in place by a backend (an algorithm that runs it).

    Unlike `Pattern.advance`, a simulation keeps the backend's caches between calls, so
    it suits a long run in many steps.

    After Ctrl-C or a `LimitError`, the simulation is at a complete generation, and you
    can save it or continue. If several threads advance it, their calls run one after
    another. Another thread, or a signal handler, can read or save it while it advances.

    >>> gun = Simulation("gosper-gun", backend="hashlife", memory="1G")
    >>> gun.advance(3 * 10**9)
    >>> gun.population
    500000036
    """

    def __init__(
        self,
        pattern: Pattern | checks.Path | bytes,
        *,
        backend: str = "auto",
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        """Starts from a pattern, or from any source that `Pattern` can read.

        `gol.backends()` lists the backends. `threads` and `memory` override those of
        `set_limits`.
        """
        backend = checks.text("backend", backend)
        self._limits = check_limits(threads, memory)
        self._backend = backend
        if isinstance(pattern, Pattern):
            start = pattern._native
        else:
            start = read_pattern(pattern, limits=self._limits)
        self._native = _gol.NativeSimulation(start, backend, self._limits)

    def advance(self, generations: SupportsIndex = 1) -> None:
        """Advances by the given number of generations."""
        self._native.advance(checks.unsigned("generations", generations))

    def advance_until(self, condition: str, generations: SupportsIndex = 2**64) -> bool:
        """Advances until a condition holds, but by at most `generations`.

        Returns whether the condition was met. If it holds already, the simulation stays
        where it is. The condition is "dies", "repeats", "population>N" or
        "population<N".

        Consecutive calls with the same condition continue one search, so "repeats" can
        match a generation from an earlier call. Calling `advance` ends the search, and
        a copy of the simulation starts a new one.

        >>> diehard = Simulation("diehard")
        >>> diehard.advance_until("dies"), diehard.generation
        (True, 130)
        """
        max_generations = checks.unsigned("generations", generations)
        condition = checks.text("condition", condition)
        return self._native.advance_until(condition, max_generations)

    @property
    def backend(self) -> str:
        """The name of the backend."""
        return self._backend

    @property
    def generation(self) -> int:
        """The number of the current generation."""
        return self._native.generation()

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0."""
        return self._native.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the cells, or None if there are no cells."""
        bounds = self._native.bounds()
        if bounds is None:
            return None
        return Bounds(*bounds)

    def snapshot(self) -> Pattern:
        """Returns a copy of the current generation."""
        return Pattern._wrap(self._native.snapshot())

    def save(self, path: checks.Path) -> None:
        """Writes the current generation to a file, as `Pattern.save` does."""
        self.snapshot().save(path)

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[np.generic]":
        """Makes `np.asarray(simulation)` give the states of the current generation."""
        return self.snapshot().__array__(dtype, copy)

    def _repr_png_(self) -> bytes:
        """The picture that Jupyter displays for the simulation."""
        return self.snapshot()._repr_png_()

    def __repr__(self) -> str:
        return f"<gol.Simulation on {self.backend}: {self._native.describe()}>"

    def __getstate__(self) -> tuple[Pattern, str, Limits]:
        return self.snapshot(), self._backend, self._limits

    def __setstate__(self, state: tuple[Pattern, str, Limits]) -> None:
        pattern, backend, limits = state
        threads, memory = limits
        # Do not call `self.__init__`, because a subclass's may take other arguments.
        Simulation.__init__(
            self, pattern, backend=backend, threads=threads, memory=memory
        )
