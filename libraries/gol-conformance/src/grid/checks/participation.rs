//! Checks which cells a grid asks its closures about. Those should be the cells that
//! **participate**: the alive cells and their neighbours. A board of fixed size may also ask about
//! all of its other cells.

use std::sync::atomic::{AtomicBool, Ordering};

use gol_core::CellState;

use crate::cases::placement::{SOUP_TORUS_SIDE, picture_at_middle};
use crate::fault::CheckResult;
use crate::grid::declared::DeclaredBackend;
use crate::grid::diagnosis::{check_on_cells, check_on_soups, hint_if_too_many_cells_are_visited};
use crate::grid::erased::IsAliveFn;
use crate::grid::test_grid::TestGrid;
use crate::oracle::{self, Cell};
use crate::require::require;

/// Calls `map_participating_cells` with closures that are unlike any rule of Life. They are tried
/// on a single cell, and then on **soups**, which are small patches of random cells.
pub(in crate::grid) fn participating_cells(declared: &DeclaredBackend) -> CheckResult {
    const SOUPS: u64 = 24;
    let space = declared.own_space_or_torus(SOUP_TORUS_SIDE);
    let single_cell = picture_at_middle("O", &space);
    check_on_cells(
        declared.backend,
        &single_cell,
        &space,
        &check_three_closures,
    )?;
    check_on_soups(declared.backend, SOUPS, &space, &check_three_closures)
}

fn check_three_closures(grid: TestGrid) -> CheckResult {
    let stays_as_it_is = |cell: Cell| grid.expected_cells.contains(&cell);
    check_closure(&grid, &stays_as_it_is, "each cell stays as it is")?;

    check_closure(&grid, &|_| true, "every cell it asks about is alive")?;

    // These stripes expose a grid that asks about the wrong position, such as the cell next door,
    // or one with x and y swapped.
    let is_on_a_stripe = |(x, y): Cell| x.wrapping_add(y.wrapping_mul(2)) % 5 == 0;
    check_closure(
        &grid,
        &is_on_a_stripe,
        "a cell is alive if x + 2y is a multiple of 5",
    )
}

/// Requires the new grid to hold just those participating cells for which `is_alive` is true.
/// `description` says what the closure does, for the report.
fn check_closure(grid: &TestGrid, is_alive: IsAliveFn<'_>, description: &str) -> CheckResult {
    let participating = oracle::participating(&grid.expected_cells, &grid.space);
    let expected = participating
        .iter()
        .copied()
        .filter(|&cell| is_alive(cell))
        .collect();

    // A board may ask about any cell. Its closure answers "dead" for cells that do not participate.
    let is_alive_on_board = |position: Cell| match grid.space.resolve(position) {
        Some(cell) => participating.contains(&cell) && is_alive(cell),
        None => false,
    };
    let mapped = if grid.space.is_board() {
        grid.map_cells(expected, &is_alive_on_board)?
    } else {
        grid.map_cells(expected, is_alive)?
    };

    let heading = format!("`map_participating_cells` was told that {description}");
    mapped
        .verify_change_from(&grid.expected_cells, &heading)
        .map_err(|fault| hint_if_too_many_cells_are_visited(fault, grid))
}

/// Checks the arguments that `apply_simultaneously` passes to its rules: a cell's state, and the
/// number of alive neighbours.
pub(in crate::grid) fn calls_to_rules(declared: &DeclaredBackend) -> CheckResult {
    const SOUPS: u64 = 8;
    let space = declared.own_space_or_torus(SOUP_TORUS_SIDE);
    check_on_soups(declared.backend, SOUPS, &space, &check_arguments_of_rules)
}

fn check_arguments_of_rules(grid: TestGrid) -> CheckResult {
    let saw_empty_space = AtomicBool::new(false);
    let saw_more_than_eight = AtomicBool::new(false);
    let recording_rules = |state: CellState, alive_neighbours: u8| {
        if !state.is_alive() && alive_neighbours == 0 {
            saw_empty_space.store(true, Ordering::Relaxed);
        }
        if alive_neighbours > 8 {
            saw_more_than_eight.store(true, Ordering::Relaxed);
        }
        state
    };
    grid.call("apply_simultaneously")
        .run(|| grid.backend_grid.apply_simultaneously(&recording_rules))?;

    require(
        !saw_more_than_eight.into_inner(),
        "The rules were asked about a cell with more than eight neighbours.",
    )?;
    require(
        grid.space.is_board() || !saw_empty_space.into_inner(),
        "The rules were asked about a dead cell with no alive neighbour. Only alive cells and \
         their neighbours participate, so leave the others out.",
    )
}
