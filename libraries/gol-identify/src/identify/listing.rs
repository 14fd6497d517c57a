//! Lists the cells of a run's current generation, sorted by row and then by column.
//!
//! Each function returns `None` if the pattern has too many cells to list, or if they are too far
//! from the origin.

use gol::{Coordinate, Error, Quadtree};
use gol_objects::cells::{Cells, sorted};
use gol_objects::memory::{BYTES_PER_CELL, check_memory};

use super::torus;
use crate::measures::Phase;
use crate::run::PatternRun;

/// The most cells that are listed. This limits the time and memory that analysing a list can take.
const MAX_CELLS: u32 = 1 << 20;
/// The most bits that a listed coordinate may need. This leaves room for arithmetic in an `i64`.
const MAX_COORDINATE_BITS: u32 = 48;

/// The cells that are not empty, each with its state.
pub(super) fn cells_with_states(run: &PatternRun) -> Result<Option<Phase>, Error> {
    let universe = run.snapshot()?;
    let pattern = universe.pattern();
    let cell_count = u32::try_from(pattern.population()).unwrap_or(u32::MAX);
    // A quadtree of level n is 2^n cells wide.
    let coordinate_bits = pattern.level();
    if cell_count > MAX_CELLS || coordinate_bits > MAX_COORDINATE_BITS {
        return Ok(None);
    }
    let bytes = cell_count as usize * BYTES_PER_CELL + pattern.memory_used() as usize;
    check_memory(bytes, &run.remaining_control())?;

    // States are stored as layers of two-state patterns. The first layer has every cell that is not
    // empty, and each further layer has one bit of `state - 1`. So each cell starts in state 1, and
    // then has its bits added.
    let cells = sorted(pattern.cells()?);
    let mut cells_with_states: Phase = cells.into_iter().map(|cell| (cell, 1)).collect();
    let bit_layers = universe.states().layers().skip(1);
    for (bit, layer) in bit_layers.enumerate() {
        for cell in layer.cells::<Coordinate>()? {
            let index = cells_with_states.partition_point(|&(other, _)| other < cell);
            let (_, state) = &mut cells_with_states[index];
            *state += 1 << bit;
        }
    }
    Ok(Some(cells_with_states))
}

/// The cells that are not empty.
pub(super) fn cells(run: &PatternRun) -> Result<Option<Cells>, Error> {
    let Some(cells_with_states) = cells_with_states(run)? else {
        return Ok(None);
    };
    let cells = cells_with_states.into_iter().map(|(cell, _)| cell);
    Ok(Some(cells.collect()))
}

/// The cells that are not empty. On a [`torus`], an object may lie across the edge of the grid, so
/// the cells are moved to put each object in one piece.
pub(super) fn unrolled_cells(run: &PatternRun) -> Result<Option<Cells>, Error> {
    let Some(mut cells) = cells(run)? else {
        return Ok(None);
    };
    let topology = run.seed().topology();
    cells = sorted(torus::unrolled(topology, &cells));
    Ok(Some(torus::rejoin_split_groups(topology, cells)))
}
