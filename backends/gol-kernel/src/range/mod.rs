//! Larger than Life. Each count is a few entries of a table of running sums: see [`outline`].
//!
//! The table's rows are laid end to end, so every direction is a fixed distance in one long slice.
//! Each loop over 64 cells is plain, and the compiler puts it in vectors. The sums wrap round, and
//! are only as wide as a count must be.

mod outline;

use std::ops::RangeInclusive;

use bytemuck::Pod;
use gol_core::{Error, Rule, StatePattern};

use crate::layers::decay;
use crate::vector::{Job, Vector};
use crate::{InstructionSet, Span};
use outline::{ACROSS, Offset, Outline};

/// The cells of a word.
const RUN: usize = 64;
/// An outline reaches up to so many rows above the neighbourhood, where the table is zero.
const ROWS_ABOVE: usize = 4;

/// The totals that leave a cell alive. A total includes the cell.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Totals {
    birth: Vec<RangeInclusive<u32>>,
    survival: Vec<RangeInclusive<u32>>,
}

/// A Larger than Life rule, ready to run on one instruction set.
#[derive(Clone, Debug)]
pub struct RangeKernel {
    instruction_set: InstructionSet,
    range: usize,
    outline: Outline,
    /// From an even generation, and from an odd one.
    totals: [Totals; 2],
    highest_state: u8,
}

impl RangeKernel {
    /// The kernel for a Larger than Life rule.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other.
    pub fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        let counting = rule
            .as_larger_than_life()
            .ok_or_else(|| Error::UnsupportedRule(rule.clone()))?;
        let outline = Outline::of(counting);
        let totals_of = |counts: &[RangeInclusive<u32>], cell: u32| {
            let totals = counts
                .iter()
                .map(|counts| counts.start() + cell..=outline.cells.min(counts.end() + cell));
            totals.filter(|totals| !totals.is_empty()).collect()
        };
        let totals = counting.without_b0().map(|rule| Totals {
            birth: totals_of(rule.birth(), 0),
            survival: totals_of(rule.survival(), 1),
        });
        let highest_state = (rule.number_of_states() - 1) as u8;
        Ok(Self {
            instruction_set,
            range: counting.range().into(),
            outline,
            totals,
            highest_state,
        })
    }

    /// Whether even and odd generations follow different rules.
    pub fn alternates(&self) -> bool {
        self.totals[0] != self.totals[1]
    }

    /// How many layers of a [`StatePattern`] it works on.
    pub fn layers(&self) -> usize {
        StatePattern::layers_for(self.highest_state)
    }

    /// How many more cells than it advances a window has on each side. That is a little more than
    /// the range.
    pub fn margin(&self) -> usize {
        self.range + 2
    }

    /// Roughly how many bytes it reads for each cell.
    pub fn cost(&self) -> usize {
        self.outline.cost() * self.bytes_per_sum()
    }

    /// The bytes of working space that a window of this size takes.
    pub fn scratch_bytes(&self, width: usize, height: usize) -> usize {
        self.bytes_per_sum() * (width.next_multiple_of(RUN) * (ROWS_ABOVE + height) + 2 * RUN)
    }

    fn bytes_per_sum(&self) -> usize {
        (self.outline.cells.ilog2() as usize / 8 + 1).next_power_of_two()
    }

    /// Advances some cells by the first generation of a span, in place. They are in *strips* of 64
    /// columns, low bit leftmost. A strip has `height` rows from the top, and a row has a word for
    /// each [layer](Self::layers).
    ///
    /// `window` has the cells in state 1, of the same region with a [margin](Self::margin) on every
    /// side. It too is in strips, of one word a row. `scratch` is any working space.
    ///
    /// # Panics
    /// If the lengths do not agree.
    pub fn advance(
        &self,
        cells: &mut [u64],
        height: usize,
        window: &[u64],
        span: Span,
        scratch: &mut Vec<u32>,
    ) {
        let strips = cells.len() / (height * self.layers());
        let margins = 2 * self.margin();
        assert_eq!(cells.len(), strips * height * self.layers());
        assert_eq!(
            window.len(),
            (strips + margins.div_ceil(RUN)) * (height + margins)
        );
        let totals = span.circuit(&self.totals, 0);
        self.instruction_set.run(Advance {
            kernel: self,
            totals,
            cells,
            height,
            window,
            scratch,
        });
    }
}

trait Sum: Pod + Ord {
    fn of(count: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! sums {
    ($($type:ty),*) => {$(
        impl Sum for $type {
            #[inline(always)]
            fn of(count: u32) -> Self {
                count as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

sums!(u8, u16, u32);

/// For eight cells, a byte for each: whether it is alive, or how many are alive up to it.
static BYTES: [[u64; 256]; 2] = {
    let mut bytes = [[0; 256]; 2];
    let mut cells = 0;
    while cells < 256 {
        bytes[0][cells] = (bytes[0][cells / 2] << 8) + cells as u64 % 2;
        bytes[1][cells] = (bytes[1][cells / 2] << 8) + cells as u64 % 2 * EVERY_BYTE;
        cells += 1;
    }
    bytes
};
const EVERY_BYTE: u64 = u64::MAX / 255;

struct Advance<'a> {
    kernel: &'a RangeKernel,
    totals: &'a Totals,
    cells: &'a mut [u64],
    height: usize,
    window: &'a [u64],
    scratch: &'a mut Vec<u32>,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.kernel.bytes_per_sum() {
            1 => self.with_sums::<V, u8>(),
            2 => self.with_sums::<V, u16>(),
            _ => self.with_sums::<V, u32>(),
        }
    }
}

impl Advance<'_> {
    #[inline(always)]
    fn with_sums<V: Vector, S: Sum>(self) {
        let Self {
            kernel,
            totals,
            cells,
            height,
            window,
            scratch,
        } = self;
        let margin = kernel.margin();
        let layers = kernel.layers();
        let rows = height + 2 * margin;
        let stride = window.len() / rows * RUN;
        scratch.resize(scratch.len().max(kernel.scratch_bytes(stride, rows) / 4), 0);
        let space: &mut [S] = bytemuck::cast_slice_mut(scratch);
        let aligned = space.as_ptr().addr().wrapping_neg() % 64 / size_of::<S>();
        let table = &mut space[aligned..][..(ROWS_ABOVE + rows) * stride];
        let distance = |(dx, dy): Offset| dy * stride as isize + dx;

        let mut downwards = kernel
            .outline
            .directions
            .iter()
            .filter(|&&way| way != ACROSS)
            .map(|&way| distance(way));
        let first = downwards
            .next()
            .expect("every outline has a direction downwards") as usize;
        fill(
            table,
            window,
            rows,
            kernel.outline.directions.contains(&ACROSS),
            first,
        );
        for distance in downwards {
            for start in (ROWS_ABOVE * stride..table.len()).step_by(RUN) {
                let earlier = *run_at(table, start - distance as usize);
                table[start..start + RUN]
                    .iter_mut()
                    .zip(earlier)
                    .for_each(|(sum, earlier)| *sum = sum.plus(earlier));
            }
        }

        let pairs = Vec::from_iter(kernel.outline.pairs.iter().map(|pair| pair.map(distance)));
        let births: Vec<Wanted<S>> = totals.birth.iter().map(Wanted::new).collect();
        let survivals: Vec<Wanted<S>> = totals.survival.iter().map(Wanted::new).collect();
        for (strip, cells) in cells.chunks_exact_mut(height * layers).enumerate() {
            let first = (ROWS_ABOVE + margin) * stride + margin + strip * RUN;
            let strip = Strip {
                table,
                first,
                stride,
                highest_state: kernel.highest_state,
            };
            // The usual rule is compiled on its own, so that all that it needs stays in registers.
            match (&pairs[..], &births[..], &survivals[..], layers) {
                (&[one, other], &[birth], &[survival], 1) => {
                    strip.advance::<V>(cells, 1, &[one, other], &[birth], &[survival]);
                }
                _ => strip.advance::<V>(cells, layers, &pairs, &births, &survivals),
            }
        }
    }
}

/// Some totals in a row.
#[derive(Clone, Copy)]
struct Wanted<S> {
    least: S,
    more: S,
}

impl<S: Sum> Wanted<S> {
    fn new(totals: &RangeInclusive<u32>) -> Self {
        Self {
            least: S::of(*totals.start()),
            more: S::of(totals.end() - totals.start()),
        }
    }
}

/// Where one strip's cells are in the table.
struct Strip<'a, S> {
    table: &'a [S],
    first: usize,
    stride: usize,
    highest_state: u8,
}

impl<S: Sum> Strip<'_, S> {
    #[inline(always)]
    fn advance<V: Vector>(
        &self,
        cells: &mut [u64],
        layers: usize,
        pairs: &[[isize; 2]],
        births: &[Wanted<S>],
        survivals: &[Wanted<S>],
    ) {
        for (y, row) in cells.chunks_exact_mut(layers).enumerate() {
            let first = self.first + y * self.stride;
            let mut totals = [S::zeroed(); RUN];
            for &[more, less] in pairs {
                let more = run_at(self.table, first.wrapping_add_signed(more));
                let less = run_at(self.table, first.wrapping_add_signed(less));
                for at in 0..RUN {
                    totals[at] = totals[at].plus(more[at].minus(less[at]));
                }
            }
            let (born, surviving) = (
                among::<V, S>(&totals, births),
                among::<V, S>(&totals, survivals),
            );
            let tick = |[alive]: &mut [u64; 1]| *alive = *alive & surviving | !*alive & born;
            match row.as_chunks_mut().0 {
                [alive] => tick(alive),
                [occupied, bits @ ..] => decay(occupied, bits, self.highest_state, tick),
                [] => unreachable!("there is always a layer"),
            }
        }
    }
}

#[inline(always)]
fn run_at<S>(table: &[S], first: usize) -> &[S; RUN] {
    assert!(
        table.len() >= RUN && first <= table.len() - RUN,
        "the table has a margin"
    );
    table[first..].first_chunk().expect("that was just checked")
}

/// Makes the table from the window's cells: summed across or not, and then summed at one distance
/// downwards.
#[inline(always)]
fn fill<S: Sum>(
    table: &mut [S],
    window: &[u64],
    rows: usize,
    is_summed_across: bool,
    distance: usize,
) {
    let strips = window.len() / rows;
    let bytes = &BYTES[usize::from(is_summed_across)];
    let carried = if is_summed_across { u64::MAX } else { 0 };
    table[..ROWS_ABOVE * strips * RUN].fill(S::zeroed());
    // A whole row is spread to bytes before any is read as a vector, which would have to wait for
    // the stores.
    let mut spread = vec![([0u64; 8], 0); strips];
    for y in 0..rows {
        let mut in_earlier_words = 0;
        for ((spread, before), strip) in spread.iter_mut().zip(window.chunks_exact(rows)) {
            let word = strip[y];
            let counted = strip[y] & carried;
            (*before, in_earlier_words) =
                (in_earlier_words, in_earlier_words + counted.count_ones());
            if word == 0 {
                *spread = [0; 8];
                continue;
            }
            for (at, eight) in spread.iter_mut().enumerate() {
                let before = (counted & ((1 << (8 * at)) - 1)).count_ones();
                *eight = (bytes[usize::from((word >> (8 * at)) as u8)]
                    + u64::from(before) * EVERY_BYTE)
                    .to_le();
            }
        }
        let start = (ROWS_ABOVE + y) * strips * RUN;
        // Straight down is the usual way, and needs no check of each run's place.
        if distance == strips * RUN {
            let (above, own) = table[start - distance..start + distance].split_at_mut(distance);
            for ((sums, above), spread) in own
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(above.as_chunks().0)
                .zip(&spread)
            {
                *sums = with_cells(above, spread);
            }
            continue;
        }
        for (start, spread) in (start..).step_by(RUN).zip(&spread) {
            let sums = with_cells(run_at(table, start - distance), spread);
            table[start..][..RUN].copy_from_slice(&sums);
        }
    }
}

/// Adds a byte for each cell, and a number for them all.
#[inline(always)]
fn with_cells<S: Sum>(sums: &[S; RUN], (bytes, for_all): &([u64; 8], u32)) -> [S; RUN] {
    let (mut sums, bytes) = (*sums, bytemuck::cast_ref::<_, [u8; RUN]>(bytes));
    for at in 0..RUN {
        sums[at] = sums[at].plus(S::of(bytes[at].into())).plus(S::of(*for_all));
    }
    sums
}

/// A bit for each total that is one of those wanted.
#[inline(always)]
fn among<V: Vector, S: Sum>(totals: &[S; RUN], wanted: &[Wanted<S>]) -> u64 {
    let mut bits = 0;
    for &Wanted { least, more } in wanted {
        let mut flags = [0u8; RUN];
        for at in 0..RUN {
            flags[at] = if totals[at].minus(least) <= more {
                u8::MAX
            } else {
                0
            };
        }
        for at in (0..RUN).step_by(size_of::<V>()) {
            bits |= bytemuck::pod_read_unaligned::<V>(&flags[at..at + size_of::<V>()])
                .high_bits_of_bytes()
                << at;
        }
    }
    bits
}
