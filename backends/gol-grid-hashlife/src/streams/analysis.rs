//! Finds out how the spaceships in a square move, and caches the answer in the square.
//!
//! There are two answers. The [`Directions`] are a cheap guess at which way the spaceships move.
//! The [`GliderLanes`] say along which strips of cells, or *glider lanes*, they move. That answer
//! can prove that they all move one way.
//!
//! For a *block* of 64x64 cells, both answers come from running the cells. For a larger square,
//! they are combined from the answers for its parts. A `level_index` is the number of levels above
//! the blocks.
//!
//! An [`Overlay`] is a square that has been separated into two *layers*: one of the spaceships that
//! move forwards, and one of those that move backwards.

use gol_core::Error;

use super::axis::StreamAxis;
use super::directions::Directions;
use super::glider_lanes::GliderLanes;
use super::info::StreamInfo;
use super::motion::BlockMotion;
use super::overlay::{Layers, Overlay};
use crate::leap::Recursion;
use crate::store::{BLOCK_LEVEL_INDEX, EMPTY, Id, Quadrants, level_at_index};

/// The `glider_lanes_id` of a square whose glider lanes have not been computed.
const NOT_COMPUTED: Id = EMPTY;

/// The column and row at which each quadrant starts, in quarters of the square's width.
const QUADRANT_STARTS: [(usize, usize); 4] = [(0, 0), (2, 0), (0, 2), (2, 2)];
/// Like [`QUADRANT_STARTS`], for the five half-size squares that lie across the borders between the
/// quadrants: the north, west, centre, east and south ones.
const BETWEEN_QUADRANT_STARTS: [(usize, usize); 5] = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)];

impl Recursion<'_> {
    /// The directions in which the spaceships in `square` seem to move.
    #[inline]
    pub(super) fn directions(
        &mut self,
        level_index: usize,
        square: Id,
    ) -> Result<Directions, Error> {
        match StreamInfo::load(self.tables.branch(level_index, square)) {
            Some(info) => Ok(info.directions),
            None => self.compute_directions(level_index, square),
        }
    }

    fn compute_directions(&mut self, level_index: usize, square: Id) -> Result<Directions, Error> {
        let quadrants = self.tables.branch(level_index, square).quadrants;
        let directions = if level_index == BLOCK_LEVEL_INDEX {
            self.directions_of_block(square)
        } else if let Some(overlay) = Overlay::decode(quadrants) {
            Directions::both_ways(overlay.axis)
        } else {
            self.union_of_directions(level_index - 1, quadrants)?
        };
        let info = StreamInfo {
            directions,
            glider_lanes_id: NOT_COMPUTED,
        };
        info.store(self.tables.branch_mut(level_index, square));
        Ok(directions)
    }

    /// The union of the directions of four `squares`, which are at `level_index`.
    #[inline(always)]
    fn union_of_directions(
        &mut self,
        level_index: usize,
        squares: Quadrants,
    ) -> Result<Directions, Error> {
        // Usually one of the four is already cached as `NOT_STREAMS`, which decides the union. So
        // all the cached values are read before any missing value is computed.
        let branches = self.tables.branches(level_index);
        let mut cached_bits = 0;
        let mut are_all_cached = true;
        for square in squares.to_array() {
            match StreamInfo::load(&branches[square as usize]) {
                Some(info) => cached_bits |= info.directions.bits(),
                None => are_all_cached = false,
            }
        }
        let mut directions = Directions::from_merged_bits(cached_bits);
        if are_all_cached {
            return Ok(directions);
        }

        for square in squares.to_array() {
            if directions == Directions::NOT_STREAMS {
                break;
            }
            self.check_limits_without_gc()?;
            directions = directions.union(self.directions(level_index, square)?);
        }
        Ok(directions)
    }

    /// How the cells of `square` move along `axis`.
    #[inline]
    pub(super) fn glider_lanes(
        &mut self,
        level_index: usize,
        square: Id,
        axis: StreamAxis,
    ) -> Result<GliderLanes, Error> {
        if square == EMPTY {
            return Ok(GliderLanes::NONE);
        }
        match self.cached_glider_lanes(level_index, square, axis) {
            Some(glider_lanes) => Ok(glider_lanes),
            None => self.compute_glider_lanes(level_index, square, axis),
        }
    }

    #[inline]
    fn cached_glider_lanes(
        &self,
        level_index: usize,
        square: Id,
        axis: StreamAxis,
    ) -> Option<GliderLanes> {
        let info = StreamInfo::load(self.tables.branch(level_index, square))?;
        if info.glider_lanes_id == NOT_COMPUTED {
            return None;
        }
        let words = self.tables.glider_lanes.entries()[info.glider_lanes_id as usize];
        GliderLanes::from_words(words, axis)
    }

    fn compute_glider_lanes(
        &mut self,
        level_index: usize,
        square: Id,
        axis: StreamAxis,
    ) -> Result<GliderLanes, Error> {
        let directions = self.directions(level_index, square)?;
        if !fits_axis(directions, axis) {
            return Ok(GliderLanes::NOT_STREAMS);
        }
        self.check_limits_without_gc()?;
        let quadrants = self.tables.branch(level_index, square).quadrants;
        let glider_lanes = if level_index == BLOCK_LEVEL_INDEX {
            self.glider_lanes_of_block(square, axis)
        } else if let Some(overlay) = Overlay::decode(quadrants) {
            // For an overlay, computing the answer again is quicker than caching it.
            return self.glider_lanes_of_layers(level_index, overlay.layers, axis);
        } else {
            self.glider_lanes_of_branch(level_index, quadrants, axis)?
        };

        let words = glider_lanes.to_words(axis);
        let glider_lanes_id = self.tables.glider_lanes.intern(&words)?;
        // A square whose id is too large to cache is treated as if it held no streams.
        let id_is_too_large = glider_lanes_id >= StreamInfo::GLIDER_LANES_ID_LIMIT;
        // A square with a known direction can fit only this axis, so a failure here is final.
        let has_known_direction = directions != Directions::NONE_KNOWN;
        let fits_no_axis = glider_lanes == GliderLanes::NOT_STREAMS && has_known_direction;
        let branch = self.tables.branch_mut(level_index, square);
        if id_is_too_large || fits_no_axis {
            StreamInfo::NOT_STREAMS.store(branch);
            return Ok(GliderLanes::NOT_STREAMS);
        }
        let info = StreamInfo {
            directions,
            glider_lanes_id,
        };
        info.store(branch);
        Ok(glider_lanes)
    }

    /// The glider lanes of the [`Overlay`] that has these `layers`.
    fn glider_lanes_of_layers(
        &mut self,
        level_index: usize,
        layers: Layers,
        axis: StreamAxis,
    ) -> Result<GliderLanes, Error> {
        let forward = self
            .glider_lanes(level_index, layers.forward, axis)?
            .occupied;
        let backward = self
            .glider_lanes(level_index, layers.backward, axis)?
            .occupied;
        let occupied = forward | backward;
        Ok(GliderLanes::new(occupied, forward, backward))
    }

    /// The glider lanes of the square at `level_index` that is made of `quadrants`.
    fn glider_lanes_of_branch(
        &mut self,
        level_index: usize,
        quadrants: Quadrants,
        axis: StreamAxis,
    ) -> Result<GliderLanes, Error> {
        let mut glider_lanes = GliderLanes::NONE;
        self.add_parts(
            &mut glider_lanes,
            level_index,
            &quadrants.to_array(),
            &QUADRANT_STARTS,
            axis,
        )?;
        // If cells move both ways, the answer is only a hint for separating them into two layers,
        // which are checked afterwards. The quadrants are enough for a hint.
        if glider_lanes.is_two_way() {
            return Ok(glider_lanes);
        }

        // The answers for the quadrants leave out their borders. To prove that the whole square
        // moves one way, the five squares that lie across those borders are needed too.
        let index_below = level_index - 1;
        let between = self
            .tables
            .quadrants_of_each(index_below, quadrants)
            .squares_between_quadrants();
        let mut between_ids = [EMPTY; 5];
        self.tables
            .intern_branches(index_below, &between, &mut between_ids)?;
        self.add_parts(
            &mut glider_lanes,
            level_index,
            &between_ids,
            &BETWEEN_QUADRANT_STARTS,
            axis,
        )?;
        Ok(glider_lanes)
    }

    /// Adds the glider lanes of some half-size `parts` of a square at `level_index` to `total`.
    /// `starts` has the column and row of each part, in quarters of the square's width.
    #[inline]
    fn add_parts(
        &mut self,
        total: &mut GliderLanes,
        level_index: usize,
        parts: &[Id],
        starts: &[(usize, usize)],
        axis: StreamAxis,
    ) -> Result<(), Error> {
        let quarter_width_log2 = level_at_index(level_index) - 2;
        for (&part, &(column, row)) in parts.iter().zip(starts) {
            let part_glider_lanes = self.glider_lanes(level_index - 1, part, axis)?;
            let lane_of_top_left = axis.glider_lane_at_corner(quarter_width_log2, column, row);
            *total = total.union_with_part(part_glider_lanes, lane_of_top_left);
        }
        Ok(())
    }

    #[inline(never)] // This keeps copies of the cells out of the recursion's stack frames.
    fn directions_of_block(&self, block: Id) -> Directions {
        self.block_motion(block).directions()
    }

    #[inline(never)] // This keeps copies of the cells out of the recursion's stack frames.
    fn glider_lanes_of_block(&self, block: Id, axis: StreamAxis) -> GliderLanes {
        self.block_motion(block).glider_lanes(axis)
    }

    fn block_motion(&self, block: Id) -> BlockMotion<'_> {
        let kernel = self.base_case.two_state_kernel();
        let kernel = kernel.expect("streams are detected only with the two-state kernel");
        BlockMotion::new(self.tables.block_cells(block), kernel)
    }
}

/// Whether none of the `directions` is off `axis`.
#[inline]
fn fits_axis(directions: Directions, axis: StreamAxis) -> bool {
    // A union of directions that are on different axes is `NOT_STREAMS`.
    directions.union(Directions::both_ways(axis)) != Directions::NOT_STREAMS
}
