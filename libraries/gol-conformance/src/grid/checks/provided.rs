//! Checks the methods for which `Backend` provides a default, and which a backend may override.
//!
//! The cases are **soups**, which are small patches of random cells.

use gol_core::CellState;

use crate::cases::placement::{SOUP_TORUS_SIDE, middle};
use crate::cases::random::{case_generators, small_soup};
use crate::convert::{bounding_rectangle, to_pattern};
use crate::fault::CheckResult;
use crate::grid::declared::DeclaredBackend;
use crate::grid::diagnosis::{check_on_cells, check_on_soups};
use crate::grid::test_grid::TestGrid;
use crate::oracle::{self, Cell, Cells};
use crate::require::{require, require_equal};

/// The numbers of generations that the cases pass to `after`, in turn. A very large board of fixed
/// size runs only two cases, and so gets only the first two lengths.
const RUN_LENGTHS: [u64; 8] = [1, 7, 0, 2, 3, 16, 33, 100];

/// Advances soups with `after`, and checks `is_empty`, `population`, `bounds`, `to_pattern` and
/// `is_alive` on each result.
pub(in crate::grid) fn provided_methods(declared: &DeclaredBackend) -> CheckResult {
    const CASES: u64 = 16;
    let space = declared.own_space_or_torus(SOUP_TORUS_SIDE);
    for (index, mut random) in case_generators(CASES, &space).enumerate() {
        let generations = RUN_LENGTHS[index % RUN_LENGTHS.len()];
        let soup = small_soup(&mut random, &space);
        check_on_cells(declared.backend, &soup, &space, &|seed| {
            check_after(&seed, generations)
        })?;
    }
    Ok(())
}

fn check_after(seed: &TestGrid, generations: u64) -> CheckResult {
    let expected = oracle::conway_after(&seed.expected_cells, &seed.space, generations);
    let call = seed.call("after").for_generations(generations);
    let later = seed.transform(call, expected, &|grid| grid.after(generations))?;
    later.verify_change_from(
        &seed.expected_cells,
        &format!("`after({generations})` went wrong"),
    )?;

    check_queries_after(seed, &later, generations)
}

/// Checks the answers of `later`, which is the grid that `seed.after(generations)` returned.
fn check_queries_after(seed: &TestGrid, later: &TestGrid, generations: u64) -> CheckResult {
    let grid = &later.backend_grid;
    let expected = &later.expected_cells;
    // A failure's report draws only the seed, so its text must say that `after` was called first.
    let subject =
        |query: &str| format!("`after({generations})` of these cells, and then `{query}`");

    let is_empty = later.call("is_empty").run(|| grid.is_empty())?;
    require_equal(is_empty, expected.is_empty(), subject("is_empty"))?;

    let population = later.call("population").run(|| grid.population())?;
    require_equal(population, expected.len() as u64, subject("population"))?;

    let bounds = later.call("bounds").run_expecting_ok(|| grid.bounds())?;
    require_equal(bounds, bounding_rectangle(expected), subject("bounds"))?;

    let pattern = later
        .call("to_pattern")
        .run_expecting_ok(|| grid.to_pattern())?;
    require_equal(pattern, to_pattern(expected)?, subject("to_pattern"))?;

    for &(x, y) in seed.expected_cells.iter() {
        let is_alive = later.call("is_alive").run(|| grid.is_alive((x, y)))?;
        let query = format!("is_alive({x}, {y})");
        require_equal(is_alive, expected.contains(&(x, y)), subject(&query))?;
    }
    Ok(())
}

/// Calls `set_cell` on clones of a soup, for a few cells and with both states.
pub(in crate::grid) fn setting_cells(declared: &DeclaredBackend) -> CheckResult {
    const SOUPS: u64 = 4;
    let space = declared.own_space_or_torus(SOUP_TORUS_SIDE);
    check_on_soups(declared.backend, SOUPS, &space, &|grid| {
        for cell in cells_to_set(&grid) {
            check_set_cell(&grid, cell, CellState::Alive)?;
            check_set_cell(&grid, cell, CellState::Dead)?;
        }
        grid.verify("`set_cell` on a clone changed the grid itself")
    })
}

/// The first and last alive cells, a dead cell beside an alive one, and the middle of the grid.
fn cells_to_set(grid: &TestGrid) -> Vec<Cell> {
    let dead_neighbour = grid
        .expected_cells
        .iter()
        .map(|&(x, y)| (x + 1, y))
        .find(|cell| !grid.expected_cells.contains(cell));
    let mut cells = Vec::new();
    cells.extend(grid.expected_cells.first());
    cells.extend(grid.expected_cells.last());
    cells.extend(dead_neighbour);
    cells.push(middle(&grid.space));
    cells.retain(|&cell| grid.space.contains(cell));
    cells
}

fn check_set_cell(original: &TestGrid, cell: Cell, state: CellState) -> CheckResult {
    let mut expected = Cells::clone(&original.expected_cells);
    match state {
        CellState::Alive => expected.insert(cell),
        CellState::Dead => expected.remove(&cell),
    };
    let built_directly = TestGrid::new(original.backend, &expected, &original.space)?;

    let backend_grid = original
        .call("set_cell")
        .run_expecting_ok(|| original.backend_grid.clone_and_set_cell(cell, state))?;
    let changed = original.with_backend_grid(backend_grid, expected.into());
    let is_equal = changed.equals(&built_directly)?;

    let subject = format!("`set_cell`, told to make {cell:?} {state},");
    changed.verify_change_from(&original.expected_cells, &format!("{subject} went wrong"))?;
    require(
        is_equal,
        &format!("{subject} left a grid that is not `==` to one built from the same cells."),
    )
}
