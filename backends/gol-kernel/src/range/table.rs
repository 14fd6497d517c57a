//! Builds the table of running sums from which a Larger than Life rule counts its neighbours.
//!
//! The table starts with an entry of 1 for each alive cell, and 0 for each other cell. To *sum* the
//! table in some direction is to replace its entries by their running totals in that direction.
//! [`super::outline`] explains which directions are used, and why.
//!
//! The rows of the table are laid end to end in one slice, so a direction is a fixed distance in
//! that slice. A diagonal that leaves one side of the table therefore goes on from the other side.
//! That is harmless: a count is a difference of sums, so cells outside the neighbourhood cancel.
//!
//! The loops over 64 entries are plain Rust, and the compiler vectorises them.

use bytemuck::{cast_ref, cast_slice_mut};

use super::outline::{ACROSS, Offset};
use super::sum::WrappingSum;

/// The number of cells in a word. Cells are stored in vertical *strips* of this width.
pub(super) const STRIP_WIDTH: usize = 64;
/// The number of rows of zeroes at the top of the table. Summing and counting read up to this many
/// rows above the first row of cells.
pub(super) const ZERO_ROWS: usize = 4;

/// Multiplying a number below 256 by this word copies the number to every byte.
const ONE_IN_EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// For each row of eight cells, a word in which byte `i` is 1 if cell `i` is alive.
static CELL_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut cells = 0;
    while cells < 256 {
        let first_cell = cells as u64 & 1;
        // The other seven cells are `cells >> 1`, whose word is known. Move it up by one byte.
        let other_cells = table[cells >> 1] << 8;
        table[cells] = first_cell + other_cells;
        cells += 1;
    }
    table
};

/// For each row of eight cells, a word in which byte `i` is how many of cells `0..=i` are alive.
static RUNNING_COUNT_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut cells = 0;
    while cells < 256 {
        let first_cell = cells as u64 & 1;
        let other_cells = table[cells >> 1] << 8;
        // The first cell is part of all eight counts.
        table[cells] = first_cell * ONE_IN_EVERY_BYTE + other_cells;
        cells += 1;
    }
    table
};

/// A table of running sums. It has [`ZERO_ROWS`] rows of zeroes, and then an entry for each cell.
pub(super) struct SumTable<'a, S> {
    entries: &'a mut [S],
    /// The number of entries in a row.
    width: usize,
}

impl<'a, S: WrappingSum> SumTable<'a, S> {
    /// Places a table for `width` by `height` cells in `scratch`. The table is aligned to a cache
    /// line, so `scratch` needs up to a cache line of extra space.
    #[inline(always)]
    pub(super) fn new_in(scratch: &'a mut [u32], width: usize, height: usize) -> Self {
        const CACHE_LINE_BYTES: usize = 64;

        let space: &mut [S] = cast_slice_mut(scratch);
        let address = space.as_ptr().addr();
        let padding_bytes = address.next_multiple_of(CACHE_LINE_BYTES) - address;
        let start = padding_bytes / size_of::<S>();
        let len = (ZERO_ROWS + height) * width;
        Self {
            entries: &mut space[start..][..len],
            width,
        }
    }

    /// The index of the entry for the cell in column `x` and row `y`.
    #[inline(always)]
    pub(super) fn index_of(&self, x: usize, y: usize) -> usize {
        (ZERO_ROWS + y) * self.width + x
    }

    /// The difference between the indices of two entries that are `offset` apart.
    #[inline(always)]
    pub(super) fn distance_of(&self, offset: Offset) -> isize {
        offset.y * self.width as isize + offset.x
    }

    /// The 64 entries from index `start` on.
    #[inline(always)]
    pub(super) fn chunk_at(&self, start: usize) -> &[S; STRIP_WIDTH] {
        // The slicing and `first_chunk` below would each check a bound. This assertion lets the
        // compiler make one check for both.
        let len = self.entries.len();
        assert!(
            len >= STRIP_WIDTH && start <= len - STRIP_WIDTH,
            "the chunk must be inside the table"
        );
        self.entries[start..]
            .first_chunk()
            .expect("that was just checked")
    }

    /// Fills the table from the alive cells, and sums it in each of the `directions`.
    ///
    /// `alive` holds one strip after another, each as `height` words from the top down.
    #[inline(always)]
    pub(super) fn build(&mut self, alive: &[u64], height: usize, directions: &[Offset]) {
        let sums_across = directions.contains(&ACROSS);
        let mut downward_directions = directions.iter().filter(|&&direction| direction != ACROSS);
        let first_direction = downward_directions
            .next()
            .expect("every outline has a direction downwards");

        // `fill` also sums across, if that is wanted, and sums in the first downward direction.
        let first_distance = self.distance_of(*first_direction) as usize;
        self.fill(alive, height, sums_across, first_distance);
        for &direction in downward_directions {
            self.sum_downwards(self.distance_of(direction) as usize);
        }
    }

    /// Fills the table from the alive cells, and sums it in the same pass: across if `sums_across`
    /// is true, and then in one downward direction. A step in that direction is `distance` entries.
    #[inline(always)]
    fn fill(&mut self, alive: &[u64], height: usize, sums_across: bool, distance: usize) {
        let strip_count = alive.len() / height;
        self.entries[..ZERO_ROWS * self.width].fill(S::zeroed());

        // Each cell is first expanded from a bit to a byte, and the bytes are then added to the
        // table as vectors. A whole row is expanded at once, because loading a vector straight
        // after storing its bytes would make the processor wait for the stores.
        let mut row = vec![ExpandedWord::EMPTY; strip_count];
        for y in 0..height {
            expand_row(alive, height, y, sums_across, &mut row);
            self.write_row(y, &row, distance);
        }
    }

    /// Sets each entry of row `y` to its value in `row` plus the entry `distance` before it.
    #[inline(always)]
    fn write_row(&mut self, y: usize, row: &[ExpandedWord], distance: usize) {
        let row_start = self.index_of(0, y);

        // Straight down is the usual direction, and needs no bounds check for each chunk.
        if distance == self.width {
            let two_rows = &mut self.entries[row_start - distance..row_start + distance];
            let (row_above, own_row) = two_rows.split_at_mut(distance);
            let (chunks_above, _) = row_above.as_chunks();
            let (own_chunks, _) = own_row.as_chunks_mut();
            for ((chunk, above), word) in own_chunks.iter_mut().zip(chunks_above).zip(row) {
                *chunk = word.added_to(above);
            }
            return;
        }

        for (strip, word) in row.iter().enumerate() {
            let start = row_start + strip * STRIP_WIDTH;
            let chunk = word.added_to(self.chunk_at(start - distance));
            self.entries[start..][..STRIP_WIDTH].copy_from_slice(&chunk);
        }
    }

    /// Adds to each entry, in order, the entry `distance` before it.
    ///
    /// The cells include a margin on each side, which makes a row at least two strips long. So
    /// `distance` is more than 64, and a chunk of 64 entries depends only on entries that are
    /// already finished.
    #[inline(always)]
    fn sum_downwards(&mut self, distance: usize) {
        for start in (self.index_of(0, 0)..self.entries.len()).step_by(STRIP_WIDTH) {
            let earlier_chunk = *self.chunk_at(start - distance);
            let chunk = &mut self.entries[start..start + STRIP_WIDTH];
            for (entry, earlier) in chunk.iter_mut().zip(earlier_chunk) {
                *entry = entry.plus(earlier);
            }
        }
    }
}

/// A number for each of the 64 cells of a word. The number for cell `i` is `base` plus byte `i`.
#[derive(Clone, Copy)]
struct ExpandedWord {
    /// 64 bytes, which are written eight at a time.
    bytes: [u64; 8],
    base: u32,
}

impl ExpandedWord {
    const EMPTY: Self = Self {
        bytes: [0; 8],
        base: 0,
    };

    /// Adds the number for each cell to the corresponding entry of `chunk`.
    #[inline(always)]
    fn added_to<S: WrappingSum>(&self, chunk: &[S; STRIP_WIDTH]) -> [S; STRIP_WIDTH] {
        let bytes: &[u8; STRIP_WIDTH] = cast_ref(&self.bytes);
        let base = S::from_count(self.base);
        let mut sums = *chunk;
        for i in 0..STRIP_WIDTH {
            let byte = S::from_count(bytes[i].into());
            sums[i] = sums[i].plus(byte).plus(base);
        }
        sums
    }
}

/// Expands row `y` of the alive cells to a number for each cell. If `sums_across` is true, that is
/// the number of alive cells in the row up to and including the cell. Otherwise it is 1 or 0.
#[inline(always)]
fn expand_row(alive: &[u64], height: usize, y: usize, sums_across: bool, row: &mut [ExpandedWord]) {
    let bytes_of_cells = if sums_across {
        &RUNNING_COUNT_BYTES
    } else {
        &CELL_BYTES
    };
    // Earlier cells in the row count only when summing across. Otherwise this mask hides them.
    let summed_mask = if sums_across { u64::MAX } else { 0 };

    let mut count_in_earlier_words = 0;
    for (expanded, strip) in row.iter_mut().zip(alive.chunks_exact(height)) {
        let word = strip[y];
        let summed_cells = word & summed_mask;
        expanded.base = count_in_earlier_words;
        count_in_earlier_words += summed_cells.count_ones();
        if word == 0 {
            expanded.bytes = [0; 8];
            continue;
        }
        for (index, eight_bytes) in expanded.bytes.iter_mut().enumerate() {
            let first_bit = 8 * index;
            let eight_cells = (word >> first_bit) as u8;
            let earlier_cells = summed_cells & ((1 << first_bit) - 1);
            let earlier_counts = u64::from(earlier_cells.count_ones()) * ONE_IN_EVERY_BYTE;
            let counts = bytes_of_cells[usize::from(eight_cells)] + earlier_counts;
            *eight_bytes = counts.to_le();
        }
    }
}
