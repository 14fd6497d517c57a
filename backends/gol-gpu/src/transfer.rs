//! Converts between a pattern and the 128-bit words in which the graphics device stores it.
//!
//! A pattern is made of *blocks* of 64x64 cells. The device's board is cut into *columns* of up to
//! 112 cells (see [`layout`](crate::layout)), and a word holds one row of one column.
//!
//! The cells in a word are *interleaved*. The shaders see a word as four 32-bit components, and the
//! cell at position `p` is bit `p / 4` of component `p % 4`. So most cells are already lined up
//! with their neighbours in other components, which saves the shaders most of their shifts.
//!
//! So a cell's bit index in the word is the seven binary digits of `p`, rotated right by two:
//!
//! ```text
//! position:   p6 p5 p4 p3 p2 p1 p0
//! bit index:  p1 p0 p6 p5 p4 p3 p2
//! ```
//!
//! That rotation is the same as six swaps of two digits, and each swap can be done for all 128 bits
//! at once.

use gol_core::{Block, Canvas, Control, Coordinate, Error, Pattern, Position};

use crate::layout::{BLOCK_SIDE, HALO, Layout};

const ROWS_PER_BLOCK: usize = BLOCK_SIDE as usize;

/// Rearranges the bits of a word, by swapping two binary digits in the index of every bit. For
/// example, swapping digits 0 and 2 exchanges the bits at indexes `0b001` and `0b100`. This
/// technique is known as a delta swap.
struct DigitSwap {
    /// Selects the lower bit of each pair of bits that change places.
    mask: u128,
    /// How far apart the two bits of a pair are.
    distance: u32,
}

impl DigitSwap {
    /// Swaps digit 0 of each index with this digit.
    const fn with_digit(digit: u32) -> Self {
        // A bit moves only if the two digits of its index differ. The lower bit of such a pair has
        // digit 0 set and the other digit clear. The swap takes 1 from its index, and adds
        // 2^`digit`.
        let bits_with_digit_0_set = !bits_with_digit_clear(0);
        Self {
            mask: bits_with_digit_0_set & bits_with_digit_clear(digit),
            distance: (1 << digit) - 1,
        }
    }

    fn apply(&self, word: u128) -> u128 {
        // Where the bits of a pair differ, flipping both exchanges them.
        let differences = (word ^ (word >> self.distance)) & self.mask;
        word ^ differences ^ (differences << self.distance)
    }
}

/// A mask of the bits whose index has a 0 in this binary digit. For digit 0 it is `...01010101`,
/// and for digit 1 it is `...00110011`.
const fn bits_with_digit_clear(digit: u32) -> u128 {
    let mut mask = 0;
    let mut index = 0;
    while index < u128::BITS {
        if (index >> digit) & 1 == 0 {
            mask |= 1 << index;
        }
        index += 1;
    }
    mask
}

/// The swaps that rotate an index right by two digits. Each swap sends whatever is in digit 0 to
/// its final place. The first sends `p0` to digit 5, and brings `p5` to digit 0. The second sends
/// `p5` to digit 3, and so on.
const INTERLEAVING_SWAPS: [DigitSwap; 6] = [
    DigitSwap::with_digit(5),
    DigitSwap::with_digit(3),
    DigitSwap::with_digit(1),
    DigitSwap::with_digit(6),
    DigitSwap::with_digit(4),
    DigitSwap::with_digit(2),
];

/// The device's word for one row of a column. The lowest bit of `cells` is the leftmost cell.
fn interleave(cells: u128) -> u128 {
    // The first positions of a word are left free for the cells of the column to the west.
    let mut word = cells << HALO;
    for swap in &INTERLEAVING_SWAPS {
        word = swap.apply(word);
    }
    // The device reads the first component from the first four bytes.
    word.to_le()
}

/// The inverse of [`interleave`].
fn deinterleave(word: u128) -> u128 {
    let mut cells = u128::from_le(word);
    for swap in INTERLEAVING_SWAPS.iter().rev() {
        cells = swap.apply(cells);
    }
    cells >> HALO
}

/// The words of a whole board that holds this pattern, row after row.
pub(crate) fn pack(
    pattern: &Pattern,
    layout: &Layout,
    control: &Control,
) -> Result<Vec<u128>, Error> {
    let word_count = layout
        .words_per_row()
        .saturating_mul(layout.height as usize);
    let mut words = Vec::new();
    words
        .try_reserve_exact(word_count)
        .map_err(|error| Error::SizeLimit(format!("not enough memory for the board: {error}")))?;
    words.resize(word_count, 0);

    for (top_left, block) in pattern.blocks::<Coordinate>()? {
        control.check_cancelled()?;
        add_block(&block, top_left, layout, &mut words);
    }
    for word in &mut words {
        if *word != 0 {
            *word = interleave(*word);
        }
    }
    Ok(words)
}

/// Sets the bits of a block's alive cells in the board's words, which are not yet interleaved.
fn add_block(block: &Block, top_left: Coordinate, layout: &Layout, words: &mut [u128]) {
    // These coordinates count from the board's top left cell. A block may overhang an edge, but
    // only with dead cells.
    let left = top_left.x - layout.top_left.x;
    let top = top_left.y - layout.top_left.y;
    let right = left + i64::from(BLOCK_SIDE) - 1;
    let max_x = i64::from(layout.width) - 1;
    let first_column = layout.column_containing(left.clamp(0, max_x) as u32);
    let last_column = layout.column_containing(right.clamp(0, max_x) as u32);

    let words_per_row = layout.words_per_row();
    for column in first_column..=last_column {
        let x_range = layout.x_range_of(column);
        // This is negative if the block starts to the left of the column.
        let offset_in_column = left - i64::from(x_range.start);
        let column_mask = (1 << x_range.len()) - 1;
        for (&row, y) in block.iter().zip(top..) {
            // A row above or below the board is empty, so it is skipped here too.
            if row == 0 {
                continue;
            }
            let cells = if offset_in_column >= 0 {
                u128::from(row) << offset_in_column
            } else {
                u128::from(row) >> -offset_in_column
            };
            words[y as usize * words_per_row + column as usize] |= cells & column_mask;
        }
    }
}

/// Adds whole rows of the board to a [`Canvas`], which builds a pattern from blocks. `words` starts
/// at row `first_row` of the board.
pub(crate) fn unpack(
    words: &[u128],
    first_row: u32,
    layout: &Layout,
    canvas: &mut Canvas,
) -> Result<(), Error> {
    let words_per_row = layout.words_per_row();
    let mut y = i64::from(first_row);
    for rows in words.chunks(ROWS_PER_BLOCK * words_per_row) {
        for column in 0..layout.column_count {
            let column_words = rows[column as usize..].iter().step_by(words_per_row);
            let mut x = i64::from(layout.x_range_of(column).start);
            for block in &to_blocks(column_words) {
                let top_left = layout.top_left.offset(x, y);
                let top_left = top_left.expect("a board's coordinates fit in 64 bits");
                canvas.draw(top_left, block)?;
                x += i64::from(BLOCK_SIDE);
            }
        }
        y += i64::from(BLOCK_SIDE);
    }
    Ok(())
}

/// Splits up to 64 rows of one column into a left block and a right block.
fn to_blocks<'a>(column_words: impl Iterator<Item = &'a u128>) -> [Block; 2] {
    let mut blocks = [[0; ROWS_PER_BLOCK]; 2];
    let [left, right] = &mut blocks;
    for (row, &word) in column_words.enumerate() {
        if word != 0 {
            let cells = deinterleave(word);
            left[row] = cells as u64;
            right[row] = (cells >> BLOCK_SIDE) as u64;
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_cells_go_to_neighbouring_components() {
        for position in HALO..u128::BITS - HALO {
            // A column's first cell is at position `HALO`, after its neighbour's cells.
            let cells = 1 << (position - HALO);
            let component = position % 4;
            let bit = position / 4;
            let word = (1u128 << (32 * component + bit)).to_le();
            assert_eq!(interleave(cells), word);
            assert_eq!(deinterleave(word), cells);
        }
    }
}
