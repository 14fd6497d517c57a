"""`gol.census`, which runs soups (random patterns) and counts the objects they leave.

An object is named by its apgcode, such as "xs4_33". `docs/census.md` defines the other
terms.
"""

from pathlib import Path

import pytest
from helpers import command_json, run_command, stringify_integers

import gol
from gol import Pattern

BLOCK_APGCODE = "xs4_33"
GLIDER_APGCODE = "xq4_153"


def test_a_census_has_the_same_results_as_the_command() -> None:
    census = gol.census(40, root="k_test", symmetry="D2_x")
    arguments = ("census", "--root", "k_test", "--symmetry", "D2_x", "--soups", "40")
    expected = command_json(*arguments)

    assert stringify_integers(census.objects) == expected["objects"]
    # Comparing dicts ignores their order, so compare that separately.
    assert list(census.objects) == list(expected["objects"])

    # Python gives a soup's number. The command gives its seed: `root`, then the number.
    sample_seeds = {}
    for apgcode, numbers in census.samples.items():
        sample_seeds[apgcode] = [f"k_test{number}" for number in numbers]
    assert sample_seeds == expected["samples"]

    assert f"{census}\n" == run_command(*arguments).stdout
    assert census.soup(3) == Pattern.hashsoup("k_test3", symmetry="D2_x")


def test_the_soups_of_a_census_can_be_run_again() -> None:
    census = gol.census(20, seed=5, rule="B36/S23")

    rarest = list(census.objects)[-1]
    soup_number = census.samples[rarest][0]
    sample = census.soup(soup_number)
    assert rarest in sample.identify().objects

    for record in (census.longest_lived[0], census.largest[0]):
        settled = census.soup(record.soup).advance(record.lifespan)
        assert settled.population == record.population


def test_a_census_can_run_given_patterns() -> None:
    generator = (Pattern(name) for name in ("r-pentomino", "diehard", "glider"))
    census = gol.census(patterns=generator)
    assert census.soups == 3
    # The R-pentomino settles after 1,103 generations, and makes six gliders. The
    # diehard leaves nothing, and the third pattern is the seventh glider.
    assert census.objects[GLIDER_APGCODE] == 7
    assert census.longest_lived[0].lifespan == 1103
    assert census.soup(0) == Pattern("r-pentomino")


def test_the_soups_argument_limits_how_many_of_the_given_patterns_are_run() -> None:
    census = gol.census(soups=1, patterns=[Pattern("block"), Pattern("glider")])
    assert census.objects == {BLOCK_APGCODE: 1}
    assert gol.census(soups=0, patterns=[Pattern("block")]).soups == 0


def test_a_census_of_no_patterns_is_empty() -> None:
    assert gol.census(patterns=[]).soups == 0


def one_of_three_shards(index: int) -> gol.Census:
    """Runs a third of a census of 30 soups."""
    return gol.census(30, shard=(index, 3))


def test_a_shard_runs_only_its_share_of_the_soups() -> None:
    first = one_of_three_shards(0)
    assert first.soups == 10
    assert first.missing_shards == [(1, 3), (2, 3)]


def test_shards_add_up_to_the_whole_census() -> None:
    first, second, third = (one_of_three_shards(index) for index in range(3))
    assert first.merge(second, third).objects == gol.census(30).objects


def test_merging_only_some_of_the_shards_gives_a_warning() -> None:
    with pytest.warns(gol.LifeWarning, match="missing or unfinished: 2/3"):
        one_of_three_shards(0).merge(one_of_three_shards(1))


def test_a_shard_cannot_be_merged_with_itself() -> None:
    first = one_of_three_shards(0)
    with pytest.raises(gol.InputError, match="counted twice"):
        first.merge(first)


def test_python_resumes_a_census_that_the_command_began() -> None:
    run_command("census", "--soups", "10", "-o", "census.json")
    resumed = gol.census(20, file="census.json")
    assert resumed == gol.Census.open("census.json")
    assert resumed == gol.census(20)


def test_the_command_resumes_a_census_that_python_saved() -> None:
    gol.census(25).save(Path("census.json"))
    result = run_command("census", "--soups", "30", "-o", "census.json")
    assert "continuing from the 25 soups" in result.stderr


def test_a_file_with_another_seed_is_refused_and_left_alone() -> None:
    path = Path("census.json")
    gol.census(30).save(path)
    contents = path.read_bytes()
    message = r"census\.json: the seed is 0, where 1 was expected"
    with pytest.raises(gol.InputError, match=message):
        gol.census(40, seed=1, file="census.json")
    assert path.read_bytes() == contents


def test_a_saved_census_is_replaced_only_by_one_that_includes_its_soups() -> None:
    gol.census(2).save("census.json")
    with pytest.raises(gol.InputError, match="not replaced"):
        gol.census(1).save("census.json")
    gol.census(3).save("census.json")
    assert gol.Census.open("census.json").soups == 3


def test_a_rule_file_overrides_a_built_in_rule_name_in_a_census() -> None:
    # This table has no transitions, so no cell is ever born and every cell survives.
    Path("HighLife.rule").write_text(
        "@RULE HighLife\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
    )
    census = gol.census(patterns=[Pattern("block")], rule="HighLife", rules=".")
    assert census.rule == "B/S012345678"


def test_hexagonal_soups_reach_the_same_populations_as_in_python_lifelib() -> None:
    # python-lifelib is another Life library. Each population is from generation 1,000.
    expected_populations = {"k_test0": 17, "k_test1": 12, "k_test2": 10}
    for seed, expected in expected_populations.items():
        soup = Pattern.hashsoup(seed, rule="B2/S34H")
        assert soup.advance(1000).population == expected
