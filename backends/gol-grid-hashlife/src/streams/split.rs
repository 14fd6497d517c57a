//! Splits a square of spaceships into two *layers*: the cells that are assumed to move forwards
//! along an axis, and those that are assumed to move backwards.
//!
//! The plane is divided into *glider lanes*, which are strips that run along the axis. A cell's
//! lane decides its layer. Each square numbers the lanes from its own top left cell: see
//! [`axis`](super::axis).
//!
//! A `level_index` is the number of levels above the 64x64 *blocks*, whose quadrants are *leaves*
//! of plain cells.

use gol_core::Error;
use gol_kernel::Leaf;

use super::axis::{GliderLaneSet, StreamAxis};
use super::overlay::{Layers, Overlay};
use super::split_cache::SplitKey;
use crate::leaf::{LEAF_WIDTH, LeafWords};
use crate::leap::Recursion;
use crate::store::{BLOCK_LEVEL_INDEX, EMPTY, Id, QUADRANT_OFFSETS, Quadrants, level_at_index};

impl Recursion<'_> {
    /// Puts the cells of `square` that are on `backward_lanes` in the backward layer, and the rest
    /// in the forward layer. An [`Overlay`] is a square that is already stored as two layers, so
    /// those layers are used unchanged.
    pub(super) fn split(
        &mut self,
        level_index: usize,
        square: Id,
        axis: StreamAxis,
        backward_lanes: GliderLaneSet,
    ) -> Result<Layers, Error> {
        let quadrants = self.tables.branch(level_index, square).quadrants;
        if let Some(overlay) = Overlay::decode(quadrants) {
            return Ok(overlay.layers);
        }
        let quadrant_level = level_at_index(level_index) - 1;
        let mut forward_quadrants = [EMPTY; 4];
        let mut backward_quadrants = [EMPTY; 4];
        for (i, quadrant) in quadrants.to_array().into_iter().enumerate() {
            if quadrant == EMPTY {
                continue;
            }
            // Renumber the glider lanes from the quadrant's own top left cell.
            let (column, row) = QUADRANT_OFFSETS[i];
            let offset = axis.glider_lane_at_corner(quadrant_level, column, row);
            let backward_lanes = backward_lanes.rotate_right(offset);
            let layers = if level_index == BLOCK_LEVEL_INDEX {
                self.split_leaf(quadrant, axis, backward_lanes)?
            } else {
                self.split_with_cache(level_index - 1, quadrant, axis, backward_lanes)?
            };
            forward_quadrants[i] = layers.forward;
            backward_quadrants[i] = layers.backward;
        }

        let branches = [forward_quadrants, backward_quadrants].map(Quadrants::from_array);
        let mut ids = [EMPTY; 2];
        self.tables
            .intern_branches(level_index, &branches, &mut ids)?;
        let [forward, backward] = ids;
        Ok(Layers { forward, backward })
    }

    /// Like [`split`](Self::split), but does no work if the square belongs wholly to one layer, or
    /// has been split in the same way before.
    fn split_with_cache(
        &mut self,
        level_index: usize,
        square: Id,
        axis: StreamAxis,
        backward_lanes: GliderLaneSet,
    ) -> Result<Layers, Error> {
        let quadrants = self.tables.branch(level_index, square).quadrants;
        if let Some(overlay) = Overlay::decode(quadrants) {
            return Ok(overlay.layers);
        }
        // Overlays must not be nested, so the square can become a layer only if it contains no
        // overlay. An overlay moves both ways, so a square that moves only one way contains none.
        let glider_lanes = self.glider_lanes(level_index, square, axis)?;
        if !glider_lanes.is_two_way() {
            let forward_lanes = !backward_lanes;
            if glider_lanes.occupied & backward_lanes == 0 {
                return Ok(Layers {
                    forward: square,
                    backward: EMPTY,
                });
            }
            if glider_lanes.occupied & forward_lanes == 0 {
                return Ok(Layers {
                    forward: EMPTY,
                    backward: square,
                });
            }
        }

        // The key needs no axis, because the cache is cleared after each large square is split.
        let key = SplitKey {
            level_index,
            square,
            backward_lanes,
        };
        if let Some(layers) = self.split_cache.get(key) {
            return Ok(layers);
        }
        // The ids in local variables would not survive a garbage collection.
        self.check_limits_without_gc()?;
        let layers = self.split(level_index, square, axis, backward_lanes)?;
        self.split_cache.insert(key, layers);
        Ok(layers)
    }

    /// Like [`split`](Self::split), for a leaf, whose cells are assigned to layers one by one.
    #[inline(never)] // This keeps copies of the cells out of the recursion's stack frames.
    fn split_leaf(
        &mut self,
        leaf: Id,
        axis: StreamAxis,
        backward_lanes: GliderLaneSet,
    ) -> Result<Layers, Error> {
        // Index 0 is the forward layer and index 1 is the backward layer. The bit for a cell's lane
        // in `backward_lanes` is then the index of the cell's layer, which saves an `if` per cell.
        let mut layer_cells: [Leaf; 2] = [[0; LEAF_WIDTH]; 2];
        for (y, row) in (0..).zip(self.tables.leaf_cells(leaf)) {
            let mut remaining = row;
            while remaining != 0 {
                let x = remaining.trailing_zeros();
                let layer_index = (backward_lanes >> axis.glider_lane_of_cell(x, y)) & 1;
                layer_cells[layer_index as usize][y as usize] |= 1 << x;
                remaining &= remaining - 1; // Clears the lowest set bit.
            }
        }

        let leaves: [LeafWords; 2] = bytemuck::cast(layer_cells);
        let mut ids = [EMPTY; 2];
        self.tables.leaves.intern_batch(&leaves, &mut ids)?;
        let [forward, backward] = ids;
        Ok(Layers { forward, backward })
    }
}
