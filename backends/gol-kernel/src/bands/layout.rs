//! The sizes of a set of [bands](super), and the upkeep of the two ends of each row.
//!
//! In a row of `n` words, cell `x` is bit `x / n` of word `x % n`. The number `n` is called the
//! *stride*. So a cell's left and right neighbours are the same bit of the previous and the next
//! word. A *padding* word at each end of the row makes that true for the first and the last word
//! too.

use crate::InstructionSet;
use crate::vector::Vector;

/// The number of padding words in a row: one at each end.
pub(super) const PADDING_WORDS: usize = 2;

/// The sizes that all the bands of a set share.
#[derive(Clone, Copy, Debug)]
pub(super) struct BandLayout {
    pub(super) instruction_set: InstructionSet,
    /// The number of cells in a row.
    pub(super) width: usize,
    /// The number of rows in a band, without its halo.
    pub(super) height: usize,
    /// The number of extra rows above a band, and also the number below it.
    pub(super) halo: usize,
    /// Whether the first and the last cell of a row are neighbours.
    pub(super) wraps: bool,
}

impl BandLayout {
    /// The number of words in a row of one band, without the padding.
    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// The number of words in a row of one band, with the padding.
    #[inline]
    pub(super) fn padded_row_len(&self) -> usize {
        self.stride() + PADDING_WORDS
    }

    /// The number of rows in the ring buffer that holds a band and its halo.
    #[inline]
    pub(super) fn ring_len(&self) -> usize {
        self.height + 2 * self.halo
    }

    /// Computes `index % ring_len()` without a division. The index must be less than twice the
    /// length.
    #[inline(always)]
    pub(super) fn wrap_ring_index(&self, index: usize) -> usize {
        index.checked_sub(self.ring_len()).unwrap_or(index)
    }

    /// For each word of a row, without the padding, a mask of the bits that are cells of the board.
    /// The other bits are past the end of the row, and may have any value.
    pub(super) fn cell_masks(&self) -> Vec<u64> {
        (0..self.stride())
            .map(|word| self.cell_mask(word))
            .collect()
    }

    #[inline]
    fn cell_mask(&self, word: usize) -> u64 {
        // From its low bit up, the word holds cells `word`, `word + stride`, and so on.
        let cell_count = (self.width - word).div_ceil(self.stride());
        u64::MAX >> (64 - cell_count)
    }
}

/// What is needed to bring the ends of a row up to date after its cells have changed.
pub(super) struct RowEnds {
    /// The index, in a padded row, of the word that holds the last cell.
    last_cell_word: usize,
    /// The bit of that word that is the last cell.
    last_cell_bit: u32,
    /// This is 1 if the first and the last cell are neighbours, and 0 if they are not.
    wrap_mask: u64,
}

impl RowEnds {
    #[inline(always)]
    pub(super) fn new(layout: &BandLayout) -> Self {
        let last_x = layout.width - 1;
        Self {
            // The 1 skips the padding word.
            last_cell_word: last_x % layout.stride() + 1,
            last_cell_bit: (last_x / layout.stride()) as u32,
            wrap_mask: u64::from(layout.wraps),
        }
    }

    /// Fills in the two padding words of a row, and the cells in columns -1 and `width`.
    #[inline(always)]
    pub(super) fn update<V: Vector>(&self, row: &mut [V]) {
        // These are the cells just past the ends, each in bit 0. If the row wraps, they are copies
        // of the first cell (bit 0 of `row[1]`) and of the last cell. Otherwise they are dead.
        let wrap_mask = V::splat(self.wrap_mask);
        let past_right_end = row[1] & wrap_mask;
        let past_left_end = row[self.last_cell_word].shr(self.last_cell_bit) & wrap_mask;

        // Each padding word is the word at the other end of the row, shifted by one bit.
        let right_padding = row.len() - 1;
        let last_word = right_padding - 1;
        row[0] = row[last_word].shl(1) | past_left_end;
        row[right_padding] = row[1].shr(1);

        // Put `past_right_end` where the last cell looks for its right neighbour, which is the same
        // bit of the next word.
        let next_word = &mut row[self.last_cell_word + 1];
        let bit_mask = V::splat(1 << self.last_cell_bit);
        *next_word = V::select(bit_mask, past_right_end.shl(self.last_cell_bit), *next_word);
    }
}
