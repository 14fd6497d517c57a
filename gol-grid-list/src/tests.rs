//! What is particular to a linked list.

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
    let shared: Vec<bool> = new.alive.iter().map(is_shared).collect();
    assert_eq!(shared, [false, false, true, true]);
    Ok(())
}

#[test]
fn a_million_cells_compare_and_drop_without_recursion() -> Result<(), Error> {
    let row = || ListGrid::from_cells((0..1_000_000).map(|x| (x, 0)));
    let grid = row()?;
    assert_eq!(grid, row()?);
    let shared = grid.clone();
    std::thread::scope(|threads| {
        threads.spawn(move || drop(grid));
        threads.spawn(move || drop(shared));
    });
    Ok(())
}
