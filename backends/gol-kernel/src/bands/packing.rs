//! Converts rows between the usual layout and the layout of [bands](super), which are horizontal
//! slices of a board that each run in one SIMD lane.
//!
//! In a *plain* row, cell `x` is bit `x % 64` of word `x / 64`. In a *strided* row of `n` words,
//! which is what bands use, cell `x` is bit `x / n` of word `x % n`. The number `n` is the
//! *stride*. A strided row is *padded* with an extra word at each end.
//!
//! So the same bit of consecutive strided words is a *run* of consecutive cells. With 100 words,
//! for example, bit 2 of words 0 to 63 holds cells 200 to 263. Taking 64 strided
//! words as a 64x64 matrix of bits, and transposing it, gives 64 runs of up to 64 cells each. A run
//! then needs only a shift to reach its place in the plain row.

use bytemuck::cast_slice_mut;

use super::Bands;
use super::layout::{BandLayout, RowEnds};
use crate::vector::{Vector, VectorJob};

impl Bands {
    /// Reads one row of every band into `plain`, with 64 consecutive cells in each word and the low
    /// bit leftmost. Word `w` of band `b` goes to `plain[w * band_count + b]`.
    pub fn read_row(&self, row: usize, plain: &mut [u64]) {
        let strided = &self.words[self.row_range(row as isize)];
        to_plain_row(self.layout, strided, plain);
    }

    /// Makes cells alive in bands that have just been created. Each word of `cells` is a row of 64
    /// cells. The first row starts at column `x` and row `first_row` of the band.
    ///
    /// When all the cells are drawn, call [`finish_drawing`](Self::finish_drawing) once. Until
    /// then, no other method may be called.
    pub fn draw(&mut self, band: usize, first_row: usize, x: isize, cells: &[u64]) {
        // Until `finish_drawing`, each row holds the plain words of band 0, then those of band 1,
        // and so on.
        let stride = self.layout.stride();
        let row_len = self.row_range(0).len();
        let band_start = self.row_range(first_row as isize).start + band * stride;
        let rows = &mut self.words[band_start..];

        // The 64 cells may straddle two words, so they are shifted within a `u128`. The first word
        // gets the low half of the result, and the second word gets the high half.
        let first_word = x.div_euclid(64);
        let shift = x.rem_euclid(64);
        for (word, half_start) in [(first_word, 0), (first_word + 1, 64)] {
            if !(0..stride as isize).contains(&word) {
                // This word would be past an end of the row.
                continue;
            }
            for (row, &row_cells) in rows.chunks_mut(row_len).zip(cells) {
                let shifted = u128::from(row_cells) << shift;
                row[word as usize] |= (shifted >> half_start) as u64;
            }
        }
    }

    /// Converts the cells that were [drawn](Self::draw) to the bands' own layout. Any cells past
    /// the width are ignored.
    pub fn finish_drawing(&mut self) {
        let layout = self.layout;
        let band_count = self.band_count();
        let mut plain = vec![0; layout.stride() * band_count];
        for row in 0..layout.height {
            let range = self.row_range(row as isize);
            let drawn = &self.words[range.clone()][..plain.len()];
            // An empty row is the same in both layouts.
            let is_empty = drawn.iter().all(|&cells| cells == 0);
            if is_empty {
                continue;
            }

            // Interleave the words of the bands, so that each band is in its own SIMD lane.
            for (band, words) in drawn.chunks_exact(layout.stride()).enumerate() {
                for (vector, &cells) in plain.chunks_exact_mut(band_count).zip(words) {
                    vector[band] = cells;
                }
            }
            layout.instruction_set.run(PlainToStrided {
                layout,
                plain: &plain,
                strided: &mut self.words[range],
            });
        }
    }
}

/// Converts one padded, strided row of every band to a plain row of every band.
pub(super) fn to_plain_row(layout: BandLayout, strided: &[u64], plain: &mut [u64]) {
    layout.instruction_set.run(StridedToPlain {
        layout,
        strided,
        plain,
    });
}

/// The work of [`to_plain_row`], compiled for each instruction set.
struct StridedToPlain<'a> {
    layout: BandLayout,
    strided: &'a [u64],
    plain: &'a mut [u64],
}

impl VectorJob for StridedToPlain<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let stride = self.layout.stride();
        let plain = &mut self.plain[..stride * V::LANES];
        plain.fill(0);
        for first_word in (0..stride).step_by(64) {
            let mut matrix = [V::splat(0); 64];
            for (vector, word) in matrix.iter_mut().zip(first_word..stride) {
                // The first word of a strided row is padding.
                *vector = load_word(self.strided, word + 1);
            }
            transpose_bits(&mut matrix);

            for (bit, run) in matrix.into_iter().enumerate() {
                // The run starts at column `x`, and may straddle two plain words.
                let x = bit * stride + first_word;
                let word = x / 64;
                let shift = x as u32 % 64;
                if word < stride {
                    or_into_word(plain, word, run.shl(shift));
                }
                if word + 1 < stride {
                    // This shifts by `64 - shift` in two parts, as one shift must be less than 64.
                    or_into_word(plain, word + 1, run.shr(1).shr(63 - shift));
                }
            }
        }

        // Clear the bits of the last word that are past the end of the row.
        let unused_bits = 64 * stride - self.layout.width;
        let last_word = &mut plain[(stride - 1) * V::LANES..];
        let cells = V::load(last_word) & V::splat(u64::MAX >> unused_bits);
        cells.store(last_word);
    }
}

/// The job that converts one plain row of every band to a padded, strided row of every band.
struct PlainToStrided<'a> {
    layout: BandLayout,
    plain: &'a [u64],
    strided: &'a mut [u64],
}

impl VectorJob for PlainToStrided<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let stride = self.layout.stride();
        let strided: &mut [V] = cast_slice_mut(self.strided);
        for first_word in (0..stride).step_by(64) {
            let mut matrix = [V::splat(0); 64];
            for (bit, run) in matrix.iter_mut().enumerate() {
                // The run starts at column `x`, and may straddle two plain words.
                let x = bit * stride + first_word;
                let word = x / 64;
                let shift = x as u32 % 64;
                let low: V = load_word(self.plain, word);
                // Cells past the end of the row do not matter, so the last word stands in for them.
                let high: V = load_word(self.plain, (word + 1).min(stride - 1));
                // `high` is shifted by `64 - shift` in two parts, as no single shift may be 64.
                *run = low.shr(shift) | high.shl(1).shl(63 - shift);
            }
            transpose_bits(&mut matrix);

            // The first word of a strided row is padding.
            let count = (stride - first_word).min(64);
            strided[first_word + 1..][..count].copy_from_slice(&matrix[..count]);
        }
        RowEnds::new(&self.layout).update(strided);
    }
}

/// Loads word number `word` of every band's row.
#[inline(always)]
fn load_word<V: Vector>(row: &[u64], word: usize) -> V {
    V::load(&row[word * V::LANES..])
}

/// Sets more bits in word number `word` of every band's row.
#[inline(always)]
fn or_into_word<V: Vector>(row: &mut [u64], word: usize, cells: V) {
    let merged = load_word::<V>(row, word) | cells;
    merged.store(&mut row[word * V::LANES..]);
}

/// Transposes a 64x64 matrix of bits in each lane: bit `j` of word `i` is swapped with bit `i` of
/// word `j`.
///
/// The top right quarter of the matrix is swapped with the bottom left quarter. The same is then
/// done within each quarter, and so on down to squares of 2x2 bits.
#[inline(always)]
fn transpose_bits<V: Vector>(matrix: &mut [V; 64]) {
    for half_side in [32, 16, 8, 4, 2, 1] {
        // This division gives alternate groups of `half_side` ones and `half_side` zeroes, such as
        // 0x0F0F... for 4. The low bits, which are the left half of each square, are ones.
        let left_halves = V::splat(u64::MAX / ((1 << half_side) + 1));
        for rows in matrix.chunks_exact_mut(2 * half_side) {
            let (top_rows, bottom_rows) = rows.split_at_mut(half_side);
            for (top, bottom) in top_rows.iter_mut().zip(bottom_rows) {
                // Flipping two groups of bits wherever they differ swaps the groups.
                let differences = (top.shr(half_side as u32) ^ *bottom) & left_halves;
                *top = *top ^ differences.shl(half_side as u32);
                *bottom = *bottom ^ differences;
            }
        }
    }
}
