//! What `assert_grid_eq!` takes, and what it says.

use gol_conformance::assert_grid_eq;
use gol_core::{Backend, Pattern};
use gol_grid_set::SetGrid;
use gol_grid_tile::TileGrid;

const GLIDER: &str = ".O.\n..O\nOOO";

fn message(assertion: impl FnOnce() + std::panic::UnwindSafe) -> String {
    *std::panic::catch_unwind(assertion)
        .unwrap_err()
        .downcast()
        .unwrap()
}

#[test]
fn it_takes_any_backend_a_pattern_or_a_picture() {
    let glider = SetGrid::from_picture(GLIDER).unwrap();
    assert_grid_eq!(glider, TileGrid::from_picture(GLIDER).unwrap());
    assert_grid_eq!(&glider, GLIDER.parse::<Pattern>().unwrap());
    assert_grid_eq!(GLIDER.to_string(), &&glider,);
}

#[test]
fn it_shows_both_grids_and_sees_a_move() {
    let said = message(|| {
        assert_grid_eq!(
            SetGrid::from_picture(GLIDER).unwrap().after(4),
            GLIDER,
            "tick {}",
            4
        );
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
    assert_eq!(said, expected);
}

#[test]
fn it_names_a_bad_picture_and_copes_with_far_cells() {
    assert!(message(|| assert_grid_eq!(SetGrid::default(), "O?")).contains("line 1, column 2"));
    let far = Pattern::from_cells(
        [gol_core::Coordinate::new(i64::MAX, 0)],
        &gol_core::Control::new(),
    )
    .unwrap();
    assert!(message(|| assert_grid_eq!(far, "")).contains("count from (9223372036854775807, 0)"));
}
