//! Finds the results of squares that hold only two passing *streams* of spaceships, without running
//! the HashLife recursion on them.
//!
//! Such a square is split into two *layers*, with the ships that go forwards in one and those that
//! go backwards in the other. Each layer is shifted, and the two are joined again. The
//! [parent module](super) explains why that is exact.
//!
//! A square's *result* is its middle, half as wide, after a quarter of its width in generations. A
//! `level_index` is the number of levels above the 64x64 squares.

use gol_core::Error;

use super::axis::{StreamAxis, Velocity};
use super::glider_lanes::GliderLanes;
use super::info::StreamInfo;
use super::overlay::{Layers, Overlay};
use crate::leap::Recursion;
use crate::store::{
    EMPTY, Id, QUADRANT_OFFSETS, Quadrants, SubQuadrants, is_known, prefetch_entry,
};

/// The lowest level on which the shortcut is tried. Its squares are 512x512, and in their step of
/// 128 generations a glider moves 32 cells. That is the width of a *leaf*, the smallest square in
/// the tree, so shifting a layer never has to cut a leaf.
pub(crate) const MIN_SHORTCUT_LEVEL_INDEX: usize = 3;

/// Half of a square's width. Offsets within a square are measured in eighths of its width.
const HALF_IN_EIGHTHS: usize = 4;

impl Recursion<'_> {
    /// Finds and caches the result of each square that holds only passing streams. Moves those
    /// squares to the front of `squares`, and returns how many there are.
    ///
    /// The garbage collector cannot run meanwhile, so this stops early if memory runs short.
    #[inline(never)] // This keeps the function's locals out of the recursion's stack frames.
    pub(crate) fn take_stream_shortcuts(
        &mut self,
        level_index: usize,
        squares: &mut [Id],
    ) -> Result<usize, Error> {
        if self.stream_detector.is_paused() && !self.is_always_checked(level_index) {
            self.stream_detector.record_skipped(squares.len());
            return Ok(0);
        }
        self.prefetch_quadrants(level_index, squares);
        let mut finished_count = 0;
        for position in 0..squares.len() {
            let square = squares[position];
            match self.try_shortcut(level_index, square) {
                Ok(Some(result)) => {
                    self.tables.branch_mut(level_index, square).result = result;
                    squares.swap(finished_count, position);
                    finished_count += 1;
                }
                Ok(None) => {}
                // The remaining squares are left to the ordinary recursion, which can collect
                // garbage.
                Err(Error::MemoryLimit { .. }) => break,
                Err(error) => return Err(error),
            }
        }
        self.stream_detector
            .record_checked(squares.len(), finished_count);
        Ok(finished_count)
    }

    /// Whether the squares of this level are checked even while the detector is paused. The largest
    /// squares of a long leap are few, and if they are streams, the shortcut saves nearly all the
    /// work.
    #[inline]
    fn is_always_checked(&self, level_index: usize) -> bool {
        /// The root has three levels of padding, and the pattern may fill the next two.
        const TOP_LEVELS: usize = 5;
        /// These squares are advanced by 2^14 generations. In a shorter step, streams pass too few
        /// of each other's spaceships to repay the check.
        const MIN_LEVEL_INDEX: usize = 10;
        level_index >= MIN_LEVEL_INDEX && level_index + TOP_LEVELS >= self.root_level_index()
    }

    #[inline]
    fn prefetch_quadrants(&self, level_index: usize, squares: &[Id]) {
        let branches = self.tables.branches(level_index);
        let branches_below = self.tables.branches(level_index - 1);
        for &square in squares {
            for quadrant in branches[square as usize].quadrants.to_array() {
                prefetch_entry(branches_below, quadrant);
            }
        }
    }

    /// Returns the result of `square`, or `None` if it is not just two passing streams.
    #[inline]
    fn try_shortcut(&mut self, level_index: usize, square: Id) -> Result<Option<Id>, Error> {
        let Some(axis) = self.directions(level_index, square)?.two_way_axis() else {
            return Ok(None);
        };
        let Some(layers) = self.split_and_verify(level_index, square, axis)? else {
            // The failure is recorded, so that this square is not tried again.
            StreamInfo::NOT_STREAMS.store(self.tables.branch_mut(level_index, square));
            return Ok(None);
        };
        let velocity = axis.forward_velocity();
        let results = Layers {
            forward: self.result_of_layer(level_index, layers.forward, velocity)?,
            backward: self.result_of_layer(level_index, layers.backward, velocity.reversed())?,
        };
        let joined = self.tables.join_layers(level_index - 1, results, axis)?;
        Ok(Some(joined))
    }

    /// Splits `square` into two layers. Returns `None` unless each layer is proved to move in its
    /// own direction, and the layers share no glider lane. A *glider lane* is a strip of cells that
    /// runs along `axis`.
    fn split_and_verify(
        &mut self,
        level_index: usize,
        square: Id,
        axis: StreamAxis,
    ) -> Result<Option<Layers>, Error> {
        // The glider lanes of the whole square suggest where to split it. No hint is needed if the
        // square is already stored as layers.
        let hint = if self.is_already_split(level_index, square) {
            GliderLanes::NONE
        } else {
            self.glider_lanes(level_index, square, axis)?
        };
        if hint == GliderLanes::NOT_STREAMS {
            return Ok(None);
        }
        let outcome = self.split(level_index, square, axis, hint.for_backward_layer());
        // The cache is cleared even after an error, because the garbage collector would not
        // renumber the ids in it.
        self.split_cache.clear();
        let layers = outcome?;

        let forward_lanes = self.glider_lanes(level_index, layers.forward, axis)?;
        let backward_lanes = self.glider_lanes(level_index, layers.backward, axis)?;
        let shared_lanes = forward_lanes.occupied & backward_lanes.occupied;
        let is_verified = forward_lanes.proves_forward_motion()
            && backward_lanes.proves_backward_motion()
            && shared_lanes == 0;
        Ok(is_verified.then_some(layers))
    }

    /// Whether `square` is an [`Overlay`], or has only overlays and empty squares as its quadrants.
    /// An overlay is a square that is stored as two layers.
    fn is_already_split(&self, level_index: usize, square: Id) -> bool {
        let quadrants = self.tables.branch(level_index, square).quadrants;
        if Overlay::is_encoded_in(quadrants) {
            return true;
        }
        let branches_below = self.tables.branches(level_index - 1);
        let is_overlay = |id: Id| Overlay::is_encoded_in(branches_below[id as usize].quadrants);
        let quadrants = quadrants.to_array();
        quadrants
            .into_iter()
            .all(|quadrant| quadrant == EMPTY || is_overlay(quadrant))
    }

    /// Returns and caches the result of a square whose cells all move at `velocity`.
    fn result_of_layer(
        &mut self,
        level_index: usize,
        layer: Id,
        velocity: Velocity,
    ) -> Result<Id, Error> {
        let branch = *self.tables.branch(level_index, layer);
        let cached_result = branch.result;
        if is_known(cached_result) {
            return Ok(cached_result);
        }
        // The result is a piece of the layer, as wide as a quadrant. If nothing moved, it would be
        // the middle, which starts four eighths of the way into the north-west quadrant.
        //
        // If a quadrant is `q` cells wide, the step is `q/2` generations long. The ships move right
        // by `dx` cells every four generations, so by `dx * q/8` cells in the step. That is `dx`
        // eighths of a quadrant. The piece that ends up in the middle starts that much further
        // left.
        let x_eighths = HALF_IN_EIGHTHS.wrapping_add_signed(-velocity.dx);
        let y_eighths = HALF_IN_EIGHTHS.wrapping_add_signed(-velocity.dy);
        let result =
            self.cut_out_square(level_index - 1, branch.quadrants, x_eighths, y_eighths)?;
        self.tables.branch_mut(level_index, layer).result = result;
        Ok(result)
    }

    /// Cuts a square out of four `neighbours`. All five squares are at `level_index`. The cut
    /// starts `x_eighths` and `y_eighths` of the way across and down the north-west neighbour.
    ///
    /// ```text
    ///   +-------+-------+
    ///   |   +---|---+   |
    ///   +---|---+---|---+
    ///   |   +---|---+   |
    ///   +-------+-------+
    /// ```
    fn cut_out_square(
        &mut self,
        level_index: usize,
        neighbours: Quadrants,
        x_eighths: usize,
        y_eighths: usize,
    ) -> Result<Id, Error> {
        // Quartering the neighbours gives a 4x4 grid of *parts*. Find the part in which the cut
        // starts, and the offset within that part. For example, 5 eighths into a neighbour is 2
        // eighths into the part in column 1.
        let grid = self
            .tables
            .quadrants_of_each(level_index, neighbours)
            .to_grid();
        let first_column = x_eighths / HALF_IN_EIGHTHS;
        let first_row = y_eighths / HALF_IN_EIGHTHS;
        let inner_x_eighths = 2 * (x_eighths % HALF_IN_EIGHTHS);
        let inner_y_eighths = 2 * (y_eighths % HALF_IN_EIGHTHS);
        let is_aligned = inner_x_eighths == 0 && inner_y_eighths == 0;

        let mut quadrants = [EMPTY; 4];
        for (quadrant, (x, y)) in quadrants.iter_mut().zip(QUADRANT_OFFSETS) {
            let column = first_column + x;
            let row = first_row + y;
            let overlapped = Quadrants::from_grid(&grid, SubQuadrants::GRID_WIDTH, column, row);
            // No cut is needed if the quadrant is exactly one part, or overlaps only empty parts.
            *quadrant = if is_aligned || overlapped == Quadrants::EMPTY {
                overlapped.nw
            } else {
                self.cut_out_square(
                    level_index - 1,
                    overlapped,
                    inner_x_eighths,
                    inner_y_eighths,
                )?
            };
        }
        self.tables
            .intern_branch(level_index, Quadrants::from_array(quadrants))
    }
}
