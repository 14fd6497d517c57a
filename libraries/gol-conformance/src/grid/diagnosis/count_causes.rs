//! An experiment that looks for mistakes in `number_of_alive_neighbours`, by putting known cells
//! around the middle of the grid and asking for the middle cell's count.

use gol_core::CellState;

use super::probes::{build_unverified, join_with_and};
use crate::cases::placement::middle;
use crate::grid::erased::AnyBackend;
use crate::grid::test_grid::TestGrid;
use crate::oracle::{Cell, Cells, Region, Space, shifted};

/// The offsets of a cell's neighbours, clockwise from the top left.
const RING: [Cell; 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
];

/// Returns a description of the mistake, or `None` if none is seen.
pub(super) fn wrong_count(backend: AnyBackend, space: &Space) -> Option<String> {
    const CORRECT_COUNTS: [u8; 8] = [1, 2, 3, 4, 5, 6, 7, 8];
    const ONE_SHORT: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
    let for_dead_cell = counts_as_neighbours_are_added(CellState::Dead, backend, space);
    let for_alive_cell = counts_as_neighbours_are_added(CellState::Alive, backend, space);

    if for_alive_cell == CORRECT_COUNTS && for_dead_cell == ONE_SHORT {
        let cause = "`number_of_alive_neighbours` is one short for a dead cell. If it adds up all \
                     nine cells, take one off only when the middle one is alive.";
        return Some(cause.into());
    }
    if let Some(offsets) = WrongOffsets::find(backend, space)
        && let Some(cause) = offsets.describe()
    {
        return Some(cause);
    }
    for (cell, counts) in [
        ("a dead cell", for_dead_cell),
        ("an alive cell", for_alive_cell),
    ] {
        // A list is short if the backend panicked, and then only the counts so far are compared.
        if !CORRECT_COUNTS.starts_with(&counts) {
            return Some(format!(
                "`number_of_alive_neighbours` adds up wrongly. For {cell} with 1, 2, 3, ... alive \
                 neighbours, it returns {}.",
                join_with_and(&counts)
            ));
        }
    }
    None
}

/// What the backend counts around a cell in `state` that has 1 alive neighbour, then 2, up to 8.
/// The list stops short if the backend panics.
fn counts_as_neighbours_are_added(state: CellState, backend: AnyBackend, space: &Space) -> Vec<u8> {
    let count_with = |neighbour_count| {
        let first_neighbour = 0;
        let grid = build_ring(state, neighbour_count, first_neighbour, backend, space)?;
        grid.count_neighbours(middle(space)).ok()
    };
    (1..=8).map_while(count_with).collect()
}

/// A grid whose middle cell is in `state` and has `neighbour_count` alive neighbours. They follow
/// one another clockwise, starting at index `first_neighbour` of [`RING`].
pub(super) fn build_ring(
    state: CellState,
    neighbour_count: usize,
    first_neighbour: usize,
    backend: AnyBackend,
    space: &Space,
) -> Option<TestGrid> {
    let mut offsets: Cells = RING
        .into_iter()
        .cycle()
        .skip(first_neighbour)
        .take(neighbour_count)
        .collect();
    if state.is_alive() {
        offsets.insert((0, 0));
    }
    build_unverified(backend, &shifted(&offsets, middle(space)), space)
}

/// The offsets at which a single alive cell is counted wrongly. Each list is in reading order.
#[derive(Default)]
struct WrongOffsets {
    /// Neighbours that are not counted.
    missed: Vec<Cell>,
    /// Neighbours that are counted more than once.
    repeated: Vec<Cell>,
    /// Cells that are counted although they are not neighbours.
    extra: Vec<Cell>,
}

impl WrongOffsets {
    /// Tries one alive cell at each offset of the 5x5 square around the middle of the grid.
    fn find(backend: AnyBackend, space: &Space) -> Option<Self> {
        let (x, y) = middle(space);
        let mut wrong = Self::default();
        for (dx, dy) in Region::new(-2..3, -2..3).cells_by_row() {
            let grid = build_unverified(backend, &Cells::from([(x + dx, y + dy)]), space)?;
            let count = grid.count_neighbours((x, y)).ok()?;
            let is_neighbour = RING.contains(&(dx, dy));
            match (is_neighbour, count) {
                (true, 0) => wrong.missed.push((dx, dy)),
                (true, 2..) => wrong.repeated.push((dx, dy)),
                (false, 1..) => wrong.extra.push((dx, dy)),
                (true, 1) | (false, 0) => {}
            }
        }
        Some(wrong)
    }

    /// Lists the wrong offsets in words, or returns `None` if there are none.
    fn describe(&self) -> Option<String> {
        if self.extra == [(0, 0)] && self.missed.is_empty() && self.repeated.is_empty() {
            let cause = "a cell counts itself among its neighbours. Leave out the offset (0, 0).";
            return Some(cause.into());
        }
        let mut findings = Vec::new();
        for (verb, offsets) in [
            ("misses", &self.missed),
            ("counts more than once", &self.repeated),
            ("wrongly counts", &self.extra),
        ] {
            if !offsets.is_empty() {
                findings.push(format!("{verb} {}", describe_offsets(offsets)));
            }
        }
        if findings.is_empty() {
            return None;
        }

        let mut cause = format!("`number_of_alive_neighbours` {}.", findings.join(", and "));
        if let Some(mistake) = self.usual_mistake() {
            cause += " ";
            cause += mistake;
        }
        Some(cause)
    }

    /// A sentence about the common mistake that gives just these offsets, if there is one.
    fn usual_mistake(&self) -> Option<&'static str> {
        const DIAGONALS: &[Cell] = &[(-1, -1), (1, -1), (-1, 1), (1, 1)];
        const ORTHOGONALS: &[Cell] = &[(0, -1), (-1, 0), (1, 0), (0, 1)];
        const RIGHT_COLUMN: &[Cell] = &[(1, -1), (1, 0), (1, 1)];
        const BOTTOM_ROW: &[Cell] = &[(-1, 1), (0, 1), (1, 1)];
        const RIGHT_AND_BOTTOM: &[Cell] = &[(1, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];
        // A loop over `(x + d, y + d)` stays on one diagonal. It counts the cell itself and two
        // neighbours, and misses the other six.
        let counts_one_diagonal = self.missed.len() == 6 && self.extra == [(0, 0)];

        match self.missed.as_slice() {
            DIAGONALS => Some("Those are the diagonals: a cell has eight neighbours, not four."),
            ORTHOGONALS => Some(
                "Those are in the cell's own row or column: skip only where dx and \
                 dy are both 0.",
            ),
            RIGHT_COLUMN | BOTTOM_ROW | RIGHT_AND_BOTTOM => {
                Some("A range is off by one: `-1..1` stops at 0, and `-1..=1` is needed.")
            }
            _ if counts_one_diagonal => Some(
                "The same number seems to be added to x and y. Use two loops, one for dx and one \
                 for dy.",
            ),
            _ if !self.repeated.is_empty() => Some("Look for a slip in the list of offsets."),
            _ => None,
        }
    }
}

/// For example, "the cells at offsets (1, 0) and (1, 1)".
fn describe_offsets(offsets: &[Cell]) -> String {
    let plural = if offsets.len() == 1 { "" } else { "s" };
    let texts: Vec<_> = offsets.iter().map(|offset| format!("{offset:?}")).collect();
    format!(
        "the cell{plural} at offset{plural} {}",
        join_with_and(&texts)
    )
}
