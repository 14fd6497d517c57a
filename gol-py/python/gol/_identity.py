"""What `Pattern.identify` answers: the command's JSON, with its numbers as numbers."""

import json
from dataclasses import dataclass, field, fields
from typing import Any, Literal


@dataclass(frozen=True, kw_only=True, repr=False)
class Growth:
    """How a pattern was seen to grow. A field that does not apply is None, or empty."""

    order: Literal["linear", "quadratic"] | None = None
    observed_until: int | None = None
    """The last generation that was looked at. Growth is observed, and not proved."""
    apgcode: str | None = None
    source: str | None = None
    """What makes the growth, such as "gun" or "puffer". The fields down to `separated` are about it."""
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    products: dict[str, int] = field(default_factory=dict)
    """How many of each object it makes in a period, by apgcode."""
    names: dict[str, str] = field(default_factory=dict)
    separated: bool | None = None
    other_sources: list["Growth"] = field(default_factory=list)
    """Any further sources, each with only the fields from `source` to `separated`."""

    def __repr__(self) -> str:
        return _fields_that_apply(self)


@dataclass(frozen=True, kw_only=True, repr=False)
class Identity:
    """What a pattern is, in the fields of `gol identify --json`. One that does not apply is None, or empty.

    Generations count from the pattern's own. `print` gives the command's words.
    """

    kind: Literal["still-life", "oscillator", "spaceship", "dies", "settles", "unknown"]
    period: int | None = None
    dx: int | None = None
    """How far it moves to the right in a period."""
    dy: int | None = None
    """How far it moves down in a period."""
    speed: str | None = None
    apgcode: str | None = None
    name: str | None = None
    lifespan: int | None = None
    """The generation at which it dies or settles."""
    generations: int | None = None
    """How long it was followed, if it is unknown."""
    population: int | None = None
    """When it settles, or after `generations`."""
    peak_population: int | None = None
    peak_generation: int | None = None
    objects: dict[str, int] = field(default_factory=dict)
    """How many there are of each object, by apgcode, the commonest first."""
    names: dict[str, str] = field(default_factory=dict)
    """The common names of those that have one."""
    separated: bool | None = None
    """False if the objects were not found."""
    min_population: int | None = None
    max_population: int | None = None
    width: int | None = None
    height: int | None = None
    mod: int | None = None
    heat: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    rotor: int | None = None
    stator: int | None = None
    symmetry: str | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    min_isotropic_rule: str | None = None
    max_isotropic_rule: str | None = None
    trend: str | None = None
    growth: Growth | None = None
    _words: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return _fields_that_apply(self)

    def __str__(self) -> str:
        return self._words or repr(self)


def _fields_that_apply(answer: Growth | Identity) -> str:
    values = {each.name: getattr(answer, each.name) for each in fields(answer) if each.compare}
    shown = (f"{name}={value!r}" for name, value in values.items() if value not in (None, {}, []))
    return f"{type(answer).__name__}({', '.join(shown)})"


# The JSON has its whole numbers as text, since they can pass 2^53.
_WHOLE = {each.name for kind in (Growth, Identity) for each in fields(kind) if each.type == int | None}


def _typed(values: dict[str, Any]) -> dict[str, Any]:
    for name, value in values.items():
        if name in _WHOLE:
            values[name] = int(value)
        elif name in ("objects", "products"):
            values[name] = {apgcode: int(count) for apgcode, count in value.items()}
        elif name == "growth":
            values[name] = Growth(**_typed(value))
        elif name == "other_sources":
            values[name] = [Growth(**_typed(source)) for source in value]
    return values


def identity_of(text: str, words: str) -> Identity:
    return Identity(**_typed(json.loads(text)), _words=words)
