//! Larger than Life, a byte for each cell. Each count is a few entries of a table of running sums: see [`outline`].
//!
//! The rows of a window are laid end to end, so every direction is a fixed distance in one long slice, and every pass
//! is one plain loop that the compiler puts in vectors. The sums wrap round, and are only as wide as a count must be.

mod outline;

use std::array::from_fn;
use std::ops::RangeInclusive;

use bytemuck::Pod;
use gol_core::{Error, Rule};

use crate::InstructionSet;
use crate::vector::{Job, Vector};
use outline::{ACROSS, Outline};

/// The cells that are worked on together.
const RUN: usize = 64;

/// A Larger than Life rule, ready to run on one instruction set.
#[derive(Clone, Debug)]
pub struct RangeKernel {
    instruction_set: InstructionSet,
    range: usize,
    outline: Outline,
    /// The totals that give a birth, and a survival. A total includes the cell.
    totals: [Vec<RangeInclusive<u32>>; 2],
    highest_state: u8,
}

impl RangeKernel {
    /// The kernel for a Larger than Life rule.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other.
    pub fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        let counting = rule.as_larger_than_life().ok_or_else(|| Error::UnsupportedRule(rule.clone()))?;
        let outline = Outline::of(counting);
        let totals = [(counting.birth(), 0), (counting.survival(), 1)].map(|(counts, cell)| {
            let totals = counts.iter().map(|counts| counts.start() + cell..=outline.cells.min(counts.end() + cell));
            totals.filter(|totals| !totals.is_empty()).collect()
        });
        let highest_state = (rule.number_of_states() - 1) as u8;
        Ok(Self { instruction_set, range: counting.range().into(), outline, totals, highest_state })
    }

    /// Roughly how many bytes it reads for each cell.
    pub fn cost(&self) -> usize {
        self.outline.cost() * self.bytes_per_sum()
    }

    /// The bytes of working space that a window of so many cells takes.
    pub fn scratch_bytes(&self, cells: usize) -> usize {
        2 * self.bytes_per_sum() * (cells + 16 * cells.isqrt())
    }

    fn bytes_per_sum(&self) -> usize {
        (self.outline.cells.ilog2() as usize / 8 + 1).next_power_of_two()
    }

    /// Writes to `next` the next generation of `width` columns. `window` has those, and as many more on every side as
    /// the range. Both are rows from the top, laid end to end. `scratch` is any working space.
    ///
    /// # Panics
    /// If the width is not a multiple of 64, or the lengths do not agree.
    pub fn advance(&self, window: &[u8], width: usize, next: &mut [u8], scratch: &mut Vec<u32>) {
        assert!(width.is_multiple_of(RUN) && next.len().is_multiple_of(width));
        assert_eq!(window.len(), (width + 2 * self.range) * (next.len() / width + 2 * self.range));
        self.instruction_set.run(Advance { kernel: self, window, width, next, scratch });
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

struct Advance<'a> {
    kernel: &'a RangeKernel,
    window: &'a [u8],
    width: usize,
    next: &'a mut [u8],
    scratch: &'a mut Vec<u32>,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.kernel.bytes_per_sum() {
            1 => self.with_sums::<u8>(),
            2 => self.with_sums::<u16>(),
            _ => self.with_sums::<u32>(),
        }
    }
}

impl Advance<'_> {
    #[inline(always)]
    fn with_sums<S: Sum>(self) {
        let Self { kernel, window, width, next, scratch } = self;
        let (range, stride) = (kernel.range, width + 2 * kernel.range);
        // The outline reaches up to three rows above the window. The table is zero there.
        let lead = (4 * stride).next_multiple_of(RUN);
        let len = lead + window.len().next_multiple_of(RUN) + RUN;
        scratch.resize(scratch.len().max((2 * len + RUN) * size_of::<S>() / 4), 0);
        let space: &mut [S] = bytemuck::cast_slice_mut(scratch);
        let aligned = space.as_ptr().addr().wrapping_neg() % 64 / size_of::<S>();
        let (table, spare) = space[aligned..][..2 * len].split_at_mut(len);
        table[..lead].fill(S::zeroed());
        spare[..lead].fill(S::zeroed());
        for (sum, &state) in table[lead..].iter_mut().zip(window) {
            *sum = S::of((state == 1).into());
        }
        let distance = |(dx, dy): outline::Offset| dy * stride as isize + dx;
        for &direction in kernel.outline.directions {
            match direction {
                ACROSS => sum_across(table, spare, lead),
                _ => sum_downwards(&mut table[lead..], distance(direction) as usize),
            }
        }

        let pairs = Vec::from_iter(kernel.outline.pairs.iter().map(|pair| pair.map(distance)));
        for (y, row) in next.chunks_exact_mut(width).enumerate() {
            for (run, next) in row.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
                let first = (y + range) * stride + range + run * RUN;
                let mut totals = [S::zeroed(); RUN];
                for &[more, less] in &pairs {
                    let more = run_at(table, (lead + first).wrapping_add_signed(more));
                    let less = run_at(table, (lead + first).wrapping_add_signed(less));
                    for at in 0..RUN {
                        totals[at] = totals[at].plus(more[at].minus(less[at]));
                    }
                }
                decide(kernel, run_at(window, first), &totals, next);
            }
        }
    }
}

#[inline(always)]
fn run_at<T>(items: &[T], first: usize) -> &[T; RUN] {
    items[first..].first_chunk().expect("the table has a margin")
}

#[inline(always)]
fn sum_downwards<S: Sum>(table: &mut [S], distance: usize) {
    let mut rows = table.chunks_mut(distance);
    let Some(mut above) = rows.next() else { return };
    for row in rows {
        let whole = row.len() / RUN * RUN;
        // The last run overlaps the one before, so it is summed first, and stored last.
        let last = row.len().checked_sub(RUN).map(|first| {
            let (own, earlier) = (run_at(row, first), run_at(above, first));
            (first, from_fn::<S, RUN, _>(|at| own[at].plus(earlier[at])))
        });
        let simple = if last.is_some() { whole } else { row.len() };
        for (sum, &earlier) in row[..simple].iter_mut().zip(&*above) {
            *sum = sum.plus(earlier);
        }
        if let Some((first, sums)) = last {
            row[first..].copy_from_slice(&sums);
        }
        above = row;
    }
}

/// Sums of 4 cells, then of 16, and then of 64, each of which is added to the running sum 64 places before.
#[inline(always)]
fn sum_across<S: Sum>(table: &mut [S], spare: &mut [S], lead: usize) {
    #[inline(always)]
    fn four<S: Sum, const APART: usize>(sums: &[S], first: usize) -> [S; RUN] {
        let sums = &sums[first - 3 * APART..first + RUN];
        let mut four = [S::zeroed(); RUN];
        for at in 0..RUN {
            four[at] = sums[at].plus(sums[at + APART]).plus(sums[at + 2 * APART].plus(sums[at + 3 * APART]));
        }
        four
    }
    let firsts = (lead..table.len()).step_by(RUN);
    for first in firsts.clone() {
        spare[first..first + RUN].copy_from_slice(&four::<S, 1>(table, first));
    }
    // Backwards, so that it can be done in place.
    for first in firsts.clone().rev() {
        let sixteen = four::<S, 4>(spare, first);
        spare[first..first + RUN].copy_from_slice(&sixteen);
    }
    let mut running = [S::zeroed(); RUN];
    for first in firsts {
        let more = four::<S, 16>(spare, first);
        for at in 0..RUN {
            running[at] = running[at].plus(more[at]);
        }
        table[first..first + RUN].copy_from_slice(&running);
    }
}

#[inline(always)]
fn decide<S: Sum>(kernel: &RangeKernel, cells: &[u8; RUN], totals: &[S; RUN], next: &mut [u8; RUN]) {
    let mut lives = [0; RUN];
    for (state, wanted) in (0..).zip(&kernel.totals) {
        for wanted in wanted {
            let (least, spread) = (S::of(*wanted.start()), S::of(wanted.end() - wanted.start()));
            for at in 0..RUN {
                lives[at] |= u8::from((totals[at].minus(least) <= spread) & (cells[at] == state));
            }
        }
    }
    for at in 0..RUN {
        let older = if (cells[at] == 0) | (cells[at] == kernel.highest_state) { 0 } else { cells[at].wrapping_add(1) };
        next[at] = if lives[at] != 0 { 1 } else { older };
    }
}
