//! `Tile`: 48x48 cells, which are the middle of a square.

use bytemuck::Zeroable;

use crate::circuit::Circuit;
use crate::kernel::Task;
use crate::square::{MOST, advance};
use crate::vector::{Job, Vector};
use crate::{InstructionSet, Kernel, Span};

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

impl Kernel {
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
