"""Conway's Game of Life, and most other rules that Golly runs.

>>> import gol
>>> gol.Pattern("acorn")[5206].population
633

Start from `Pattern`, which is a value, or from `Simulation` for a long run. `census` counts what random soups leave.
"""

from . import _gol
from ._census import Census, Record, census
from ._errors import (
    Error,
    FileError,
    InputError,
    InputTypeError,
    LifeWarning,
    LimitError,
)
from ._identity import Growth, Identity
from ._image import Image
from ._limits import set_limits
from ._pattern import Bounds, Match, Pattern
from ._simulation import Simulation

__all__ = [
    "Bounds",
    "Census",
    "Error",
    "FileError",
    "Growth",
    "Identity",
    "Image",
    "InputError",
    "InputTypeError",
    "LifeWarning",
    "LimitError",
    "Match",
    "Pattern",
    "Record",
    "Simulation",
    "backends",
    "census",
    "patterns",
    "set_limits",
]
__version__: str = _gol.VERSION


def backends() -> dict[str, str]:
    """The name of each backend that a `Simulation` can run on, with what it suits."""
    return dict(_gol.backends())


def patterns() -> dict[str, str]:
    """The name of each built-in pattern, with what it is."""
    return dict(_gol.patterns())


# So that a pickle names only what is public, and outlives any change to the files here.
for _name in __all__:
    globals()[_name].__module__ = __name__
