//! Draws *runs* of equal cells on a canvas, from left to right and then from top to bottom.
//!
//! Cells are gathered into a 64-bit *word*, with the leftmost in the lowest bit, and the word is
//! drawn once it is full. Each word starts at an x that is a multiple of 64, so it lines up with
//! exactly one of the words in which the canvas stores its cells.
//!
//! A cell is *occupied* if it is in any state but 0.

use gol_core::{Canvas, Control, Coordinate};

use super::layered_canvas::LayeredCanvas;
use crate::FileError;
use crate::read::draft::Size;

/// No pattern is wider or taller than this, so that its coordinates fit in an `i64` wherever it
/// starts.
pub(super) const MAX_SIDE: u64 = 1 << 62;

const CELLS_PER_WORD: u32 = 64;

pub(super) struct RunWriter {
    canvas: LayeredCanvas,
    /// The x coordinate at which each row starts.
    left: i64,
    /// The coordinate of the first cell of `word`.
    word_start: Coordinate,
    /// The occupied cells that have not been drawn yet.
    word: u64,
    /// The bit of `word` that the next cell goes in. It is always below 64.
    next_bit: u32,
    /// The length of the longest row that has ended.
    width: u64,
    /// The number of rows that have ended.
    row_count: u64,
}

impl RunWriter {
    /// A writer whose first cell goes at `corner`.
    pub(super) fn new(corner: Coordinate, canvas: LayeredCanvas) -> Self {
        let mut writer = Self {
            canvas,
            left: corner.x,
            word_start: corner,
            word: 0,
            next_bit: 0,
            width: 0,
            row_count: 0,
        };
        writer.return_to_left_edge();
        writer
    }

    #[inline]
    fn return_to_left_edge(&mut self) {
        let offset_in_word = self.left.rem_euclid(CELLS_PER_WORD.into());
        self.word_start.x = self.left - offset_in_word;
        self.next_bit = offset_in_word as u32;
    }

    #[inline]
    fn next_cell(&self) -> Coordinate {
        let x = self.word_start.x + i64::from(self.next_bit);
        Coordinate::new(x, self.word_start.y)
    }

    /// The number of cells in the current row so far, dead ones included.
    #[inline]
    pub(super) fn row_length(&self) -> u64 {
        self.next_cell().x.abs_diff(self.left)
    }

    /// Adds `length` cells, where `length` is at most 64. Each bit of `cells` is 1 if its cell is
    /// occupied.
    #[inline(always)]
    pub(super) fn add_cells(&mut self, cells: u64, length: u32) -> Result<(), gol_core::Error> {
        // The cells may straddle this word and the next. The `%` changes nothing, but tells the
        // compiler that the shift is below 64.
        let both_words = u128::from(cells) << (self.next_bit % CELLS_PER_WORD);
        self.word |= both_words as u64;
        self.next_bit += length;
        if self.next_bit >= CELLS_PER_WORD {
            self.draw_word()?;
            self.word = (both_words >> CELLS_PER_WORD) as u64;
            self.next_bit -= CELLS_PER_WORD;
            self.word_start.x += i64::from(CELLS_PER_WORD);
        }
        Ok(())
    }

    /// Draws the current word on the canvas, and clears it.
    #[inline]
    fn draw_word(&mut self) -> Result<(), gol_core::Error> {
        let word = self.word;
        self.word = 0;
        if word == 0 {
            return Ok(());
        }
        self.canvas.occupied.draw(self.word_start, &[word])
    }

    /// Adds `length` cells of one state.
    #[inline]
    pub(super) fn add_run(
        &mut self,
        state: u8,
        length: u64,
        control: &Control,
    ) -> Result<(), FileError> {
        if self.row_length() + length > MAX_SIDE {
            return Err(FileError::invalid(
                "the run count is too large: a row holds at most 2^62 cells",
            ));
        }
        if state == 0 {
            self.add_dead_run(length)?;
        } else {
            self.add_occupied_run(state, length, control)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_dead_run(&mut self, length: u64) -> Result<(), gol_core::Error> {
        let (whole_words, extra_cells) = split_into_words(length);
        if whole_words > 0 {
            self.draw_word()?;
            self.word_start.x += whole_words as i64 * i64::from(CELLS_PER_WORD);
        }
        self.add_cells(0, extra_cells)
    }

    #[inline(always)]
    fn add_occupied_run(
        &mut self,
        state: u8,
        length: u64,
        control: &Control,
    ) -> Result<(), gol_core::Error> {
        let (whole_words, extra_cells) = split_into_words(length);
        if length > CELLS_PER_WORD.into() {
            // Each word lies in a different 64x64 block of the canvas. A run that could never fit
            // in memory is refused before any of it is drawn.
            control.check_memory(u128::from(whole_words) * Canvas::BYTES_PER_BLOCK as u128)?;
        }
        // An occupied cell is in state 1 unless a higher state is drawn for it.
        if state > 1 {
            self.canvas.draw_state(self.next_cell(), length, state)?;
        }
        for _ in 0..whole_words {
            self.add_cells(u64::MAX, CELLS_PER_WORD)?;
        }
        let partial_word = (1 << extra_cells) - 1;
        self.add_cells(partial_word, extra_cells)
    }

    /// Ends the current row, and then `count - 1` empty rows.
    #[inline]
    pub(super) fn end_rows(&mut self, count: u64) -> Result<(), FileError> {
        self.draw_word()?;
        if self.row_count + count > MAX_SIDE {
            return Err(FileError::invalid(
                "the run count is too large: there are at most 2^62 rows",
            ));
        }
        self.width = self.width.max(self.row_length());
        self.row_count += count;
        self.word_start.y += count as i64;
        self.return_to_left_edge();
        Ok(())
    }

    /// Draws what is left. Returns the cells, and the size that the runs covered, dead cells
    /// included.
    pub(super) fn finish(mut self) -> Result<(LayeredCanvas, Size), FileError> {
        self.draw_word()?;
        let last_row_length = self.row_length();
        let mut size = Size {
            width: self.width.max(last_row_length),
            height: self.row_count,
        };
        // `end_rows` was not called for the last row, so that row has not been counted yet.
        if last_row_length > 0 {
            size.height += 1;
        }
        Ok((self.canvas, size))
    }
}

/// Divides a number of cells into a number of whole words, and the cells that are left over.
#[inline]
fn split_into_words(length: u64) -> (u64, u32) {
    let cells_per_word = u64::from(CELLS_PER_WORD);
    (length / cells_per_word, (length % cells_per_word) as u32)
}
