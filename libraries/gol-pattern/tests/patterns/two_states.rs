//! Tests that a `Pattern` behaves like the plain set of alive cells that it stands for.
//!
//! A pattern is stored as a quadtree in a canonical form, and `==` compares that form. So comparing
//! a result with a freshly built pattern checks the form as well as the cells.

use std::collections::{BTreeSet, HashSet};

use gol_core::{
    BigInt, BigUint, Bounds, Control, Coordinate, Orientation, Pattern, Position, Soup, Universe,
};
use proptest::prelude::*;

use crate::support::{pattern_of, repeatable_config};

type Cells = BTreeSet<Coordinate<BigInt>>;

/// Takes the `x` and `y` of a cell, and returns where a rotation or reflection puts the cell.
type TurnFormula = fn(BigInt, BigInt) -> (BigInt, BigInt);

/// The formula of each orientation, in the order of `Orientation::ALL`.
const TURN_FORMULAS: [TurnFormula; 8] = [
    |x, y| (x, y),   // Upright
    |x, y| (-y, x),  // Rotate 90
    |x, y| (-x, -y), // Rotate 180
    |x, y| (y, -x),  // Rotate 270
    |x, y| (-x, y),  // Flip x
    |x, y| (x, -y),  // Flip y
    |x, y| (y, x),   // Transpose
    |x, y| (-y, -x), // Anti-transpose
];

/// Integers near 0 and near powers of two, such as the size of a block (2^6) and the limits of
/// 64-bit coordinates.
fn distances() -> impl Strategy<Value = BigInt> {
    let signs = -1..=1i64;
    let exponents = prop::sample::select(vec![0u32, 6, 7, 20, 61, 62, 63, 64, 70, 300]);
    let offsets = -70..70i64;
    (signs, exponents, offsets)
        .prop_map(|(sign, exponent, offset)| (BigInt::from(sign) << exponent) + offset)
}

fn coordinates() -> impl Strategy<Value = Coordinate<BigInt>> {
    (distances(), distances()).prop_map(Coordinate::from)
}

fn cell_sets() -> impl Strategy<Value = Cells> {
    prop::collection::btree_set(coordinates(), 0..12)
}

fn bounds_of_cell(cell: &Coordinate<BigInt>) -> Bounds {
    Bounds::with_corners(cell.clone(), cell.clone())
}

fn is_inside(cell: &Coordinate<BigInt>, bounds: &Bounds) -> bool {
    let columns = &bounds.top_left.x..=&bounds.bottom_right.x;
    let rows = &bounds.top_left.y..=&bounds.bottom_right.y;
    columns.contains(&&cell.x) && rows.contains(&&cell.y)
}

fn apply_formula(formula: TurnFormula, cell: &Coordinate<BigInt>) -> Coordinate<BigInt> {
    Coordinate::from(formula(cell.x.clone(), cell.y.clone()))
}

fn single_cell() -> Pattern {
    "O".parse().unwrap()
}

proptest! {
    #![proptest_config(repeatable_config())]

    #[test]
    fn a_pattern_reports_its_cells_and_population_and_bounds(cells in cell_sets()) {
        let pattern = pattern_of(cells.clone());

        let listed: Cells = pattern.cells().unwrap().collect();
        prop_assert_eq!(&listed, &cells);
        prop_assert_eq!(pattern.population(), BigUint::from(cells.len()));

        let expected_bounds = cells.iter().map(bounds_of_cell).reduce(Bounds::union);
        prop_assert_eq!(pattern.bounds(), expected_bounds);

        for cell in cells.iter().flat_map(Coordinate::neighbourhood) {
            prop_assert_eq!(pattern.at(&cell).is_alive(), cells.contains(&cell));
        }

        // Only some of the sets fit in 64-bit coordinates.
        if let Ok(small_cells) = pattern.cells::<Coordinate<i64>>() {
            let listed: Cells = small_cells.map(|cell| cell.to_big()).collect();
            prop_assert_eq!(listed, cells);
        }
    }

    #[test]
    fn moving_and_combining_patterns_agree_with_sets(
        cells_a in cell_sets(),
        cells_b in cell_sets(),
        dx in distances(),
        dy in distances(),
    ) {
        let control = &Control::new();
        let a = pattern_of(cells_a.clone());
        let b = pattern_of(cells_b.clone());

        let moved_cells = cells_a.iter().map(|cell| Coordinate::new(&cell.x + &dx, &cell.y + &dy));
        let expected = pattern_of(moved_cells);
        prop_assert_eq!(a.shifted(dx, dy, control)?, expected);

        let union = a.union(&b, control)?;
        let union_cells = &cells_a | &cells_b;
        prop_assert_eq!(&union, &pattern_of(union_cells.clone()));
        let expected = pattern_of(&union_cells ^ &cells_a);
        prop_assert_eq!(union.symmetric_difference(&a, control)?, expected);

        // Random sets hardly ever overlap, so make a third set that has half the cells of `a`.
        let half_of_a: Cells = cells_a.iter().step_by(2).cloned().collect();
        let cells_c = &cells_b | &half_of_a;
        let c = pattern_of(cells_c.clone());
        prop_assert_eq!(a.intersection(&c, control)?, pattern_of(&cells_a & &cells_c));
        prop_assert_eq!(a.difference(&c, control)?, pattern_of(&cells_a - &cells_c));
    }

    #[test]
    fn each_turn_takes_each_cell_where_its_formula_says(cells in cell_sets()) {
        let pattern = pattern_of(cells.clone());
        for (turn, formula) in Orientation::ALL.into_iter().zip(TURN_FORMULAS) {
            let expected = pattern_of(cells.iter().map(|cell| apply_formula(formula, cell)));
            prop_assert_eq!(pattern.turned(turn, &Control::new())?, expected);

            let cell = Coordinate::new(2, 7);
            prop_assert_eq!(turn.apply(cell).to_big(), apply_formula(formula, &cell.to_big()));
        }
    }

    #[test]
    fn a_crop_keeps_the_cells_inside(
        cells in cell_sets(),
        corner in coordinates(),
        opposite_corner in coordinates(),
    ) {
        let bounds = bounds_of_cell(&corner).union(bounds_of_cell(&opposite_corner));
        let cells_inside = cells.iter().filter(|cell| is_inside(cell, &bounds));
        let expected = pattern_of(cells_inside.cloned());

        let cropped = pattern_of(cells).cropped(&bounds, &Control::new())?;
        prop_assert_eq!(cropped, expected);
    }
}

#[test]
fn the_eight_orientations_form_a_group() {
    let identity = Orientation::UPRIGHT;
    for a in Orientation::ALL {
        assert_eq!(a.then(identity), a);
        assert_eq!(identity.then(a), a);
        assert_eq!(a.then(a.inverse()), identity);
        assert_eq!(a.inverse().then(a), identity);
        for b in Orientation::ALL {
            for c in Orientation::ALL {
                assert_eq!(a.then(b).then(c), a.then(b.then(c)));
            }
        }
    }
}

#[test]
fn an_orientation_is_parsed_from_its_name() {
    for turn in Orientation::ALL {
        assert_eq!(turn.to_string().parse(), Ok(turn));
    }
}

/// Random cells that cover several blocks, and have no symmetry.
fn asymmetric_pattern() -> Pattern {
    Soup::new(70, 130).to_pattern(&Control::new()).unwrap()
}

fn turned(pattern: &Pattern, turn: Orientation) -> Pattern {
    pattern.turned(turn, &Control::new()).unwrap()
}

#[test]
fn the_eight_orientations_give_eight_different_patterns() {
    let pattern = asymmetric_pattern();
    let results = Orientation::ALL.map(|turn| turned(&pattern, turn));
    assert_eq!(HashSet::from(results).len(), 8);
}

#[test]
fn turning_a_pattern_twice_equals_turning_it_once_by_the_combined_turn() {
    let pattern = asymmetric_pattern();
    for first in Orientation::ALL {
        for second in Orientation::ALL {
            let turned_twice = turned(&turned(&pattern, first), second);
            assert_eq!(turned_twice, turned(&pattern, first.then(second)));
        }
    }
}

#[test]
fn an_empty_pattern_adds_nothing_removes_nothing_and_shares_nothing() {
    let control = &Control::new();
    let cell = single_cell();
    let empty = Pattern::default();
    assert_eq!(cell.union(&empty, control).unwrap(), cell);
    assert_eq!(cell.difference(&empty, control).unwrap(), cell);
    assert_eq!(cell.intersection(&empty, control).unwrap(), empty);
}

#[test]
fn an_empty_pattern_can_be_moved_past_the_size_limit() {
    let far_past_the_limit = BigInt::from(1) << (2 * Pattern::MAX_LEVEL);
    let moved = Pattern::default().shifted(far_past_the_limit, 0, &Control::new());
    assert!(moved.unwrap().is_empty());
}

#[test]
fn moving_a_cell_past_the_size_limit_is_an_error() {
    let max_pattern_width = BigInt::from(1) << Pattern::MAX_LEVEL;
    let moved = single_cell().shifted(max_pattern_width, 0, &Control::new());
    assert!(moved.unwrap_err().is_limit());
}

#[test]
fn searching_for_a_pattern_with_too_many_blocks_is_an_error() {
    let control = &Control::new();
    // `matches` can look for a pattern of at most 2^18 blocks. So make a row of 2^19 cells, one in
    // each block, by doubling the row 19 times.
    let mut sought = single_cell();
    for doubling in 0..19 {
        let copy = sought.shifted(64 << doubling, 0, control).unwrap();
        sought = sought.union(&copy, control).unwrap();
    }

    let universe = Universe::new(single_cell());
    let error = universe.matches(&sought.into(), control).unwrap_err();
    assert!(error.to_string().contains("2^18 blocks"), "{error}");
}
