"""Conway's Game of Life, and most other rules that the Life program Golly runs.

>>> import gol
>>> gol.Pattern("acorn")[5206].population  # After 5,206 generations.
633

Start with `Pattern`, which is immutable, or with `Simulation`, which advances in place
and suits a long run. `census` runs many soups (random patterns), and counts the objects
that they leave.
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
    """Maps the name of each backend that a `Simulation` can use to a description."""
    return dict(_gol.backends())


def patterns() -> dict[str, str]:
    """Maps the name of each built-in pattern to a description."""
    return dict(_gol.patterns())


# A pickle records each class's module. Making that module `gol`, and not `gol._pattern`
# for example, keeps stored pickles valid if the private modules are rearranged.
for _name in __all__:
    globals()[_name].__module__ = __name__
