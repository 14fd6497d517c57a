"""`Identity` and `Growth`, the results of `Pattern.identify`.

Both wrap the JSON that `gol identify --json` prints, and show its fields as read-only
attributes. The JSON holds integers as strings, and the attributes convert them to
`int`. `docs/identify.md` defines the terms.
"""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from . import _gol

T = TypeVar("T")

# The fields that `_gol.identify_small` returns, in order.
_QUICK_FIELDS = ("kind", "period", "dx", "dy", "apgcode")


class _JsonObject:
    """A wrapped JSON object. A subclass declares a `_Field` for each of its keys."""

    # The keys and values that are known so far. Do not rename this attribute, because
    # stored pickles contain its name.
    _json: dict[str, Any]

    def _complete_json(self) -> dict[str, Any]:
        """Every key and value. A subclass may compute the missing ones here."""
        return self._json

    def to_dict(self) -> dict[str, Any]:
        """The fields that apply, in the same order as in `gol identify --json`.

        A nested result, such as `growth`, becomes a dict too.
        """
        names = self._complete_json()
        return {name: _to_builtin_types(getattr(self, name)) for name in names}

    def __repr__(self) -> str:
        fields = [f"{name}={getattr(self, name)!r}" for name in self._complete_json()]
        return f"{type(self).__name__}({', '.join(fields)})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _JsonObject):
            return NotImplemented
        return self._complete_json() == other._complete_json()


def _to_builtin_types(value: object) -> object:
    """Replaces each `_JsonObject` in a field's value with a dict."""
    if isinstance(value, list):
        return [_to_builtin_types(item) for item in value]
    if isinstance(value, _JsonObject):
        return value.to_dict()
    return value


class _Field(Generic[T]):
    """A descriptor for a read-only attribute that reads the JSON key of the same name.

    `convert` turns the JSON value into the attribute's value. It is given None if the
    key is absent. `doc` is what `help()` shows for the attribute.
    """

    def __init__(self, convert: Callable[[Any], T], doc: str) -> None:
        self.convert = convert
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: _JsonObject | None, owner: type) -> T:
        if instance is None:
            # The attribute was read from the class, as `help()` does.
            return self  # type: ignore[return-value]
        values = instance._json
        if self.name not in values:
            # The key may be among those that have not been computed yet.
            values = instance._complete_json()
        return self.convert(values.get(self.name))

    def __set__(self, instance: _JsonObject, value: object) -> None:
        raise AttributeError(f"{self.name} cannot be set")


def _optional(convert: Callable[[Any], T], doc: str) -> _Field[T | None]:
    """A field that is None when it does not apply."""

    def convert_unless_none(value: Any) -> T | None:
        return None if value is None else convert(value)

    return _Field(convert_unless_none, doc)


def _by_apgcode(convert: Callable[[Any], T], doc: str) -> _Field[dict[str, T]]:
    """A field that is a dict keyed by apgcode. It is empty if the JSON omits it."""

    def convert_values(values: dict[str, Any] | None) -> dict[str, T]:
        if values is None:
            return {}
        return {apgcode: convert(value) for apgcode, value in values.items()}

    return _Field(convert_values, doc)


def _to_growth(values: dict[str, Any]) -> "Growth":
    growth = Growth()
    growth._json = values
    return growth


def _to_growth_list(sources: list[dict[str, Any]] | None) -> "list[Growth]":
    if sources is None:
        return []
    return [_to_growth(source) for source in sources]


class Growth(_JsonObject):
    """How a pattern was observed to grow.

    The source is the part of the pattern that keeps making objects, such as a gun. The
    objects that it makes are its products. A field that does not apply is None, or
    empty.
    """

    order = _optional(str, 'Either "linear" or "quadratic".')
    observed_until = _optional(
        int, "The last generation that was checked. Growth is observed, not proved."
    )
    apgcode = _optional(str, 'Catagolue\'s code for the growth. It starts with "yl".')
    source = _optional(
        str, 'The kind of source, such as "gun", or "puffer" if it moves.'
    )
    period = _optional(int, "The source's period.")
    dx = _optional(int, "How far the source moves to the right in one period.")
    dy = _optional(int, "How far the source moves down in one period.")
    speed = _optional(str, 'The source\'s speed, such as "c/12 diagonal".')
    products = _by_apgcode(int, "How many of each object are made in one period.")
    names = _by_apgcode(str, "The common name of each product that has one.")
    separated = _optional(bool, "False if the products could not be separated.")
    other_objects = _by_apgcode(
        int, "How many of each object were found that take no part in the growth."
    )
    other_sources = _Field(_to_growth_list, "A `Growth` for each further source.")


class Identity(_JsonObject):
    """What a pattern is or becomes. It has the same fields as `gol identify --json`.

    A field that does not apply is None, or empty. Generations are counted from the
    pattern's own generation. Printing an identity shows the text of `gol identify`.

    The phases of a periodic pattern are the shapes that it takes during one period. An
    apgcode is the standard code for an object, from the online census Catagolue.
    """

    kind = _Field(
        str,
        'One of "still-life", "oscillator", "spaceship", "dies", "settles" and '
        '"unknown".',
    )
    period = _optional(int, "The fewest generations after which the pattern repeats.")
    dx = _optional(int, "How far the pattern moves to the right in one period.")
    dy = _optional(int, "How far the pattern moves down in one period.")
    speed = _optional(
        str, 'Such as "c/4 diagonal", where c is one cell per generation.'
    )
    apgcode = _optional(str, 'The pattern\'s apgcode, such as "xq4_153".')
    name = _optional(str, 'The pattern\'s common name, such as "glider".')
    lifespan = _optional(int, "The generation at which the pattern dies or settles.")
    generations = _optional(int, 'How long the pattern was run, if it is "unknown".')
    population = _optional(
        int, "The population when the pattern settles, or after `generations`."
    )
    peak_population = _optional(int, "The largest population up to `lifespan`.")
    peak_generation = _optional(int, "The first generation with `peak_population`.")
    objects = _by_apgcode(int, "The count of each object, the commonest first.")
    names = _by_apgcode(str, "The common name of each object that has one.")
    separated = _optional(bool, "False if the objects could not be separated.")
    min_population = _optional(int, "The fewest cells in any phase.")
    max_population = _optional(int, "The most cells in any phase.")
    width = _optional(
        int, "The width of the box around all phases, or of a spaceship's widest phase."
    )
    height = _optional(
        int,
        "The height of the box around all phases, or of a spaceship's tallest phase.",
    )
    mod = _optional(
        int, "Like `period`, but a rotated or reflected shape counts as a repeat too."
    )
    heat = _optional(float, "The mean number of cells that change in a generation.")
    rotor = _optional(int, "How many of an oscillator's cells change.")
    stator = _optional(int, "How many of an oscillator's cells are always alive.")
    volatility = _optional(float, "The fraction `rotor / (rotor + stator)`.")
    strict_volatility = _optional(
        float, "The fraction of the cells that oscillate at the full period."
    )
    symmetry = _optional(str, 'Catagolue\'s name for the symmetry, such as "C1".')
    min_rule = _optional(
        str,
        "The rule with the fewest birth and survival conditions under which the "
        "pattern behaves the same, among the rules that only count neighbours.",
    )
    max_rule = _optional(str, "Like `min_rule`, but with the most conditions.")
    min_isotropic_rule = _optional(
        str,
        "Like `min_rule`, but among isotropic rules, which can also depend on how the "
        "neighbours are arranged.",
    )
    max_isotropic_rule = _optional(
        str, "Like `min_isotropic_rule`, but with the most conditions."
    )
    trend = _optional(str, 'How the population was changing, if `kind` is "unknown".')
    growth = _optional(_to_growth, "How the pattern grows, if its growth is regular.")

    # The text that `gol identify` prints. Do not rename this attribute, because stored
    # pickles contain its name.
    _words: str
    # Most callers read only `_QUICK_FIELDS`, so the other fields are not computed until
    # one of them is read. The pattern is kept here until then.
    _pending_pattern: _gol.NativePattern | None = None

    @classmethod
    def _from_pattern(
        cls, pattern: _gol.NativePattern, max_generations: int | None
    ) -> "Identity":
        """Identifies a pattern. A small object gets only `_QUICK_FIELDS` at first."""
        identity = cls()
        # `identify_small` cannot be given a limit on the generations.
        if max_generations is None:
            quick_values = _gol.identify_small(pattern)
            if quick_values is not None:
                identity._json = dict(zip(_QUICK_FIELDS, quick_values, strict=True))
                identity._pending_pattern = pattern
                return identity
        identity._compute_all_fields(pattern, max_generations)
        return identity

    def _compute_all_fields(
        self, pattern: _gol.NativePattern, max_generations: int | None
    ) -> None:
        json_text, words = _gol.identify(pattern, max_generations)
        self._words = words
        self._json = json.loads(json_text)
        self._pending_pattern = None

    def _compute_pending_fields(self) -> None:
        # The attribute is read only once, because another thread may clear it.
        pattern = self._pending_pattern
        if pattern is not None:
            self._compute_all_fields(pattern, max_generations=None)

    def _complete_json(self) -> dict[str, Any]:
        self._compute_pending_fields()
        return self._json

    def __str__(self) -> str:
        self._compute_pending_fields()
        return self._words

    def __getstate__(self) -> dict[str, object]:
        self._compute_pending_fields()
        return {"_json": self._json, "_words": self._words}
