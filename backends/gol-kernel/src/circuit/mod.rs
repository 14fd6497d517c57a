//! A rule as gates.
//!
//! A circuit sweeps along a [`Strip`]: three lines of vectors side by side. Bit for bit, the nine
//! vectors at three places in a row are the neighbourhood of the one in their middle.
//!
//! ```text
//! place    0  1  2  3  4
//! line 0   a  a  a  .  .
//! line 1   a [a] a  .  .     the nine a's decide output 0, which replaces place 1
//! line 2   a  a  a  .  .
//! ```

mod counting;
mod program;
mod signals;
mod step;
mod synthesis;

pub(crate) use counting::{Conway, Polynomial};
pub(crate) use program::Program;

use crate::vector::{Gates, Rows};

pub(crate) trait Strip<V> {
    /// Whether the lines are rows of cells, rather than columns.
    const LINES_ARE_ROWS: bool;

    /// The number of outputs. There are two more places than that.
    fn len(&self) -> usize;
    /// The three lines at one place. A circuit reads each place once, in order.
    fn across(&self, place: usize) -> [V; 3];
    /// Called only after `across(output + 2)`, so it may overwrite that place and those before.
    fn put(&mut self, output: usize, cells: V);
}

pub(crate) trait Circuit: Sized {
    /// Working space, which serves for any number of sweeps by any circuit of this type.
    type Registers<V: Gates>: bytemuck::Zeroable;

    fn sweep<V: Gates, S: Strip<V>>(&self, strip: &mut S, registers: &mut Self::Registers<V>);

    /// One generation of 32x32 cells, with row `r` in register `r % 4`, lane `r / 4`. It spoils
    /// their border. A register of sixteen lanes holds two such windows.
    fn tick_window<R: Rows>(&self, rows: &mut [R; 4], registers: &mut Self::Registers<R>);
}

/// The cells to the west of some rows, their own, and those to the east.
#[inline(always)]
pub(crate) fn with_both_sides<V: Gates>(rows: V) -> [V; 3] {
    [rows.shl(1), rows, rows.shr(1)]
}
