//! Tests of the fast and the exact soup runners, mostly by comparing one with the other.
//!
//! The fast runner keeps a soup on a *soup board*, a fixed rectangle that falls *asleep* once its
//! cells have a period of 1, 2 or 4. It *lifts* small spaceships off the board, and calculates
//! where they are. The exact runner takes no such shortcuts. What a soup settles into is its *ash*.

use gol::engines::InstructionSet;
use gol::grids::SetGrid;
use gol::{Backend, Control, Coordinate, Orientation, Pattern, Reader, Rule, Soup, Universe};
use gol_identify::Symmetry;
use gol_kernel::{Kernel, SoupBoard};
use gol_objects::cells::sorted;
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use super::SoupRunner;
use super::ash::Ash;
use super::exact::{self, SoupOutcome};
use super::fast::FastRunner;
use crate::series::{Series, pack_given_soup};

const CONWAY: &str = "B3/S23";
/// These include a rule that depends on the neighbours' positions, a hexagonal one, and one with
/// B0, whose empty space flashes.
const OTHER_RULES: [&str; 5] = [
    "B38/S23",
    "B3678/S34678",
    "B3/S2-i34q",
    "B2/S34H",
    "B01245/S0125",
];
/// A row of ten cells becomes a pentadecathlon. That oscillator keeps a board awake for ever.
const ROW_OF_TEN: &str = "OOOOOOOOOO";
const PENTADECATHLON_PERIOD: usize = 15;

/// What the two runners must agree on.
#[derive(Debug, PartialEq)]
struct Summary {
    sorted_apgcodes: Vec<String>,
    lifespan_and_population: Option<(u64, u64)>,
}

/// Summarises the ash of the runner's current soup. Measuring is slow, so it is optional.
fn summarise(runner: &mut SoupRunner<'_>, ash: &Ash, should_measure: bool) -> Summary {
    let control = &Control::new();
    let mut sorted_apgcodes: Vec<String> = ash.apgcodes(&runner.finder.rule).cloned().collect();
    sorted_apgcodes.sort_unstable();

    let mut lifespan_and_population = None;
    if should_measure {
        let lifespan = runner.measure_lifespan(ash, control).unwrap();
        assert!(runner.may_have_lived_for(lifespan, ash, control).unwrap());
        lifespan_and_population = Some((lifespan, ash.population_at(lifespan)));
    }
    Summary {
        sorted_apgcodes,
        lifespan_and_population,
    }
}

/// Makes a soup the runner's current one, and runs it with the fast runner.
fn run_fast(runner: &mut SoupRunner<'_>, id: u64) -> Option<Ash> {
    let control = &Control::new();
    runner.series.draw(id, &mut runner.soup, control).unwrap();
    let ash = runner.fast.run(&runner.soup, &mut runner.finder, control);
    ash.unwrap()
}

/// Asserts that the runners agree on the first `soup_count` soups of a series. Returns how many
/// were not compared, because the fast runner gave up on them.
fn compare_runners(
    series: &Series,
    soup_count: u64,
    rule: &str,
    instruction_set: InstructionSet,
) -> u64 {
    let rule: Rule = rule.parse().unwrap();
    let control = &Control::new();
    let mut runner = SoupRunner::new(&rule, series).unwrap();
    runner.fast = FastRunner::with_kernel(Kernel::new(&rule, instruction_set).unwrap());

    let mut given_up = 0;
    for id in 0..soup_count {
        let Some(fast_ash) = run_fast(&mut runner, id) else {
            given_up += 1;
            continue;
        };
        let soup = runner.soup_as_universe(control).unwrap();
        let outcome = exact::run(&soup, &mut runner.finder, control).unwrap();
        let SoupOutcome::Settled(exact_ash) = outcome else {
            panic!("only the fast runner settles soup {id} of {series:?} under {rule}")
        };
        // Measuring a lifespan is slow, so only one soup in 16 is measured.
        let should_measure = id % 16 == 0;
        assert_eq!(
            summarise(&mut runner, &fast_ash, should_measure),
            summarise(&mut runner, &exact_ash, should_measure),
            "soup {id} of {series:?} under {rule}"
        );
    }
    given_up
}

/// Compares the runners on every symmetry under Conway's rule, and on the default symmetry under
/// the other rules. Each case gets `other_soups` soups, except that the usual case (the default
/// symmetry under Conway's rule) gets `usual_soups`.
fn compare_on_every_kind_of_soup(usual_soups: u64, other_soups: u64) {
    for symmetry in Symmetry::all() {
        let is_usual = symmetry == Symmetry::default();
        let soup_count = if is_usual { usual_soups } else { other_soups };
        compare_on_hashed_soups(symmetry, CONWAY, soup_count);
    }
    for rule in OTHER_RULES {
        compare_on_hashed_soups(Symmetry::default(), rule, other_soups);
    }
}

fn compare_on_hashed_soups(symmetry: Symmetry, rule: &str, soup_count: u64) {
    let series = Series::Hashed {
        root: "k_test".into(),
        symmetry,
        is_mirrored: false,
    };
    let given_up = compare_runners(&series, soup_count, rule, InstructionSet::best());
    // The fast runner may give up on 2% of the soups, plus one, since 2% of a few soups is none.
    let max_given_up = 1 + soup_count / 50;
    assert!(
        given_up <= max_given_up,
        "{given_up} of {symmetry} under {rule} were not compared"
    );
}

/// Compares the runners under Conway's rule. Returns how many soups the fast runner gave up on.
fn compare_on_given_soups(soups: &[Pattern]) -> u64 {
    let soup_count = soups.len() as u64;
    compare_runners(
        &series_of(soups),
        soup_count,
        CONWAY,
        InstructionSet::best(),
    )
}

fn series_of(soups: &[Pattern]) -> Series {
    let packed_soups = soups.iter().map(|soup| pack_given_soup(soup).unwrap());
    Series::given(packed_soups.collect())
}

fn from_rle(rle: &str) -> Pattern {
    let loaded = Reader::new().read_bytes(rle).unwrap();
    loaded.file.universe.pattern().clone()
}

/// This many blocks of four cells each, five cells apart and in rows of 70.
fn blocks(count: i64) -> Pattern {
    let mut cells = Vec::new();
    for block in 0..count {
        let left = block % 70 * 5;
        let top = block / 70 * 5;
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            cells.push(Coordinate::new(left + dx, top + dy));
        }
    }
    Pattern::from_cells(cells, &Control::new()).unwrap()
}

fn conway_finder() -> ClusterFinder {
    ClusterFinder::new(ListRule::new(&Rule::default()).unwrap())
}

#[test]
fn the_runners_agree_on_a_few_soups_of_every_kind() {
    let usual_soups = 1000;
    let other_soups = 40;
    compare_on_every_kind_of_soup(usual_soups, other_soups);
}

#[test]
#[ignore = "slow without --release"]
fn the_runners_agree_on_many_soups_of_every_kind() {
    let usual_soups = 100_000;
    let other_soups = 2000;
    compare_on_every_kind_of_soup(usual_soups, other_soups);
}

#[test]
fn the_runners_agree_with_every_instruction_set() {
    let soup_count = 40;
    for instruction_set in InstructionSet::available() {
        let given_up = compare_runners(&Series::Seeded(3), soup_count, CONWAY, instruction_set);
        assert_eq!(given_up, 0);
    }
}

/// Random soups seldom put anything in the way of a lifted spaceship, so this test builds soups
/// that do.
#[test]
fn a_lifted_spaceship_still_meets_what_is_in_its_way() {
    let control = &Control::new();
    let glider = from_rle("bo$2bo$3o!");
    let block = from_rle("2o$2o!");
    let pulsar_predecessor = from_rle("bo$3o$obo$3o$bo!");
    let glider_head_on = from_rle("3o$o$bo!");
    let faster_ship_from_the_side = from_rle("bo2bo$o$o3bo$4o!");
    let spreading_r_pentomino = from_rle("b2o$2o$bo!");

    let mut soups = Vec::new();
    for (obstacle, x, y) in [
        (block, 90, 90),
        (pulsar_predecessor, 70, 70),
        (glider_head_on, 200, 200),
        (faster_ship_from_the_side, 300, 100),
        (spreading_r_pentomino, 90, 120),
    ] {
        // Moving the obstacle across the glider's path gives direct hits and near misses.
        for dx in -14..14_i64 {
            let dy = dx % 2;
            let placed = obstacle.shifted(x + dx, y + dy, control).unwrap();
            soups.push(glider.union(&placed, control).unwrap());
        }
    }
    let given_up = compare_on_given_soups(&soups);
    assert_eq!(given_up, 0);
}

#[test]
fn a_soup_that_leaves_the_board_is_given_up_and_the_next_is_not_disturbed() {
    let control = &Control::new();
    // The weekender is too large to be lifted. It flies off the board, in each direction in turn,
    // while the acorn is still active.
    let weekender = gol::load("weekender", &Reader::new())
        .unwrap()
        .file
        .universe;
    let weekender_cells = sorted(weekender.pattern().cells().unwrap());
    let acorn = from_rle("bo$3bo$2o2b3o!")
        .shifted(300, 300, control)
        .unwrap();

    let mut soups = Vec::new();
    for orientation in Orientation::ALL {
        let turned_cells = weekender_cells.iter().map(|&cell| orientation.apply(cell));
        let ship = Pattern::from_cells(turned_cells, control).unwrap();
        soups.push(ship.union(&acorn, control).unwrap());
        soups.push(acorn.clone());
    }
    let soups_with_a_weekender = Orientation::ALL.len() as u64;
    let given_up = compare_on_given_soups(&soups);
    assert_eq!(given_up, soups_with_a_weekender);
}

/// The first 60 generations of [`ROW_OF_TEN`], computed by the *specification*, `gol::tick`.
fn generations_of_row_of_ten() -> Vec<SetGrid> {
    let seed = SetGrid::from_picture(ROW_OF_TEN).unwrap();
    gol::generations(seed).take(60).collect()
}

/// The first generation from which the population has the pentadecathlon's period.
fn expected_lifespan(generations: &[SetGrid]) -> u64 {
    let population = |generation: usize| generations[generation].population();
    let last_irregular_generation = (0..generations.len() - PENTADECATHLON_PERIOD)
        .rfind(|&generation| {
            population(generation) != population(generation + PENTADECATHLON_PERIOD)
        })
        .unwrap();
    last_irregular_generation as u64 + 1
}

#[test]
fn a_soup_that_never_falls_asleep_has_the_lifespan_that_the_specification_gives() {
    let control = &Control::new();
    let lifespan = expected_lifespan(&generations_of_row_of_ten());
    let series = series_of(&[ROW_OF_TEN.parse().unwrap()]);
    let mut runner = SoupRunner::new(&Rule::default(), &series).unwrap();
    let ash = run_fast(&mut runner, 0).unwrap();

    assert_eq!(runner.measure_lifespan(&ash, control).unwrap(), lifespan);
    let mut may_have_lived_for = |generations| {
        runner
            .may_have_lived_for(generations, &ash, control)
            .unwrap()
    };
    assert!(may_have_lived_for(lifespan));
    let two_periods = 2 * PENTADECATHLON_PERIOD as u64;
    assert!(!may_have_lived_for(lifespan + two_periods));
    // The runner notices only some time after the soup has settled.
    assert!(!may_have_lived_for(ash.settled_by));
    // Beyond `settled_by`, the answer needs no search.
    assert!(!may_have_lived_for(ash.settled_by + 1));
}

#[test]
fn a_soup_that_never_falls_asleep_has_the_cells_that_the_specification_gives() {
    let generations = generations_of_row_of_ten();
    let series = series_of(&[ROW_OF_TEN.parse().unwrap()]);
    let mut runner = SoupRunner::new(&Rule::default(), &series).unwrap();
    let ash = run_fast(&mut runner, 0).unwrap();

    for age in expected_lifespan(&generations)..60 {
        let population = generations[age as usize].population();
        assert_eq!(ash.population_at(age), population);
    }

    // The fast runner can stop only after a whole number of the board's steps.
    let last_generation = generations.len() as u64 - 1;
    let generation = last_generation - last_generation % SoupBoard::GENERATIONS_PER_STEP;
    let rule = &runner.finder.rule;
    let cells = runner
        .fast
        .cells_at(&runner.soup, generation, rule, &Control::new());
    let expected = sorted(generations[generation as usize].alive_cells());
    assert_eq!(cells.unwrap(), Some(expected));
}

#[test]
fn ash_that_settles_a_generation_later_has_each_population_a_generation_later() {
    let generations = generations_of_row_of_ten();
    let series = series_of(&[ROW_OF_TEN.parse().unwrap()]);
    let mut runner = SoupRunner::new(&Rule::default(), &series).unwrap();
    let ash = run_fast(&mut runner, 0).unwrap();

    let delayed_ash = Ash::from_clusters(ash.clusters.unwrap(), ash.settled_by + 1);
    for age in expected_lifespan(&generations)..60 {
        let population = generations[age as usize].population();
        assert_eq!(delayed_ash.population_at(age + 1), population);
    }
}

#[test]
fn the_fast_runner_gives_up_on_a_row_that_starts_less_than_63_cells_from_the_right_edge() {
    let mut fast = FastRunner::new(&Rule::default()).unwrap();
    let mut finder = conway_finder();
    // A row is loaded as 64 cells, even if most are dead. So the board must have room for 63 cells
    // to the right of the row's first cell.
    for (distance_from_edge, should_settle) in [(63, true), (62, false)] {
        let start = Coordinate::new(
            SoupBoard::WRITABLE_AREA.bottom_right.x - distance_from_edge,
            0,
        );
        let blinker = vec![(start, 0b111)];
        let ash = fast.run(&blinker, &mut finder, &Control::new()).unwrap();
        assert_eq!(ash.is_some(), should_settle);
    }
}

#[test]
fn the_fast_runner_gives_up_on_an_active_soup_of_more_than_10_000_cells() {
    let control = &Control::new();
    let mut fast = FastRunner::new(&Rule::default()).unwrap();
    let mut finder = conway_finder();
    let row_of_ten: Pattern = ROW_OF_TEN.parse().unwrap();
    let row_of_ten = row_of_ten.shifted(20, -30, control).unwrap();
    // The blocks have 9,600 or 10,400 cells. The row of ten keeps the board awake.
    for (block_count, should_settle) in [(2400, true), (2600, false)] {
        let soup = blocks(block_count).union(&row_of_ten, control).unwrap();
        let rows = pack_given_soup(&soup).unwrap();
        let ash = fast.run(&rows, &mut finder, control).unwrap();
        assert_eq!(ash.is_some(), should_settle);
    }
}

/// What the exact runner makes of a soup, in words.
fn exact_outcome(cells: Pattern, rule: &str) -> String {
    let soup = Universe::new(cells)
        .with_rule(rule.parse().unwrap())
        .unwrap();
    let mut finder = ClusterFinder::new(ListRule::new(soup.rule()).unwrap());
    let outcome = exact::run(&soup, &mut finder, &Control::new());
    match outcome.unwrap() {
        SoupOutcome::Settled(_) => "settles".to_owned(),
        SoupOutcome::StillActive(universe) => {
            format!("still active at generation {}", universe.generation())
        }
        SoupOutcome::Chaotic => "explodes".to_owned(),
    }
}

fn random_square(side: u32) -> Pattern {
    Soup::new(side, side).to_pattern(&Control::new()).unwrap()
}

#[test]
fn the_exact_runner_gives_up_on_a_soup_of_more_than_20_000_cells() {
    // A block has four cells. The population is first sampled at generation 24. A soup that is
    // above the limit then is reported as still active, without a check that it has settled.
    assert_eq!(exact_outcome(blocks(5000), "Life"), "settles");
    assert_eq!(
        exact_outcome(blocks(5001), "Life"),
        "still active at generation 24"
    );
}

#[test]
fn the_exact_runner_tells_chaos_from_regular_growth() {
    // Under this rule, one cell becomes a solid square of side 2n + 1 in generation n. The
    // population is sampled every 24 generations, and is first above 20,000 at generation 72.
    let one_cell = "O".parse().unwrap();
    let regular = exact_outcome(one_cell, "B12345678/S012345678");
    assert_eq!(regular, "still active at generation 72");
    assert_eq!(exact_outcome(random_square(16), "B34/S34"), "explodes");
}

#[test]
fn disorder_that_does_not_spread_counts_as_chaos_only_if_it_is_very_large() {
    let nothing_changes = "B/S012345678";
    // Half of the cells are alive: about 26,000 and 45,000. Both exceed the runner's limit of
    // 20,000, but only the second exceeds the 40,000 at which disorder alone counts as chaos. The
    // first is reported as still active, like any other soup above the limit.
    let large = exact_outcome(random_square(230), nothing_changes);
    let very_large = exact_outcome(random_square(300), nothing_changes);
    assert_eq!(large, "still active at generation 24");
    assert_eq!(very_large, "explodes");
}
