"""`Simulation`, for long runs."""

from typing import TYPE_CHECKING, SupportsIndex

from . import _checks as checks
from . import _gol
from ._limits import Limits, limits
from ._pattern import Bounds, Pattern
from ._reading import read

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray


class Simulation:
    """A pattern on a backend, which is advanced in place. Unlike `Pattern.advance`, it keeps what the backend has
    learnt from one call to the next.

    After Ctrl-C or a `LimitError` it stands at a whole generation, and can be saved or go on. Advances from several
    threads take turns. Another thread, or a signal handler, can look at it or save it during an advance.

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
        """Starts from a pattern, or from anything that `Pattern` reads. `gol.backends()` lists the backends. `threads`
        and `memory` take the place of those of `set_limits`."""
        self._backend, self._limits = (
            checks.text("backend", backend),
            limits(threads, memory),
        )
        cells = (
            pattern._cells
            if isinstance(pattern, Pattern)
            else read(pattern, limits=self._limits)
        )
        self._running = _gol.Simulation(cells, backend, self._limits)

    def advance(self, generations: SupportsIndex = 1) -> None:
        """Moves so many generations ahead."""
        self._running.advance(checks.count("generations", generations))

    def advance_until(self, condition: str, generations: SupportsIndex = 2**64) -> bool:
        """Moves to the first generation at which a condition holds, which may be this one, and returns True. If that is
        not within `generations`, it moves that many and returns False.

        The condition is "dies", "repeats", "population>N" or "population<N". Calls in a row with one condition are one
        run, so a repeat may be of a generation from an earlier call. `advance` ends the run, and a copy starts anew.

        >>> diehard = Simulation("diehard")
        >>> diehard.advance_until("dies"), diehard.generation
        (True, 130)
        """
        most = checks.count("generations", generations)
        return self._running.advance_until(checks.text("condition", condition), most)

    @property
    def backend(self) -> str:
        """The name of the backend."""
        return self._backend

    @property
    def generation(self) -> int:
        """The current generation's number."""
        return self._running.generation()

    @property
    def population(self) -> int:
        """How many cells are not in state 0."""
        return self._running.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the cells, if there are any."""
        bounds = self._running.bounds()
        return bounds and Bounds(*bounds)

    def snapshot(self) -> Pattern:
        """A copy of the current generation."""
        return Pattern._of(self._running.snapshot())

    def save(self, path: checks.Path) -> None:
        """Writes the current generation, as `Pattern.save` does."""
        self.snapshot().save(path)

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[np.generic]":
        """What NumPy takes it for: the array of its snapshot."""
        return self.snapshot().__array__(dtype, copy)

    def _repr_png_(self) -> bytes:
        return self.snapshot()._repr_png_()

    def __repr__(self) -> str:
        return f"<gol.Simulation on {self.backend}: {self._running.describe()}>"

    def __getstate__(self) -> tuple[Pattern, str, Limits]:
        return self.snapshot(), self._backend, self._limits

    def __setstate__(self, state: tuple[Pattern, str, Limits]) -> None:
        pattern, backend, (threads, memory) = state
        Simulation.__init__(
            self, pattern, backend=backend, threads=threads, memory=memory
        )
