"""Reads a pattern from any kind of source: a name, a path, text, bytes or a pattern."""

import os
from collections.abc import Iterable

from . import _checks as checks
from . import _gol
from ._errors import InputError, warn
from ._limits import NO_LIMITS, Limits

# One folder, or several, in which to look for rule files.
Folders = checks.Path | Iterable[checks.Path]


def read_options(
    rule: str | _gol.NativePattern | None = None,
    rule_folders: Folders = (),
    alive_cells_only: bool = False,
    limits: Limits = NO_LIMITS,
) -> dict[str, object]:
    """Checks the options, and returns the fields of `ReadOptions` in `reading.rs`.

    `rule` is a rule's name, or a pattern whose rule and grid are to be copied.
    """
    if isinstance(rule_folders, str | os.PathLike):
        folders = [rule_folders]
    else:
        # Error messages say "rules", which is the public name of `rule_folders`.
        folders = checks.as_list("rules", rule_folders)

    rule_name = None
    copy_rule_from = None
    if isinstance(rule, _gol.NativePattern):
        copy_rule_from = rule
    elif rule is not None:
        rule_name = checks.text("rule", rule)

    return {
        "rule_name": rule_name,
        "copy_rule_from": copy_rule_from,
        "rule_folders": [
            checks.path("each item of rules", folder) for folder in folders
        ],
        "alive_cells_only": alive_cells_only,
        "limits": limits,
    }


def read_pattern(
    source: object,
    rule: str | _gol.NativePattern | None = None,
    rule_folders: Folders = (),
    alive_cells_only: bool = False,
    limits: Limits = NO_LIMITS,
) -> _gol.NativePattern:
    """Reads `source` in the way that suits its type, and issues any warnings."""
    options = read_options(rule, rule_folders, alive_cells_only, limits)

    if isinstance(source, _gol.NativePattern):
        pattern = source
        if alive_cells_only:
            pattern = pattern.alive_cells()
        if rule is not None:
            pattern = _gol.with_rule(pattern, options)
        return pattern

    if isinstance(source, os.PathLike):
        pattern, warnings = _gol.read_file(checks.path("source", source), options)
    elif isinstance(source, bytes | bytearray):
        pattern, warnings = _gol.read_bytes(source, options)
    elif isinstance(source, str):
        pattern, warnings = _read_string(source, options)
    else:
        expected = "text, a path, bytes or a Pattern (for an array, see from_numpy)"
        raise checks.wrong_type("source", expected, source)
    warn(warnings)
    return pattern


def _read_string(
    source: str, options: dict[str, object]
) -> tuple[_gol.NativePattern, list[str]]:
    """Returns the pattern that a string names or contains, and the warnings."""
    if not source.strip():
        raise InputError("the source is blank. For an empty pattern, call Pattern()")
    if "\n" in source:
        return _gol.read_text(checks.text("source", source), options)
    # One line may be a built-in name, an apgcode, a pattern's text or a file's name.
    # A file's name need not be valid UTF-8, so the line is checked as a path.
    return _gol.read_argument(checks.path("source", source), options)
