//! Tiles of 24x24 cells, for patterns that are active in only a few places.
//!
//! A tile is advanced by up to four generations at a time, inside a [window](crate::window) of
//! 32x32 cells: the tile itself, and a margin of four cells from its eight neighbours. A tile
//! *sees* the cells that are in its window.
//!
//! Small tiles fit the changing cells closely, so few cells are computed. But there are many of
//! them, so each must be cheap to load. A tile is therefore stored in exactly the layout of its
//! window, with zeroes in the margin: four *registers* of eight *lanes*, with one row in each lane.

mod advance;

pub use advance::TileUpdate;

use bytemuck::cast;

use crate::InstructionSet;
use crate::vector::{EightRows, PortableRows, Vector, VectorJob};
use crate::window::{
    EAST_COLUMNS, FIRST_INNER_LANE, INNER_COLUMNS, INNER_SIDE, LANES, LAST_INNER_LANE, MARGIN,
    REGISTERS, StoredWindow, WEST_COLUMNS,
};

/// A square of 24x24 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct SmallTile {
    /// The tile's window, in which every cell of the margin is 0.
    registers: StoredWindow,
}

impl SmallTile {
    /// The width and height of a tile, in cells.
    pub const SIDE: usize = INNER_SIDE;
    /// The most generations by which a tile can be advanced in one call.
    pub const MAX_GENERATIONS: usize = MARGIN;
    /// The tile in which no cell is alive.
    pub const EMPTY: Self = Self {
        registers: [[0; LANES]; REGISTERS],
    };

    /// The rows from the top. The low bit of a row is its leftmost cell.
    #[inline]
    pub fn rows(&self) -> [u64; Self::SIDE] {
        let mut rows = [0; Self::SIDE];
        for (y, row) in rows.iter_mut().enumerate() {
            let (register, lane) = register_and_lane(y);
            *row = u64::from(self.registers[register][lane] >> MARGIN);
        }
        rows
    }

    /// The number of alive cells in all the given tiles.
    pub fn total_population(tiles: &[Self]) -> u64 {
        InstructionSet::best().run(CountPopulation { tiles })
    }

    /// Whether no cell is alive.
    #[inline]
    pub fn is_empty(&self) -> bool {
        // The loop has no early exit, so that the compiler can vectorise it.
        let mut occupied_columns = 0;
        for row in self.registers.as_flattened() {
            occupied_columns |= row;
        }
        occupied_columns == 0
    }

    /// Flips the cells of row `y` that are set in the low 24 bits of `cells`.
    ///
    /// # Panics
    /// If `y` is 24 or more.
    #[inline]
    pub fn toggle(&mut self, y: usize, cells: u64) {
        assert!(y < Self::SIDE);
        let (register, lane) = register_and_lane(y);
        self.registers[register][lane] ^= ((cells as u32) << MARGIN) & INNER_COLUMNS;
    }

    /// Which of the 3x3 tiles centred on this tile are within four cells of any of its alive cells.
    /// The result has a bit for each tile, numbered as in [`TileUpdate::affected_slots`].
    pub fn affected_slots(&self) -> u16 {
        let registers = self.registers.map(cast::<_, PortableRows>);
        tiles_that_see(registers[0] | registers[1] | registers[2] | registers[3])
    }
}

/// Where row `y` of a tile is stored.
#[inline(always)]
fn register_and_lane(y: usize) -> (usize, usize) {
    (y % REGISTERS, FIRST_INNER_LANE + y / REGISTERS)
}

/// Which of the surrounding 3x3 tiles see any of the middle tile's `cells`. The result has a bit
/// for each tile, in reading order from the low bit.
///
/// `cells` is the four registers of the middle tile, combined with `|`. That merges four rows into
/// each lane, which is safe because the same tiles see all four.
#[inline(always)]
fn tiles_that_see<R: EightRows>(cells: R) -> u16 {
    // These are the columns of cells that the western, the middle and the eastern tiles can see.
    let columns_seen = [WEST_COLUMNS, INNER_COLUMNS, EAST_COLUMNS];
    let mut tiles = 0;
    for (tile_column, columns) in columns_seen.into_iter().enumerate() {
        let occupied_lanes = cells.lanes_with_any(columns);
        let tiles_in_column = TILES_THAT_SEE_LANES[usize::from(occupied_lanes)];
        tiles |= u16::from(tiles_in_column) << tile_column;
    }
    tiles
}

/// For each set of lanes, which of the northern, middle and southern tiles see any of those lanes.
///
/// The index has a bit for each lane. An entry uses bits 0, 3 and 6, which stand for the western
/// column of the 3x3 tiles. Shifting an entry by 1 or 2 gives the other two columns.
const TILES_THAT_SEE_LANES: [u8; 1 << LANES] = {
    const NORTH_TILE: u8 = 1 << 0;
    const MIDDLE_TILE: u8 = 1 << 3;
    const SOUTH_TILE: u8 = 1 << 6;

    let mut table = [0; 1 << LANES];
    // Entry 0 stays empty, because no tile sees an empty set of lanes.
    let mut lanes = 1;
    while lanes < table.len() {
        table[lanes] = MIDDLE_TILE;
        if lanes & (1 << FIRST_INNER_LANE) != 0 {
            table[lanes] |= NORTH_TILE;
        }
        if lanes & (1 << LAST_INNER_LANE) != 0 {
            table[lanes] |= SOUTH_TILE;
        }
        lanes += 1;
    }
    table
};

/// The work of [`SmallTile::total_population`]. It is compiled for each instruction set so that it
/// can use the instruction that counts bits, which a plain x86-64 build lacks.
struct CountPopulation<'a> {
    tiles: &'a [SmallTile],
}

impl VectorJob for CountPopulation<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let mut population = 0;
        for tile in self.tiles {
            let words: [u64; 16] = cast(tile.registers);
            for word in words {
                population += u64::from(word.count_ones());
            }
        }
        population
    }
}
