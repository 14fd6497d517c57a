//! Reads the cells of a [board](super): lists them, counts them, and checks areas for them.
//!
//! A board is cut into vertical *strips* of 24 columns, and each strip into *segments* of four
//! rows. *Quarter* `q` of a strip is an array with row `q` of every segment. So one load reads the
//! same row of eight consecutive segments. See [`super::layout`].

use bytemuck::{Zeroable, cast};
use gol_core::{Coordinate, Rectangle};

use super::SoupBoard;
use super::layout::{
    ORIGIN, SEGMENT_HEIGHT, STRIP_WIDTH, WindowPosition, load_rows, load_window, top_left_of,
    word_index,
};
use crate::circuit::Circuit;
use crate::kernel::CircuitJob;
use crate::vector::{EightRows, Gates, PortableRows, Vector, VectorJob};
use crate::window::{INNER_CELLS, INNER_COLUMNS, INNER_LANES, LANES, MARGIN, REGISTERS, Window};
use crate::{InstructionSet, Kernel};

/// Some consecutive cells of one row of a [`SoupBoard`]. The low bit is the leftmost cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoupBoardRow {
    /// The cell that the low bit stands for.
    pub start: Coordinate,
    /// The cells that are alive.
    pub alive: u32,
    /// The cells that are alive in this generation or in any of the next three.
    pub envelope: u32,
}

impl Kernel {
    /// Appends to `rows` each row of `board` that has a non-empty
    /// [envelope](SoupBoardRow::envelope). The order is unspecified.
    ///
    /// The board must be in an even-numbered generation. The envelope may miss future births
    /// outside the board's [touched bounds](SoupBoard::touched_bounds). There are no such births if
    /// the board [is asleep](SoupBoard::is_asleep).
    pub fn list_rows(&self, board: &SoupBoard, rows: &mut Vec<SoupBoardRow>) {
        self.run(ListRows { board, rows });
    }
}

impl SoupBoard {
    /// The number of alive cells.
    pub fn population(&self) -> u64 {
        InstructionSet::best().run(CountPopulation { board: self })
    }

    /// Whether no cell of `area` is alive.
    ///
    /// Rows are checked in groups of four that start where `y` is a multiple of 4. So an alive cell
    /// up to three rows above or below the area may also make the result false.
    pub fn is_area_empty(&self, area: Rectangle) -> bool {
        let Some(area) = area.intersection(self.touched_bounds()) else {
            return true;
        };
        // Adding `ORIGIN` gives positions that are counted from the board's top left corner.
        let left = (area.top_left.x + ORIGIN.x) as usize;
        let right = (area.bottom_right.x + ORIGIN.x) as usize;
        let top_segment = (area.top_left.y + ORIGIN.y) as usize / SEGMENT_HEIGHT;
        let bottom_segment = (area.bottom_right.y + ORIGIN.y) as usize / SEGMENT_HEIGHT;
        let strips = left / STRIP_WIDTH..right / STRIP_WIDTH + 1;
        let segments = top_segment..bottom_segment + 1;

        let mut found_cells = 0;
        for strip in strips {
            let strip_left = strip * STRIP_WIDTH;
            // The part of the area that is in this strip.
            let first_column = left.saturating_sub(strip_left);
            let last_column = (right - strip_left).min(STRIP_WIDTH - 1);
            let width = last_column - first_column + 1;
            // A row's cells start at bit `MARGIN` of its word.
            let first_bit = MARGIN + first_column;
            let columns_in_area = ((1 << width) - 1) << first_bit;
            for segment in segments.clone().step_by(LANES) {
                let occupied = self.occupied_columns(strip, segment, bottom_segment);
                found_cells |= occupied & columns_in_area;
            }
        }
        found_cells == 0
    }

    /// The columns that have an alive cell in the eight segments from `first_segment` on. Any of
    /// those segments that are past `last_segment` are ignored.
    #[inline(always)]
    fn occupied_columns(&self, strip: usize, first_segment: usize, last_segment: usize) -> u32 {
        let mut all_quarters = PortableRows::splat(0);
        for quarter in 0..SEGMENT_HEIGHT {
            let start = word_index(strip, quarter, first_segment);
            all_quarters = all_quarters | load_rows(&self.words[..], start);
        }
        let columns_by_segment: [u32; LANES] = cast(all_quarters);

        let mut occupied = 0;
        for (offset, &columns) in columns_by_segment.iter().enumerate() {
            let is_wanted = first_segment + offset <= last_segment;
            occupied |= if is_wanted { columns } else { 0 };
        }
        occupied
    }
}

/// The work of [`SoupBoard::population`], compiled for each instruction set.
struct CountPopulation<'a> {
    board: &'a SoupBoard,
}

impl VectorJob for CountPopulation<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let (strips, segments) = self.board.touched.strips_and_segments();
        let mut population = 0;
        for strip in strips {
            // A load may go past the last segment. That is harmless, as the cells there are dead.
            for segment in segments.clone().step_by(LANES) {
                for quarter in 0..SEGMENT_HEIGHT {
                    let start = word_index(strip, quarter, segment);
                    let rows: V::EightRows = load_rows(&self.board.words[..], start);
                    let words: [u64; 4] = cast(rows);
                    for word in words {
                        population += u64::from(word.count_ones());
                    }
                }
            }
        }
        population
    }
}

/// The work of [`Kernel::list_rows`], compiled for each instruction set. It covers the board with
/// [windows](crate::window) of 32x32 cells, and advances each window to find its envelope.
struct ListRows<'a> {
    board: &'a SoupBoard,
    rows: &'a mut Vec<SoupBoardRow>,
}

impl CircuitJob for ListRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let (strips, segments) = self.board.touched.strips_and_segments();
        let mut scratch = Zeroable::zeroed();
        for strip in strips {
            for segment in segments.clone().step_by(INNER_LANES) {
                let position = WindowPosition::with_first_inner_segment(strip, segment);
                let alive = load_window::<V::EightRows>(&self.board.words, position);
                let all_registers = alive[0] | alive[1] | alive[2] | alive[3];
                let is_empty = all_registers.lanes_with_any(u32::MAX) == 0;
                if !is_empty {
                    let envelope = find_envelope(alive, circuits, &mut scratch);
                    append_rows(position, alive, envelope, self.rows);
                }
            }
        }
    }
}

/// The cells of a window that are alive in this generation or in any of the next three. `circuits`
/// has the rule for even generations and the rule for odd ones.
#[inline(always)]
fn find_envelope<R: EightRows, C: Circuit>(
    mut window: Window<R>,
    circuits: &[C; 2],
    scratch: &mut C::Scratch<R>,
) -> Window<R> {
    let mut envelope = window;
    for generation in 0..SoupBoard::GENERATIONS_PER_STEP as usize - 1 {
        circuits[generation % 2].tick_window(&mut window, scratch);
        for register in 0..REGISTERS {
            envelope[register] = envelope[register] | window[register];
        }
    }
    envelope
}

/// Appends to `rows` each row that has a non-empty envelope. Only the window's *inner* 24x24 cells
/// count, and not the margin around them.
#[inline(always)]
fn append_rows<R: EightRows>(
    position: WindowPosition,
    alive: Window<R>,
    envelope: Window<R>,
    rows: &mut Vec<SoupBoardRow>,
) {
    // A row has the index `8 * register + lane`, both in these two arrays and among the bits of
    // `remaining_rows`.
    let alive_rows: [u32; REGISTERS * LANES] = cast(alive);
    let envelope_rows: [u32; REGISTERS * LANES] = cast(envelope);
    let mut remaining_rows = 0;
    for (register, cells) in envelope.into_iter().enumerate() {
        let occupied_lanes = (cells & cast(INNER_CELLS)).lanes_with_any(INNER_COLUMNS);
        remaining_rows |= u32::from(occupied_lanes) << (register * LANES);
    }

    let top_left = top_left_of(position.strip, position.top_segment);
    while remaining_rows != 0 {
        let index = remaining_rows.trailing_zeros() as usize;
        // Clear the lowest set bit.
        remaining_rows &= remaining_rows - 1;

        let register = index / LANES;
        let lane = index % LANES;
        let y_in_window = lane * SEGMENT_HEIGHT + register;
        rows.push(SoupBoardRow {
            start: Coordinate::new(top_left.x, top_left.y + y_in_window as i64),
            alive: (alive_rows[index] & INNER_COLUMNS) >> MARGIN,
            envelope: (envelope_rows[index] & INNER_COLUMNS) >> MARGIN,
        });
    }
}
