//! Tests of the statistics of periodic patterns, against LifeWiki's figures and against direct
//! counts. [`Measures`] says what each statistic means.

use std::collections::BTreeSet;

use gol::grids::SetGrid;
use gol::{Backend, CellState, Control, Coordinate, LifeLike, Pattern, Rule, Universe, tick};
use gol_identify::{Identity, Measures, Symmetry};

use crate::helpers::{arrange, identity_of, load};

/// The alive cells of one generation.
type Phase = BTreeSet<Coordinate>;

/// The period of [`constellation`], whose oscillators have the periods 6, 4, 3 and 2.
const CONSTELLATION_PERIOD: usize = 12;

fn measures_of(universe: &Universe) -> Measures {
    let Identity::Periodic { measures, .. } = identity_of(universe) else {
        panic!("the pattern is not periodic")
    };
    *measures.unwrap()
}

#[test]
fn famous_objects_have_their_published_figures() {
    for (name, min_population, heat, modulus, symmetry) in [
        ("block", 4, "0.0", 1, "D8_4"),
        ("beehive", 6, "0.0", 1, "D4_+2"),
        ("boat", 5, "0.0", 1, "D2_x"),
        ("blinker", 3, "4.0", 1, "D4_+1"),
        ("toad", 6, "8.0", 2, "C2_4"),
        ("beacon", 6, "2.0", 2, "D4_x4"),
        ("clock", 6, "8.0", 1, "C2_4"),
        ("pulsar", 48, "42.7", 3, "D8_1"),
        ("figure eight", 12, "16.5", 8, "D4_x4"),
        ("tumbler", 16, "10.3", 7, "D2_+1"),
        ("pentadecathlon", 12, "22.4", 15, "D4_+2"),
        ("queen bee shuttle", 20, "17.9", 15, "C1"),
        ("glider", 5, "4.0", 2, "C1"),
        ("lwss", 9, "11.0", 2, "C1"),
    ] {
        let measures = measures_of(&load(name, "Life"));
        assert_eq!(measures.min_population, min_population, "{name}");
        assert_eq!(format!("{:.1}", measures.heat()), heat, "{name}");
        assert_eq!(measures.modulus, modulus, "{name}");
        assert_eq!(measures.symmetry, Some(symmetry.parse().unwrap()), "{name}");
    }
}

#[test]
fn famous_objects_have_their_published_sizes() {
    for (name, width, height) in [("glider", 3, 3), ("lwss", 5, 4), ("pulsar", 15, 15)] {
        let measures = measures_of(&load(name, "Life"));
        assert_eq!((measures.width, measures.height), (width, height), "{name}");
    }
}

#[test]
fn a_random_pattern_has_the_symmetry_that_it_was_made_with() {
    let nothing_changes: Rule = "B/S012345678".parse().unwrap();
    // The last four of the twenty kinds of soup are long rectangles with no symmetry, so they are
    // left out.
    for symmetry in Symmetry::all().take(16) {
        let soup = Universe::new(symmetry.hashsoup("k_test0"));
        let still_life = soup.with_rule(nothing_changes.clone()).unwrap();
        assert_eq!(measures_of(&still_life).symmetry, Some(symmetry));
    }
}

/// Four oscillators and a still life, far enough apart not to touch.
fn constellation() -> Universe {
    arrange(&[
        ("unix", 0, 0),
        ("mold", 20, 0),
        ("pulsar", 0, 20),
        ("loaf", 20, 20),
        ("beacon", 40, 9),
    ])
}

/// Two periods of the constellation, computed with the plain specification of the rule.
fn constellation_phases() -> Vec<Phase> {
    let mut grid: SetGrid = constellation().to_grid().unwrap();
    let mut phases = Vec::new();
    for _ in 0..2 * CONSTELLATION_PERIOD {
        phases.push(grid.alive_cells().collect());
        grid = tick(&grid);
    }
    phases
}

/// The shortest period of one cell of the constellation.
fn period_of_cell(cell: &Coordinate, phases: &[Phase]) -> usize {
    let is_alive_at = |generation: usize| phases[generation].contains(cell);
    let repeats_after = |period: usize| {
        (0..CONSTELLATION_PERIOD)
            .all(|generation| is_alive_at(generation) == is_alive_at(generation + period))
    };
    (1..=CONSTELLATION_PERIOD)
        .find(|&period| repeats_after(period))
        .unwrap()
}

#[test]
fn a_constellation_has_the_extreme_populations_of_its_whole_period() {
    let phases = constellation_phases();
    let min_population = phases.iter().map(Phase::len).min().unwrap();
    let max_population = phases.iter().map(Phase::len).max().unwrap();

    let measures = measures_of(&constellation());
    assert_eq!(measures.min_population, min_population as u64);
    assert_eq!(measures.max_population, max_population as u64);
}

#[test]
fn a_constellation_has_the_activity_of_its_whole_period() {
    let phases = constellation_phases();
    let ever_alive: BTreeSet<_> = phases.iter().flatten().collect();
    let cells_with_period = |period| {
        let cells = ever_alive
            .iter()
            .filter(|cell| period_of_cell(cell, &phases) == period);
        cells.count() as u64
    };
    let unchanging_cells = cells_with_period(1);

    let activity = measures_of(&constellation()).activity.unwrap();
    assert_eq!(activity.stator, unchanging_cells);
    assert_eq!(activity.rotor, ever_alive.len() as u64 - unchanging_cells);
    assert_eq!(
        activity.full_period_cells,
        cells_with_period(CONSTELLATION_PERIOD)
    );
}

#[test]
fn a_constellation_has_the_heat_of_its_whole_period() {
    let phases = constellation_phases();
    let mut changes = 0;
    for generation in 0..CONSTELLATION_PERIOD {
        let changed_cells = phases[generation].symmetric_difference(&phases[generation + 1]);
        changes += changed_cells.count();
    }
    let changes_per_generation = changes as f64 / CONSTELLATION_PERIOD as f64;
    assert_eq!(measures_of(&constellation()).heat(), changes_per_generation);
}

#[test]
fn a_constellation_has_the_same_figures_under_a_rule_of_another_family() {
    // Under Life, a pattern is measured one object at a time. Under a Larger than Life rule, it is
    // measured as a whole.
    let life_in_larger_than_life_notation = "R1,C2,M0,S2..3,B3..3,NM".parse().unwrap();
    let under_larger_than_life = constellation()
        .with_rule(life_in_larger_than_life_notation)
        .unwrap();

    let expected = measures_of(&constellation());
    let measures = measures_of(&under_larger_than_life);
    assert_eq!(measures.activity, expected.activity);
    assert_eq!(measures.heat(), expected.heat());
}

#[test]
fn strict_volatility_leaves_out_cells_of_a_shorter_period() {
    // The mold has period 4. The blinker adds four cells of period 2.
    let mold = load("mold", "Life");
    let mold_and_blinker = arrange(&[("mold", 0, 0), ("blinker", 20, 0)]);
    let alone = measures_of(&mold).activity.unwrap();
    let with_blinker = measures_of(&mold_and_blinker).activity.unwrap();

    assert!(alone.full_period_cells > 0);
    assert_eq!(with_blinker.rotor, alone.rotor + 4);
    assert_eq!(with_blinker.full_period_cells, alone.full_period_cells);
    assert!(with_blinker.strict_volatility() < with_blinker.volatility());
}

#[test]
fn the_glider_has_its_known_range_of_rules() {
    let range = measures_of(&load("glider", "Life")).rules.unwrap();
    assert_eq!(range.min.to_string(), "B3/S23");
    assert_eq!(range.max.to_string(), "B3678/S0235678");
}

/// The four generations that follow `universe` under `rule`.
fn next_four_generations(universe: &Universe, rule: Rule) -> Vec<Pattern> {
    let control = &Control::new();
    let universe = universe.clone().with_rule(rule).unwrap();
    let mut engine = gol::backend("set").unwrap().engine();
    engine.load(&universe, control).unwrap();

    let mut generations = Vec::new();
    for _ in 0..4 {
        engine.advance(&1u32.into(), control).unwrap();
        generations.push(engine.snapshot(control).unwrap().pattern().clone());
    }
    generations
}

/// Conway's rule, but with the opposite result for a cell in `state` that has `alive_neighbours`.
fn life_with_one_change(state: CellState, alive_neighbours: u8) -> Rule {
    let rule = LifeLike::from_fn(|cell, count| {
        let is_alive_in_life = LifeLike::conway().next(cell, count).is_alive();
        if cell == state && count == alive_neighbours {
            CellState::from(!is_alive_in_life)
        } else {
            CellState::from(is_alive_in_life)
        }
    });
    rule.into()
}

/// A pattern's *range* runs from the rule with the fewest births and survivals under which it
/// behaves the same, to the rule with the most.
#[test]
fn a_pattern_works_in_exactly_the_rules_of_its_range() {
    // Each case is a state and a number of alive neighbours. Births with no neighbours are left
    // out.
    let births = (1..=8).map(|neighbours| (CellState::Dead, neighbours));
    let survivals = (0..=8).map(|neighbours| (CellState::Alive, neighbours));
    let cases: Vec<_> = births.chain(survivals).collect();

    for name in ["toad", "mwss", "jam"] {
        let universe = load(name, "Life");
        let range = measures_of(&universe).rules.unwrap();
        let min_rule = range.min.as_life_like().unwrap();
        let max_rule = range.max.as_life_like().unwrap();
        let under_life = next_four_generations(&universe, Rule::default());

        for &(state, neighbours) in &cases {
            let changed_rule = life_with_one_change(state, neighbours);
            let behaves_the_same = next_four_generations(&universe, changed_rule) == under_life;
            let range_allows_change =
                min_rule.next(state, neighbours) != max_rule.next(state, neighbours);
            assert_eq!(
                behaves_the_same, range_allows_change,
                "{name}, {state:?} with {neighbours} neighbours"
            );
        }
    }
}

#[test]
fn under_a_large_neighbourhood_a_symmetry_is_given_only_if_the_neighbourhood_is_square() {
    // Under both rules, no cell is born and every cell of this 3x3 square survives.
    let square = "3o$3o$3o!";
    let hexagonal_rule = "R2,C2,S1-18,B,NH";
    let square_rule = "R2,C2,S1-24,B";
    assert_eq!(measures_of(&load(square, hexagonal_rule)).symmetry, None);

    let symmetry = measures_of(&load(square, square_rule)).symmetry.unwrap();
    assert_eq!(symmetry.to_string(), "D8_1");
}
