//! Whole rows of a board, laid out so that a generation needs no shift and no lane move.
//!
//! Each lane of a vector belongs to a different band of rows. Within a row of `n` words, cell `x`
//! is bit `x / n` of word `x % n`, so a cell's left and right neighbours are the same bit of the
//! words before and after. One spare word at each end holds the neighbours of the first and last
//! words:
//!
//! ```text
//!          spare | word 0  word 1  word 2 | spare
//! bit 0      -1  |    0       1       2   |   3
//! bit 1       2  |    3       4       5   |   6
//! ```

mod advance;
mod packing;

use std::ops::Range;

use gol_core::Error;

use crate::{Buffer, InstructionSet};

/// As many bands of a board as a vector has lanes, all of one size.
///
/// A band has rows `0..height`, and a halo of more rows above and below. The caller fills the halo
/// from the neighbouring bands, and each generation then uses up one row of it on each side.
#[derive(Debug)]
pub struct Bands {
    /// By row, then word, then band. The rows are a ring.
    words: Buffer<u64>,
    shape: Shape,
    /// Where in the ring the top row of the halo is.
    start: usize,
}

#[derive(Clone, Copy, Debug)]
struct Shape {
    instruction_set: InstructionSet,
    width: usize,
    height: usize,
    halo: usize,
    joined: bool,
}

impl Shape {
    /// Words in a row, not counting the two spare.
    #[inline]
    fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    #[inline]
    fn ring(&self) -> usize {
        self.height + 2 * self.halo
    }

    /// The bits of a word that are cells of the board. The rest hold rubbish.
    #[inline]
    fn cells_in(&self, word: usize) -> u64 {
        u64::MAX >> (64 - (self.width - word).div_ceil(self.stride()))
    }
}

impl Bands {
    /// The bytes that [`new`](Self::new) takes.
    pub fn bytes(
        instruction_set: InstructionSet,
        width: usize,
        height: usize,
        halo: usize,
    ) -> u128 {
        (width.div_ceil(64) as u128 + 2)
            * (height as u128 + 2 * halo as u128)
            * instruction_set.lanes() as u128
            * 8
    }

    /// Dead bands. If `joined`, each row's ends are neighbours; if not, dead cells lie past them.
    ///
    /// # Errors
    /// If the system has no memory for them.
    ///
    /// # Panics
    /// If a size is 0.
    pub fn new(
        set: InstructionSet,
        width: usize,
        height: usize,
        halo: usize,
        joined: bool,
    ) -> Result<Self, Error> {
        assert!(width > 0 && height > 0 && halo > 0);
        let words =
            usize::try_from(Self::bytes(set, width, height, halo) / 8).unwrap_or(usize::MAX);
        let shape = Shape {
            instruction_set: set,
            width,
            height,
            halo,
            joined,
        };
        Ok(Self {
            words: Buffer::zeroed(words)?,
            shape,
            start: 0,
        })
    }

    /// A copy.
    ///
    /// # Errors
    /// If the system has no memory for it.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let mut words = Buffer::zeroed(self.words.len())?;
        words.copy_from_slice(&self.words);
        Ok(Self { words, ..*self })
    }

    /// Whether the cell in column `x` of a row of a band is alive.
    ///
    /// # Panics
    /// This and the other methods may panic if the band, row or column does not exist.
    #[inline]
    pub fn is_alive(&self, band: usize, row: isize, x: usize) -> bool {
        let stride = self.shape.stride();
        let lanes = self.lanes();
        (self.words[self.row(row).start + (x % stride + 1) * lanes + band] >> (x / stride)) & 1 == 1
    }

    /// Sets one cell. Columns -1 and `width` are the cells past the ends, for the next generation
    /// only. Joined ends are not kept in step: set the cell past the other end too.
    #[inline]
    pub fn set(&mut self, band: usize, row: isize, x: isize, alive: bool) {
        let stride = self.shape.stride() as isize;
        let lanes = self.lanes();
        let start = self.row(row).start;
        let word = x.rem_euclid(stride) + 1;
        let bit = x.div_euclid(stride);
        for (word, bit) in [
            (word, bit),
            (word - stride, bit + 1),
            (word + stride, bit - 1),
        ] {
            if (0..stride + 2).contains(&word) && (0..64).contains(&bit) {
                let cells = &mut self.words[start + word as usize * lanes + band];
                *cells = *cells & !(1 << bit) | (u64::from(alive) << bit);
            }
        }
    }

    /// Appends one row of a band to `saved`, in a form that only [`restore_row`](Self::restore_row)
    /// reads.
    #[inline]
    pub fn save_row(&self, band: usize, row: isize, saved: &mut Vec<u64>) {
        saved.extend(
            self.words[self.row(row)]
                .chunks_exact(self.lanes())
                .map(|vector| vector[band]),
        );
    }

    /// Fills a row from the front of `saved`, and returns the rest. If `saved` is empty, the row
    /// dies.
    #[inline]
    pub fn restore_row<'a>(&mut self, band: usize, row: isize, saved: &'a [u64]) -> &'a [u64] {
        let range = self.row(row);
        let lanes = self.lanes();
        let length = self.shape.stride() + 2;
        let vectors = self.words[range].chunks_exact_mut(lanes);
        let Some((words, rest)) = saved.split_at_checked(length) else {
            vectors.for_each(|vector| vector[band] = 0);
            return saved;
        };
        vectors
            .zip(words)
            .for_each(|(vector, &word)| vector[band] = word);
        rest
    }

    #[inline]
    fn lanes(&self) -> usize {
        self.shape.instruction_set.lanes()
    }

    #[inline]
    fn row(&self, row: isize) -> Range<usize> {
        let place = self.start + self.shape.halo.strict_add_signed(row);
        let place = place.checked_sub(self.shape.ring()).unwrap_or(place);
        let length = (self.shape.stride() + 2) * self.lanes();
        place * length..(place + 1) * length
    }
}
