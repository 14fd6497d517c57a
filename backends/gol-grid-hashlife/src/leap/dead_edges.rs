//! The HashLife recursion for squares that lie across a *dead edge*: an edge of a bounded grid,
//! past which no cell comes alive.
//!
//! The *result* of a square is its middle, some generations later. Across a dead edge, the result
//! also depends on the square's [`Overhang`], which is how far the square sticks out past the
//! edges. So the overhang is part of the key under which the result is cached. The squares of one
//! level have only a few different overhangs, so the cache still works well.
//!
//! Few squares lie across an edge. So they are computed one at a time, and not in batches as in
//! the main [`recursion`](super::recursion).
//!
//! The garbage collector may renumber the squares during any recursive call. So ids that are needed
//! afterwards are *held*: they are pushed on a stack that the collector updates.

use gol_core::{BigInt, BigUint, Coordinate, Edges, Error, Rectangle, Topology};

use super::progress::ProgressRange;
use super::state::Recursion;
use crate::leaf::BLOCK_WIDTH;
use crate::store::{
    BLOCK_LEVEL_INDEX, DeadEdgeKey, EMPTY, HeldSquare, Id, Overhang, Quadrants, StepLength,
    SubQuadrants, level_at_index,
};

/// A square is computed by advancing half-size *parts* of it: first nine, and then four.
const PARTS_PER_SQUARE: usize = 9 + 4;

/// Computing one square on its own costs about as much as computing this many squares in a batch.
const WORK_PER_EDGE_SQUARE: usize = 13;

/// Every part starts at a whole number of eighths of the square's width.
const WHOLE_IN_EIGHTHS: usize = 8;

/// The x coordinate on the grid of the first column in the root's right half.
const ROOT_RIGHT_HALF_X: i64 = 0;
/// The y coordinate on the grid of the first row in the root's lower half. It is 1 and not 0
/// because every quadtree is placed as in Golly's macrocell file format, where row 0 is the last
/// row of the upper half.
const ROOT_LOWER_HALF_Y: i64 = 1;

impl Overhang {
    /// The overhang of the quadtree's root. With multi-state leaves, each real cell is
    /// 2^`scale_log2` cells wide in the tree: see [`leaf`](crate::leaf).
    pub(super) fn of_root(root_level: u32, scale_log2: u32, topology: Topology) -> Self {
        let real_width_log2 = root_level - scale_log2;
        let real_half_width = BigInt::from(1) << (real_width_log2 - 1);
        // The overhang past an edge that is `distance` real cells from the root's centre.
        let past_edge = |distance: i64| {
            let cells = (&real_half_width - distance) << scale_log2;
            // A negative number means that the root does not reach the edge.
            BigUint::try_from(cells).unwrap_or(BigUint::ZERO)
        };

        let mut overhang = Self::default();
        if topology.left_and_right() == Edges::Dead
            && let Some(columns) = topology.columns()
        {
            overhang.left = past_edge(ROOT_RIGHT_HALF_X - columns.start);
            overhang.right = past_edge(columns.end - ROOT_RIGHT_HALF_X);
        }
        if topology.top_and_bottom() == Edges::Dead
            && let Some(rows) = topology.rows()
        {
            overhang.top = past_edge(ROOT_LOWER_HALF_Y - rows.start);
            overhang.bottom = past_edge(rows.end - ROOT_LOWER_HALF_Y);
        }
        overhang
    }

    /// Given the overhang of a square of `level`, returns that of the half-size part which starts
    /// `x_eighths` and `y_eighths` of the way across and down the square.
    fn of_part(&self, level: u32, x_eighths: usize, y_eighths: usize) -> Self {
        const HALF_IN_EIGHTHS: usize = WHOLE_IN_EIGHTHS / 2;

        let eighth_log2 = level - WHOLE_IN_EIGHTHS.ilog2();
        // On each side there is a gap between the part and the border of the square, and the part's
        // overhang is smaller by that gap. The gaps on opposite sides add up to half the square.
        let reduce = |overhang: &BigUint, gap_eighths: usize| {
            let gap = BigUint::from(gap_eighths) << eighth_log2;
            if *overhang > gap {
                overhang - gap
            } else {
                BigUint::ZERO
            }
        };
        Self {
            left: reduce(&self.left, x_eighths),
            top: reduce(&self.top, y_eighths),
            right: reduce(&self.right, HALF_IN_EIGHTHS - x_eighths),
            bottom: reduce(&self.bottom, HALF_IN_EIGHTHS - y_eighths),
        }
    }

    /// Given the overhang of a 64x64 block, returns the block's cells that are on the grid.
    fn block_cells_on_grid(&self) -> Rectangle {
        let width = BLOCK_WIDTH as i64;
        let last = width - 1;
        // An overhang that is too large for an `i64` certainly covers the whole block.
        let to_i64 = |overhang: &BigUint| i64::try_from(overhang).unwrap_or(width);
        let top_left = Coordinate::new(to_i64(&self.left), to_i64(&self.top));
        let bottom_right = Coordinate::new(last - to_i64(&self.right), last - to_i64(&self.bottom));
        Rectangle::with_corners(top_left, bottom_right)
    }
}

/// A 4x4, 3x3 or 2x2 arrangement of *items*, centred in the square being computed. An item is a
/// square that is a quarter as wide. The items' ids are on the stack of held squares, row by row.
#[derive(Clone, Copy)]
struct HeldMatrix {
    /// The position of the first item on the stack.
    start: usize,
    /// The number of items in each row, and in each column.
    width: usize,
}

impl HeldMatrix {
    /// How far from the square's left edge a column of the matrix starts, in eighths of the square.
    /// The same goes for a row and the top edge.
    ///
    /// ```text
    ///   eighths    0   1   2   3   4   5   6   7   8
    ///   width 4    |   0   |   1   |   2   |   3   |
    ///   width 3        |   0   |   1   |   2   |
    /// ```
    fn offset_in_eighths(self, column: usize) -> usize {
        const ITEM_IN_EIGHTHS: usize = WHOLE_IN_EIGHTHS / SubQuadrants::GRID_WIDTH;

        let matrix_in_eighths = self.width * ITEM_IN_EIGHTHS;
        let space_on_each_side = (WHOLE_IN_EIGHTHS - matrix_in_eighths) / 2;
        space_on_each_side + column * ITEM_IN_EIGHTHS
    }
}

impl Recursion<'_> {
    /// Returns the result of one square, keeping the cells in its `overhang` dead.
    pub(super) fn advance_within_edges(
        &mut self,
        level_index: usize,
        square: Id,
        overhang: &Overhang,
        step: StepLength,
    ) -> Result<Id, Error> {
        if square == EMPTY {
            return Ok(EMPTY);
        }
        // An edge makes no difference to a square that is wholly on the grid, or is not advanced.
        let crosses_an_edge = *overhang != Overhang::default();
        if step == StepLength::Zero || !crosses_an_edge {
            return self.advance_one(level_index, square, step);
        }
        if let Some(result) = self.cached_edge_result(level_index, square, overhang, step) {
            return Ok(result);
        }

        let held_position = self.held.len();
        self.hold(level_at_index(level_index), square);
        self.count_work(level_index, WORK_PER_EDGE_SQUARE)?;
        // Counting work may run the collector, which renumbers the square.
        let square = self.held_id(held_position);
        let result = if level_index == BLOCK_LEVEL_INDEX {
            self.compute_block_within_edges(square, overhang, step)?
        } else {
            self.compute_branch_within_edges(level_index, square, overhang, step)?
        };

        // The collector may have renumbered the square again.
        let square = self.held_id(held_position);
        self.cache_edge_result(level_index, square, overhang, step, result);
        // This releases the square, and all the parts that were held to compute it.
        self.held.truncate(held_position);
        Ok(result)
    }

    fn cached_edge_result(
        &mut self,
        level_index: usize,
        square: Id,
        overhang: &Overhang,
        step: StepLength,
    ) -> Option<Id> {
        let key = DeadEdgeKey {
            square,
            overhang: overhang.clone(),
            step,
        };
        let memo = self.memos.for_level(level_index);
        memo.dead_edge_results.get(&key).copied()
    }

    fn cache_edge_result(
        &mut self,
        level_index: usize,
        square: Id,
        overhang: &Overhang,
        step: StepLength,
        result: Id,
    ) {
        let key = DeadEdgeKey {
            square,
            overhang: overhang.clone(),
            step,
        };
        let memo = self.memos.for_level(level_index);
        memo.dead_edge_results.insert(key, result);
    }

    /// Runs the kernel on a *block* of 64x64 cells, which is where the recursion ends.
    #[inline(never)] // This keeps copies of the cells out of the recursion's stack frames.
    fn compute_block_within_edges(
        &mut self,
        block: Id,
        overhang: &Overhang,
        step: StepLength,
    ) -> Result<Id, Error> {
        let leaf_ids = self
            .tables
            .quadrants_of(BLOCK_LEVEL_INDEX, block)?
            .to_array();
        let leaves = leaf_ids.map(|leaf| self.tables.leaf_words(leaf));
        let span = self.plan.block_span(step);
        let on_grid = overhang.block_cells_on_grid();
        let result = self.base_case.advance_block_within(&leaves, span, on_grid);
        self.tables.leaves.intern(&result)
    }

    /// Computes the result of a square that is larger than a block.
    ///
    /// The quadrants of the square's quadrants, called *sub-quadrants*, form a 4x4 matrix.
    /// Advancing each 2x2 part of that matrix gives a 3x3 matrix, and doing so again gives the 2x2
    /// matrix that is the result.
    fn compute_branch_within_edges(
        &mut self,
        level_index: usize,
        square: Id,
        overhang: &Overhang,
        step: StepLength,
    ) -> Result<Id, Error> {
        let level = level_at_index(level_index);
        let sub_quadrant_level = level - 2;
        let (first_step, second_step) = self.plan.split_step(level_index, step);

        let mut matrix = HeldMatrix {
            start: self.held.len(),
            width: SubQuadrants::GRID_WIDTH,
        };
        for sub_quadrant in self.tables.sub_quadrants_of(level_index, square)?.to_grid() {
            self.hold(sub_quadrant_level, sub_quadrant);
        }

        let mut parts_done = 0;
        for part_step in [first_step, second_step] {
            let results = HeldMatrix {
                start: self.held.len(),
                width: matrix.width - 1,
            };
            for (column, row) in columns_and_rows(results.width) {
                let quadrants = self.held_two_by_two(matrix, column, row);
                let part = self.tables.intern_branch(level_index - 1, quadrants)?;
                let x_eighths = matrix.offset_in_eighths(column);
                let y_eighths = matrix.offset_in_eighths(row);
                let part_overhang = overhang.of_part(level, x_eighths, y_eighths);

                let this_part = parts_done..parts_done + 1;
                let progress = ProgressRange::of_items(&this_part, PARTS_PER_SQUARE);
                self.progress.set(level_index, progress);
                let result =
                    self.advance_within_edges(level_index - 1, part, &part_overhang, part_step)?;
                self.hold(sub_quadrant_level, result);
                parts_done += 1;
            }
            matrix = results;
        }

        let quadrants = self.held_two_by_two(matrix, 0, 0);
        self.tables.intern_branch(level_index - 1, quadrants)
    }

    fn hold(&mut self, level: u32, id: Id) {
        self.held.push(HeldSquare { level, id });
    }

    /// The current id of the square that is held at `position`.
    fn held_id(&self, position: usize) -> Id {
        self.held[position].id
    }

    /// The two by two items of `matrix` that start at `column` and `row`.
    fn held_two_by_two(&self, matrix: HeldMatrix, column: usize, row: usize) -> Quadrants {
        let top_left = matrix.start + row * matrix.width + column;
        let bottom_left = top_left + matrix.width;
        Quadrants {
            nw: self.held_id(top_left),
            ne: self.held_id(top_left + 1),
            sw: self.held_id(bottom_left),
            se: self.held_id(bottom_left + 1),
        }
    }
}

/// The column and row of each item in a square matrix, row by row.
fn columns_and_rows(width: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..width * width).map(move |position| (position % width, position / width))
}
