"""Reads a pattern from whichever kind of source it is given."""

import os
from collections.abc import Iterable

from . import _checks as checks
from . import _gol
from ._errors import InputError, warn
from ._limits import Limits

Folders = checks.Path | Iterable[checks.Path]


def settings(
    rule: str | _gol.Cells | None = None,
    rules: Folders = (),
    alive_cells: bool = False,
    limits: Limits = (None, None),
) -> dict[str, object]:
    folders = (
        [rules]
        if isinstance(rules, str | os.PathLike)
        else checks.several("rules", rules)
    )
    return {
        "rule": None
        if rule is None or isinstance(rule, _gol.Cells)
        else checks.text("rule", rule),
        "rule_of": rule if isinstance(rule, _gol.Cells) else None,
        "rules": [checks.path("each of rules", folder) for folder in folders],
        "alive_cells": alive_cells,
        "limits": limits,
    }


def read(
    source: object,
    rule: str | _gol.Cells | None = None,
    rules: Folders = (),
    alive_cells: bool = False,
    limits: Limits = (None, None),
) -> _gol.Cells:
    reading = settings(rule, rules, alive_cells, limits)
    if isinstance(source, _gol.Cells):
        cells = source.alive_cells() if alive_cells else source
        return cells if rule is None else _gol.with_rule(cells, reading)
    if isinstance(source, os.PathLike):
        cells, warnings = _gol.open(checks.path("source", source), reading)
    elif isinstance(source, bytes | bytearray):
        cells, warnings = _gol.read_bytes(source, reading)
    elif not isinstance(source, str):
        raise checks.wrong_type(
            "source",
            "text, a path, bytes or a Pattern (for an array, see from_numpy)",
            source,
        )
    elif not source.strip():
        raise InputError("the source is blank. For an empty pattern, give none")
    elif "\n" in source:
        cells, warnings = _gol.read_text(checks.text("source", source), reading)
    else:
        cells, warnings = _gol.read(checks.path("source", source), reading)
    warn(warnings)
    return cells
