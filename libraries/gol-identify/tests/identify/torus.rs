//! Tests of `identify` on a torus, which is a grid whose opposite edges are joined.

use std::ops::Range;

use gol::{Control, Coordinate, Pattern};
use gol_identify::Identity;

use crate::helpers::{identity_of, identity_within, load};

const GLIDER_APGCODE: &str = "xq4_153";
const BLINKER_APGCODE: &str = "xp2_7";

/// The `(x, y)` of each cell of a glider that moves down and to the right.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

const TORUS_SIDE: i64 = 16;
const LIFE_ON_TORUS: &str = "B3/S23:T16,16";
/// As a pattern is moved through these offsets, it crosses the edge of the torus.
const OFFSETS: Range<i64> = 11..17;

/// Identifies `cells` on the torus, after moving them right by `dx` and down by `dy`.
fn identity_on_torus(cells: &[(i64, i64)], dx: i64, dy: i64) -> Identity {
    // Wrap each position into 0..16, and then move it into the torus's own range, which is -8..8.
    let wrap = |position: i64| position % TORUS_SIDE - TORUS_SIDE / 2;
    let cells = cells
        .iter()
        .map(|(x, y)| Coordinate::new(wrap(x + dx), wrap(y + dy)));
    let pattern = Pattern::from_cells(cells, &Control::new()).unwrap();
    // The block is loaded only for its rule and grid.
    let universe = load("block", LIFE_ON_TORUS).with_pattern(pattern).unwrap();
    identity_of(&universe)
}

/// Every `(dx, dy)` whose parts are both in [`OFFSETS`].
fn offset_pairs() -> impl Iterator<Item = (i64, i64)> {
    OFFSETS.flat_map(|dx| OFFSETS.map(move |dy| (dx, dy)))
}

#[test]
fn a_glider_is_the_same_as_on_the_plane_wherever_it_is() {
    let max_generations = 10;
    let on_plane = identity_within("glider", "Life", max_generations);
    for (dx, dy) in offset_pairs() {
        assert_eq!(identity_on_torus(&GLIDER, dx, dy), on_plane, "{dx}, {dy}");
    }
}

#[test]
fn two_gliders_half_the_torus_apart_move_as_one_glider_does() {
    let second_glider = GLIDER.map(|(x, y)| (x + 8, y + 8));
    let two_gliders = [GLIDER, second_glider].concat();
    for (dx, dy) in offset_pairs() {
        let Identity::Periodic {
            motion, objects, ..
        } = identity_on_torus(&two_gliders, dx, dy)
        else {
            panic!("the gliders are not periodic at {dx}, {dy}")
        };
        assert_eq!(motion.period, 4);
        assert_eq!((motion.dx, motion.dy), (1, 1));
        assert_eq!(objects[GLIDER_APGCODE], 2);
    }
}

#[test]
fn two_blinkers_that_take_each_others_shapes_do_not_move() {
    // After one generation, the pattern looks as if it had moved by half of the torus.
    let horizontal_blinker = [(0, 1), (1, 1), (2, 1)];
    let vertical_blinker = [(9, 8), (9, 9), (9, 10)];
    let two_blinkers = [horizontal_blinker, vertical_blinker].concat();
    for (dx, dy) in offset_pairs() {
        let Identity::Periodic {
            motion, objects, ..
        } = identity_on_torus(&two_blinkers, dx, dy)
        else {
            panic!("the blinkers are not periodic at {dx}, {dy}")
        };
        assert_eq!(motion.period, 2);
        assert_eq!((motion.dx, motion.dy), (0, 0));
        assert_eq!(objects[BLINKER_APGCODE], 2);
    }
}

#[test]
fn spaceships_that_fill_every_column_still_move() {
    // Each glider is three columns to the right of the one above, on a torus of nine columns.
    let three_gliders = "bo$2bo$3o8$4bo$5bo$3b3o8$7bo$8bo$6b3o!";
    let max_generations = 1000;
    let identity = identity_within(three_gliders, "B3/S23:T9,40", max_generations);
    let Identity::Periodic {
        motion, objects, ..
    } = identity
    else {
        panic!("the gliders are not periodic")
    };
    assert_eq!(motion.period, 4);
    assert_eq!((motion.dx, motion.dy), (1, 1));
    assert_eq!(objects[GLIDER_APGCODE], 3);
}

#[test]
fn a_pattern_that_fills_every_column_in_only_some_phases_is_periodic() {
    // The Life program Golly shows this pattern coming back after six generations.
    let pattern = "3bo$3bo$3o$3bo$3bo!";
    let max_generations = 100;
    let identity = identity_within(pattern, "B36/S125:T4,6", max_generations);
    assert!(matches!(identity, Identity::Periodic { .. }));
}
