//! `tick`, under a rule other than Conway's.

use crate::CellState::Dead;
use crate::{Error, Grid, Rule};

/// The next generation, under any Life-like rule: one that looks only at a cell and its number of
/// alive neighbours.
///
/// ```
/// use gol_core::{Backend, tick_under};
/// use gol_grid_set::SetGrid;
///
/// let seeds = "B2/S".parse()?;
/// assert_eq!(
///     tick_under(&SetGrid::from_picture("OO")?, &seeds)?.to_string(),
///     "OO\n..\nOO\n"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::UnsupportedRule`] if the rule is not Life-like, or if a cell with no alive neighbours
/// is born ("B0"), since that would fill all of empty space. An [`Engine`](crate::Engine) can run
/// such rules.
pub fn tick_under<G: Grid>(generation: &G, rule: &Rule) -> Result<G, Error> {
    let table = match rule.as_life_like() {
        Some(table) if table.next(Dead, 0) == Dead => table,
        _ => return Err(Error::UnsupportedRule(rule.clone())),
    };
    let rules = |cell, alive_neighbours| table.next(cell, alive_neighbours);
    Ok(generation.apply_simultaneously(rules))
}
