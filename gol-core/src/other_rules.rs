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
/// assert_eq!(tick_under(&SetGrid::from_picture("OO")?, &seeds)?.to_string(), "OO\n..\nOO\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::UnsupportedRule`] for any other rule, and for one with B0, which fills empty space.
/// An [`Engine`](crate::Engine) runs those.
pub fn tick_under<G: Grid>(generation: &G, rule: &Rule) -> Result<G, Error> {
    let counts = rule
        .as_life_like()
        .filter(|counts| counts.next(Dead, 0) == Dead);
    let counts = counts.ok_or_else(|| Error::UnsupportedRule(rule.clone()))?;
    Ok(generation
        .apply_simultaneously(|cell, alive_neighbours| counts.next(cell, alive_neighbours)))
}
