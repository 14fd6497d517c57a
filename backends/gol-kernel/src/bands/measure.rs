//! Counts the alive cells of [bands](super), and finds the rows and columns that have any.

use std::slice;

use bytemuck::cast_slice;

use super::Bands;
use super::packing::to_plain_row;
use crate::vector::{Vector, VectorJob};

impl Bands {
    /// The population of each row of each band. Row `y` of band `b` is at index
    /// `y * band_count + b`.
    pub fn row_populations(&self) -> Vec<u64> {
        self.layout.instruction_set.run(CountRows { bands: self })
    }

    /// Returns `(columns, rows)`, which tell where the alive cells are.
    ///
    /// Bit `x % 64` of `columns[x / 64]` is set if column `x` of any band has an alive cell.
    /// `rows[y * band_count + b]` is true if row `y` of band `b` has an alive cell.
    pub fn occupied_columns_and_rows(&self) -> (Vec<u64>, Vec<bool>) {
        let occupancy = self
            .layout
            .instruction_set
            .run(FindOccupancy { bands: self });

        let words_per_row = self.layout.stride();
        let mut plain_row = vec![0; words_per_row * self.band_count()];
        to_plain_row(self.layout, &occupancy.merged_row, &mut plain_row);
        // Each chunk holds the same 64 columns of every band.
        let columns = plain_row.chunks(self.band_count()).map(union_of).collect();
        (columns, occupancy.is_row_occupied)
    }
}

/// The bits that are set in any of the words.
fn union_of(words: &[u64]) -> u64 {
    words.iter().fold(0, |union, word| union | word)
}

/// The work of [`Bands::row_populations`], compiled for each instruction set.
struct CountRows<'a> {
    bands: &'a Bands,
}

impl VectorJob for CountRows<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<u64> {
        let Self { bands } = self;
        let cell_masks = bands.layout.cell_masks();
        let mut populations = vec![0; bands.layout.height * V::LANES];
        for (y, count_by_band) in populations.chunks_exact_mut(V::LANES).enumerate() {
            let row = &bands.words[bands.row_range(y as isize)];
            // The first vector of a row is padding.
            let vectors = row.chunks_exact(V::LANES).skip(1);
            for (vector, mask) in vectors.zip(&cell_masks) {
                for band in 0..V::LANES {
                    count_by_band[band] += u64::from((vector[band] & mask).count_ones());
                }
            }
        }
        populations
    }
}

/// Where the alive cells of each band are.
struct Occupancy {
    /// For each band, all its rows combined with `|`. The layout is that of one row of `Bands`,
    /// with its padding.
    merged_row: Vec<u64>,
    /// Whether each row has an alive cell, by row and then by band.
    is_row_occupied: Vec<bool>,
}

/// The work of [`Bands::occupied_columns_and_rows`], compiled for each instruction set.
struct FindOccupancy<'a> {
    bands: &'a Bands,
}

impl VectorJob for FindOccupancy<'_> {
    type Output = Occupancy;

    #[inline(always)]
    fn run<V: Vector>(self) -> Occupancy {
        let Self { bands } = self;
        let cell_masks = bands.layout.cell_masks();
        let mut merged_row = vec![V::splat(0); bands.layout.padded_row_len()];
        let mut is_row_occupied = Vec::with_capacity(bands.layout.height * V::LANES);
        for y in 0..bands.layout.height {
            let row: &[V] = cast_slice(&bands.words[bands.row_range(y as isize)]);
            // This becomes non-zero in the lane of each band that has an alive cell in this row.
            let mut any_cells = V::splat(0);
            // The first vector of a row is padding.
            let vector_pairs = merged_row[1..].iter_mut().zip(&row[1..]);
            for ((merged, &vector), &mask) in vector_pairs.zip(&cell_masks) {
                // `merged` needs no mask, as `to_plain_row` drops the bits past the end of the row.
                *merged = *merged | vector;
                any_cells = any_cells | (vector & V::splat(mask));
            }
            let any_cells_by_band: &[u64] = cast_slice(slice::from_ref(&any_cells));
            is_row_occupied.extend(any_cells_by_band.iter().map(|&cells| cells != 0));
        }
        Occupancy {
            merged_row: cast_slice(&merged_row).to_vec(),
            is_row_occupied,
        }
    }
}
