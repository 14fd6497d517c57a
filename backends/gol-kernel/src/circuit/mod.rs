//! Two-state rules as *circuits* of logic gates, in which each bit of a SIMD vector is a cell.
//!
//! | Circuit | Rules |
//! |---|---|
//! | [`Conway`] | B3/S23 |
//! | [`Polynomial`] | any rule that depends only on a cell and its number of alive neighbours |
//! | [`Program`] | any other rule on the 3x3 neighbourhood |
//!
//! A circuit takes nine vectors and gives one. Bit `i` of the output is the next state of the cell
//! whose 3x3 neighbourhood is bit `i` of the nine inputs.
//!
//! Neighbouring outputs share most of their inputs, so a circuit *sweeps* along [`ThreeLines`] of
//! vectors. Each output is computed from three consecutive positions:
//!
//! ```text
//! position   0  1  2  3  4
//! line 0     a  a  a  .  .
//! line 1     a [a] a  .  .     The nine a's give output 0, which is the next state of [a].
//! line 2     a  a  a  .  .
//! ```

mod adder;
mod cases;
mod conway;
mod counting;
mod polynomial;
mod program;
mod signals;
mod step;
mod synthesis;
mod terms;

pub(crate) use conway::Conway;
pub(crate) use polynomial::Polynomial;
pub(crate) use program::Program;

use bytemuck::Zeroable;

use crate::vector::{Gates, RowVector};
use crate::window::Window;

/// The input and the output of a sweep: three parallel lines of vectors. Each layout of cells
/// implements this in its own way.
pub(crate) trait ThreeLines<V> {
    /// True if the sweep goes east: the lines are the rows above, at and below the output.
    /// False if it goes south: the lines are the columns west of, at and east of the output.
    const SWEEPS_EAST: bool;

    /// The number of outputs, which is two less than the number of positions.
    fn output_count(&self) -> usize;

    /// The vectors of the three lines at one position. A sweep reads each position once, in order.
    fn read(&self, position: usize) -> [V; 3];

    /// Stores output number `index`. This is called only after `read(index + 2)`, so it may
    /// overwrite the input at position `index + 2` or at any earlier position.
    fn write(&mut self, index: usize, cells: V);
}

/// A rule in the form of logic gates.
pub(crate) trait Circuit: Sized {
    /// Working space. One value can be reused for any number of calls, by any circuit of this type.
    type Scratch<V: Gates>: Zeroable;

    /// Computes and writes every output of `lines`.
    fn sweep<V: Gates, L: ThreeLines<V>>(&self, lines: &mut L, scratch: &mut Self::Scratch<V>);

    /// Advances a [window](crate::window) of 32x32 cells by one generation. The cells outside it
    /// are unknown, so one more ring of cells at its border becomes invalid.
    ///
    /// If `R` has sixteen lanes, `window` holds two windows, and both are advanced.
    fn tick_window<R: RowVector>(&self, window: &mut Window<R>, scratch: &mut Self::Scratch<R>);
}

/// For rows of cells with the low bit leftmost, returns `[west, centre, east]`: each cell's western
/// neighbour, the cell itself, and its eastern neighbour.
#[inline(always)]
pub(crate) fn west_centre_east<V: Gates>(rows: V) -> [V; 3] {
    [rows.shl(1), rows, rows.shr(1)]
}
