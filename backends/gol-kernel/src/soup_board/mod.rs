//! A *soup board*: a fixed rectangle of cells that is advanced four generations at a time, and only
//! where it is changing.
//!
//! The board is cut into vertical *strips* of 24 columns, and each strip into *segments* of four
//! rows. A [window](crate::window) is eight consecutive segments of one strip, with four more
//! columns from the strip on each side: 32x32 cells in all. Advancing a window by four generations
//! gives the right result for its six inner segments.
//!
//! ```text
//!        strip
//!   . |. . . . . .| .
//!   . |o o o o o o| .    Each character is 4x4 cells, and each line is a segment.
//!   . |o o o o o o| .
//!   . |o o o o o o| .    o  the inner cells of the window
//!   . |o o o o o o| .    .  its margin
//!   . |o o o o o o| .
//!   . |o o o o o o| .
//!   . |. . . . . .| .
//! ```
//!
//! A window can start at any segment, so it fits the changing cells more closely than a tile would.
//! Every segment has a fixed address, so there is no table of neighbours to maintain.
//!
//! In memory, a strip is four arrays called *quarters*. Quarter `q` has row `q` of every segment.
//!
//! Four generations make one *step*. A segment is *awake* if any cell within four cells of it
//! differs between the start and the end of the last step. Only awake segments are advanced,
//! because the others would not change.

mod awake;
mod layout;
mod read;
mod shapes;
mod step;
mod touched;

use std::fmt;

use gol_core::{Coordinate, Rectangle};

use crate::window::{
    EAST_COLUMNS, FIRST_INNER_LANE, INNER_COLUMNS, MARGIN, StoredWindow, WEST_COLUMNS,
};
use awake::{AwakeSegments, ChangedLanes};
use layout::{
    BoardWords, ORIGIN, SEGMENT_HEIGHT, STRIP_WIDTH, WORDS_PER_BOARD, WORDS_PER_QUARTER,
    WORDS_PER_STRIP, WindowPosition, top_left_of, word_index,
};
pub use read::SoupBoardRow;
use touched::TouchedArea;

/// A window that has been advanced by one step.
#[derive(Clone, Default)]
#[repr(C, align(32))]
struct AdvancedWindow {
    /// The new inner cells. The margin is 0.
    cells: StoredWindow,
    position: WindowPosition,
}

/// About 1,400 by 1,700 cells around the origin, for running one small pattern after another.
///
/// A board advances in steps of four generations, and skips every part that the last step left
/// unchanged. So objects with a period of 1, 2 or 4 take no time.
///
/// ```
/// use gol_core::Coordinate;
/// use gol_kernel::{Kernel, SoupBoard};
///
/// // A row of four cells soon becomes a beehive, which has six cells and never changes.
/// let kernel = Kernel::default();
/// let mut board = SoupBoard::new();
/// board.toggle(Coordinate::new(0, 0), 0b1111);
/// let steps_taken = kernel.advance_soup_board(&mut board, 100);
/// assert_eq!(steps_taken, 2);
/// assert!(board.is_asleep());
///
/// let mut rows = Vec::new();
/// kernel.list_rows(&board, &mut rows);
/// let population: u32 = rows.iter().map(|row| row.alive.count_ones()).sum();
/// assert_eq!(population, 6);
/// ```
#[derive(Clone)]
pub struct SoupBoard {
    /// The cells, with one word for each row of each strip.
    words: Box<BoardWords>,
    /// The segments that the next step must advance.
    awake: Box<AwakeSegments>,
    /// Empty between steps. A step fills this set while emptying `awake`, and then swaps the two.
    next_awake: Box<AwakeSegments>,
    /// The part of the board that has been used since it was cleared. All other cells are dead.
    touched: TouchedArea,
    /// A buffer whose first `window_count` entries are the windows of the last step.
    windows: Vec<AdvancedWindow>,
    window_count: usize,
}

impl SoupBoard {
    /// The number of generations in one step.
    pub const GENERATIONS_PER_STEP: u64 = MARGIN as u64;
    /// The cells that [`toggle`](Self::toggle) may change. They are all far enough from the board's
    /// edges to leave room for a step.
    pub const WRITABLE_AREA: Rectangle =
        Rectangle::with_corners(Coordinate::new(-700, -700), Coordinate::new(660, 700));

    /// A board in which no cell is alive.
    pub fn new() -> Self {
        let words = vec![0; WORDS_PER_BOARD];
        Self {
            words: words.try_into().expect("the vector has the right length"),
            awake: Box::new(AwakeSegments::EMPTY),
            next_awake: Box::new(AwakeSegments::EMPTY),
            touched: TouchedArea::default(),
            windows: Vec::new(),
            window_count: 0,
        }
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        let (strips, segments) = self.touched.strips_and_segments();
        let touched_words = strips.start * WORDS_PER_STRIP..strips.end * WORDS_PER_STRIP;
        for quarter in self.words[touched_words].chunks_exact_mut(WORDS_PER_QUARTER) {
            quarter[segments.clone()].fill(0);
        }
        // This empties `awake`. It is quicker than assigning `EMPTY`, because it writes only to the
        // words that are in use.
        for _window in self.awake.drain_windows(&mut self.touched) {}
        self.touched = TouchedArea::default();
        self.window_count = 0;
    }

    /// Flips some cells of one row. Bit `i` of `cells` stands for the cell `i` columns to the right
    /// of `start`.
    ///
    /// # Panics
    /// If a cell to be flipped is outside [`WRITABLE_AREA`](Self::WRITABLE_AREA).
    pub fn toggle(&mut self, start: Coordinate, mut cells: u64) {
        // `x` is always the column that the low bit of `cells` stands for.
        let mut x = start.x;
        while cells != 0 {
            let skipped_columns = cells.trailing_zeros();
            x += i64::from(skipped_columns);
            cells >>= skipped_columns;

            let highest_set_bit = cells.ilog2();
            let first = Coordinate::new(x, start.y);
            let last = Coordinate::new(x + i64::from(highest_set_bit), start.y);
            assert!(Self::WRITABLE_AREA.contains(Rectangle::with_corners(first, last)));

            let columns_done = self.toggle_in_one_strip(first, cells);
            x += columns_done as i64;
            cells >>= columns_done;
        }
    }

    /// Flips those of the `cells` that are in the same strip as `start`. Returns the number of
    /// columns from `start` to the end of that strip.
    #[inline]
    fn toggle_in_one_strip(&mut self, start: Coordinate, cells: u64) -> usize {
        let column = (start.x + ORIGIN.x) as usize;
        let row = (start.y + ORIGIN.y) as usize;
        let strip = column / STRIP_WIDTH;
        let column_in_strip = column % STRIP_WIDTH;
        let segment = row / SEGMENT_HEIGHT;
        let quarter = row % SEGMENT_HEIGHT;

        // In a word, the strip's 24 columns come after a margin. Cells past the strip are dropped.
        let flipped = ((cells as u32) << (MARGIN + column_in_strip)) & INNER_COLUMNS;
        self.words[word_index(strip, quarter, segment)] ^= flipped;
        self.touched.add_segment(strip, segment);

        // `wake` expects the changes in a whole window, with a bit for each of its *lanes*, or
        // segments. So it is given the window that has this segment as its first inner lane.
        let lane_if_flipped = |columns: u32| u8::from(flipped & columns != 0) << FIRST_INNER_LANE;
        let changed = ChangedLanes {
            near_west_edge: lane_if_flipped(WEST_COLUMNS),
            anywhere: lane_if_flipped(INNER_COLUMNS),
            near_east_edge: lane_if_flipped(EAST_COLUMNS),
        };
        let window = WindowPosition::with_first_inner_segment(strip, segment);
        self.awake.wake(window, changed);

        STRIP_WIDTH - column_in_strip
    }

    /// Whether the last step left every cell as it was. If so, every further step will too.
    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// A rectangle around every cell that has been alive since the board was cleared. It may be
    /// larger than necessary.
    #[inline]
    pub fn touched_bounds(&self) -> Rectangle {
        let (strips, segments) = self.touched.strips_and_segments();
        let top_left = top_left_of(strips.start, segments.start);
        let past_end = top_left_of(strips.end, segments.end);
        let bottom_right = Coordinate::new(past_end.x - 1, past_end.y - 1);
        Rectangle::with_corners(top_left, bottom_right)
    }
}

impl Default for SoupBoard {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for SoupBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SoupBoard")
            .field("touched_bounds", &self.touched_bounds())
            .finish_non_exhaustive()
    }
}
