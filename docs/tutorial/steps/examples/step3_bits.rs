//! Step 3: keep an 8x8 tile of cells in a `u64`, and count the neighbours of all 64 at once.
//!
//! ```text
//!  0  1  2  3  4  5  6  7      Which bit is which cell.
//!  8  9 10 11 12 13 14 15
//!  .  .  .  .  .  .  .  .      `<< 1` moves every cell one column east, and `>> 1` west.
//! 56 57 58 59 60 61 62 63      `<< 8` moves every cell one row south, and `>> 8` north.
//! ```

use std::collections::BTreeSet;

use gol_core::CellState::{Alive, Dead};
use gol_core::{Coordinate, Error, LifeLike};
use steps::{Algorithm, Cells, Life, Tiles, pack, tile_at, unpack};

/// Bits 0, 8, 16 and so on.
const WEST_COLUMN: u64 = 0x01_01_01_01_01_01_01_01;
/// Bits 7, 15, 23 and so on.
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// A tile in which each cell's bit holds that cell's west neighbour.
fn west_neighbours(tile: u64, west_tile: u64) -> u64 {
    // The shift spills the end of each row into the next row's west column, so that is cleared.
    let from_this_tile = (tile << 1) & !WEST_COLUMN;
    let from_next_door = (west_tile & EAST_COLUMN) >> 7; // Its last column becomes the first.
    from_this_tile | from_next_door
}

/// A tile in which each cell's bit holds that cell's east neighbour.
fn east_neighbours(tile: u64, east_tile: u64) -> u64 {
    let from_this_tile = (tile >> 1) & !EAST_COLUMN;
    let from_next_door = (east_tile & WEST_COLUMN) << 7; // Its first column becomes the last.
    from_this_tile | from_next_door
}

/// A tile in which each cell's bit holds that cell's north neighbour.
fn north_neighbours(tile: u64, north_tile: u64) -> u64 {
    let from_this_tile = tile << 8;
    let from_next_door = north_tile >> 56; // Its last row becomes the first.
    from_this_tile | from_next_door
}

/// A tile in which each cell's bit holds that cell's south neighbour.
fn south_neighbours(tile: u64, south_tile: u64) -> u64 {
    let from_this_tile = tile >> 8;
    let from_next_door = south_tile << 56; // Its first row becomes the last.
    from_this_tile | from_next_door
}

/// The neighbours of every cell of the tile at (`x`, `y`): one `u64` for each of the eight
/// directions.
fn all_neighbours(tiles: &Tiles, x: i64, y: i64) -> [u64; 8] {
    let [nw_tile, n_tile, ne_tile] = [x - 1, x, x + 1].map(|x| tile_at(tiles, x, y - 1));
    let [w_tile, tile, e_tile] = [x - 1, x, x + 1].map(|x| tile_at(tiles, x, y));
    let [sw_tile, s_tile, se_tile] = [x - 1, x, x + 1].map(|x| tile_at(tiles, x, y + 1));

    let west = west_neighbours(tile, w_tile);
    let east = east_neighbours(tile, e_tile);
    let north = north_neighbours(tile, n_tile);
    let south = south_neighbours(tile, s_tile);

    // A cell's north-west neighbour is the west neighbour of the cell above it. So `north_west` is
    // `west` moved one row south, just as `north` is `tile` moved one row south. The new top row
    // comes from `west_above`. The other three diagonals work in the same way.
    let west_above = west_neighbours(n_tile, nw_tile);
    let east_above = east_neighbours(n_tile, ne_tile);
    let west_below = west_neighbours(s_tile, sw_tile);
    let east_below = east_neighbours(s_tile, se_tile);
    let north_west = north_neighbours(west, west_above);
    let north_east = north_neighbours(east, east_above);
    let south_west = south_neighbours(west, west_below);
    let south_east = south_neighbours(east, east_below);

    [
        north_west, north, north_east, west, east, south_west, south, south_east,
    ]
}

/// A count for each of 64 cells, in binary. A cell whose count is 5 has its bit set in `fours` and
/// in `ones`.
#[derive(Default)]
struct Counts {
    ones: u64,
    twos: u64,
    fours: u64,
    eights: u64,
}

impl Counts {
    /// Adds one to the count of each cell whose bit is set in `cells`.
    fn add(&mut self, cells: u64) {
        let carry_to_twos = self.ones & cells;
        let carry_to_fours = self.twos & carry_to_twos;
        let carry_to_eights = self.fours & carry_to_fours;
        self.ones ^= cells;
        self.twos ^= carry_to_twos;
        self.fours ^= carry_to_fours;
        self.eights ^= carry_to_eights;
    }

    /// The cells whose count is `count`: those in which all four digits match.
    fn equal_to(&self, count: u8) -> u64 {
        let ones_match = matching(self.ones, (count & 1) != 0);
        let twos_match = matching(self.twos, (count & 2) != 0);
        let fours_match = matching(self.fours, (count & 4) != 0);
        let eights_match = matching(self.eights, (count & 8) != 0);
        ones_match & twos_match & fours_match & eights_match
    }
}

/// `digits` has one binary digit for each cell. Returns the cells whose digit is 1 if `wants_one`
/// is true, and otherwise those whose digit is 0.
fn matching(digits: u64, wants_one: bool) -> u64 {
    if wants_one { digits } else { !digits }
}

/// The tile at this place, one generation later.
pub fn next_tile(tiles: &Tiles, place: Coordinate, rule: LifeLike) -> u64 {
    let mut counts = Counts::default();
    for neighbours in all_neighbours(tiles, place.x, place.y) {
        counts.add(neighbours);
    }

    let alive = tile_at(tiles, place.x, place.y);
    let dead = !alive;
    let mut next_alive = 0;
    for count in 0..=8 {
        if rule.next(Alive, count).is_alive() {
            next_alive |= alive & counts.equal_to(count);
        }
        if rule.next(Dead, count).is_alive() {
            next_alive |= dead & counts.equal_to(count);
        }
    }
    next_alive
}

/// As in step 1, but with tiles in place of cells. A tile participates if there is an alive cell in
/// it or in a neighbouring tile.
fn next_generation(tiles: &Tiles, rule: LifeLike) -> Tiles {
    let participating: BTreeSet<Coordinate> =
        tiles.keys().flat_map(Coordinate::neighbourhood).collect();
    let mut next = Tiles::new();
    for place in participating {
        let tile = next_tile(tiles, place, rule);
        if tile != 0 {
            next.insert(place, tile);
        }
    }
    next
}

/// Works out 64 cells at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bits;

impl Algorithm for Bits {
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells {
        let mut tiles = pack(alive);
        for _ in 0..generations {
            tiles = next_generation(&tiles, rule);
        }
        unpack(&tiles)
    }
}

/// `cargo run --release -p steps --example step3_bits`
pub fn main() -> Result<(), Error> {
    steps::run_r_pentomino::<Life<Bits>>()
}
