//! Finds the small shapes on a [board](super) that are alone and changing, and so may be
//! spaceships.
//!
//! Only the [windows](crate::window) of the last step are examined. Those cover every part of the
//! board that is changing.

use gol_core::Coordinate;

use super::layout::{SEGMENT_HEIGHT, top_left_of};
use super::{AdvancedWindow, SoupBoard};
use crate::window::{LANES, MARGIN, REGISTERS};

/// A shape is packed into an integer, with one byte for each of its rows.
const BITS_PER_ROW: u32 = 8;
/// The number of one-byte rows that fit in a `u128`.
const MAX_PACKED_ROWS: usize = 16;

impl SoupBoard {
    /// Looks at each 24x24 square that the last step advanced, and lists its alive cells as one
    /// shape if they fit in 8x8. A shape may be listed twice, and may be part of something larger.
    ///
    /// Each item is the top left corner of the shape's bounding box, and the shape's cells. Bit
    /// `8 * y + x` stands for the cell `x` columns right of the corner and `y` rows below it.
    #[inline]
    pub fn isolated_shapes(&self) -> impl Iterator<Item = (Coordinate, u64)> {
        self.windows[..self.window_count]
            .iter()
            .filter_map(small_shape_in)
    }
}

/// A window's alive cells as a shape, with its top left corner. Returns `None` if there are no
/// alive cells, or if they do not fit in 8x8.
#[inline]
fn small_shape_in(window: &AdvancedWindow) -> Option<(Coordinate, u64)> {
    let mut occupied_columns = 0;
    for row in window.cells.as_flattened() {
        occupied_columns |= row;
    }
    // An empty window has 32 trailing zeros, which would be too far to shift. The `%` makes that 0,
    // and the window then fails the test below.
    let left = occupied_columns.trailing_zeros() % u32::BITS;
    let is_one_to_eight_cells_wide = (1..=0xFF).contains(&(occupied_columns >> left));
    if !is_one_to_eight_cells_wide {
        return None;
    }

    // Lane `n` of the four registers holds rows `4n` to `4n + 3`. So `rows` may have up to three
    // empty rows at each end, and the shape needs a `u128` until those are trimmed.
    let is_occupied = |&lane: &usize| window.cells.iter().any(|register| register[lane] != 0);
    let first_lane = (0..LANES).find(is_occupied)?;
    let last_lane = (0..LANES).rfind(is_occupied)?;
    let rows = first_lane * SEGMENT_HEIGHT..(last_lane + 1) * SEGMENT_HEIGHT;
    if rows.len() > MAX_PACKED_ROWS {
        return None;
    }

    let mut packed_rows = 0u128;
    for y in rows.clone().rev() {
        let row = window.cells[y % REGISTERS][y / REGISTERS] >> left;
        packed_rows = (packed_rows << BITS_PER_ROW) | u128::from(row);
    }
    let empty_top_rows = packed_rows.trailing_zeros() / BITS_PER_ROW;
    let trimmed_rows = packed_rows >> (BITS_PER_ROW * empty_top_rows);
    // The conversion fails if the shape is more than eight rows high.
    let cells = u64::try_from(trimmed_rows).ok()?;

    let top_left = top_left_of(window.position.strip, window.position.top_segment);
    // `left` is counted from the window's edge, which is `MARGIN` columns left of `top_left`.
    let x = top_left.x - MARGIN as i64 + i64::from(left);
    let y = top_left.y + rows.start as i64 + i64::from(empty_top_rows);
    Some((Coordinate::new(x, y), cells))
}
