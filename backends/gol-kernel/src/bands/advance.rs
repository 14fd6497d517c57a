//! Advances [bands](super) by several generations in one pass over their rows.
//!
//! The next generation of a row overwrites the row above it, which is no longer needed. So the
//! board needs no second copy. It moves up by one row in each generation, which is why its rows are
//! kept in a ring buffer.
//!
//! All the generations move down the rows together, so a row is fetched from memory once in a pass,
//! and not once in each generation. To write row `r` of the ring buffer, a generation needs rows
//! `r` to `r + 2` of the previous generation. So each generation stays two rows behind the previous
//! one.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::Bands;
use super::layout::{BandLayout, PADDING_WORDS, RowEnds};
use crate::circuit::{Circuit, ThreeLines};
use crate::kernel::CircuitJob;
use crate::vector::{MAX_LANES, Vector};
use crate::{GenerationSpan, Kernel};

/// The number of rows that one generation computes before the next generation has its turn. With
/// more, the rows might leave the processor's nearest cache before the next generation reads them.
/// With fewer, more time would go on switching between generations.
const ROWS_PER_TURN: usize = 4;

impl Kernel {
    /// Advances every band. A band's *halo* is the extra rows above and below it. It must be filled
    /// to a depth of one row for each generation.
    ///
    /// Each `(band, row)` in `dead_rows` is a row of the halo that is kept dead, because it lies
    /// just past the edge of the board.
    ///
    /// If `populations` has an item `i`, the population after generation `i` of the span is added
    /// to it. Bands may overlap, so band `b` is counted only from row `first_counted_rows[b]` on.
    ///
    /// # Panics
    /// If the span is longer than the halo, or the bands were made for another instruction set.
    pub fn advance_bands(
        &self,
        bands: &mut Bands,
        span: GenerationSpan,
        dead_rows: &[(usize, isize)],
        first_counted_rows: &[usize],
        populations: &mut [u64],
    ) {
        assert!(span.generations() <= bands.layout.halo);
        assert!(bands.layout.instruction_set == self.instruction_set());
        let cell_masks = if populations.is_empty() {
            Vec::new()
        } else {
            bands.layout.cell_masks()
        };
        let counter = RowCounter {
            cell_masks: &cell_masks,
            first_counted_rows,
        };
        self.run(AdvanceBands {
            bands,
            span,
            dead_rows,
            counter,
            populations,
        });
    }
}

/// The work of [`Kernel::advance_bands`], compiled for each instruction set.
struct AdvanceBands<'a> {
    bands: &'a mut Bands,
    span: GenerationSpan,
    dead_rows: &'a [(usize, isize)],
    counter: RowCounter<'a>,
    populations: &'a mut [u64],
}

impl CircuitJob for AdvanceBands<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let layout = self.bands.layout;
        let generations = self.span.generations();
        let ends = RowEnds::new(&layout);
        let mut scratch = Zeroable::zeroed();

        // The pass starts at `top`, which is `generations` rows above the band's row 0. Every
        // `offset` is counted from there.
        let top = (self.bands.ring_start + layout.halo - generations) % layout.ring_len();
        let ring: &mut [V] = cast_slice_mut(&mut self.bands.words);
        let rows_read = layout.height + 2 * generations;
        // Each generation computes two rows fewer than it reads, so the first computes the most.
        let max_rows = rows_read.saturating_sub(2);

        for turn_start in (0..max_rows).step_by(ROWS_PER_TURN) {
            let turn_end = max_rows.min(turn_start + ROWS_PER_TURN);
            for generation in 0..generations {
                let lag = 2 * generation;
                for offset in turn_start.saturating_sub(lag)..turn_end.saturating_sub(lag) {
                    let mut rows = ThreeRows::new(ring, &layout, top + offset);
                    let circuit = self.span.rule_for(circuits, generation);
                    circuit.sweep(&mut rows, &mut scratch);
                    let new_row = rows.above;
                    ends.update(new_row);

                    // The band's row 0 began at the offset `generations`. It has moved up by one
                    // row in each generation, including this one.
                    let offset_of_row_0 = generations - (generation + 1);
                    let y = offset as isize - offset_of_row_0 as isize;
                    let is_in_halo = y < 0 || y >= layout.height as isize;
                    if is_in_halo {
                        clear_dead_rows(new_row, y, self.dead_rows);
                    } else if let Some(population) = self.populations.get_mut(generation) {
                        *population += self.counter.count(new_row, y as usize);
                    }
                }
            }
        }

        // The band's row 0 is now at `top`. The ring starts with the halo above that row.
        self.bands.ring_start = (top + layout.ring_len() - layout.halo) % layout.ring_len();
    }
}

/// Three consecutive padded rows. [`Circuit::sweep`] overwrites `above` with the next generation of
/// `middle`.
struct ThreeRows<'a, V> {
    above: &'a mut [V],
    middle: &'a [V],
    below: &'a [V],
}

impl<'a, V: Vector> ThreeRows<'a, V> {
    /// Borrows the three rows of the ring buffer from row `first` on, wrapping round its end.
    #[inline(always)]
    fn new(ring: &'a mut [V], layout: &BandLayout, first: usize) -> Self {
        let len = layout.padded_row_len();
        let above = layout.wrap_ring_index(first) * len;
        let middle = layout.wrap_ring_index(first + 1) * len;
        let below = layout.wrap_ring_index(first + 2) * len;
        let ranges = [above..above + len, middle..middle + len, below..below + len];
        let [above, middle, below] = ring
            .get_disjoint_mut(ranges)
            .expect("the ring has at least three rows");
        // Slicing again shows the compiler that the lengths are equal, which removes bounds checks.
        Self {
            above: &mut above[..len],
            middle: &middle[..len],
            below: &below[..len],
        }
    }
}

impl<V: Vector> ThreeLines<V> for ThreeRows<'_, V> {
    const SWEEPS_EAST: bool = true;

    #[inline(always)]
    fn output_count(&self) -> usize {
        self.above.len() - PADDING_WORDS
    }

    #[inline(always)]
    fn read(&self, position: usize) -> [V; 3] {
        [
            self.above[position],
            self.middle[position],
            self.below[position],
        ]
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: V) {
        // The first word of a row is padding.
        self.above[index + 1] = cells;
    }
}

/// `row` holds row `y` of every band. Clears it in each `band` for which `(band, y)` is in
/// `dead_rows`.
#[inline(always)]
fn clear_dead_rows<V: Vector>(row: &mut [V], y: isize, dead_rows: &[(usize, isize)]) {
    for &(band, dead_y) in dead_rows {
        if dead_y == y {
            let words: &mut [u64] = cast_slice_mut(row);
            for vector in words.chunks_exact_mut(V::LANES) {
                vector[band] = 0;
            }
        }
    }
}

/// Counts the alive cells in one row of all the bands.
struct RowCounter<'a> {
    /// For each word of a row, the bits that are cells of the board.
    cell_masks: &'a [u64],
    /// For each band, the first row that is counted.
    first_counted_rows: &'a [usize],
}

impl RowCounter<'_> {
    /// The number of alive cells in `padded_row`, which is row `y` of every band.
    #[inline(always)]
    fn count<V: Vector>(&self, padded_row: &[V], y: usize) -> u64 {
        let mut count_by_band = [0; MAX_LANES];
        for (&vector, &mask) in padded_row[1..].iter().zip(self.cell_masks) {
            let cells = [vector & V::splat(mask)];
            let words: &[u64] = cast_slice(&cells);
            for (count, word) in count_by_band.iter_mut().zip(words) {
                *count += u64::from(word.count_ones());
            }
        }

        let mut total = 0;
        for (count, &first_row) in count_by_band.into_iter().zip(self.first_counted_rows) {
            total += if y >= first_row { count } else { 0 };
        }
        total
    }
}
