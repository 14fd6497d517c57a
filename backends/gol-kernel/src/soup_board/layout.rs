//! Where each cell of a [board](super) is stored.
//!
//! A board is cut into vertical *strips* of 24 columns, and each strip into *segments* of four
//! rows. A row of a strip is one 32-bit word, with its cells in bits 4 to 27. The four bits at each
//! end leave room for columns from the neighbouring strips.
//!
//! A strip is stored as four arrays, called *quarters*. Quarter `q` has row `q` of every segment:
//!
//! ```text
//! segment     0  1   2   3  ...
//! quarter 0   0  4   8  12
//! quarter 1   1  5   9  13       The numbers are the rows of the strip.
//! quarter 2   2  6  10  14
//! quarter 3   3  7  11  15
//! ```
//!
//! The board is advanced one [*window*](crate::window) at a time: 32x32 cells in four registers.
//! The registers have the same layout as the quarters. So register `q` is eight consecutive words
//! of quarter `q`, and each lane is one segment.

use bytemuck::{cast_slice, pod_read_unaligned};
use gol_core::Coordinate;

use crate::vector::EightRows;
use crate::window::{FIRST_INNER_LANE, INNER_SIDE, LANES, REGISTERS, Window};

/// The number of strips. A set of strips fits in one `u64`.
pub(super) const STRIP_COUNT: usize = 64;
/// The number of columns in a strip.
pub(super) const STRIP_WIDTH: usize = INNER_SIDE;
/// The number of rows in a segment, which is also the number of quarters in a strip.
pub(super) const SEGMENT_HEIGHT: usize = REGISTERS;

/// Segments are grouped into *zones* of this many, so that one `u64` has a bit for each segment of
/// a zone. The eight spare bits are for a window that reaches past the end of its zone.
pub(super) const SEGMENTS_PER_ZONE: usize = 56;
/// The number of zones in a strip. With this many, the board is roughly square.
pub(super) const ZONE_COUNT: usize = 8;
pub(super) const SEGMENTS_PER_STRIP: usize = SEGMENTS_PER_ZONE * ZONE_COUNT;

/// The length of a quarter, with 16 words of padding to make it an odd number of cache lines. A
/// window reads twelve quarters, which would otherwise compete for the same sets of the cache.
pub(super) const WORDS_PER_QUARTER: usize = SEGMENTS_PER_STRIP + 16;
pub(super) const WORDS_PER_STRIP: usize = SEGMENT_HEIGHT * WORDS_PER_QUARTER;
pub(super) const WORDS_PER_BOARD: usize = STRIP_COUNT * WORDS_PER_STRIP;

/// The strip that holds the cell (0, 0).
pub(super) const ORIGIN_STRIP: usize = STRIP_COUNT / 2;
/// The segment that holds the cell (0, 0). It is in the middle of a zone, so that a small pattern
/// there stays in one zone.
pub(super) const ORIGIN_SEGMENT: usize = SEGMENTS_PER_STRIP / 2 - SEGMENTS_PER_ZONE / 2;
/// The column and row of the cell (0, 0), counted from the board's top left corner. The cell is
/// four columns into its strip. A 16x16 pattern placed there is then in the middle of the strip's
/// 24 columns, and its first step takes only one window.
pub(super) const ORIGIN: Coordinate = Coordinate::new(
    (ORIGIN_STRIP * STRIP_WIDTH + 4) as i64,
    (ORIGIN_SEGMENT * SEGMENT_HEIGHT) as i64,
);

/// All the cells of a board, by strip, then by quarter, then by segment.
pub(super) type BoardWords = [u32; WORDS_PER_BOARD];

/// The index in [`BoardWords`] of one row of a segment.
#[inline(always)]
pub(super) const fn word_index(strip: usize, quarter: usize, segment: usize) -> usize {
    strip * WORDS_PER_STRIP + quarter * WORDS_PER_QUARTER + segment
}

/// The top left cell of a segment.
#[inline]
pub(super) fn top_left_of(strip: usize, segment: usize) -> Coordinate {
    let column = (strip * STRIP_WIDTH) as i64;
    let row = (segment * SEGMENT_HEIGHT) as i64;
    Coordinate::new(column - ORIGIN.x, row - ORIGIN.y)
}

/// Where a window is on a board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WindowPosition {
    pub(super) strip: usize,
    /// The first of the window's eight segments, which is its top margin.
    pub(super) top_segment: usize,
}

impl WindowPosition {
    /// The length of [`nearby_words`](Self::nearby_words). Counting the strip to the west as strip
    /// 0, those words end in strip 2, eight words into its last quarter.
    const WORDS_SPANNED: usize = word_index(2, SEGMENT_HEIGHT - 1, LANES);

    #[inline(always)]
    pub(super) fn with_first_inner_segment(strip: usize, segment: usize) -> Self {
        Self {
            strip,
            top_segment: segment - FIRST_INNER_LANE,
        }
    }

    /// The index of the window's top row in its own strip.
    #[inline(always)]
    pub(super) fn own_start(self) -> usize {
        self.west_start() + WORDS_PER_STRIP
    }

    /// The shortest slice that has every word that the window reads. It starts in the strip to the
    /// west of the window, and ends in the strip to the east.
    #[inline(always)]
    pub(super) fn nearby_words(self, words: &BoardWords) -> &[u32] {
        &words[self.west_start()..][..Self::WORDS_SPANNED]
    }

    /// The index of the first word that the window reads, which is in the strip to its west.
    #[inline(always)]
    fn west_start(self) -> usize {
        let start = word_index(self.strip - 1, 0, self.top_segment);
        // Every window is within the board, so the `min` changes nothing. But it lets the compiler
        // prove that the loads are in bounds, and remove their checks.
        start.min(WORDS_PER_BOARD - Self::WORDS_SPANNED)
    }
}

/// Loads the eight words from `start` on, which are one row from each of eight segments.
#[inline(always)]
pub(super) fn load_rows<R: EightRows>(words: &[u32], start: usize) -> R {
    pod_read_unaligned(cast_slice(&words[start..start + LANES]))
}

/// Loads a window, with its left and right margins from the neighbouring strips.
#[inline(always)]
pub(super) fn load_window<R: EightRows>(words: &BoardWords, position: WindowPosition) -> Window<R> {
    let nearby = position.nearby_words(words);
    let mut window = [R::splat(0); REGISTERS];
    // Within `nearby`, strip 0 is to the west, strip 1 is the window's own, and strip 2 is east.
    for (quarter, register) in window.iter_mut().enumerate() {
        let west: R = load_rows(nearby, word_index(0, quarter, 0));
        let middle: R = load_rows(nearby, word_index(1, quarter, 0));
        let east: R = load_rows(nearby, word_index(2, quarter, 0));
        // A shift by the width of a strip leaves only the four columns that are in the margin.
        let margins = west.shr_lanes(STRIP_WIDTH as u32) | east.shl_lanes(STRIP_WIDTH as u32);
        *register = middle | margins;
    }
    window
}
