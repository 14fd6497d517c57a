//! A square of 64x64 cells, run in registers. Tiles and HashLife's leaves are both cut from one.
//!
//! Nothing is known of the cells outside the square, so each generation spoils one more ring of it.
//! After 8 generations the middle 48x48 is still right, and after 16 the middle 32x32.

use bytemuck::Zeroable;
use gol_core::{Block, Coordinate, Rectangle};

use crate::circuit::{Circuit, Strip, with_both_sides};
use crate::kernel::Task;
use crate::vector::{Job, Vector};
use crate::{InstructionSet, Kernel, Span};

/// As many vectors as the narrowest kind needs for 64 rows. Wider kinds use only the first few.
pub(crate) const MOST: usize = 32;

/// With `n` vectors, row `r` is in vector `r % n`, lane `r / n`. The rows above and below a vector's
/// are then simply the vectors before and after it, and only the first and last need a lane moved.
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
    let (count, groups) = (64 / V::LANES, 64 / V::LANES / V::LANES);
    let mut square = Square { vectors: [V::splat(0); MOST], ends: [V::splat(0); 2] };
    for group in 0..groups {
        let vectors = &mut square.vectors[group * V::LANES..][..V::LANES];
        for lane in 0..V::LANES {
            vectors[lane] = rows[lane * groups + group];
        }
        V::transpose(vectors);
    }

    for generation in 0..span.generations() {
        square.ends = [square.vectors[count - 1].previous_lanes(), square.vectors[0].next_lanes()];
        span.circuit(circuits, generation).sweep(&mut square, registers);
    }
    for group in 0..groups {
        let vectors = &mut square.vectors[group * V::LANES..][..V::LANES];
        V::transpose(vectors);
        for lane in 0..V::LANES {
            rows[lane * groups + group] = vectors[lane];
        }
    }
}

/// 48x48 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct Tile {
    /// Each row is kept where it lies in its square: in the middle of its word.
    rows: [u64; Tile::SIDE],
}

const HALO: usize = Tile::MOST_GENERATIONS;
const INSIDE: u64 = ((1 << Tile::SIDE) - 1) << HALO;
/// The columns of a tile that its western neighbour can see, all of them, and those that its eastern one can.
const SEEN: [u64; 3] = [0xFF << HALO, INSIDE, 0xFF << Tile::SIDE];

impl Tile {
    /// Cells in a row, and rows.
    pub const SIDE: usize = 48;
    /// The most generations that [`Kernel::advance_tile`] runs at once.
    pub const MOST_GENERATIONS: usize = 8;
    /// No cell is alive.
    pub const EMPTY: Self = Self { rows: [0; Self::SIDE] };

    /// The rows from the top, low bit leftmost.
    #[inline]
    pub fn rows(&self) -> [u64; Self::SIDE] {
        let mut rows = self.rows;
        rows.iter_mut().for_each(|row| *row >>= HALO);
        rows
    }

    /// The number of alive cells.
    #[inline]
    pub fn population(&self) -> u32 {
        InstructionSet::best().run(Count(self))
    }

    /// Whether no cell is alive.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.iter().fold(0, |all, row| all | row) == 0
    }

    /// Flips the cells of row `y` that are set in the low 48 bits.
    ///
    /// # Panics
    /// If `y` is 48 or more.
    #[inline]
    pub fn toggle(&mut self, y: usize, cells: u64) {
        self.rows[y] ^= cells << HALO & INSIDE;
    }

    /// Which tiles can see an alive cell of this one, in the form that [`Kernel::advance_tile`] returns.
    pub fn seen_by(&self) -> u16 {
        let any = |rows: &[u64]| rows.iter().fold(0, |all, row| all | row);
        let bands = [any(&self.rows[..HALO]), any(&self.rows), any(&self.rows[Self::SIDE - HALO..])];
        (0..9).fold(0, |tiles, at| tiles | u16::from(bands[at / 3] & SEEN[at % 3] != 0) << at)
    }
}

/// A plain x86-64 build has no instruction that counts bits, so this too is compiled for each set.
struct Count<'a>(&'a Tile);

impl Job for Count<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Vector>(self) -> u32 {
        self.0.rows.iter().map(|row| row.count_ones()).sum()
    }
}

struct AdvanceTile<'a> {
    around: [&'a Tile; 9],
    span: Span,
    next: &'a mut Tile,
}

impl Task for AdvanceTile<'_> {
    type Output = u16;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> u16 {
        let (mut registers, mut rows) = (Zeroable::zeroed(), [V::splat(0); MOST]);
        for (at, rows) in rows[..64 / V::LANES].iter_mut().enumerate() {
            let y = at * V::LANES + Tile::SIDE - HALO;
            let (tiles, y) = (&self.around[y / Tile::SIDE * 3..], y % Tile::SIDE);
            let (west, east) = (V::load(&tiles[0].rows[y..]), V::load(&tiles[2].rows[y..]));
            *rows = west.shr(Tile::SIDE as u32) | V::load(&tiles[1].rows[y..]) | east.shl(Tile::SIDE as u32);
        }
        advance(&mut rows, self.span, circuits, &mut registers);

        let mut changes = [V::splat(0); 3];
        for at in 0..Tile::SIDE / V::LANES {
            let y = at * V::LANES;
            let next = rows[at + HALO / V::LANES] & V::splat(INSIDE);
            let changed = next ^ V::load(&self.around[4].rows[y..]);
            next.store(&mut self.next.rows[y..]);
            for (band, seen) in [y < HALO, true, y >= Tile::SIDE - HALO].into_iter().enumerate() {
                if seen {
                    changes[band] = changes[band] | changed;
                }
            }
        }
        let mut tiles = 0;
        for at in 0..9 {
            tiles |= u16::from(changes[at / 3].intersects(V::splat(SEEN[at % 3]))) << at;
        }
        tiles
    }
}

const WHOLE: Rectangle = Rectangle::new(Coordinate::new(0, 0), Coordinate::new(63, 63));

/// The cells of a block that are inside a rectangle.
pub(crate) fn mask_of(inside: Rectangle) -> Block {
    let mut mask = [0; 64];
    if let Some(Rectangle { top_left: first, bottom_right: last }) = inside.intersection(WHOLE) {
        mask[first.y as usize..=last.y as usize].fill(u64::MAX << first.x & u64::MAX >> (63 - last.x));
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
        let (mut registers, mut rows) = (Zeroable::zeroed(), [V::splat(0); MOST]);
        let count = 64 / V::LANES;
        for (at, rows) in rows[..count].iter_mut().enumerate() {
            *rows = V::load(&self.cells[at * V::LANES..]);
        }
        let at_once = if self.inside.is_some() { 1 } else { self.span.generations().max(1) };
        for first in (0..self.span.generations()).step_by(at_once) {
            advance(&mut rows, self.span.part(first, at_once), circuits, &mut registers);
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
    /// Advances a block in place. No cell outside `inside` comes alive, as past the edge of a bounded plane. The
    /// block's first cell is (0, 0). Each generation spoils one more ring of cells around the block's border.
    #[doc(hidden)]
    pub fn advance_block(&self, cells: &mut Block, span: Span, inside: Rectangle) {
        if inside.contains(WHOLE) {
            return self.run(AdvanceBlock { cells, span, inside: None });
        }
        self.run(AdvanceBlock { cells, span, inside: Some(&mask_of(inside)) });
    }

    /// Writes to `next` what becomes of the middle one of nine tiles, which are in reading order.
    ///
    /// Bit `i` of the result is set if tile `i` can see a cell that changed. Bit 4 is set if any did.
    ///
    /// # Panics
    /// If the span is more than [`Tile::MOST_GENERATIONS`].
    #[inline]
    pub fn advance_tile(&self, around: [&Tile; 9], span: Span, next: &mut Tile) -> u16 {
        assert!(span.generations() <= Tile::MOST_GENERATIONS);
        self.run(AdvanceTile { around, span, next })
    }
}
