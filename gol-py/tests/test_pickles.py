"""Pickling patterns, simulations and results.

`pattern[n]` is the pattern after `n` generations.
"""

import pickle
from pathlib import Path

import pytest
from helpers import one_transition_rule_file

import gol
from gol import Pattern

# The first release wrote this file. It holds `sample_values()` and a simulation.
FIRST_RELEASE_PICKLE = Path(__file__).parent / "saved/first.pickle"


def sample_values() -> list[object]:
    """Values of the types that can be pickled, in the order of the saved pickle."""
    far_glider = Pattern("glider")[4 * 10**30]
    # This pattern has a name, a rule with more than two states, and a bounded grid.
    wire = Pattern("#N Wire\nx = 4, y = 1, rule = WireWorld:T8,8\nBA2C!")[1]
    census = gol.census(2, root="k_test")
    return [
        far_glider,
        wire,
        Pattern("glider").identify(),
        Pattern("gosper-gun").identify(),
        census,
        census.largest,
        wire.find(wire),
        wire.bounds,
    ]


def test_a_pickle_from_the_first_release_still_loads() -> None:
    values, simulation = pickle.loads(FIRST_RELEASE_PICKLE.read_bytes())
    assert values == sample_values()

    # Equality ignores these details, so they are checked separately.
    far_glider, wire, glider_identity, *_ = values
    assert far_glider.generation == 4 * 10**30
    assert wire.name == "Wire"
    assert str(glider_identity).startswith("spaceship")

    # The saved simulation had run the acorn for 7 generations on this backend.
    assert simulation.backend == "tile"
    assert simulation.generation == 7
    assert simulation.snapshot() == Pattern("acorn")[7]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_values_survive_a_round_trip_in_every_protocol(protocol: int) -> None:
    # Under B0, all of empty space comes alive.
    alive_background = Pattern(rule="B0/S")[1]
    # Under LifeHistory, a cell that dies is left in state 2.
    marked_dead_cell = Pattern("o!", rule="LifeHistory")[1]
    values = [*sample_values(), Pattern(), alive_background, marked_dead_cell]
    assert pickle.loads(pickle.dumps(values, protocol)) == values


def test_a_huge_regular_pattern_has_a_small_pickle() -> None:
    # The gun has made some 10**98 gliders, but a repeated square is stored only once.
    huge = Pattern("gosper-gun")[10**100]
    pickled = pickle.dumps(huge)
    assert len(pickled) < 200_000

    copy = pickle.loads(pickled)
    assert copy == huge
    assert copy.generation == 10**100
    assert copy.name == "gosper-gun"


def test_a_pickle_includes_the_rule_file() -> None:
    rule_file = Path("Age.rule")
    rule_file.write_text(one_transition_rule_file("Age"))
    pickled = pickle.dumps(Pattern("o!", rule="Age", rules="."))
    rule_file.unlink()
    # Under this rule, a lone cell goes from state 1 to state 2.
    one_cell_in_state_2 = {2: 1}
    assert pickle.loads(pickled).advance(1).states == one_cell_in_state_2


def test_a_damaged_pickle_is_refused() -> None:
    pickled = pickle.dumps(Pattern("glider"))
    # Misspell the name of a field, without changing the pickle's length.
    damaged = pickled.replace(b"branches", b"blanches")
    with pytest.raises(gol.InputError, match="damaged"):
        pickle.loads(damaged)
