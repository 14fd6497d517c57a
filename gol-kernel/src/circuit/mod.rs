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
mod synthesis;

pub(crate) use counting::{Conway, Polynomial};
pub(crate) use program::Program;

use crate::vector::Vector;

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
    /// Working space that serves for any number of sweeps by either circuit.
    #[inline(always)]
    fn registers<V: Vector>(_: &[Self; 2]) -> Vec<V> {
        Vec::new()
    }

    fn sweep<V: Vector, S: Strip<V>>(&self, strip: &mut S, registers: &mut [V]);
}
