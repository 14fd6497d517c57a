//! Helpers for cells that are stored in *strips*, as the kernel for Larger than Life takes them.
//!
//! A strip is 64 columns wide. Strip 0 has columns 0 to 63, strip 1 has columns 64 to 127, and so
//! on. An array holds all the rows of one strip, from the top, before those of the next strip.
//!
//! A row of a strip has one `u64` for each *layer*. The lowest bit is the leftmost cell. Layer 0
//! marks the cells that are not in state 0, and the other layers hold the binary digits of
//! `state - 1`. With two layers and three rows, for example, the words have these indices:
//!
//! ```text
//!             strip 0   strip 1
//!   row 0      0  1      6  7
//!   row 1      2  3      8  9
//!   row 2      4  5     10 11
//! ```

use std::ops::RangeInclusive;

use gol_core::{Coordinate, Rectangle};

use crate::geometry::{bounding_box_of_bits, column_mask};

/// The number of columns in a strip.
pub(super) const STRIP_WIDTH: i64 = 64;

/// The numbers of the strips that `cells` overlaps. Its columns must not be negative.
#[inline]
pub(super) fn strips_overlapping(cells: Rectangle) -> RangeInclusive<i64> {
    let first = cells.top_left.x / STRIP_WIDTH;
    let last = cells.bottom_right.x / STRIP_WIDTH;
    first..=last
}

/// `cells`, widened on both sides to take in the whole of each strip that it overlaps.
#[inline]
pub(super) fn widened_to_strips(cells: Rectangle) -> Rectangle {
    let strips = strips_overlapping(cells);
    let left = strips.start() * STRIP_WIDTH;
    let right = (strips.end() + 1) * STRIP_WIDTH - 1;
    Rectangle::with_corners(
        Coordinate::new(left, cells.top_left.y),
        Coordinate::new(right, cells.bottom_right.y),
    )
}

/// A mask of the columns of `strip` that `cells` covers. There must be at least one.
#[inline]
pub(super) fn columns_in_strip(strip: i64, cells: Rectangle) -> u64 {
    let strip_left = strip * STRIP_WIDTH;
    let first = (cells.top_left.x - strip_left).max(0);
    let last = (cells.bottom_right.x - strip_left).min(STRIP_WIDTH - 1);
    column_mask(first, last)
}

/// The smallest rectangle around the cells that are set in any layer of `words`, or `None` if there
/// are none. `words` holds consecutive rows of `strip`, starting from row `top`.
#[inline]
pub(super) fn bounding_box_in_strip(
    words: &[u64],
    layer_count: usize,
    strip: i64,
    top: i64,
) -> Option<Rectangle> {
    // `bounding_box_of_bits` treats each word as one row, but a row of cells has `layer_count`
    // words. `to_cell` corrects for that.
    let word_box = bounding_box_of_bits(words)?;
    let to_cell = |bit: Coordinate| {
        Coordinate::new(
            strip * STRIP_WIDTH + bit.x,
            top + bit.y / layer_count as i64,
        )
    };
    Some(Rectangle::with_corners(
        to_cell(word_box.top_left),
        to_cell(word_box.bottom_right),
    ))
}

/// The cells of one row that are alive, which means in state 1. `layers` has the row's word for
/// each layer. A cell is in state 1 if it is in layer 0 and in no other layer.
#[inline]
pub(super) fn alive_cells(layers: &[u64]) -> u64 {
    let mut alive = layers[0];
    for higher_layer in &layers[1..] {
        alive &= !higher_layer;
    }
    alive
}

/// The part of a row of 64 cells that falls in one strip. A row that has been moved sideways
/// usually falls across two strips.
#[derive(Clone, Copy)]
pub(super) struct RowFragment {
    /// The strip that the fragment falls in.
    pub(super) strip: i64,
    /// How far the row's cells move within a word. At least one of the two distances is 0. The
    /// lowest bit is the leftmost cell, so `>>` moves cells to the left.
    columns_to_move_left: u32,
    columns_to_move_right: u32,
}

impl RowFragment {
    /// The two fragments of a row of 64 cells that is moved so that it starts in column `left`.
    #[inline]
    pub(super) fn of_row_at(left: i64) -> [Self; 2] {
        let first_strip = left.div_euclid(STRIP_WIDTH);
        let column_in_strip = left.rem_euclid(STRIP_WIDTH) as u32;
        let start_of_row = Self {
            strip: first_strip,
            columns_to_move_left: 0,
            columns_to_move_right: column_in_strip,
        };
        let rest_of_row = Self {
            strip: first_strip + 1,
            columns_to_move_left: STRIP_WIDTH as u32 - column_in_strip,
            columns_to_move_right: 0,
        };
        [start_of_row, rest_of_row]
    }

    /// Whether any of the cells that are set in `row` fall in this fragment.
    #[inline]
    pub(super) fn has_any_of(self, row: u64) -> bool {
        // If the row lines up with a strip, the second fragment has no columns and
        // `columns_to_move_left` is 64. A plain `>>` does not allow that shift.
        (row.unbounded_shr(self.columns_to_move_left) << self.columns_to_move_right) != 0
    }

    /// The cells of `row` that fall in this fragment, moved to their columns in the strip.
    ///
    /// The fragment must be at least one column wide, or the shift overflows. A fragment is wide
    /// enough if [`has_any_of`](Self::has_any_of) has been true for any row.
    #[inline]
    pub(super) fn cut_from(self, row: u64) -> u64 {
        (row >> self.columns_to_move_left) << self.columns_to_move_right
    }
}
