"""What `Pattern.identify` answers: the command's JSON, with its numbers as numbers."""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from . import _gol

T = TypeVar("T")


class _Answer:
    """One object of the JSON. Its fields are `_Field`s."""

    _json: dict[str, Any]

    def _whole(self) -> dict[str, Any]:
        return self._json

    def to_dict(self) -> dict[str, Any]:
        """The fields that apply, in the order of the command's JSON. `growth` is a dict too."""
        return {name: _plain(getattr(self, name)) for name in self._whole()}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._whole())})"

    def __eq__(self, other: object) -> bool:
        return (
            self._whole() == other._whole()
            if isinstance(other, _Answer)
            else NotImplemented
        )


class _Field(Generic[T]):
    """A field that cannot be set. `convert` is given its value in the JSON, or None."""

    def __init__(self, convert: Callable[[Any], T], doc: str | None = None) -> None:
        self.convert, self.__doc__ = convert, doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, answer: _Answer | None, owner: type) -> T:
        if answer is None:
            return self  # type: ignore[return-value]  # Only help() and the like ask the class.
        return self.convert(
            (answer._json if self.name in answer._json else answer._whole()).get(
                self.name
            )
        )

    def __set__(self, answer: _Answer, value: object) -> None:
        raise AttributeError(f"{self.name} cannot be set")


def _optional(convert: Callable[[Any], T], doc: str | None = None) -> _Field[T | None]:
    return _Field(lambda value: None if value is None else convert(value), doc)


def _by_apgcode(convert: Callable[[Any], T], doc: str) -> _Field[dict[str, T]]:
    return _Field(
        lambda values: {code: convert(value) for code, value in (values or {}).items()},
        doc,
    )


def _plain(value: object) -> object:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return value.to_dict() if isinstance(value, _Answer) else value


def _growth(values: dict[str, Any]) -> "Growth":
    growth = Growth()
    growth._json = values
    return growth


class Growth(_Answer):
    """How a pattern was seen to grow. A field that does not apply is None, or empty."""

    order = _optional(str, 'Either "linear" or "quadratic".')
    observed_until = _optional(
        int,
        "The last generation that was looked at. Growth is observed, and not proved.",
    )
    apgcode = _optional(str, 'Catagolue\'s name for it, which starts with "yl".')
    source = _optional(str, 'What makes the growth, such as "gun" or "puffer".')
    period = _optional(int, "The source's period.")
    dx = _optional(int, "How far the source moves to the right in a period.")
    dy = _optional(int, "How far it moves down.")
    speed = _optional(str, 'Its speed, such as "c/12 diagonal".')
    products = _by_apgcode(int, "How many of each object it makes in a period.")
    names = _by_apgcode(str, "The common names of the products that have one.")
    separated = _optional(bool, "False if the products were not found.")
    other_objects = _by_apgcode(
        int, "How many of each object were found that are no part of the growth."
    )
    other_sources = _Field(
        lambda sources: [_growth(source) for source in sources or []],
        "Any further sources.",
    )


class Identity(_Answer):
    """What a pattern is, in the fields of `gol identify --json`. One that does not apply is None, or empty.

    Generations count from the pattern's own. `print` gives the command's words.
    """

    kind = _Field(
        str,
        'One of "still-life", "oscillator", "spaceship", "dies", "settles" and "unknown".',
    )
    period = _optional(
        int, "The least number of generations after which it comes back."
    )
    dx = _optional(int, "How far it moves to the right in a period.")
    dy = _optional(int, "How far it moves down in a period.")
    speed = _optional(str, 'Such as "c/4 diagonal".')
    apgcode = _optional(str, "Catagolue's name for it.")
    name = _optional(str, "Its common name.")
    lifespan = _optional(int, "The generation at which it dies or settles.")
    generations = _optional(int, "How long it was followed, if it is unknown.")
    population = _optional(
        int, "Its population when it settles, or after `generations`."
    )
    peak_population = _optional(int, "Its greatest population up to its lifespan.")
    peak_generation = _optional(int, "The first generation that has that.")
    objects = _by_apgcode(
        int, "How many there are of each object, the commonest first."
    )
    names = _by_apgcode(str, "The common names of the objects that have one.")
    separated = _optional(bool, "False if the objects were not found.")
    min_population = _optional(int, "The fewest cells of any phase.")
    max_population = _optional(int, "The most cells of any phase.")
    width = _optional(
        int, "Of the box around all phases, or of a spaceship's widest phase."
    )
    height = _optional(
        int, "Of the box around all phases, or of a spaceship's tallest phase."
    )
    mod = _optional(
        int, "The first generation at which it comes back in any orientation."
    )
    heat = _optional(float, "The mean number of cells that change in a generation.")
    rotor = _optional(int, "How many of an oscillator's cells change.")
    stator = _optional(int, "How many are always alive.")
    volatility = _optional(float, "The rotor's share of both.")
    strict_volatility = _optional(
        float, "The share of cells whose own period is the whole period."
    )
    symmetry = _optional(str, "That of its cells, by Catagolue's name.")
    min_rule = _optional(
        str, "The least rule in which it does the same, of those that count neighbours."
    )
    max_rule = _optional(str, "The greatest such rule.")
    min_isotropic_rule = _optional(
        str, "The least isotropic rule in which it does the same."
    )
    max_isotropic_rule = _optional(str, "The greatest such rule.")
    trend = _optional(str, "What its population was doing, if it is unknown.")
    growth = _optional(_growth, "How it grows, if that is regular.")

    _words: str
    # A search seldom looks past a small object's apgcode. So the rest is found from these cells when it is asked for.
    _unmeasured: _gol.Cells | None = None

    @classmethod
    def _of(cls, cells: _gol.Cells, generations: int | None) -> "Identity":
        identity, small = (
            cls(),
            _gol.identify_small(cells) if generations is None else None,
        )
        if small is None:
            identity._find(cells, generations)
        else:
            identity._json = dict(
                zip(("kind", "period", "dx", "dy", "apgcode"), small, strict=True)
            )
            identity._unmeasured = cells
        return identity

    def _find(self, cells: _gol.Cells, generations: int | None) -> None:
        text, self._words = _gol.identify(cells, generations)
        self._json = json.loads(text)
        self._unmeasured = None

    def _whole(self) -> dict[str, Any]:
        if (cells := self._unmeasured) is not None:
            self._find(cells, None)
        return self._json

    def __str__(self) -> str:
        self._whole()
        return self._words

    def __getstate__(self) -> dict[str, object]:
        return {"_json": self._whole(), "_words": self._words}
