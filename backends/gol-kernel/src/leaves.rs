//! HashLife's smallest step: four leaves of 32x32 cells decide the one in their middle, for up to
//! 16 generations.

use bytemuck::Zeroable;

use crate::circuit::{Circuit, Strip, with_both_sides};
use crate::kernel::Task;
use crate::square::{MOST, advance};
use crate::vector::Vector;
use crate::{Kernel, Span};

/// 32x32 cells: one word a row from the top, low bit leftmost.
pub type Leaf = [u32; 32];

struct AdvanceLeaves<'a> {
    quadrants: [&'a Leaf; 4],
    span: Span,
    centre: &'a mut Leaf,
}

impl Task for AdvanceLeaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let mut registers = Zeroable::zeroed();
        let mut rows = [V::splat(0); MOST];
        for (at, rows) in rows[..64 / V::LANES].iter_mut().enumerate() {
            let half = at * V::LANES / 32 * 2;
            let y = at * V::LANES % 32;
            *rows = V::widen(&self.quadrants[half][y..])
                | V::widen(&self.quadrants[half + 1][y..]).shl(32);
        }
        advance(&mut rows, self.span, circuits, &mut registers);
        for at in 0..32 / V::LANES {
            rows[at + 16 / V::LANES]
                .shr(16)
                .narrow(&mut self.centre[at * V::LANES..]);
        }
    }
}

/// Several squares of 64x64 cells side by side, one in each lane. Each vector is a row of them all.
///
/// A generation spoils the first and the last row, so the next one has two fewer to work out.
struct SideBySide<'a, V>(&'a mut [V]);

impl<V: Vector> Strip<V> for SideBySide<'_, V> {
    const LINES_ARE_ROWS: bool = false;

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.len() - 2
    }

    #[inline(always)]
    fn across(&self, place: usize) -> [V; 3] {
        with_both_sides(self.0[place])
    }

    #[inline(always)]
    fn put(&mut self, output: usize, cells: V) {
        self.0[output + 1] = cells;
    }
}

struct AdvanceAllLeaves<'a> {
    squares: &'a [[Leaf; 4]],
    span: Span,
    centres: &'a mut [Leaf],
}

impl Task for AdvanceAllLeaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let mut registers = Zeroable::zeroed();
        let mut rows = [V::splat(0); 64];
        let unneeded = 16 - self.span.generations();
        for (squares, centres) in self
            .squares
            .chunks(V::LANES)
            .zip(self.centres.chunks_mut(V::LANES))
        {
            for first in (0..64).step_by(V::LANES) {
                let half = first / 32 * 2;
                let y = first % 32;
                let rows = &mut rows[first..first + V::LANES];
                for (row, leaves) in rows.iter_mut().zip(squares) {
                    *row = V::widen(&leaves[half][y..]) | V::widen(&leaves[half + 1][y..]).shl(32);
                }
                V::transpose(rows);
            }
            for generation in 0..self.span.generations() {
                let strip =
                    &mut SideBySide(&mut rows[unneeded + generation..64 - unneeded - generation]);
                self.span
                    .circuit(circuits, generation)
                    .sweep(strip, &mut registers);
            }
            for first in (0..32).step_by(V::LANES) {
                let rows = &mut rows[16 + first..16 + first + V::LANES];
                V::transpose(rows);
                for (row, centre) in rows.iter().zip(&mut *centres) {
                    row.shr(16).narrow(&mut centre[first..]);
                }
            }
        }
    }
}

impl Kernel {
    /// Writes to `centre` what becomes of the middle of four leaves, which are in reading order.
    ///
    /// # Panics
    /// If the span is more than 16 generations.
    #[inline]
    pub fn advance_leaves(&self, quadrants: [&Leaf; 4], span: Span, centre: &mut Leaf) {
        assert!(span.generations() <= 16);
        self.run(AdvanceLeaves {
            quadrants,
            span,
            centre,
        });
    }

    /// As [`advance_leaves`](Self::advance_leaves), for many squares of four leaves. That is
    /// faster.
    ///
    /// # Panics
    /// If the span is more than 16 generations, or there is not one centre for each square.
    pub fn advance_all_leaves(&self, squares: &[[Leaf; 4]], span: Span, centres: &mut [Leaf]) {
        assert!(span.generations() <= 16 && squares.len() == centres.len());
        // Side by side, a square takes about three quarters of the time, but an empty lane takes as
        // long as any.
        let lanes = self.instruction_set().lanes();
        let together = (squares.len() + lanes / 4) / lanes * lanes;
        let (squares, alone) = squares.split_at(together.min(squares.len()));
        let (centres, their_centres) = centres.split_at_mut(squares.len());
        if !squares.is_empty() {
            self.run(AdvanceAllLeaves {
                squares,
                span,
                centres,
            });
        }
        for (quadrants, centre) in alone.iter().zip(their_centres) {
            self.advance_leaves(quadrants.each_ref(), span, centre);
        }
    }
}
