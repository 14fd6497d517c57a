//! Helpers for the experiments that look for the cause of a fault. Some observe a backend's grid
//! without checking that it is right, and some put an observation into words.
//!
//! An observation is `None` if the backend panics or refuses. The experiment then draws no
//! conclusion.

use std::sync::Mutex;

use crate::cases::known::parse_picture;
use crate::cases::placement::middle;
use crate::grid::erased::AnyBackend;
use crate::grid::test_grid::TestGrid;
use crate::oracle::{self, Cell, Cells, Space, shifted};

/// The **probe**, which is the pattern that most experiments use. It has no symmetry, has a dead
/// cell inside its bounding box, and gives births on each side of that box.
///
/// ```text
/// OOOO
/// O..O
/// OO.O
/// OOO.
/// ```
const PROBE_PICTURE: &str = "OOOO O..O OO.O OOO.";

/// The name of each side of a rectangle, and the step that leads out through that side.
pub(super) const SIDES: [(&str, Cell); 4] = [
    ("left", (-1, 0)),
    ("right", (1, 0)),
    ("top", (0, -1)),
    ("bottom", (0, 1)),
];

/// Builds a grid of `cells`, and does not check that the grid holds them.
pub(super) fn build_unverified(
    backend: AnyBackend,
    cells: &Cells,
    space: &Space,
) -> Option<TestGrid> {
    match TestGrid::try_build(backend, cells, space) {
        Ok(Ok(grid)) => Some(grid),
        _ => None,
    }
}

/// A grid with [`PROBE_PICTURE`] in its middle. Its alive cells and their neighbours stay clear of
/// the edges, even on a board of 8x8.
pub(super) fn build_probe(backend: AnyBackend, space: &Space) -> Option<TestGrid> {
    const PROBE_SIDE: i64 = 4;
    let (middle_x, middle_y) = middle(space);
    let mut left = middle_x - PROBE_SIDE / 2;
    let top = middle_y - PROBE_SIDE / 2;
    // `middle` may give a cell that is one column right of the true centre.
    let right_neighbours_x = left + PROBE_SIDE;
    let are_neighbours_on_edge = !space.contains((right_neighbours_x + 1, middle_y));
    if are_neighbours_on_edge {
        left -= 1;
    }
    let cells = shifted(&parse_picture(PROBE_PICTURE), (left, top));
    build_unverified(backend, &cells, space)
}

/// The cells that the backend's `alive_cells` lists.
pub(super) fn listed_cells(grid: &TestGrid) -> Option<Cells> {
    let listed = grid.alive_cells().ok()?;
    Some(listed.into_iter().collect())
}

/// The cells that `map_participating_cells` asks its closure about.
pub(super) fn visited_cells(grid: &TestGrid) -> Option<Cells> {
    let visited = Mutex::new(Cells::new());
    let record_visit_and_answer_dead = |position| {
        // A position past a joined edge counts as the cell that it wraps round to.
        let cell = grid.space.resolve(position).unwrap_or(position);
        visited
            .lock()
            .expect("no thread panics while it holds this lock")
            .insert(cell);
        false
    };
    let expected_cells = Cells::new();
    grid.map_cells(expected_cells, &record_visit_and_answer_dead)
        .ok()?;
    visited.into_inner().ok()
}

/// The cells that `map_participating_cells` wrongly leaves out. It should ask about every alive
/// cell, and every neighbour of an alive cell.
pub(super) fn skipped_cells(grid: &TestGrid) -> Option<Cells> {
    let participating = oracle::participating(&grid.expected_cells, &grid.space);
    let visited = visited_cells(grid)?;
    Some(&participating - &visited)
}

/// If `got` is `expected` with its axes swapped, or moved to another place, says so in words.
pub(super) fn describe_misplacement(got: &Cells, expected: &Cells) -> Option<String> {
    if got == expected {
        return None;
    }
    let &(got_x, got_y) = got.first()?;
    let &(expected_x, expected_y) = expected.first()?;
    let shift = (
        got_x.checked_sub(expected_x)?,
        got_y.checked_sub(expected_y)?,
    );

    let transposed: Cells = expected.iter().map(|&(x, y)| (y, x)).collect();
    if *got == transposed {
        Some("x and y are swapped".into())
    } else if *got == shifted(expected, shift) {
        Some(format!("every cell is moved by {shift:?}"))
    } else {
        None
    }
}

/// Joins items as a sentence does, such as "left, top and bottom".
pub(super) fn join_with_and(items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match &items[..] {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
