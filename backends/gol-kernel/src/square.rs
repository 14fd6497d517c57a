//! A square of 64x64 cells, run in registers. HashLife's leaves are cut from one.
//!
//! Nothing is known of the cells outside the square, so each generation spoils one more ring of it.
//! After 8 generations the middle 48x48 is still right, and after 16 the middle 32x32.

use bytemuck::Zeroable;
use gol_core::{Block, Coordinate, Rectangle};

use crate::circuit::{Circuit, Strip, with_both_sides};
use crate::kernel::Task;
use crate::vector::Vector;
use crate::{Kernel, Span};

/// As many vectors as the narrowest kind needs for 64 rows. Wider kinds use only the first few.
pub(crate) const MOST: usize = 32;

/// With `n` vectors, row `r` is in vector `r % n`, lane `r / n`. The rows above and below a
/// vector's are then simply the vectors before and after it, and only the first and last need a
/// lane moved.
struct Square<V> {
    vectors: [V; MOST],
    /// The rows above the first vector's and below the last one's.
    ends: [V; 2],
}

impl<V: Vector> Strip<V> for Square<V> {
    const LINES_ARE_ROWS: bool = false;

    #[inline(always)]
    fn len(&self) -> usize {
        64 / V::LANES
    }

    #[inline(always)]
    fn across(&self, place: usize) -> [V; 3] {
        let rows = match place {
            0 => self.ends[0],
            _ if place > self.len() => self.ends[1],
            _ => self.vectors[place - 1],
        };
        with_both_sides(rows)
    }

    #[inline(always)]
    fn put(&mut self, output: usize, cells: V) {
        self.vectors[output] = cells;
    }
}

/// Runs 64 rows, given and returned in their natural order.
#[inline(always)]
pub(crate) fn advance<V: Vector, C: Circuit>(
    rows: &mut [V; MOST],
    span: Span,
    circuits: &[C; 2],
    registers: &mut C::Registers<V>,
) {
    let count = 64 / V::LANES;
    let groups = 64 / V::LANES / V::LANES;
    let mut square = Square {
        vectors: [V::splat(0); MOST],
        ends: [V::splat(0); 2],
    };
    for group in 0..groups {
        let vectors = &mut square.vectors[group * V::LANES..][..V::LANES];
        for lane in 0..V::LANES {
            vectors[lane] = rows[lane * groups + group];
        }
        V::transpose(vectors);
    }

    for generation in 0..span.generations() {
        square.ends = [
            square.vectors[count - 1].previous_lanes(),
            square.vectors[0].next_lanes(),
        ];
        span.circuit(circuits, generation)
            .sweep(&mut square, registers);
    }
    for group in 0..groups {
        let vectors = &mut square.vectors[group * V::LANES..][..V::LANES];
        V::transpose(vectors);
        for lane in 0..V::LANES {
            rows[lane * groups + group] = vectors[lane];
        }
    }
}

const WHOLE: Rectangle = Rectangle::with_corners(Coordinate::new(0, 0), Coordinate::new(63, 63));

/// The cells of a block that are inside a rectangle.
pub(crate) fn mask_of(inside: Rectangle) -> Block {
    let mut mask = [0; 64];
    if let Some(Rectangle {
        top_left: first,
        bottom_right: last,
    }) = inside.intersection(WHOLE)
    {
        mask[first.y as usize..=last.y as usize]
            .fill((u64::MAX << first.x) & (u64::MAX >> (63 - last.x)));
    }
    mask
}

struct AdvanceBlock<'a> {
    cells: &'a mut Block,
    span: Span,
    /// The cells that may live, unless all may.
    inside: Option<&'a Block>,
}

impl Task for AdvanceBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let mut registers = Zeroable::zeroed();
        let mut rows = [V::splat(0); MOST];
        let count = 64 / V::LANES;
        for (at, rows) in rows[..count].iter_mut().enumerate() {
            *rows = V::load(&self.cells[at * V::LANES..]);
        }
        let at_once = if self.inside.is_some() {
            1
        } else {
            self.span.generations().max(1)
        };
        for first in (0..self.span.generations()).step_by(at_once) {
            advance(
                &mut rows,
                self.span.part(first, at_once),
                circuits,
                &mut registers,
            );
            if let Some(inside) = self.inside {
                for (at, rows) in rows[..count].iter_mut().enumerate() {
                    *rows = *rows & V::load(&inside[at * V::LANES..]);
                }
            }
        }
        for (at, rows) in rows[..count].iter().enumerate() {
            rows.store(&mut self.cells[at * V::LANES..]);
        }
    }
}

impl Kernel {
    /// Advances a block in place. No cell outside `inside` comes alive, as past the edge of a
    /// bounded plane. The block's first cell is (0, 0). Each generation spoils one more ring of
    /// cells around the block's border.
    pub fn advance_block(&self, cells: &mut Block, span: Span, inside: Rectangle) {
        if inside.contains(WHOLE) {
            return self.run(AdvanceBlock {
                cells,
                span,
                inside: None,
            });
        }
        self.run(AdvanceBlock {
            cells,
            span,
            inside: Some(&mask_of(inside)),
        });
    }
}
