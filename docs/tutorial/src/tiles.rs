//! Packs cells into 8x8 tiles, and unpacks them.

use std::collections::BTreeMap;

use gol_core::Coordinate;

use crate::Cells;

/// Tiles by their place. The tile at (1, 0) begins with the cell (8, 0), and bit `8 * row + column` is one cell.
pub type Tiles = BTreeMap<Coordinate, u64>;

/// The tiles that hold these cells.
pub fn pack(alive: &Cells) -> Tiles {
    let mut tiles = Tiles::new();
    for cell in alive {
        let place = Coordinate::new(cell.x.div_euclid(8), cell.y.div_euclid(8));
        *tiles.entry(place).or_default() |= 1 << (8 * cell.y.rem_euclid(8) + cell.x.rem_euclid(8));
    }
    tiles
}

/// The cells that these tiles hold.
pub fn unpack(tiles: Tiles) -> Cells {
    let cells = |(place, tile): (Coordinate, u64)| {
        let bits = (0..64).filter(move |bit| tile >> bit & 1 == 1);
        bits.map(move |bit| Coordinate::new(8 * place.x + bit % 8, 8 * place.y + bit / 8))
    };
    tiles.into_iter().flat_map(cells).collect()
}
