//! Runs one *pass*, which advances the whole board by several generations.
//!
//! The *board* (the rectangle of stored cells) is cut into horizontal *bands*, which are grouped
//! into *slabs* (see [`crate::layout`]). A pass has two stages. Within a stage, the slabs can run
//! in parallel:
//!
//! 1. Each slab copies its [`Halo`], which is the cells around its bands.
//! 2. Each slab runs all the generations alone, using up one row of its halo per generation.

use std::array;

use gol_core::BigUint;
use gol_kernel::{Bands, GenerationSpan, Kernel};
use rayon::prelude::*;

use crate::board::{ALWAYS_SAFE, Board};
use crate::halo::Halo;
use crate::layout::Layout;

/// The widest SIMD vectors have this many lanes of 64 bits, and each lane holds one band.
const MAX_BANDS_PER_SLAB: usize = 8;

/// What one slab needs during a pass. It is kept between passes so that its memory is reused.
#[derive(Debug, Default)]
pub(crate) struct SlabBuffers {
    halo: Halo,
    /// The slab's population after each generation of the pass. If this is empty, the kernel does
    /// not count the cells.
    populations: Vec<u64>,
}

impl Board {
    /// Advances the board by the generations of `span`. The span must be no longer than the
    /// layout's `max_generations_per_pass` or the board's `safe_generations`.
    ///
    /// `is_in_pool` says whether the caller is running in a thread pool that the pass may use. If
    /// `populations` is given, the population after each generation is appended to it.
    pub(crate) fn run_pass(
        &mut self,
        kernel: &Kernel,
        span: GenerationSpan,
        is_in_pool: bool,
        buffers: &mut Vec<SlabBuffers>,
        populations: Option<&mut Vec<BigUint>>,
    ) {
        let generations = span.generations();
        let counted_generations = if populations.is_some() {
            generations
        } else {
            0
        };
        buffers.resize_with(self.layout.slab_count, SlabBuffers::default);
        for slab_buffers in buffers.iter_mut() {
            slab_buffers.populations.clear();
            slab_buffers.populations.resize(counted_generations, 0);
        }

        self.read_halos(generations, is_in_pool, buffers);
        self.advance_slabs(kernel, span, is_in_pool, buffers);

        if let Some(populations) = populations {
            for generation in 0..generations {
                let by_slab = buffers.iter().map(|slab| slab.populations[generation]);
                populations.push(by_slab.sum::<u64>().into());
            }
        }
        if self.safe_generations != ALWAYS_SAFE {
            self.safe_generations -= generations as u64;
        }
    }

    fn read_halos(&self, depth: usize, is_in_pool: bool, buffers: &mut [SlabBuffers]) {
        let read_one = |(slab, slab_buffers): (usize, &mut SlabBuffers)| {
            slab_buffers.halo.copy_from(self, slab, depth);
        };
        if is_in_pool {
            buffers.par_iter_mut().enumerate().for_each(read_one);
        } else {
            buffers.iter_mut().enumerate().for_each(read_one);
        }
    }

    fn advance_slabs(
        &mut self,
        kernel: &Kernel,
        span: GenerationSpan,
        is_in_pool: bool,
        buffers: &mut [SlabBuffers],
    ) {
        let layout = &self.layout;
        let advance_one = |(slab, (bands, slab_buffers))| {
            advance_slab(layout, kernel, span, slab, bands, slab_buffers);
        };
        if is_in_pool {
            let slabs = self.slabs.par_iter_mut().zip(buffers);
            slabs.enumerate().for_each(advance_one);
        } else {
            let slabs = self.slabs.iter_mut().zip(buffers);
            slabs.enumerate().for_each(advance_one);
        }
    }
}

/// Advances the `bands` of one slab, whose halo has already been copied to `buffers`.
fn advance_slab(
    layout: &Layout,
    kernel: &Kernel,
    span: GenerationSpan,
    slab: usize,
    bands: &mut Bands,
    buffers: &mut SlabBuffers,
) {
    buffers.halo.copy_into(bands, layout, slab);
    // The layout makes the last bands overlap earlier ones, so that they fit on the board. To count
    // each cell once in the population, skip the rows that an earlier band holds.
    // If the slab has fewer bands than the array has entries, the extra entries have no effect.
    let first_counted_rows: [usize; MAX_BANDS_PER_SLAB] =
        array::from_fn(|band| layout.first_owned_row(slab, band));
    kernel.advance_bands(
        bands,
        span,
        buffers.halo.dead_rows(),
        &first_counted_rows,
        &mut buffers.populations,
    );
}
