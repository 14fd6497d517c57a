//! Several generations in one pass over the rows.

use super::{Bands, Shape};
use crate::circuit::{Circuit, Strip};
use crate::kernel::Task;
use crate::vector::Vector;
use crate::{Kernel, Span};

/// Rows that one generation takes before the next has its turn.
const TURN: usize = 4;

impl Kernel {
    /// Advances every band. Each needs as many rows of its halo filled, above and below, as there
    /// are generations. Each `(band, row)` in `walls` is a row of the halo that is kept dead.
    ///
    /// The population after each generation is added to `populations`, as far as that reaches.
    /// Bands may overlap, so each is counted from the row that `firsts` gives it.
    ///
    /// # Panics
    /// If the span is longer than the halo, or the bands were made for another instruction set.
    pub fn advance_bands(
        &self,
        bands: &mut Bands,
        span: Span,
        walls: &[(usize, isize)],
        firsts: &[usize],
        populations: &mut [u64],
    ) {
        assert!(
            span.generations() <= bands.shape.halo
                && bands.shape.instruction_set == self.instruction_set()
        );
        let masks = if populations.is_empty() {
            Vec::new()
        } else {
            bands.masks()
        };
        self.run(Pass {
            bands,
            span,
            walls,
            masks: &masks,
            firsts,
            populations,
        });
    }
}

/// A row's next generation overwrites the row above it, which nothing needs any more. So the board
/// needs no second copy, and creeps up its ring by one row a generation.
struct Rows<'a, V> {
    above: &'a mut [V],
    middle: &'a [V],
    below: &'a [V],
}

impl<V: Vector> Strip<V> for Rows<'_, V> {
    const LINES_ARE_ROWS: bool = true;

    #[inline(always)]
    fn len(&self) -> usize {
        self.above.len() - 2
    }

    #[inline(always)]
    fn across(&self, place: usize) -> [V; 3] {
        [self.above[place], self.middle[place], self.below[place]]
    }

    #[inline(always)]
    fn put(&mut self, output: usize, cells: V) {
        self.above[output + 1] = cells;
    }
}

struct Pass<'a> {
    bands: &'a mut Bands,
    span: Span,
    walls: &'a [(usize, isize)],
    /// The bits of each word of a row that are cells.
    masks: &'a [u64],
    firsts: &'a [usize],
    populations: &'a mut [u64],
}

impl Task for Pass<'_> {
    type Output = ();

    /// Each generation follows two rows behind the one before, so the rows are fetched from memory
    /// once a pass, and not once a generation. It takes a few rows at a turn, while they are in the
    /// nearest cache.
    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let shape = self.bands.shape;
        let generations = self.span.generations();
        let length = shape.stride() + 2;
        let ring = shape.ring();
        let ends = Ends::of(&shape);
        let first = (self.bands.start + shape.halo - generations) % ring;
        let vectors: &mut [V] = bytemuck::cast_slice_mut(&mut self.bands.words);
        let mut registers = bytemuck::Zeroable::zeroed();
        let place = |row: usize| (first + row).checked_sub(ring).unwrap_or(first + row) * length;
        let fronts = (shape.height + 2 * generations).saturating_sub(2);
        let turns = (0..fronts)
            .step_by(TURN)
            .flat_map(|start| (0..generations).map(move |generation| (start, generation)));
        for (start, generation) in turns {
            for row in start.saturating_sub(2 * generation)
                ..fronts.min(start + TURN).saturating_sub(2 * generation)
            {
                let above = place(row);
                let middle = place(row + 1);
                let below = place(row + 2);
                let ranges = [
                    above..above + length,
                    middle..middle + length,
                    below..below + length,
                ];
                let [above, middle, below] = vectors
                    .get_disjoint_mut(ranges)
                    .expect("the ring has three rows");
                let mut rows = Rows {
                    above: &mut above[..length],
                    middle: &middle[..length],
                    below: &below[..length],
                };
                self.span
                    .circuit(circuits, generation)
                    .sweep(&mut rows, &mut registers);
                ends.seal(rows.above);
                let row = (row + generation + 1) as isize - generations as isize;
                if row < 0 || row >= shape.height as isize {
                    for &(band, _) in self.walls.iter().filter(|&&(_, wall)| wall == row) {
                        let words: &mut [u64] = bytemuck::cast_slice_mut(rows.above);
                        words
                            .chunks_exact_mut(V::LANES)
                            .for_each(|vector| vector[band] = 0);
                    }
                } else if let Some(population) = self.populations.get_mut(generation) {
                    let mut counts = [0; 8];
                    count_row(&rows.above[1..], self.masks, &mut counts);
                    for (count, &first) in counts.into_iter().zip(self.firsts) {
                        *population += if row as usize >= first { count } else { 0 };
                    }
                }
            }
        }
        self.bands.start = (first + ring - shape.halo) % ring;
    }
}

/// Adds the cells of each band in a row to its count.
#[inline(always)]
fn count_row<V: Vector>(row: &[V], masks: &[u64], counts: &mut [u64; 8]) {
    for (&vector, &mask) in row.iter().zip(masks) {
        let cells = [vector & V::splat(mask)];
        for (count, word) in counts
            .iter_mut()
            .zip(bytemuck::cast_slice::<V, u64>(&cells))
        {
            *count += u64::from(word.count_ones());
        }
    }
}

/// Where the last cell of a row is, and whether the first is its neighbour.
pub(super) struct Ends {
    word: usize,
    bit: u32,
    joined: u64,
}

impl Ends {
    #[inline(always)]
    pub(super) fn of(shape: &Shape) -> Self {
        let last = shape.width - 1;
        Self {
            word: last % shape.stride() + 1,
            bit: (last / shape.stride()) as u32,
            joined: shape.joined.into(),
        }
    }

    /// Fills in the spare words of a row, and the cells past its two ends.
    #[inline(always)]
    pub(super) fn seal<V: Vector>(&self, row: &mut [V]) {
        let last = row.len() - 1;
        let joined = V::splat(self.joined);
        let first_cell = row[1] & joined;
        let last_cell = row[self.word].shr(self.bit) & joined;
        row[0] = row[last - 1].shl(1) | last_cell;
        row[last] = row[1].shr(1);
        row[self.word + 1] = V::select(
            V::splat(1 << self.bit),
            first_cell.shl(self.bit),
            row[self.word + 1],
        );
    }
}
