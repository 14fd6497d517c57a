//! Tests what a topology does to a whole pattern, and whether moving rectangles meet, against plain
//! lists of cells.

use std::collections::BTreeSet;

use gol_core::{Control, Coordinate, Pattern, Rectangle, Topology};
use proptest::prelude::*;

fn cells(reach: i64) -> impl Strategy<Value = BTreeSet<Coordinate>> {
    prop::collection::btree_set(
        (-reach..reach, -reach..reach).prop_map(Coordinate::from),
        0..200,
    )
}

fn pattern(cells: impl IntoIterator<Item = Coordinate>) -> Pattern {
    Pattern::from_cells(cells, &Control::new()).unwrap()
}

fn rectangles() -> impl Strategy<Value = Rectangle> {
    (-40..40i64, -40..40i64, 0..9i64, 0..9i64).prop_map(|(x, y, dx, dy)| {
        Rectangle::with_corners(Coordinate::new(x, y), Coordinate::new(x + dx, y + dy))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn clipping_keeps_the_cells_on_the_grid(cells in cells(200), width in 0..600u32, height in 0..600u32) {
        let grid = Topology::bounded_plane(width, height).unwrap();
        let expected = pattern(cells.iter().copied().filter(|&cell| grid.contains(cell)));
        prop_assert_eq!(grid.clip(&pattern(cells), &Control::new())?, expected);
    }

    #[test]
    fn the_margin_of_a_torus_is_copies_of_it(cells in cells(40), width in 80..99i64, height in 80..99i64, depth in 0..80i64) {
        let torus = Topology::torus(width as u32, height as u32).unwrap();
        let is_near = |at: i64, size: i64| (-depth..size + depth).contains(&(at + size / 2));
        let copies = cells.iter().flat_map(|cell| {
            (0..9).map(move |at| Coordinate::new(cell.x + (at % 3 - 1) * width, cell.y + (at / 3 - 1) * height))
        });
        let expected = pattern(copies.filter(|cell| is_near(cell.x, width) && is_near(cell.y, height)));
        prop_assert_eq!(torus.with_margin(&pattern(cells), depth as u32, &Control::new())?, expected);
    }

    #[test]
    fn rectangles_meet_if_they_overlap_and_only_if_they_nearly_do(
        one in rectangles(), other in rectangles(), dx in -3..=3i64, dy in -3..=3i64,
    ) {
        let overlaps = |one: Rectangle| {
            (0..200).any(|steps| one.shifted(Coordinate::new(dx * steps, dy * steps)).intersection(other).is_some())
        };
        let meets = one.meets(other, Coordinate::new(dx, dy), 1);
        prop_assert!(meets || !overlaps(one));
        prop_assert!(!meets || overlaps(one.grown(3)));
    }
}
