//! Packs cells into 8x8 tiles, and unpacks them.

use std::collections::BTreeMap;

use gol_core::Coordinate;

use crate::life::Cells;

/// Tiles by their place, which is counted in tiles: the one at (1, 0) begins with the cell (8, 0).
/// Bit `8 * row + column` of a tile is 1 if that cell is alive. A tile with no alive cell is left
/// out.
pub type Tiles = BTreeMap<Coordinate, u64>;

/// The tile at this place.
pub fn tile_at(tiles: &Tiles, x: i64, y: i64) -> u64 {
    tiles.get(&Coordinate::new(x, y)).copied().unwrap_or(0)
}

/// The tiles that hold these cells.
pub fn pack(alive: &Cells) -> Tiles {
    let mut tiles = Tiles::new();
    for cell in alive {
        // Unlike `/` and `%`, these round down: the cell at x = -1 is in tile -1, column 7.
        let place = Coordinate::new(cell.x.div_euclid(8), cell.y.div_euclid(8));
        let column = cell.x.rem_euclid(8);
        let row = cell.y.rem_euclid(8);
        let tile = tiles.entry(place).or_insert(0);
        *tile |= bit_of(column, row);
    }
    tiles
}

/// The cells that these tiles hold.
pub fn unpack(tiles: &Tiles) -> Cells {
    let mut alive = Cells::new();
    for (place, tile) in tiles {
        for row in 0..8 {
            for column in 0..8 {
                if (tile & bit_of(column, row)) != 0 {
                    alive.insert(Coordinate::new(8 * place.x + column, 8 * place.y + row));
                }
            }
        }
    }
    alive
}

/// A tile in which only this cell is alive.
fn bit_of(column: i64, row: i64) -> u64 {
    1 << (8 * row + column)
}
