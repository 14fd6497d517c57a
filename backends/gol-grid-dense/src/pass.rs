//! One pass: each band copies rows from its neighbours, and then runs several generations alone.

use gol_core::{BigUint, Edges};
use gol_kernel::{Bands, Kernel, Span};
use rayon::prelude::*;

use crate::board::Board;
use crate::layout::Layout;

/// The cells around a slab's bands, copied from their neighbours for one pass.
#[derive(Debug, Default)]
pub(crate) struct Halo {
    rows: Vec<u64>,
    /// The halo rows that lie just past a dead edge.
    walls: Vec<(usize, isize)>,
    /// Past skewed edges, cells are fetched one by one. These are the alive ones, by band, row and
    /// column.
    cells: Vec<(usize, isize, isize)>,
    /// The slab's population after each generation of the pass, if that is asked for.
    populations: Vec<u64>,
}

impl Board {
    /// There must be room for the span, and it must be no longer than the halo.
    pub(crate) fn pass(
        &mut self,
        kernel: &Kernel,
        span: Span,
        parallel: bool,
        halos: &mut Vec<Halo>,
        populations: Option<&mut Vec<BigUint>>,
    ) {
        let layout = self.layout;
        let depth = span.generations();
        halos.resize_with(layout.slabs, Halo::default);
        let gather = |(slab, halo): (usize, &mut Halo)| self.gather(slab, depth, halo);
        let counted = if populations.is_some() { depth } else { 0 };
        let run = |(slab, (bands, halo)): (usize, (&mut Bands, &mut Halo))| {
            let mut rows = &halo.rows[..];
            for (band, row, source) in halo_rows(&layout, slab, depth) {
                match source {
                    Some(_) => rows = bands.restore_row(band, row, rows),
                    None => _ = bands.restore_row(band, row, &[]),
                }
            }
            halo.cells
                .iter()
                .for_each(|&(band, row, x)| bands.set(band, row, x, true));
            let firsts: [usize; 8] = std::array::from_fn(|band| layout.rows_shared(slab, band));
            halo.populations.clear();
            halo.populations.resize(counted, 0);
            kernel.advance_bands(bands, span, &halo.walls, &firsts, &mut halo.populations);
        };
        if parallel {
            halos.par_iter_mut().enumerate().for_each(gather);
            self.slabs
                .par_iter_mut()
                .zip(&mut halos[..])
                .enumerate()
                .for_each(run);
        } else {
            halos.iter_mut().enumerate().for_each(gather);
            self.slabs
                .iter_mut()
                .zip(&mut halos[..])
                .enumerate()
                .for_each(run);
        }
        if let Some(populations) = populations {
            populations.extend((0..depth).map(|at| {
                halos
                    .iter()
                    .map(|halo| halo.populations[at])
                    .sum::<u64>()
                    .into()
            }));
        }
        if self.room != u64::MAX {
            self.room -= depth as u64;
        }
    }

    fn gather(&self, slab: usize, depth: usize, halo: &mut Halo) {
        let layout = &self.layout;
        let width = layout.width as isize;
        let height = layout.height as isize;
        let Halo {
            rows, walls, cells, ..
        } = halo;
        rows.clear();
        walls.clear();
        cells.clear();
        let mut fetch = |band, row, x| {
            let place = layout.cell_at(x, layout.top_of(slab, band) as isize + row);
            if layout
                .topology
                .resolve(place)
                .is_some_and(|cell| self.is_alive(cell))
            {
                cells.push((band, row, x));
            }
        };
        for (band, row, source) in halo_rows(layout, slab, depth) {
            match source.map(|y| layout.locate(y)) {
                Some((slab, band, row)) => self.slabs[slab].save_row(band, row as isize, rows),
                None if layout.topology.top_and_bottom() == Edges::Skewed => {
                    (-1..=width).for_each(|x| fetch(band, row, x));
                }
                None if [-1, height].contains(&(layout.top_of(slab, band) as isize + row)) => {
                    walls.push((band, row));
                }
                None => {}
            }
        }
        if layout.topology.left_and_right() == Edges::Skewed {
            for band in 0..layout.lanes() {
                (-1..=layout.band_height as isize).for_each(|row| {
                    fetch(band, row, -1);
                    fetch(band, row, width);
                });
            }
        }
    }
}

/// Each band's halo rows, with the row of the board that each is a copy of, if it is one.
fn halo_rows(
    layout: &Layout,
    slab: usize,
    depth: usize,
) -> impl Iterator<Item = (usize, isize, Option<usize>)> {
    let height = layout.height as isize;
    let band_height = layout.band_height as isize;
    let depth = depth as isize;
    let joined = layout.topology.top_and_bottom() == Edges::Joined;
    (-depth..0)
        .chain(band_height..band_height + depth)
        .flat_map(move |row| {
            (0..layout.lanes()).map(move |band| {
                let y = layout.top_of(slab, band) as isize + row;
                let inside = (0..height).contains(&y).then_some(y);
                (
                    band,
                    row,
                    inside
                        .or_else(|| joined.then(|| y.rem_euclid(height)))
                        .map(|y| y as usize),
                )
            })
        })
}
