//! Tests the operations that turn, shift, crop and combine universes.
//!
//! To *turn* a universe is to rotate or reflect it, together with its rule and its grid. Turning
//! must commute with running: the result is the same in either order. The other
//! operations must do what they would do to a plain list of cells.

use fastrand::Rng;
use gol::grids::SetGrid;
use gol::{Bounds, Control, Coordinate, Error, Orientation, RuleString, RuleTable, Universe, tick};

use crate::support::{
    Cells, advanced, built_in, cells_of, empty_universe, random_soup, with_cells,
};

/// The state of an alive cell.
const ALIVE: u8 = 1;

fn turned(universe: &Universe, orientation: Orientation) -> Universe {
    universe.turned(orientation, &Control::new()).unwrap()
}

/// The next generation under Conway's rule, according to the specification.
fn ticked(universe: &Universe) -> Universe {
    let grid: SetGrid = universe.to_grid().unwrap();
    Universe::from_grid(&tick(&grid)).unwrap()
}

/// The next generation under any two-state rule, from looking up each cell in the rule's table.
fn ticked_by_table(universe: &Universe) -> Universe {
    let alive_cells = cells_of(universe);
    let table = universe.rule().as_table().unwrap();
    let next_cells = alive_cells
        .keys()
        .flat_map(Coordinate::neighbourhood)
        .filter(|cell| {
            let bits = neighbourhood_bits(cell, &alive_cells);
            table.next(bits).is_alive()
        })
        .map(|cell| (cell, ALIVE));
    with_cells(universe, next_cells)
}

/// The 3x3 cells around `centre` as nine bits, in reading order from the highest bit.
fn neighbourhood_bits(centre: &Coordinate, alive_cells: &Cells) -> u16 {
    let mut bits = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            let cell = Coordinate::new(centre.x + dx, centre.y + dy);
            bits <<= 1;
            if alive_cells.contains_key(&cell) {
                bits |= 1;
            }
        }
    }
    bits
}

#[test]
fn turning_commutes_with_tick() {
    let radius = 6;
    let random = &mut Rng::with_seed(1);
    for orientation in Orientation::ALL.repeat(8) {
        let seed = random_soup(&Universe::default(), radius, random)
            .shifted(random.i8(..), random.i8(..), &Control::new())
            .unwrap();
        let turned_first = ticked(&turned(&seed, orientation));
        let ticked_first = turned(&ticked(&seed), orientation);
        assert_eq!(turned_first, ticked_first, "{orientation}");
    }
}

#[test]
fn a_rule_with_no_symmetry_is_turned_with_its_cells() {
    let radius = 6;
    let random = &mut Rng::with_seed(2);
    for orientation in Orientation::ALL.repeat(2) {
        let rule = RuleTable::from_fn(|neighbourhood| {
            // Empty space stays empty, and everything else is random.
            let becomes_alive = neighbourhood != 0 && random.bool();
            becomes_alive.into()
        });
        let empty = Universe::default().with_rule(rule.into()).unwrap();
        let seed = random_soup(&empty, radius, random);
        let turned_first = ticked_by_table(&turned(&seed, orientation));
        let ticked_first = turned(&ticked_by_table(&seed), orientation);
        assert_eq!(turned_first, ticked_first, "{orientation}");
    }
}

/// Rules and grids of every kind, each with its number of allowed orientations, out of eight.
/// An orientation is refused if the turned rule or grid could not be written in the same notation,
/// which `docs/rules.md` explains.
const ALLOWED_ORIENTATION_COUNTS: [(&str, usize); 27] = [
    // These have various rules, on the infinite plane.
    ("B2/S34H", 8),
    ("B013468/S02", 8),
    ("W30", 8),
    ("345/2/4", 8),
    ("34/2/5H", 8),
    ("LifeSuper", 8),
    ("B2/S34HHistory", 4),
    ("WireWorld", 8),
    ("JvN29", 1),
    ("R2,C3,S4-7,B5-6,NH", 8),
    ("R2,C0,M1,S2..4,B2..3,N3", 8),
    ("R2,C2,S2-3,B2,N@891891", 8),
    // These have a bounded grid, which comes after the colon.
    ("R3,C0,M1,S9..17,B9..12,NC:T14,12", 8),
    ("B3/S23:T12,9", 8),
    ("B3/S23:P12,9", 8),
    ("B3/S23:T0,8", 8),
    ("B3/S23:P8,0", 8),
    ("B2/S34H:T12+5,8", 8),
    ("B3/S23:T9,12-2", 8),
    // On a Klein bottle, `*` marks the twisted pair of edges, and `+1` shifts their join by a cell.
    ("B3/S23:K12*,9", 8),
    ("B3/S23:K12,10*", 8),
    ("B3/S23:K12*+1,9", 4),
    ("B3/S23:K8,10*+1", 4),
    ("B3/S23:C12,9", 8),
    ("B3/S23:S10", 4),
    ("B3/S23:S9", 4),
    ("345/2/4:T10,8", 8),
];

#[test]
fn under_any_rule_and_on_any_grid_turning_commutes_with_running_or_is_refused() {
    let generations = 3;
    let radius = 7;
    let random = &mut Rng::with_seed(3);
    for (rule, expected_count) in ALLOWED_ORIENTATION_COUNTS {
        let seed = random_soup(&empty_universe(rule), radius, random);
        let later = advanced(&seed, generations);
        let mut allowed_count = 0;
        for orientation in Orientation::ALL {
            let turned_seed = match seed.turned(orientation, &Control::new()) {
                Ok(turned_seed) => turned_seed,
                Err(error) => {
                    let is_refusal =
                        matches!(error, Error::RuleCannotTurn(_) | Error::GridCannotTurn(_));
                    assert!(is_refusal, "{error}");
                    continue;
                }
            };
            allowed_count += 1;
            let context = format!("{rule} {orientation}");
            assert_eq!(
                advanced(&turned_seed, generations),
                turned(&later, orientation),
                "{context}"
            );

            // The turned rule and grid can be written as text, and read back.
            let rule_string = turned_seed.rule_string();
            let read_back: RuleString = rule_string.to_string().parse().unwrap();
            assert_eq!(read_back, rule_string);

            let turned_back = turned(&turned_seed, orientation.inverse());
            assert_eq!(turned_back, seed, "{context}");
        }
        assert_eq!(allowed_count, expected_count, "{rule}");
    }
}

/// Two alive cells on a torus whose x goes from -5 to 4, and whose y goes from -3 to 3.
fn on_a_torus(cells: [(i64, i64); 2]) -> Universe {
    let torus = empty_universe("B3/S23:T10,7");
    with_cells(&torus, cells.map(|cell| (cell.into(), ALIVE)))
}

#[test]
fn a_flip_on_a_torus_negates_x_and_wraps() {
    let flipped = turned(&on_a_torus([(-5, 0), (2, 3)]), Orientation::FLIP_X);
    // The first cell goes to x = 5, which is the same as -5.
    assert_eq!(flipped, on_a_torus([(-5, 0), (-2, 3)]));
}

#[test]
fn a_shift_of_any_length_wraps_on_a_torus() -> Result<(), Error> {
    let control = &Control::new();
    let pair = on_a_torus([(-5, 0), (2, 3)]);
    // On a torus of 10x7 cells, this is the same as a shift by (-1, 1).
    assert_eq!(
        pair.shifted(-31, 8, control)?,
        on_a_torus([(4, 1), (1, -3)])
    );
    // This is one more than a multiple of the torus's width.
    let very_far = 10i128.pow(30) + 1;
    assert_eq!(
        pair.shifted(very_far, 0, control)?,
        on_a_torus([(-4, 0), (3, 3)])
    );
    Ok(())
}

#[test]
fn a_shift_past_a_dead_edge_is_refused() {
    let bounded_plane = ":P10,10".parse().unwrap();
    let glider = built_in("glider").with_topology(bounded_plane).unwrap();
    // The glider's last column moves from x = 2 to x = 5, and the plane ends at x = 4.
    let outcome = glider.shifted(3, 0, &Control::new());
    assert!(matches!(outcome, Err(Error::DoesNotFit { .. })));
}

/// The cells whose positions satisfy `is_wanted`.
fn filtered(cells: &Cells, is_wanted: impl Fn(&Coordinate) -> bool) -> Cells {
    let mut cells = cells.clone();
    cells.retain(|cell, _| is_wanted(cell));
    cells
}

/// The cells of both. Where they overlap, the state in `above` wins.
fn overlaid(below: &Cells, above: &Cells) -> Cells {
    let mut cells = below.clone();
    cells.extend(above);
    cells
}

#[test]
fn operations_work_cell_by_cell_with_any_number_of_states() -> Result<(), Error> {
    let radius = 9;
    let random = &mut Rng::with_seed(4);
    let control = &Control::new();
    // These rules have 2, 4 and 200 states.
    for rule in ["B3/S23", "WireWorld", "12/34/200"] {
        let a = random_soup(&empty_universe(rule), radius, random);
        let b = random_soup(&empty_universe(rule), radius, random).shifted(5, -3, control)?;
        let a_cells = cells_of(&a);
        let b_cells = cells_of(&b);
        let in_both = filtered(&a_cells, |cell| b_cells.contains_key(cell));
        let only_in_a = filtered(&a_cells, |cell| !b_cells.contains_key(cell));
        let only_in_b = filtered(&b_cells, |cell| !a_cells.contains_key(cell));

        let union = a.union(&b, control)?;
        assert_eq!(union, with_cells(&a, overlaid(&a_cells, &b_cells)));
        let symmetric_difference = a.symmetric_difference(&b, control)?;
        assert_eq!(
            cells_of(&symmetric_difference),
            overlaid(&only_in_a, &only_in_b)
        );
        assert_eq!(cells_of(&a.intersection(&b, control)?), in_both);
        assert_eq!(cells_of(&a.difference(&b, control)?), only_in_a);

        // The arguments of `Bounds::new` are the left, the top, the width and the height.
        let cropped = a.cropped(&Bounds::new(-2, 0, 5, 30).unwrap(), control)?;
        let within_crop = filtered(&a_cells, |cell| cell.x.abs() <= 2 && cell.y >= 0);
        assert_eq!(cells_of(&cropped), within_crop);

        // A soup of radius 9 is 19 cells across.
        let placed = a.placed_at(40, -7, control)?;
        assert_eq!(placed.pattern().bounds(), Bounds::new(40, -7, 19, 19));
    }
    Ok(())
}

fn union_error(a: &Universe, b: &Universe) -> String {
    a.union(b, &Control::new()).unwrap_err().to_string()
}

#[test]
fn universes_with_different_rules_or_grids_are_not_combined() {
    let glider = built_in("glider");
    assert_eq!(
        union_error(&glider, &empty_universe("HighLife")),
        "the rules disagree: B3/S23 and B36/S23"
    );
    assert!(union_error(&glider, &empty_universe("B3/S23:T8,8")).contains("T8,8"));
}

#[test]
fn odd_and_even_generations_are_not_combined_if_empty_space_alternates() {
    // Under this rule, empty space is alive in odd generations and dead in even ones.
    let even = empty_universe("B03/S23");
    let odd = empty_universe("B03/S23").with_generation(1u32);
    assert!(union_error(&even, &odd).contains("odd"));
}
