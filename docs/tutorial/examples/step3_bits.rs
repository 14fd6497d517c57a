//! Step 3: keep an 8x8 tile of cells in a `u64`, and count the neighbours of all 64 at once.

use gol_core::CellState::{Alive, Dead};
use gol_core::{Coordinate, Error, LifeLike};
use tutorial::{Cells, Life, Method, Tiles, pack, unpack};

/// The cells of a tile's left column, and of its right one.
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;

/// The tile at this place, one generation later.
pub fn next_tile(tiles: &Tiles, place: Coordinate, rule: LifeLike) -> u64 {
    // Slide the tile each way, so that every cell has one of its neighbours in its own bit.
    let [above, level, below] = [place.y - 1, place.y, place.y + 1].map(|y| {
        let [left, tile, right] = [-1, 0, 1].map(|dx| *tiles.get(&Coordinate::new(place.x + dx, y)).unwrap_or(&0));
        [tile << 1 & !LEFT | left >> 7 & LEFT, tile, tile >> 1 & !RIGHT | right << 7 & RIGHT]
    });
    let north = [0, 1, 2].map(|i| level[i] << 8 | above[i] >> 56);
    let south = [0, 1, 2].map(|i| level[i] >> 8 | below[i] << 56);
    let [west, tile, east] = level;

    let mut digits = [0; 4]; // The ones, twos, fours and eights of 64 counts.
    for mut carry in north.into_iter().chain(south).chain([west, east]) {
        for digit in &mut digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    // The cells whose count is `n`, and then those whose count would make them alive.
    let counted = |n: u8| (0..4).fold(!0, |cells, i| cells & if n >> i & 1 == 1 { digits[i] } else { !digits[i] });
    let next = |state| (0..=8).filter(|&n| rule.next(state, n).is_alive()).fold(0, |cells, n| cells | counted(n));
    tile & next(Alive) | !tile & next(Dead)
}

/// Works out every tile that has alive cells, and those around it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bits;

impl Method for Bits {
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells {
        unpack((0..generations).fold(pack(alive), |tiles, _| {
            let places: Cells = tiles.keys().flat_map(Coordinate::neighbourhood).collect();
            places.into_iter().map(|at| (at, next_tile(&tiles, at, rule))).filter(|&(_, tile)| tile != 0).collect()
        }))
    }
}

#[cfg(test)]
gol_conformance::conformance!(Life<Bits>, [Unbounded]);

/// `cargo run --release --example step3_bits`
pub fn main() -> Result<(), Error> {
    tutorial::run_r_pentomino::<Life<Bits>>()
}
