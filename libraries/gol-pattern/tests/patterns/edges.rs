//! Tests what the edges of a bounded grid do to a whole pattern, and whether moving rectangles
//! meet. Each result is compared with one that is worked out a cell or a step at a time.

use std::collections::BTreeSet;

use gol_core::{Control, Coordinate, Rectangle, Topology};
use proptest::prelude::*;

use crate::support::{pattern_of, repeatable_config};

/// Sets of fewer than 200 cells, whose coordinates are in `-radius..radius`.
fn cell_sets(radius: i64) -> impl Strategy<Value = BTreeSet<Coordinate>> {
    let cells = (-radius..radius, -radius..radius).prop_map(Coordinate::from);
    prop::collection::btree_set(cells, 0..200)
}

/// Rectangles of up to 9x9 cells, near the origin.
fn rectangles() -> impl Strategy<Value = Rectangle> {
    (-40..40i64, -40..40i64, 0..9i64, 0..9i64).prop_map(|(x, y, dx, dy)| {
        Rectangle::with_corners(Coordinate::new(x, y), Coordinate::new(x + dx, y + dy))
    })
}

/// A cell, and its copies in the eight grids of this size that surround its own.
fn nine_copies(cell: Coordinate, width: i64, height: i64) -> Vec<Coordinate> {
    let mut copies = Vec::new();
    for dy in [-height, 0, height] {
        for dx in [-width, 0, width] {
            copies.push(Coordinate::new(cell.x + dx, cell.y + dy));
        }
    }
    copies
}

/// Whether a column or row is on the grid, or at most `depth` past its edge. The grid is `length`
/// cells across, and is centred on 0.
fn is_within_margin(coordinate: i64, length: i64, depth: i64) -> bool {
    let start = -(length / 2);
    let end = start + length;
    (start - depth..end + depth).contains(&coordinate)
}

/// Whether `moving` overlaps `fixed` at any of its first 200 steps of `velocity`.
fn overlaps_at_some_step(moving: Rectangle, fixed: Rectangle, velocity: Coordinate) -> bool {
    (0..200).any(|steps| {
        let shift = Coordinate::new(velocity.x * steps, velocity.y * steps);
        moving.shifted(shift).intersection(fixed).is_some()
    })
}

proptest! {
    #![proptest_config(repeatable_config())]

    #[test]
    fn clipping_keeps_the_cells_on_the_grid(
        cells in cell_sets(200),
        width in 0..600u32,
        height in 0..600u32,
    ) {
        let grid = Topology::bounded_plane(width, height).unwrap();
        let cells_on_grid = cells.iter().copied().filter(|&cell| grid.contains(cell));
        let expected = pattern_of(cells_on_grid);

        let clipped = grid.clip(&pattern_of(cells), &Control::new())?;
        prop_assert_eq!(clipped, expected);
    }

    #[test]
    fn the_margin_of_a_torus_holds_copies_of_its_cells(
        cells in cell_sets(40),
        width in 80..99i64,
        height in 80..99i64,
        depth in 0..80i64,
    ) {
        let copies_within_margin = cells
            .iter()
            .flat_map(|&cell| nine_copies(cell, width, height))
            .filter(|copy| is_within_margin(copy.x, width, depth))
            .filter(|copy| is_within_margin(copy.y, height, depth));
        let expected = pattern_of(copies_within_margin);

        let torus = Topology::torus(width as u32, height as u32).unwrap();
        let with_margin = torus.with_margin(&pattern_of(cells), depth as u32, &Control::new())?;
        prop_assert_eq!(with_margin, expected);
    }

    #[test]
    fn meets_reports_every_overlap_and_otherwise_only_near_misses(
        moving in rectangles(),
        fixed in rectangles(),
        dx in -3..=3i64,
        dy in -3..=3i64,
    ) {
        let velocity = Coordinate::new(dx, dy);
        let period = 1;
        if moving.meets(fixed, velocity, period) {
            // `meets` may also be true for a miss of less than one step, which is at most 3 cells.
            prop_assert!(overlaps_at_some_step(moving.grown(3), fixed, velocity));
        } else {
            prop_assert!(!overlaps_at_some_step(moving, fixed, velocity));
        }
    }
}
