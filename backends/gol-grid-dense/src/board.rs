//! [`Board`]: a rectangle of cells, one bit each, and the queries that read it.
//!
//! The rows are stored in horizontal *bands*, and the bands are grouped into *slabs*.
//! [`crate::layout`] explains why. Other files add the methods that convert a board to and from a
//! pattern ([`crate::blocks`]), advance it ([`crate::pass`]) and enlarge it ([`crate::margin`]).

use gol_core::{Bounds, Coordinate, Edges, Error, Rectangle};
use gol_kernel::{Bands, CellAddress};

use crate::layout::{Layout, RowLocation};

/// The value of [`Board::safe_generations`] when the cells can never leave the board.
pub(crate) const ALWAYS_SAFE: u64 = u64::MAX;

const COLUMNS_PER_WORD: usize = 64;

#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) layout: Layout,
    /// The cells of each slab.
    pub(crate) slabs: Vec<Bands>,
    /// The number of further generations for which the alive cells are sure to stay on the board.
    pub(crate) safe_generations: u64,
}

impl Board {
    pub(crate) fn empty(layout: Layout) -> Result<Self, Error> {
        let are_sides_joined = layout.topology.left_and_right() == Edges::Joined;
        let mut slabs = Vec::new();
        for _ in 0..layout.slab_count {
            slabs.push(Bands::new(
                layout.instruction_set,
                layout.width,
                layout.band_height,
                layout.halo_depth,
                are_sides_joined,
            )?);
        }
        // On an infinite grid, no generation is safe until the empty margin around the pattern has
        // been measured.
        let safe_generations = if layout.topology.is_finite() {
            ALWAYS_SAFE
        } else {
            0
        };
        Ok(Self {
            layout,
            slabs,
            safe_generations,
        })
    }

    /// Copies the board, or fails if the system has no memory for the copy.
    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        let slabs = self
            .slabs
            .iter()
            .map(Bands::try_clone)
            .collect::<Result<_, _>>()?;
        Ok(Self { slabs, ..*self })
    }

    pub(crate) fn is_alive(&self, cell: Coordinate) -> bool {
        self.locate(cell)
            .is_some_and(|(slab, address)| self.slabs[slab].is_alive(address))
    }

    /// The slab that holds a cell of the grid, and where in it. Returns `None` if the board does
    /// not cover the cell.
    pub(crate) fn locate(&self, cell: Coordinate) -> Option<(usize, CellAddress)> {
        let (x, y) = self.layout.grid_to_board(cell)?;
        let RowLocation { slab, band, row } = self.layout.locate_row(y);
        Some((slab, self.slabs[slab].address(band, row as isize, x)))
    }

    pub(crate) fn population(&self) -> u64 {
        let band_count = self.layout.bands_per_slab();
        let mut population = 0;
        for (slab, bands) in self.slabs.iter().enumerate() {
            let row_populations = bands.row_populations();
            for band in 0..band_count {
                let rows = row_populations.iter().skip(band).step_by(band_count);
                let owned_rows = rows.skip(self.layout.first_owned_row(slab, band));
                population += owned_rows.sum::<u64>();
            }
        }
        population
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bounding_box().is_none()
    }

    /// The same as [`bounding_box`](Self::bounding_box), in big integers.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.bounding_box().map(Bounds::from)
    }

    /// The smallest rectangle of the grid around the alive cells, or `None` if there are none.
    pub(crate) fn bounding_box(&self) -> Option<Rectangle> {
        // Each slab reports which of its columns, and which of its rows, have an alive cell.
        let (columns_by_slab, rows_by_slab): (Vec<Vec<u64>>, Vec<Vec<bool>>) = self
            .slabs
            .iter()
            .map(Bands::occupied_columns_and_rows)
            .unzip();

        let row_flags = || self.in_row_order(&rows_by_slab);
        let top = row_flags().position(|is_occupied| is_occupied)?;
        let bottom = row_flags().rposition(|is_occupied| is_occupied)?;
        let occupied_columns = bitwise_union(columns_by_slab)?;
        let (left, right) = first_and_last_set_bits(&occupied_columns)?;
        Some(Rectangle::with_corners(
            self.layout.board_to_grid(left as isize, top as isize),
            self.layout.board_to_grid(right as isize, bottom as isize),
        ))
    }

    /// Puts values, one for each row, in the order of the board's rows from the top. In
    /// `values_by_slab`, each slab lists row 0 of all its bands, then row 1, and so on.
    fn in_row_order<T: Copy>(
        &self,
        values_by_slab: &[Vec<T>],
    ) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator {
        (0..self.layout.height).map(move |y| {
            let RowLocation { slab, band, row } = self.layout.locate_row(y);
            values_by_slab[slab][row * self.layout.bands_per_slab() + band]
        })
    }
}

/// Combines bit sets of equal length with a bitwise "or". Returns `None` if there are no sets.
fn bitwise_union(bit_sets: Vec<Vec<u64>>) -> Option<Vec<u64>> {
    let mut bit_sets = bit_sets.into_iter();
    let mut union = bit_sets.next()?;
    for bit_set in bit_sets {
        for (union_word, word) in union.iter_mut().zip(bit_set) {
            *union_word |= word;
        }
    }
    Some(union)
}

/// The indices of the first and last bits that are set, counted from the lowest bit of `words[0]`.
fn first_and_last_set_bits(words: &[u64]) -> Option<(usize, usize)> {
    let first_word = words.iter().position(|&word| word != 0)?;
    let last_word = words.iter().rposition(|&word| word != 0)?;
    let first = first_word * COLUMNS_PER_WORD + words[first_word].trailing_zeros() as usize;
    let last = last_word * COLUMNS_PER_WORD + words[last_word].ilog2() as usize;
    Some((first, last))
}
