//! [`Halo`]: copies of the cells that surround the bands of one slab.
//!
//! The *board* (the rectangle of stored cells) is cut into horizontal *bands*, which are grouped
//! into *slabs* (see [`crate::layout`]). To run alone for `n` generations, a band needs the `n`
//! rows above it and the `n` rows below it. These are its *halo*. Rows are counted from the top of
//! the band, so the halo above it has negative row numbers.
//!
//! Where a halo lies past an edge of the board, what it holds depends on the edge:
//!
//! | Edge | The halo holds |
//! |---|---|
//! | joined straight across, as on a torus | rows from the other end of the board |
//! | *skewed*: shifted or twisted where it is joined | cells from [`crate::skewed_edges`] |
//! | any other | dead cells |
//!
//! Past a skewed edge, only the nearest row or column is defined. So if any edge is skewed, the
//! halo is one cell deep, and the bands run for only one generation at a time.

use gol_core::Edges;
use gol_kernel::Bands;

use crate::board::Board;
use crate::layout::Layout;
use crate::skewed_edges::SkewedEdges;

/// The cells around a slab's bands. They are first read from the whole board, and then written to
/// the slab, so that no thread reads a slab while another is changing it.
#[derive(Debug, Default)]
pub(crate) struct Halo {
    /// The number of rows on each side of a band.
    depth: usize,
    /// The words of the rows that were copied from the board, in the order of [`halo_rows`].
    copied_rows: Vec<u64>,
    /// The halo rows just past a dead top or bottom edge, as `(band, row)`. The kernel keeps those
    /// rows dead. The rows further out need not be listed, because nothing in them can affect the
    /// board through a row that stays dead.
    dead_rows: Vec<(usize, isize)>,
    skewed_edges: SkewedEdges,
}

/// One row of a band's halo.
struct HaloRow {
    band: usize,
    /// The row number, counted from the top of the band.
    row: isize,
    /// The row number, counted from the top of the board. It may be off the board.
    y: isize,
    /// The row of the board that this row is a copy of, if any.
    source_y: Option<usize>,
}

impl Halo {
    /// Replaces the halo with the cells that are within `depth` rows of the bands of `slab`.
    pub(crate) fn copy_from(&mut self, board: &Board, slab: usize, depth: usize) {
        self.depth = depth;
        self.copied_rows.clear();
        self.dead_rows.clear();
        self.skewed_edges.copy_from(board, slab);

        let layout = &board.layout;
        let has_skewed_top_and_bottom = layout.topology.top_and_bottom() == Edges::Skewed;
        for halo_row in halo_rows(layout, slab, depth) {
            let HaloRow { band, row, y, .. } = halo_row;
            if let Some(source_y) = halo_row.source_y {
                let source = layout.locate_row(source_y);
                let source_slab = &board.slabs[source.slab];
                source_slab.save_row(source.band, source.row as isize, &mut self.copied_rows);
            } else if !has_skewed_top_and_bottom && (y == -1 || y == layout.height as isize) {
                self.dead_rows.push((band, row));
            }
        }
    }

    /// Copies the halo into the space around the `bands` of `slab`. The last call of
    /// [`copy_from`](Self::copy_from) must have been for the same slab.
    #[inline]
    pub(crate) fn copy_into(&self, bands: &mut Bands, layout: &Layout, slab: usize) {
        let mut remaining_words = self.copied_rows.as_slice();
        for halo_row in halo_rows(layout, slab, self.depth) {
            if halo_row.source_y.is_some() {
                remaining_words = bands.restore_row(halo_row.band, halo_row.row, remaining_words);
            } else {
                // Restoring a row from no words makes all its cells dead.
                bands.restore_row(halo_row.band, halo_row.row, &[]);
            }
        }
        self.skewed_edges.copy_into(bands);
    }

    /// The band and the row number of each halo row that must stay dead.
    pub(crate) fn dead_rows(&self) -> &[(usize, isize)] {
        &self.dead_rows
    }
}

/// The `depth` rows above each band of `slab`, and the `depth` rows below.
fn halo_rows(layout: &Layout, slab: usize, depth: usize) -> impl Iterator<Item = HaloRow> {
    let board_height = layout.height as isize;
    let band_height = layout.band_height as isize;
    let depth = depth as isize;
    let wraps_around = layout.topology.top_and_bottom() == Edges::Joined;

    let rows_above = -depth..0;
    let rows_below = band_height..band_height + depth;
    rows_above.chain(rows_below).flat_map(move |row| {
        (0..layout.bands_per_slab()).map(move |band| {
            let y = layout.band_top(slab, band) as isize + row;
            let source_y = if (0..board_height).contains(&y) {
                Some(y as usize)
            } else if wraps_around {
                Some(y.rem_euclid(board_height) as usize)
            } else {
                None
            };
            HaloRow {
                band,
                row,
                y,
                source_y,
            }
        })
    })
}
