//! Decides where on its grid a pattern goes, in the same way as Golly.
//!
//! A pattern goes at the position that its file states. With no position, it is centred on a
//! bounded grid, and starts at the origin on the unbounded plane. A *corner* here is the coordinate
//! of a pattern's top left cell.

use std::ops::Range;

use gol_core::{BigInt, Canvas, Coordinate, Position, StatePattern};

use super::Draft;
use crate::FileError;

/// A pattern is centred only if its sides are shorter than this, so that its coordinates fit easily
/// in an `i64`.
const SIDE_LIMIT: u64 = 1 << 62;

/// The width and the height of a pattern, in cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::read) struct Size {
    pub(in crate::read) width: u64,
    pub(in crate::read) height: u64,
}

impl Draft<'_> {
    /// The corner that centres a pattern on a bounded grid. It is `None` if the grid is unbounded,
    /// if a side is 0 (which means unknown), or if the pattern does not fit.
    pub(in crate::read) fn centred_corner(&self, size: Size) -> Option<Coordinate> {
        let topology = self.rules.topology();
        let fits =
            side_fits(size.width, topology.columns()) && side_fits(size.height, topology.rows());
        if topology.is_unbounded() || !fits {
            return None;
        }
        // A bounded grid is centred on the origin.
        let left = -(size.width as i64 / 2);
        let top = -(size.height as i64 / 2);
        Some(Coordinate::new(left, top))
    }

    /// The corner of a pattern that has no stated position. If the pattern cannot be centred, it
    /// starts at the grid's left and top edges, or at 0 where there is no edge.
    pub(in crate::read) fn default_corner(&self, size: Size) -> Coordinate {
        if let Some(corner) = self.centred_corner(size) {
            return corner;
        }
        let topology = self.rules.topology();
        let left = topology.columns().map_or(0, |columns| columns.start);
        let top = topology.rows().map_or(0, |rows| rows.start);
        Coordinate::new(left, top)
    }

    /// Moves a pattern that was drawn at the origin to its stated position, or else to its default
    /// corner.
    pub(in crate::read) fn place(
        &mut self,
        canvas: Canvas,
        size: Size,
    ) -> Result<StatePattern, FileError> {
        let corner = match self.take_position() {
            Some(position) => position,
            None => self.default_corner(size).to_big(),
        };
        let cells = StatePattern::from(canvas.finish()?);
        self.shifted(&cells, &corner)
    }

    /// A copy of the cells, moved right by `shift.x` and down by `shift.y`.
    pub(in crate::read) fn shifted(
        &self,
        cells: &StatePattern,
        shift: &Coordinate<BigInt>,
    ) -> Result<StatePattern, FileError> {
        if *shift == Coordinate::default() {
            return Ok(cells.clone());
        }
        Ok(cells.shifted(shift.x.clone(), shift.y.clone(), self.control)?)
    }
}

/// Whether a side of a pattern is known (not 0) and fits the grid. `grid_range` is the grid's
/// columns or rows, or `None` if the grid is infinite in that direction.
fn side_fits(length: u64, grid_range: Option<Range<i64>>) -> bool {
    if length == 0 || length >= SIDE_LIMIT {
        return false;
    }
    match grid_range {
        Some(range) => length as i64 <= range.end - range.start,
        None => true,
    }
}
