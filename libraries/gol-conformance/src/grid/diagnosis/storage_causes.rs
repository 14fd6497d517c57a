//! Experiments that look for mistakes in how a backend stores cells and reads them back.
//!
//! Each experiment builds a *probe*, which is a grid with a small pattern in its middle. The
//! experiment returns a description of the mistake, or `None` if it sees no mistake or the backend
//! panics.

use super::probes::{build_probe, describe_misplacement, listed_cells};
use crate::grid::erased::AnyBackend;
use crate::grid::test_grid::TestGrid;
use crate::oracle::{self, Cell, Cells, Space};

/// Tests whether `alive_cells` lists the cells that the grid was built from.
pub(super) fn wrong_listing(backend: AnyBackend, space: &Space) -> Option<String> {
    let probe = build_probe(backend, space)?;
    let listed = listed_cells(&probe)?;
    if listed == *probe.expected_cells {
        return None;
    }
    if let Some(misplacement) = describe_misplacement(&listed, &probe.expected_cells) {
        return Some(format!(
            "{misplacement} between `from_alive_cells` and `alive_cells`."
        ));
    }
    let cause = "`alive_cells` does not undo what `from_alive_cells` does. Compare how one turns a \
                 cell into an index with how the other turns an index into a cell.";
    Some(cause.into())
}

/// Tests whether `at` finds the cells that the grid was built from.
pub(super) fn wrong_lookup(backend: AnyBackend, space: &Space) -> Option<String> {
    let probe = build_probe(backend, space)?;
    // If `at` panics it is taken to be right, because this experiment is only about wrong answers.
    let seems_alive = |cell: &Cell| {
        probe
            .is_alive_at(*cell)
            .unwrap_or(probe.expected_cells.contains(cell))
    };

    // These are the alive cells and their neighbours.
    let nearby = oracle::participating(&probe.expected_cells, space);
    let found: Cells = nearby.iter().copied().filter(seems_alive).collect();
    if found == *probe.expected_cells {
        return None;
    }
    let dead_nearby = &nearby - &probe.expected_cells;
    if found == dead_nearby {
        return Some("`at` has alive and dead the wrong way round.".into());
    }

    // Also look where the cells would be if x and y were swapped.
    let found: Cells = nearby
        .iter()
        .flat_map(|&(x, y)| [(x, y), (y, x)])
        .filter(seems_alive)
        .collect();
    if let Some(misplacement) = describe_misplacement(&found, &probe.expected_cells) {
        return Some(format!("{misplacement} in `at`."));
    }
    let cause = "`at` does not look where `from_alive_cells` puts a cell. Compare their indices, \
                 or if `at` is a binary search, see that the cells are sorted in its order.";
    Some(cause.into())
}

/// Tests whether `at` works only if the cells were given in a certain order. Such a backend passes
/// any check that happens to give the cells in that order.
pub(super) fn depends_on_order(backend: AnyBackend, space: &Space) -> Option<String> {
    let probe = build_probe(backend, space)?;
    let mut cells = probe.alive_cells().ok()?;
    let works_in_listed_order = finds_all_when_built_from(&cells, &probe)?;
    if !works_in_listed_order {
        return None;
    }
    cells.reverse();
    let works_in_reverse_order = finds_all_when_built_from(&cells, &probe)?;
    if works_in_reverse_order {
        return None;
    }
    let cause = "`at` finds the cells only if `from_alive_cells` is given them in order. They \
                 come in any order, so sort them there.";
    Some(cause.into())
}

/// Builds a grid of the probe's backend from `cells`, and says whether `at` finds them all.
fn finds_all_when_built_from(cells: &[Cell], probe: &TestGrid) -> Option<bool> {
    let build_and_look_up = || {
        let grid = (probe.backend.from_alive_cells)(cells)?;
        Ok(cells.iter().all(|&cell| grid.at(cell).is_alive()))
    };
    probe
        .call("from_alive_cells")
        .run_expecting_ok(build_and_look_up)
        .ok()
}
