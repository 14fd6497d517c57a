//! Experiments that look for mistakes in `map_participating_cells`. A cell **participates** if it
//! is alive or has an alive neighbour. The method must ask its closure, `next`, about each such
//! cell, and must store each answer.
//!
//! Each experiment builds a small pattern, the probe, in the middle of the grid. It returns a
//! description of the mistake, or `None` if it sees no mistake or the backend panics.

use super::probes::{
    SIDES, build_probe, build_unverified, describe_misplacement, join_with_and, listed_cells,
    skipped_cells, visited_cells,
};
use crate::cases::placement::picture_at_middle;
use crate::fault::Fault;
use crate::grid::erased::{AnyBackend, IsAliveFn};
use crate::grid::test_grid::TestGrid;
use crate::oracle::{self, Cell, Cells, Region, Space};

/// Tests whether the closure is asked about every cell that participates.
pub(super) fn visits_wrong_cells(backend: AnyBackend, space: &Space) -> Option<String> {
    let probe = build_probe(backend, space)?;
    let participating = oracle::participating(&probe.expected_cells, space);
    let visited = visited_cells(&probe)?;
    if visited.is_empty() {
        let cause = "`map_participating_cells` never calls `next`, which is what decides each \
                     cell.";
        return Some(cause.into());
    }
    if let Some(misplacement) = describe_misplacement(&visited, &participating) {
        return Some(format!(
            "{misplacement} in `map_participating_cells`, where it calls `next`."
        ));
    }

    let skipped = &participating - &visited;
    if skipped.is_empty() {
        return skips_isolated_cell(backend, space);
    }
    let dead_neighbours = &participating - &probe.expected_cells;
    if skipped == dead_neighbours {
        let cause = "`map_participating_cells` visits only the alive cells, so none is ever born. \
                     Their dead neighbours participate too.";
        return Some(cause.into());
    }
    let bounding_box = Region::around(&probe.expected_cells);
    Some(describe_skipped_cells(&skipped, &bounding_box))
}

/// Tests whether the closure is asked about an alive cell that has no alive neighbour. The probe
/// cannot show this, because each of its alive cells is the neighbour of another.
fn skips_isolated_cell(backend: AnyBackend, space: &Space) -> Option<String> {
    let single_cell = build_unverified(backend, &picture_at_middle("O", space), space)?;
    if skipped_cells(&single_cell)?.is_empty() {
        return None;
    }
    Some("`map_participating_cells` skips an alive cell that has no neighbour.".into())
}

/// Describes the mistake, judging by where the `skipped` cells are relative to the probe's box.
fn describe_skipped_cells(skipped: &Cells, bounding_box: &Region) -> String {
    const NEVER_VISITS: &str = "`map_participating_cells` never visits the cells just past";
    if skipped.iter().any(|&cell| bounding_box.contains(cell)) {
        let cause = "`map_participating_cells` does not ask about every alive cell and each of \
                     its neighbours.";
        return cause.into();
    }
    let sides = skipped_sides(skipped, bounding_box);
    if sides.is_empty() {
        "`map_participating_cells` skips some of an alive cell's neighbours.".into()
    } else if sides.len() == SIDES.len() {
        format!(
            "no births outside the box. {NEVER_VISITS} the box around the alive cells: widen it \
             by one all round."
        )
    } else {
        format!(
            "no births outside the box, at its {}. {NEVER_VISITS} there: a range over the alive \
             cells' box is off by one.",
            join_with_and(&sides)
        )
    }
}

/// The names of the box's skipped sides. A side is skipped if most of the cells just past it are.
fn skipped_sides(skipped: &Cells, bounding_box: &Region) -> Vec<&'static str> {
    // Each side of the probe is four cells long, so three cells are most of a side.
    const MIN_SKIPPED_CELLS: usize = 3;
    let mut sides = Vec::new();
    for (name, (dx, dy)) in SIDES {
        let is_just_past_side = |&&(x, y): &&Cell| bounding_box.contains((x - dx, y - dy));
        if skipped.iter().filter(is_just_past_side).count() >= MIN_SKIPPED_CELLS {
            sides.push(name);
        }
    }
    sides
}

/// Adds a hint to `fault` if the closure is asked about all the cells that participate, and about
/// others too. A board of fixed size is allowed to do that, and gets no hint.
pub(in crate::grid) fn hint_if_too_many_cells_are_visited(fault: Fault, grid: &TestGrid) -> Fault {
    let participating = oracle::participating(&grid.expected_cells, &grid.space);
    let Some(visited) = visited_cells(grid) else {
        return fault;
    };
    let visits_too_many = visited.is_superset(&participating) && visited != participating;
    if grid.space.is_board() || !visits_too_many {
        return fault;
    }
    fault.with_hint(
        "Likely cause: it asks about dead cells that have no alive neighbour, as a scan of the \
         whole box does. They do not participate, so skip them.",
    )
}

/// Tests whether the new grid holds the closure's answers.
pub(super) fn stores_wrong_answers(backend: AnyBackend, space: &Space) -> Option<String> {
    let probe = build_probe(backend, space)?;
    let stays_as_it_is = |cell: Cell| probe.expected_cells.contains(&cell);
    let copy = probe
        .map_cells(Cells::clone(&probe.expected_cells), &stays_as_it_is)
        .ok()?;
    let copied_cells = listed_cells(&copy)?;
    if copied_cells != *probe.expected_cells {
        return Some(describe_wrong_copy(&copied_cells, &probe.expected_cells));
    }

    let is_lost = |&cell: &Cell| matches!(copy.is_alive_at(cell), Ok(false));
    if copy.expected_cells.iter().any(is_lost) {
        let cause = "`at` finds the cells that `from_alive_cells` stores, but not those that \
                     `map_participating_cells` stores. The two must keep cells in the same order.";
        return Some(cause.into());
    }

    let after_killing_all = cells_after_map(&probe, &|_| false)?;
    if after_killing_all == *probe.expected_cells {
        let cause = "no cell ever dies. `map_participating_cells` keeps an alive cell even when \
                     told that it is dead. Start the new grid empty, and not from a copy of the \
                     old one.";
        return Some(cause.into());
    }

    let participating = oracle::participating(&probe.expected_cells, space);
    let after_filling_all = cells_after_map(&probe, &|cell| participating.contains(&cell))?;
    if after_filling_all.is_subset(&probe.expected_cells) {
        let cause = "no cell is ever born. `map_participating_cells` does not store a dead cell \
                     that comes alive.";
        return Some(cause.into());
    }
    None
}

/// Says what is wrong with a grid that should have been an exact copy of `original`.
fn describe_wrong_copy(copy: &Cells, original: &Cells) -> String {
    if let Some(misplacement) = describe_misplacement(copy, original) {
        return format!(
            "{misplacement} in `map_participating_cells`, between asking about a cell and storing \
             it."
        );
    }
    let cause = "`map_participating_cells` does not store each answer at the cell that it asked \
                 about. Compare its indices, or the order of its loops, with `from_alive_cells`.";
    cause.into()
}

/// The cells that the backend lists after mapping with `is_alive`, whether or not they are right.
fn cells_after_map(grid: &TestGrid, is_alive: IsAliveFn<'_>) -> Option<Cells> {
    let unused_expectation = Cells::new();
    let mapped = grid.map_cells(unused_expectation, is_alive).ok()?;
    listed_cells(&mapped)
}
