"""`identify`, `find` and the census."""

from pathlib import Path

import pytest
from helpers import command, command_json

import gol
from gol import Pattern


def as_the_command_has_it(value: object) -> object:
    if isinstance(value, dict):
        return {name: as_the_command_has_it(each) for name, each in value.items()}
    if isinstance(value, list):
        return [as_the_command_has_it(each) for each in value]
    return str(value) if type(value) is int else value


def test_identities_have_their_published_figures() -> None:
    pulsar, lwss, acorn, gun = (
        Pattern(name).identify() for name in ("pulsar", "lwss", "acorn", "gosper-gun")
    )
    assert (pulsar.kind, pulsar.period, pulsar.rotor, pulsar.lifespan) == (
        "oscillator",
        3,
        64,
        None,
    )
    assert (lwss.kind, lwss.period, lwss.dx, lwss.dy, lwss.apgcode) == (
        "spaceship",
        4,
        -2,
        0,
        "xq4_6frc",
    )
    assert (acorn.kind, acorn.lifespan, acorn.objects["xq4_153"], acorn.apgcode) == (
        "settles",
        5206,
        13,
        None,
    )
    assert gun.growth is not None
    assert (gun.growth.period, gun.growth.products) == (30, {"xq4_153": 1})


@pytest.mark.parametrize(
    "source",
    ["block", "pulsar", "glider", "diehard", "r-pentomino", "gosper-gun", "xs8_rr"],
)
def test_an_identity_has_the_command_s_fields_and_words(source: str) -> None:
    identity = Pattern(source).identify()
    first = (identity.kind, identity.period, identity.dx, identity.dy, identity.apgcode)
    assert as_the_command_has_it(identity.to_dict()) == command_json("identify", source)
    assert f"{identity}\n" == command("identify", source).stdout
    assert first == (
        identity.kind,
        identity.period,
        identity.dx,
        identity.dy,
        identity.apgcode,
    )


def test_an_identity_is_a_value() -> None:
    identity = Pattern("glider").identify()
    assert identity == Pattern("glider").identify(10) != Pattern("block").identify()
    assert repr(identity).startswith("Identity(kind='spaceship', period=4,")
    assert Pattern("acorn").identify(3).kind == "unknown"
    with pytest.raises(AttributeError):
        identity.period = 1


def test_each_match_is_a_copy_of_the_part() -> None:
    glider, gun = Pattern("glider"), Pattern("gosper-gun")[300]
    matches = gun.find(glider, any_orientation=True, any_phase=True)
    assert len(matches) == 10
    assert not any(
        glider[it.phase].turn(it.orientation).place(it.x, it.y) - gun for it in matches
    )
    assert matches == sorted(matches, key=lambda it: (it.y, it.x))


def test_more_matches_than_can_be_listed_are_counted() -> None:
    glider, gun = Pattern("glider"), Pattern("gosper-gun")[30 * 10**20]
    assert gun.count(glider, any_orientation=True, any_phase=True) == 10**20
    with pytest.warns(gol.LifeWarning, match="3 of the"):
        assert len(gun.find(glider, any_phase=True, max_matches=3)) == 3


def test_a_census_is_the_command_s() -> None:
    arguments = ("census", "--root", "k_test", "--symmetry", "D2_x", "--soups", "40")
    census, expected = (
        gol.census(40, root="k_test", symmetry="D2_x"),
        command_json(*arguments),
    )
    assert as_the_command_has_it(census.objects) == expected["objects"]
    assert list(census.objects) == list(expected["objects"])
    assert {
        code: [f"k_test{soup}" for soup in soups]
        for code, soups in census.samples.items()
    } == expected["samples"]
    assert f"{census}\n" == command(*arguments).stdout
    assert census.soup(3) == Pattern.hashsoup("k_test3", symmetry="D2_x")


def test_a_census_s_soups_can_be_run_again() -> None:
    census = gol.census(20, seed=5, rule="B36/S23")
    rarest = list(census.objects)[-1]
    assert rarest in census.soup(census.samples[rarest][0]).identify().objects
    for record in (census.longest_lived[0], census.largest[0]):
        assert census.soup(record.soup)[record.lifespan].population == record.population


def test_a_census_takes_one_s_own_patterns() -> None:
    census = gol.census(
        patterns=(Pattern(name) for name in ("r-pentomino", "diehard", "glider"))
    )
    assert (
        census.soups,
        census.objects["xq4_153"],
        census.longest_lived[0].lifespan,
    ) == (3, 7, 1103)
    assert census.soup(0) == Pattern("r-pentomino")
    assert gol.census(1, patterns=[Pattern("block"), Pattern("glider")]).objects == {
        "xs4_33": 1
    }
    assert (
        gol.census(patterns=[]).soups
        == gol.census(0, patterns=[Pattern("block")]).soups
        == 0
    )


def test_shards_add_up_to_the_whole() -> None:
    first, *rest = (gol.census(30, shard=(index, 3)) for index in range(3))
    assert (first.soups, first.missing_shards) == (10, [(1, 3), (2, 3)])
    assert first.merge(*rest).objects == gol.census(30).objects
    with pytest.warns(gol.LifeWarning, match="missing or unfinished: 2/3"):
        first.merge(rest[0])
    with pytest.raises(gol.InputError, match="counted twice"):
        first.merge(first)


def test_a_census_goes_on_from_its_file_whoever_wrote_it() -> None:
    command("census", "--soups", "10", "-o", "census.json")
    assert (
        gol.census(20, file="census.json")
        == gol.Census.open("census.json")
        == gol.census(20)
    )
    gol.census(25).save(Path("census.json"))
    assert (
        "going on from the 25 soups"
        in command("census", "--soups", "30", "-o", "census.json").stderr
    )
    before = Path("census.json").read_bytes()
    with pytest.raises(
        gol.InputError, match=r"census\.json: the seed is 0, where 1 was expected"
    ):
        gol.census(40, seed=1, file="census.json")
    assert Path("census.json").read_bytes() == before


def test_a_census_replaces_only_one_whose_soups_it_has() -> None:
    gol.census(2).save("census.json")
    with pytest.raises(gol.InputError, match="not replaced"):
        gol.census(1).save("census.json")
    gol.census(3).save("census.json")
    assert gol.Census.open("census.json").soups == 3


def test_a_census_finds_its_rule_as_a_pattern_does() -> None:
    Path("HighLife.rule").write_text(
        "@RULE HighLife\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
    )
    assert (
        gol.census(patterns=[Pattern("block")], rule="HighLife", rules=".").rule
        == "B/S012345678"
    )


def test_hexagonal_soups_have_lifelib_s_populations() -> None:
    assert [
        Pattern.hashsoup(f"k_test{n}", rule="B2/S34H")[1000].population
        for n in range(3)
    ] == [17, 12, 10]
