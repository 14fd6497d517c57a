//! [`Phase`]: one of the shapes that a periodic pattern takes during its period.

use gol::Coordinate;

/// The cells that are not empty, each with its state, sorted by row and then by column.
pub(crate) type Phase = Vec<(Coordinate, u8)>;

/// The state of every cell that a [`Phase`] does not list.
const EMPTY: u8 = 0;

/// The cells of `phase`, without their states.
pub(super) fn cells_of(phase: &Phase) -> Vec<Coordinate> {
    phase.iter().map(|&(cell, _)| cell).collect()
}

/// Calls `visit` with each cell whose state differs between two phases, and with its new state.
///
/// Both lists are sorted, so they are read side by side, as in a merge.
pub(super) fn for_each_change(old: &Phase, new: &Phase, mut visit: impl FnMut(Coordinate, u8)) {
    let mut old_cells = old.iter().peekable();
    for &(cell, new_state) in new {
        // Any old cells that come before this one are missing from the new phase.
        while let Some(&(emptied, _)) = old_cells.next_if(|(old_cell, _)| *old_cell < cell) {
            visit(emptied, EMPTY);
        }
        let old_state = match old_cells.next_if(|(old_cell, _)| *old_cell == cell) {
            Some(&(_, state)) => state,
            None => EMPTY,
        };
        if old_state != new_state {
            visit(cell, new_state);
        }
    }
    for &(emptied, _) in old_cells {
        visit(emptied, EMPTY);
    }
}
