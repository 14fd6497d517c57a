//! Finds the cells that lie just past a *skewed* edge: one that is shifted or twisted where it is
//! joined.
//!
//! Each of those cells is a copy of some cell on the board. Working out which one takes longer than
//! a generation does, so it is done once, and the answers are kept as a list of links.

use gol_core::Edges;
use gol_kernel::{Bands, CellAddress};

use crate::board::Board;
use crate::layout::{BYTES_PER_SKEWED_EDGE_CELL, Layout};

const _: () = assert!(size_of::<Link>() + size_of::<HaloCell>() <= BYTES_PER_SKEWED_EDGE_CELL);

/// One cell just outside a band.
#[derive(Clone, Copy, Debug)]
struct HaloCell {
    band: usize,
    /// The row number, counted from the top of the band.
    row: isize,
    /// The column of the board. It is -1 past the left edge.
    x: isize,
}

/// A cell past a skewed edge, and the cell on the board that it is a copy of.
#[derive(Debug)]
struct Link {
    copy: HaloCell,
    original_slab: usize,
    original: CellAddress,
}

/// The cells past the skewed edges that the bands of one slab touch.
#[derive(Debug, Default)]
pub(crate) struct SkewedEdges {
    /// The layout that `links` was made for.
    layout: Option<Layout>,
    links: Vec<Link>,
    alive_cells: Vec<HaloCell>,
}

impl SkewedEdges {
    /// Notes which of the cells are alive.
    pub(crate) fn copy_from(&mut self, board: &Board, slab: usize) {
        if self.layout != Some(board.layout) {
            self.layout = Some(board.layout);
            self.links = cells_past_skewed_edges(&board.layout, slab)
                .into_iter()
                .filter_map(|cell| link_of(cell, board, slab))
                .collect();
        }
        self.alive_cells.clear();
        for link in &self.links {
            if board.slabs[link.original_slab].is_alive(link.original) {
                self.alive_cells.push(link.copy);
            }
        }
    }

    /// Brings those cells to life around the slab's `bands`.
    pub(crate) fn copy_into(&self, bands: &mut Bands) {
        let is_alive = true;
        for cell in &self.alive_cells {
            bands.set(cell.band, cell.row, cell.x, is_alive);
        }
    }
}

/// The cells that touch a band of `slab`, and lie past a skewed edge. They include the corners.
fn cells_past_skewed_edges(layout: &Layout, slab: usize) -> Vec<HaloCell> {
    let width = layout.width as isize;
    let band_height = layout.band_height as isize;
    let mut cells = Vec::new();
    for band in 0..layout.bands_per_slab() {
        if layout.topology.top_and_bottom() == Edges::Skewed {
            for row in [-1, band_height] {
                let y = layout.band_top(slab, band) as isize + row;
                if y == -1 || y == layout.height as isize {
                    cells.extend((-1..=width).map(|x| HaloCell { band, row, x }));
                }
            }
        }
        if layout.topology.left_and_right() == Edges::Skewed {
            for x in [-1, width] {
                cells.extend((-1..=band_height).map(|row| HaloCell { band, row, x }));
            }
        }
    }
    cells
}

/// Returns `None` if `copy` is a copy of no cell on the board.
fn link_of(copy: HaloCell, board: &Board, slab: usize) -> Option<Link> {
    let layout = &board.layout;
    let y = layout.band_top(slab, copy.band) as isize + copy.row;
    let position = layout.topology.resolve(layout.board_to_grid(copy.x, y))?;
    let (original_slab, original) = board.locate(position)?;
    Some(Link {
        copy,
        original_slab,
        original,
    })
}
