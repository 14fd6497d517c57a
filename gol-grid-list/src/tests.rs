//! Tests of what only a linked list does. The conformance suite tests the rest.

use gol_core::{Backend, CellState, Coordinate, Error};

use crate::ListGrid;

#[test]
fn a_new_version_shares_the_links_after_the_cell_that_was_set() -> Result<(), Error> {
    let old: ListGrid = "O.OO".parse()?;
    let mut new = old.clone();
    new.set_cell(1, 0, CellState::Alive)?;
    let is_shared = |cell: &Coordinate| {
        old.alive
            .iter()
            .any(|old_cell| std::ptr::eq(old_cell, cell))
    };
    // The links after the new cell are those of the old list. The link before it is a copy.
    let shared: Vec<bool> = new.alive.iter().map(is_shared).collect();
    assert_eq!(shared, [false, false, true, true]);
    Ok(())
}

#[test]
fn a_million_cells_compare_and_drop_without_recursion() -> Result<(), Error> {
    let row = || ListGrid::from_cells((0..1_000_000).map(|x| (x, 0)));
    let grid = row()?;
    assert_eq!(grid, row()?);
    // The clone shares every link. Two threads let go of those links at once, and neither may
    // recurse.
    let clone = grid.clone();
    std::thread::scope(|threads| {
        threads.spawn(move || drop(grid));
        threads.spawn(move || drop(clone));
    });
    Ok(())
}
