"""`Pattern.identify`, `Pattern.find` and `Pattern.count`.

An apgcode, such as "xq4_153", is the standard code for an object. `docs/identify.md`
defines the other terms.
"""

import pytest
from helpers import command_json, run_command, stringify_integers

import gol
from gol import Pattern

GLIDER_APGCODE = "xq4_153"


def test_the_pulsar_has_its_published_figures() -> None:
    pulsar = Pattern("pulsar").identify()
    assert pulsar.kind == "oscillator"
    assert pulsar.period == 3
    assert pulsar.rotor == 64
    assert pulsar.lifespan is None


def test_the_lightweight_spaceship_has_its_published_figures() -> None:
    lwss = Pattern("lwss").identify()
    assert lwss.kind == "spaceship"
    assert lwss.period == 4
    assert (lwss.dx, lwss.dy) == (-2, 0)
    assert lwss.apgcode == "xq4_6frc"


def test_the_acorn_has_its_published_figures() -> None:
    acorn = Pattern("acorn").identify()
    assert acorn.kind == "settles"
    assert acorn.lifespan == 5206
    assert acorn.objects[GLIDER_APGCODE] == 13
    assert acorn.apgcode is None


def test_the_gosper_gun_has_its_published_figures() -> None:
    growth = Pattern("gosper-gun").identify().growth
    assert growth is not None
    assert growth.period == 30
    assert growth.products == {GLIDER_APGCODE: 1}


def quick_fields(identity: gol.Identity) -> tuple[object, ...]:
    """The fields that `identify` finds by a shortcut if the object is small.

    The other fields are not computed until one of them is read.
    """
    return identity.kind, identity.period, identity.dx, identity.dy, identity.apgcode


@pytest.mark.parametrize(
    "source",
    ["block", "pulsar", "glider", "diehard", "r-pentomino", "gosper-gun", "xs8_rr"],
)
def test_an_identity_has_the_same_fields_and_text_as_the_command(source: str) -> None:
    identity = Pattern(source).identify()
    from_the_shortcut = quick_fields(identity)

    assert stringify_integers(identity.to_dict()) == command_json("identify", source)
    assert f"{identity}\n" == run_command("identify", source).stdout
    # `to_dict` has recomputed every field without the shortcut.
    assert quick_fields(identity) == from_the_shortcut


def test_an_identity_is_an_immutable_value() -> None:
    identity = Pattern("glider").identify()
    assert identity == Pattern("glider").identify(generations=10)
    assert identity != Pattern("block").identify()
    assert repr(identity).startswith("Identity(kind='spaceship', period=4,")
    with pytest.raises(AttributeError):
        identity.period = 1


def test_a_pattern_is_unknown_if_it_is_given_too_few_generations() -> None:
    assert Pattern("acorn").identify(generations=3).kind == "unknown"


def test_each_match_is_a_copy_of_the_part() -> None:
    glider = Pattern("glider")
    # The gun makes a glider every 30 generations.
    gun = Pattern("gosper-gun")[10 * 30]
    matches = gun.find(glider, any_orientation=True, any_phase=True)
    assert len(matches) == 10
    for match in matches:
        copy = glider[match.phase].turn(match.orientation).place(match.x, match.y)
        missing_cells = copy - gun
        assert not missing_cells
    assert matches == sorted(matches, key=lambda match: (match.y, match.x))


def test_matches_are_counted_even_if_there_are_too_many_to_list() -> None:
    glider = Pattern("glider")
    # The gun makes a glider every 30 generations.
    gun = Pattern("gosper-gun")[30 * 10**20]
    assert gun.count(glider, any_orientation=True, any_phase=True) == 10**20
    with pytest.warns(gol.LifeWarning, match="only 3 of the"):
        assert len(gun.find(glider, any_phase=True, max_matches=3)) == 3
