//! Advances a region by one generation of a Larger than Life rule.
//!
//! A [table](super::table) of running sums is built from the alive cells. Then, for 64 cells at a
//! time, a few entries of the table give each cell's *total*: the number of alive cells in its
//! neighbourhood, including itself. The totals decide which cells are born and which survive.

use std::ops::RangeInclusive;

use bytemuck::pod_read_unaligned;

use super::outline::EntryPair;
use super::sum::WrappingSum;
use super::table::{STRIP_WIDTH, SumTable};
use super::{AliveTotals, RangeKernel};
use crate::GenerationSpan;
use crate::layers::tick_generations_rule;
use crate::vector::{Vector, VectorJob};

impl RangeKernel {
    /// Advances a region in place, by one generation. `span` only says whether that generation is
    /// even or odd, and its length is ignored.
    ///
    /// `cells` holds the region as vertical *strips* of 64 columns, from left to right. A strip has
    /// `height` rows from the top, and a row has one word for each [layer](Self::layer_count). The
    /// low bit of a word is its leftmost cell.
    ///
    /// `alive` holds the cells in state 1, for the same region with a [margin](Self::margin) on
    /// every side. It is also in strips, but has only one word for each row.
    ///
    /// `scratch` is working space. It may hold anything, and grows if it is too short.
    ///
    /// # Panics
    /// If the lengths of `cells` and `alive` do not fit that description.
    pub fn advance(
        &self,
        cells: &mut [u64],
        height: usize,
        alive: &[u64],
        span: GenerationSpan,
        scratch: &mut Vec<u32>,
    ) {
        let words_per_strip = height * self.layer_count();
        let strip_count = cells.len() / words_per_strip;
        assert_eq!(cells.len(), strip_count * words_per_strip);

        let both_margins = 2 * self.margin();
        let strips_with_margins = strip_count + both_margins.div_ceil(STRIP_WIDTH);
        assert_eq!(alive.len(), strips_with_margins * (height + both_margins));

        let generations_into_span = 0;
        self.instruction_set.run(AdvanceRegion {
            kernel: self,
            alive_totals: span.rule_for(&self.alive_totals, generations_into_span),
            cells,
            height,
            alive,
            scratch,
        });
    }
}

/// The work of [`RangeKernel::advance`], compiled for each instruction set. That method describes
/// the layout of `cells` and `alive`.
struct AdvanceRegion<'a> {
    kernel: &'a RangeKernel,
    /// The totals at which a cell is born or survives.
    alive_totals: &'a AliveTotals,
    cells: &'a mut [u64],
    height: usize,
    alive: &'a [u64],
    scratch: &'a mut Vec<u32>,
}

impl VectorJob for AdvanceRegion<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.kernel.bytes_per_sum() {
            1 => self.run_with_sums::<V, u8>(),
            2 => self.run_with_sums::<V, u16>(),
            _ => self.run_with_sums::<V, u32>(),
        }
    }
}

impl AdvanceRegion<'_> {
    #[inline(always)]
    fn run_with_sums<V: Vector, S: WrappingSum>(self) {
        let kernel = self.kernel;
        let margin = kernel.margin();
        let layers = kernel.layer_count();
        let table = build_table::<S>(kernel, self.alive, self.height + 2 * margin, self.scratch);

        let entry_pairs = entry_distances(kernel, &table);
        let totals = self.alive_totals;
        let birth: Vec<_> = totals.birth.iter().map(TotalRange::new).collect();
        let survival: Vec<_> = totals.survival.iter().map(TotalRange::new).collect();
        let rule = TableRule {
            entry_pairs: &entry_pairs,
            birth: &birth,
            survival: &survival,
            layers,
            highest_state: kernel.highest_state,
        };

        let strips = self.cells.chunks_exact_mut(self.height * layers);
        for (index, strip) in strips.enumerate() {
            let left = margin + index * STRIP_WIDTH;
            match (rule.entry_pairs, rule.birth, rule.survival, layers) {
                // The usual rule has a square neighbourhood (two pairs of entries), one range of
                // totals for birth, one for survival, and two states (one layer). It gets its own
                // copy of the loop, in which those counts are constants, so everything stays in
                // registers.
                (&[first_pair, second_pair], &[birth], &[survival], 1) => {
                    let usual_rule = TableRule {
                        entry_pairs: &[first_pair, second_pair],
                        birth: &[birth],
                        survival: &[survival],
                        layers: 1,
                        ..rule
                    };
                    usual_rule.advance_strip::<V>(strip, &table, left, margin);
                }
                _ => rule.advance_strip::<V>(strip, &table, left, margin),
            }
        }
    }
}

/// Builds, in `scratch`, the table of running sums for `height` rows of alive cells.
#[inline(always)]
fn build_table<'a, S: WrappingSum>(
    kernel: &RangeKernel,
    alive: &[u64],
    height: usize,
    scratch: &'a mut Vec<u32>,
) -> SumTable<'a, S> {
    let strip_count = alive.len() / height;
    let width = strip_count * STRIP_WIDTH;
    let needed_len = kernel.scratch_bytes(width, height) / size_of::<u32>();
    if scratch.len() < needed_len {
        scratch.resize(needed_len, 0);
    }
    let mut table = SumTable::new_in(scratch, width, height);
    table.build(alive, height, kernel.outline.directions);
    table
}

/// The entries that give a cell's total, each as a distance in the table from the cell's own entry.
#[inline(always)]
fn entry_distances<S: WrappingSum>(
    kernel: &RangeKernel,
    table: &SumTable<'_, S>,
) -> Vec<EntryPair<isize>> {
    let offset_pairs = kernel.outline.entry_pairs.iter();
    offset_pairs
        .map(|pair| EntryPair {
            added: table.distance_of(pair.added),
            subtracted: table.distance_of(pair.subtracted),
        })
        .collect()
}

/// A rule in the form that is applied to one table, whose entries have the type `S`.
#[derive(Clone, Copy)]
struct TableRule<'a, S> {
    /// The entries that give a cell's total, as distances from the cell's own entry.
    entry_pairs: &'a [EntryPair<isize>],
    birth: &'a [TotalRange<S>],
    survival: &'a [TotalRange<S>],
    /// The number of words in each row of a strip.
    layers: usize,
    highest_state: u8,
}

impl<S: WrappingSum> TableRule<'_, S> {
    /// Advances one strip, whose top left cell is in column `left` and row `top` of the table.
    #[inline(always)]
    fn advance_strip<V: Vector>(
        self,
        strip: &mut [u64],
        table: &SumTable<'_, S>,
        left: usize,
        top: usize,
    ) {
        for (y, row) in strip.chunks_exact_mut(self.layers).enumerate() {
            let totals = self.totals(table, table.index_of(left, top + y));
            let born_if_dead = totals_within::<V, S>(&totals, self.birth);
            let survives_if_alive = totals_within::<V, S>(&totals, self.survival);
            let tick_base = |[alive]: &mut [u64; 1]| {
                *alive = (*alive & survives_if_alive) | (!*alive & born_if_dead);
            };

            // `tick_generations_rule` takes each layer as an array of rows. Here there is one row.
            let (layers, _) = row.as_chunks_mut::<1>();
            match layers {
                [alive] => tick_base(alive),
                [occupied, age_bits @ ..] => {
                    tick_generations_rule(occupied, age_bits, self.highest_state, tick_base);
                }
                [] => unreachable!("there is always a layer"),
            }
        }
    }

    /// The totals of the 64 cells whose own entries start at index `start` of the table.
    #[inline(always)]
    fn totals(self, table: &SumTable<'_, S>, start: usize) -> [S; STRIP_WIDTH] {
        let mut totals = [S::zeroed(); STRIP_WIDTH];
        for pair in self.entry_pairs {
            let added = table.chunk_at(start.wrapping_add_signed(pair.added));
            let subtracted = table.chunk_at(start.wrapping_add_signed(pair.subtracted));
            for i in 0..STRIP_WIDTH {
                totals[i] = totals[i].plus(added[i].minus(subtracted[i]));
            }
        }
        totals
    }
}

/// The totals from `lowest` to `lowest + max_excess`, inclusive.
#[derive(Clone, Copy)]
struct TotalRange<S> {
    lowest: S,
    max_excess: S,
}

impl<S: WrappingSum> TotalRange<S> {
    fn new(totals: &RangeInclusive<u32>) -> Self {
        Self {
            lowest: S::from_count(*totals.start()),
            max_excess: S::from_count(totals.end() - totals.start()),
        }
    }

    /// One comparison is enough, because a total below the range wraps round to a large excess.
    #[inline(always)]
    fn contains(self, total: S) -> bool {
        total.minus(self.lowest) <= self.max_excess
    }
}

/// A word in which bit `i` is set if `totals[i]` is in any of the `ranges`.
#[inline(always)]
fn totals_within<V: Vector, S: WrappingSum>(
    totals: &[S; STRIP_WIDTH],
    ranges: &[TotalRange<S>],
) -> u64 {
    let mut bits = 0;
    for &range in ranges {
        // A SIMD comparison gives a byte for each total, and those are then packed into bits.
        let mut flags = [0u8; STRIP_WIDTH];
        for i in 0..STRIP_WIDTH {
            flags[i] = if range.contains(totals[i]) {
                u8::MAX
            } else {
                0
            };
        }
        for start in (0..STRIP_WIDTH).step_by(size_of::<V>()) {
            let vector: V = pod_read_unaligned(&flags[start..start + size_of::<V>()]);
            bits |= vector.high_bits_of_bytes() << start;
        }
    }
    bits
}
