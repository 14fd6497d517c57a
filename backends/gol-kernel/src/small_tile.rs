//! Tiles of 24x24 cells, each run for up to four generations in the 32x32 cells that it can see.
//!
//! A smaller tile fits the changing cells more closely, and so has fewer cells to work out. It must
//! then be cheap to visit, so it is stored just as it is run: four registers of eight rows, with
//! row `r` of what it sees in register `r % 4`, lane `r / 4`. The first and last lanes, and four
//! bits at each end of a lane, are the neighbours' cells.

use bytemuck::{Zeroable, cast};

use crate::circuit::Circuit;
use crate::kernel::Task;
use crate::vector::{Job, Octet, PortableOctet, Vector};
use crate::{InstructionSet, Kernel, Span};

const HALO: usize = SmallTile::MAX_GENERATIONS;
const INSIDE: u32 = ((1 << SmallTile::SIDE) - 1) << HALO;
/// The cells of a register that are the tile's own.
pub(crate) const OWN: [u32; 8] = [0, INSIDE, INSIDE, INSIDE, INSIDE, INSIDE, INSIDE, 0];
/// The columns of a tile that its western neighbour can see, all of them, and those that its
/// eastern one can.
pub(crate) const SEEN: [u32; 3] = [0xF << HALO, INSIDE, 0xF << SmallTile::SIDE];
/// The lanes of a tile's top four rows, and of its bottom four.
const TOP: usize = 1;
const BOTTOM: usize = 6;

/// 24x24 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct SmallTile {
    /// The neighbours' places are 0.
    registers: [[u32; 8]; 4],
}

impl SmallTile {
    /// Cells in a row, and rows.
    pub const SIDE: usize = 24;
    /// The most generations that [`Kernel::advance_small_tiles`] runs at once.
    pub const MAX_GENERATIONS: usize = 4;
    /// No cell is alive.
    pub const EMPTY: Self = Self {
        registers: [[0; 8]; 4],
    };

    /// The rows from the top, low bit leftmost.
    #[inline]
    pub fn rows(&self) -> [u64; Self::SIDE] {
        let mut rows = [0; Self::SIDE];
        for (y, row) in rows.iter_mut().enumerate() {
            *row = (self.registers[y % 4][TOP + y / 4] >> HALO).into();
        }
        rows
    }

    /// The number of alive cells in some tiles.
    pub fn population(tiles: &[Self]) -> u64 {
        InstructionSet::best().run(Count(tiles))
    }

    /// Whether no cell is alive.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.registers
            .as_flattened()
            .iter()
            .fold(0, |all, row| all | row)
            == 0
    }

    /// Flips the cells of row `y` that are set in the low 24 bits.
    ///
    /// # Panics
    /// If `y` is 24 or more.
    #[inline]
    pub fn toggle(&mut self, y: usize, cells: u64) {
        assert!(y < Self::SIDE);
        self.registers[y % 4][TOP + y / 4] ^= ((cells as u32) << HALO) & INSIDE;
    }

    /// Which tiles can see an alive cell of this one, in the form of [`Visit::seen_by`].
    pub fn seen_by(&self) -> u16 {
        let [a, b, c, d] = self.registers.map(cast::<_, PortableOctet>);
        seen_by(a | b | c | d)
    }
}

/// One tile to advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visit {
    /// Where the tile and its eight neighbours are among the tiles, in reading order.
    pub around: [u32; 9],
    /// Which of the later tiles is replaced by what becomes of it.
    pub later: u32,
    /// Afterwards, bit `i` is set if tile `i` of those nine can see a cell that differs from the
    /// tile that was replaced. Bit 4 is set if any does.
    pub seen_by: u16,
}

impl Visit {
    /// A visit that has not been made.
    #[inline]
    pub fn new(around: [u32; 9], later: u32) -> Self {
        Self {
            around,
            later,
            seen_by: 0,
        }
    }
}

impl Kernel {
    /// Works out what becomes of some of the `tiles`, and writes that among the `later` ones.
    ///
    /// ```
    /// use gol_kernel::{Kernel, SmallTile, Span, Visit};
    ///
    /// let (mut tiles, mut later) = ([SmallTile::EMPTY; 2], [SmallTile::EMPTY]);
    /// tiles[1].toggle(10, 0b111 << 10);
    /// let mut visits = [Visit::new([0, 0, 0, 0, 1, 0, 0, 0, 0], 0)];
    /// Kernel::default().advance_small_tiles(&tiles, &mut visits, Span::new(1, false), &mut later);
    /// assert_eq!(later[0].rows()[9..12], [0b010 << 10; 3]);
    /// assert_eq!(visits[0].seen_by, 1 << 4);
    /// ```
    ///
    /// # Panics
    /// If the span is more than [`SmallTile::MAX_GENERATIONS`], or a visit names a tile that is not
    /// there.
    pub fn advance_small_tiles(
        &self,
        tiles: &[SmallTile],
        visits: &mut [Visit],
        span: Span,
        later: &mut [SmallTile],
    ) {
        assert!(span.generations() <= SmallTile::MAX_GENERATIONS);
        self.run(AdvanceSmallTiles {
            tiles,
            visits,
            span,
            later,
        });
    }

    /// As [`advance_small_tiles`](Self::advance_small_tiles), and counts each tile after each
    /// generation. `counts` lies beside `later`. Returns how much the sum of the counts has grown,
    /// for each generation.
    ///
    /// # Panics
    /// As `advance_small_tiles`.
    pub fn advance_small_tiles_counting(
        &self,
        tiles: &[SmallTile],
        visits: &mut [Visit],
        span: Span,
        later: &mut [SmallTile],
        counts: &mut [[u16; SmallTile::MAX_GENERATIONS]],
    ) -> [i64; SmallTile::MAX_GENERATIONS] {
        assert!(span.generations() <= SmallTile::MAX_GENERATIONS);
        self.run(Counting(
            AdvanceSmallTiles {
                tiles,
                visits,
                span,
                later,
            },
            counts,
        ))
    }
}

/// `cells` has all four registers of a tile together.
#[inline(always)]
fn seen_by<O: Octet>(cells: O) -> u16 {
    /// For each set of lanes, which of the three tiles in the western column can see them.
    const SEEING: [u8; 256] = {
        let mut seeing = [0; 256];
        let mut lanes = 1;
        while lanes < 256 {
            seeing[lanes] = ((lanes >> TOP) & 1 | (1 << 3) | (((lanes >> BOTTOM) & 1) << 6)) as u8;
            lanes += 1;
        }
        seeing
    };
    let mut tiles = 0;
    for (column, seen) in SEEN.into_iter().enumerate() {
        tiles |= u16::from(SEEING[usize::from(cells.lanes_with(seen))]) << column;
    }
    tiles
}

/// What a tile sees.
struct Window<O>([O; 4]);

impl<O: Octet> Window<O> {
    #[inline(always)]
    fn of(tiles: &[SmallTile], visit: &Visit) -> Self {
        let mut window = [O::splat(0); 4];
        for column in 0..3 {
            let tile = |row: usize| &tiles[visit.around[3 * row + column] as usize].registers;
            let north = tile(0);
            let middle = tile(1);
            let south = tile(2);
            for at in 0..4 {
                let cells = cast::<_, O>(middle[at]).with_ends(north[at][BOTTOM], south[at][TOP]);
                window[at] = match column {
                    0 => cells.shr_lanes(SmallTile::SIDE as u32),
                    1 => window[at] | cells,
                    _ => window[at] | cells.shl_lanes(SmallTile::SIDE as u32),
                };
            }
        }
        Self(window)
    }

    /// The tile's own cells, in four parts.
    #[inline(always)]
    fn count(&self) -> [u64; 4] {
        let mut counts = [0; 4];
        for register in self.0 {
            let words = cast::<_, [u64; 4]>(register & cast(OWN));
            for at in 0..4 {
                counts[at] += u64::from(words[at].count_ones());
            }
        }
        counts
    }

    #[inline(always)]
    fn finish(&self, visit: &mut Visit, later: &mut [SmallTile]) {
        let (inside, mut changes) = (cast::<_, O>(OWN), O::splat(0));
        for (at, register) in later[visit.later as usize].registers.iter_mut().enumerate() {
            let cells = self.0[at] & inside;
            changes = changes | (cells ^ cast(*register));
            *register = cast(cells);
        }
        visit.seen_by = seen_by(changes);
    }
}

struct AdvanceSmallTiles<'a> {
    tiles: &'a [SmallTile],
    visits: &'a mut [Visit],
    span: Span,
    later: &'a mut [SmallTile],
}

impl Task for AdvanceSmallTiles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let mut registers = Zeroable::zeroed();
        // Each generation of one tile waits for the one before, so two tiles take turns.
        let (pairs, rest) = self.visits.as_chunks_mut::<2>();
        for [one, other] in pairs {
            let mut windows = [
                Window::<V::Octet>::of(self.tiles, one),
                Window::of(self.tiles, other),
            ];
            for generation in 0..self.span.generations() {
                let circuit = self.span.circuit(circuits, generation);
                circuit.tick_window(&mut windows[0].0, &mut registers);
                circuit.tick_window(&mut windows[1].0, &mut registers);
            }
            windows[0].finish(one, self.later);
            windows[1].finish(other, self.later);
        }
        for visit in rest {
            let mut window = Window::<V::Octet>::of(self.tiles, visit);
            for generation in 0..self.span.generations() {
                self.span
                    .circuit(circuits, generation)
                    .tick_window(&mut window.0, &mut registers);
            }
            window.finish(visit, self.later);
        }
    }
}

struct Counting<'a>(AdvanceSmallTiles<'a>, &'a mut [[u16; HALO]]);

impl Task for Counting<'_> {
    type Output = [i64; HALO];

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> [i64; HALO] {
        let Self(
            AdvanceSmallTiles {
                tiles,
                visits,
                span,
                later,
            },
            counts,
        ) = self;
        let mut registers = Zeroable::zeroed();
        let mut growth = [0; HALO];
        for visit in visits {
            // Each generation has 16 bits of these, so the parts are added up only once.
            let mut window = Window::<V::Octet>::of(tiles, visit);
            let mut packed = [0; 4];
            for generation in 0..span.generations() {
                span.circuit(circuits, generation)
                    .tick_window(&mut window.0, &mut registers);
                let parts = window.count();
                for at in 0..4 {
                    packed[at] += parts[at] << (16 * generation);
                }
            }
            window.finish(visit, later);
            let packed = packed[0] + packed[1] + packed[2] + packed[3];
            let counts = &mut counts[visit.later as usize];
            for generation in 0..HALO {
                let count = (packed >> (16 * generation)) as u16;
                growth[generation] += i64::from(count) - i64::from(counts[generation]);
                counts[generation] = count;
            }
        }
        growth
    }
}

/// A plain x86-64 build has no instruction that counts bits, so this too is compiled for each set.
struct Count<'a>(&'a [SmallTile]);

impl Job for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let mut count = 0;
        for tile in self.0 {
            for word in cast::<_, [u64; 16]>(tile.registers) {
                count += u64::from(word.count_ones());
            }
        }
        count
    }
}
