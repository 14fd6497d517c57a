//! The whole rows of a dense board, laid out so that neighbouring cells need no shifting.
//!
//! The board is cut into horizontal *bands* of equal height, and each SIMD lane holds a different
//! band. So one vector operation works on the same word of the same row in every band.
//!
//! Within a row of `n` words, cell `x` is bit `x / n` of word `x % n`. A cell's left and right
//! neighbours are then the same bit of the words before and after. A *padding* word at each end of
//! the row holds the neighbours of the first and the last word. With three words, the cells are:
//!
//! ```text
//!        padding | word 0  word 1  word 2 | padding
//! bit 0     -1   |    0       1       2   |    3
//! bit 1      2   |    3       4       5   |    6
//! ```
//!
//! This is called the *strided* layout. In a *plain* row, cell `x` is bit `x % 64` of word
//! `x / 64`.

mod advance;
mod layout;
mod measure;
mod packing;

use std::ops::Range;

use gol_core::Error;

use crate::{Buffer, InstructionSet};
use layout::{BandLayout, PADDING_WORDS};

/// Horizontal bands of a board, all of the same size. There is one band for each
/// [lane](InstructionSet::lanes) of the instruction set.
///
/// A band has the rows `0..height`, and a *halo* of extra rows above and below them. The rows above
/// have negative numbers. The caller fills the halo from the neighbouring bands, and each
/// generation then uses up one row of the halo on each side.
///
/// Every method may panic if it is given a band, row or column that does not exist.
#[derive(Debug)]
pub struct Bands {
    /// The cells, by row, then by word, then by band. The rows form a ring buffer, because each
    /// generation is written one row higher than the previous generation (see [`advance`]).
    words: Buffer<u64>,
    layout: BandLayout,
    /// The index in the ring buffer of the top row of the halo.
    ring_start: usize,
}

/// Where a cell is stored in some [`Bands`]. Finding the address is much slower than reading the
/// cell, so keep it if the cell is read often.
#[derive(Clone, Copy, Debug)]
pub struct CellAddress {
    row: isize,
    /// The word's index within the row, in which the words of all the bands are interleaved.
    word: usize,
    bit: usize,
}

impl Bands {
    /// The number of bytes that [`new`](Self::new) allocates for these sizes.
    pub fn bytes_needed(
        instruction_set: InstructionSet,
        width: usize,
        height: usize,
        halo: usize,
    ) -> u128 {
        let words_per_row = width.div_ceil(64) as u128 + PADDING_WORDS as u128;
        let rows = height as u128 + 2 * halo as u128;
        let bands = instruction_set.lanes() as u128;
        words_per_row * rows * bands * size_of::<u64>() as u128
    }

    /// Bands in which every cell is dead. Each has `width` columns and `height` rows, with `halo`
    /// more rows above and as many below.
    ///
    /// If `wraps` is true, the first and the last cell of each row are neighbours. Otherwise the
    /// cells past the ends of a row are dead.
    ///
    /// # Errors
    /// If the system refuses the memory.
    ///
    /// # Panics
    /// If any of the three sizes is 0.
    pub fn new(
        instruction_set: InstructionSet,
        width: usize,
        height: usize,
        halo: usize,
        wraps: bool,
    ) -> Result<Self, Error> {
        assert!(width > 0 && height > 0 && halo > 0);
        let bytes = Self::bytes_needed(instruction_set, width, height, halo);
        let word_count = usize::try_from(bytes / size_of::<u64>() as u128).unwrap_or(usize::MAX);
        let layout = BandLayout {
            instruction_set,
            width,
            height,
            halo,
            wraps,
        };
        Ok(Self {
            words: Buffer::zeroed(word_count)?,
            layout,
            ring_start: 0,
        })
    }

    /// A copy of the bands.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let mut words = Buffer::zeroed(self.words.len())?;
        words.copy_from_slice(&self.words);
        Ok(Self { words, ..*self })
    }

    /// Where the cell in column `x` of a row of a band is stored.
    pub fn address(&self, band: usize, row: isize, x: usize) -> CellAddress {
        let stride = self.layout.stride();
        // The first word of the row is padding.
        let word_in_row = x % stride + 1;
        CellAddress {
            row,
            word: word_in_row * self.band_count() + band,
            bit: x / stride,
        }
    }

    /// Whether the cell at this address is alive.
    #[inline]
    pub fn is_alive(&self, address: CellAddress) -> bool {
        let cells = self.words[self.row_range(address.row).start + address.word];
        (cells >> address.bit) & 1 == 1
    }

    /// Sets the cell in column `x` of a row of a band.
    ///
    /// Columns -1 and `width` are the cells just past the ends of the row. A value that is set
    /// there lasts for one generation only.
    ///
    /// If the rows wrap, column `width` is a copy of column 0, and column -1 is a copy of column
    /// `width - 1`. A caller that sets the original must also set the copy.
    #[inline]
    pub fn set(&mut self, band: usize, row: isize, x: isize, alive: bool) {
        let stride = self.layout.stride() as isize;
        let padded_words = 0..stride + PADDING_WORDS as isize;
        let band_count = self.band_count();
        let row_start = self.row_range(row).start;

        // The first word of the row is padding.
        let word = x.rem_euclid(stride) + 1;
        let bit = x.div_euclid(stride);

        // A cell may have a copy in the padding. In the diagram at the top of this file, cell 2 is
        // also in the left padding at the next bit, and cell 3 is also in the right padding at the
        // previous bit. For most cells, both of these places fall outside the row and are skipped.
        let left_copy = (word - stride, bit + 1);
        let right_copy = (word + stride, bit - 1);
        for (word, bit) in [(word, bit), left_copy, right_copy] {
            if padded_words.contains(&word) && (0..64).contains(&bit) {
                let cells = &mut self.words[row_start + word as usize * band_count + band];
                let other_cells = *cells & !(1 << bit);
                *cells = other_cells | (u64::from(alive) << bit);
            }
        }
    }

    /// Appends one row of a band to `saved`, in a form that only [`restore_row`](Self::restore_row)
    /// can read.
    #[inline]
    pub fn save_row(&self, band: usize, row: isize, saved: &mut Vec<u64>) {
        let vectors = self.words[self.row_range(row)].chunks_exact(self.band_count());
        saved.extend(vectors.map(|vector| vector[band]));
    }

    /// Overwrites one row of a band with the first row in `saved`, and returns the rest of `saved`.
    ///
    /// If `saved` is shorter than a row, every cell of the row dies. So `&[]` clears a row.
    #[inline]
    pub fn restore_row<'a>(&mut self, band: usize, row: isize, saved: &'a [u64]) -> &'a [u64] {
        let range = self.row_range(row);
        let band_count = self.band_count();
        let vectors = self.words[range].chunks_exact_mut(band_count);
        let Some((saved_row, rest)) = saved.split_at_checked(self.layout.padded_row_len()) else {
            for vector in vectors {
                vector[band] = 0;
            }
            return saved;
        };
        for (vector, &word) in vectors.zip(saved_row) {
            vector[band] = word;
        }
        rest
    }

    #[inline]
    fn band_count(&self) -> usize {
        self.layout.instruction_set.lanes()
    }

    /// The range of `words` that holds one row of every band, with its padding.
    #[inline]
    fn row_range(&self, row: isize) -> Range<usize> {
        let rows_from_top = self.layout.halo.strict_add_signed(row);
        let ring_index = self.layout.wrap_ring_index(self.ring_start + rows_from_top);
        let len = self.layout.padded_row_len() * self.band_count();
        ring_index * len..(ring_index + 1) * len
    }
}
