//! Tests which arguments `assert_grid_eq!` accepts, and what it says when it fails.

use std::panic::{UnwindSafe, catch_unwind};

use gol_conformance::assert_grid_eq;
use gol_core::{Backend, Control, Coordinate, Pattern};
use gol_grid_set::SetGrid;
use gol_grid_tile::TileGrid;

const GLIDER: &str = ".O.\n..O\nOOO";

/// The message of an assertion that must fail.
fn panic_message(assertion: impl FnOnce() + UnwindSafe) -> String {
    let payload = catch_unwind(assertion).unwrap_err();
    *payload.downcast::<String>().unwrap()
}

#[test]
fn an_argument_may_be_any_backend_a_pattern_or_a_picture() {
    let glider = SetGrid::from_picture(GLIDER).unwrap();
    assert_grid_eq!(glider, TileGrid::from_picture(GLIDER).unwrap());
    assert_grid_eq!(&glider, GLIDER.parse::<Pattern>().unwrap());
    // A `String`, a reference to a reference, and a trailing comma are accepted too.
    assert_grid_eq!(GLIDER.to_string(), &&glider,);
}

#[test]
fn the_message_shows_both_grids_and_says_how_one_is_moved() {
    let message = panic_message(|| {
        let moved_glider = SetGrid::from_picture(GLIDER).unwrap().after(4);
        assert_grid_eq!(moved_glider, GLIDER, "tick {}", 4);
    });
    let expected = "\
tick 4
Alive cells: 5 expected, 5 got, 8 in one but not the other.
The shape is right, but it is moved by (1, 1).

   y   expected   got      differs
  -1   ......     ......   ......
   0   ..O...     ......   ..X...
   1   ...O..     ...O..   ......
   2   .OOO..     ....O.   .XXXX.
   3   ......     ..OOO.   ..XXX.
   4   ......     ......   ......
  x runs from -1 to 4.";
    assert_eq!(message, expected);
}

#[test]
fn the_message_says_where_a_picture_is_invalid() {
    let message = panic_message(|| assert_grid_eq!(SetGrid::default(), "O?"));
    assert!(message.contains("line 1, column 2"));
}

#[test]
fn the_message_gives_coordinates_relative_to_a_distant_cell() {
    let far_cell = Pattern::from_cells([Coordinate::new(i64::MAX, 0)], &Control::new()).unwrap();
    let message = panic_message(|| assert_grid_eq!(far_cell, ""));
    assert!(message.contains("count from (9223372036854775807, 0)"));
}
