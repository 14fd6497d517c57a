//! Advances the middle one of 3x3 random tiles, and checks both the result and the report of which
//! tiles are near enough to see a change.

use std::array;

use gol_kernel::{SmallTile, TileUpdate};

use crate::common::{Board, advance, kernels, random_board, span};

/// The indices of the 3x3 tiles of a board, in reading order.
const ALL_TILES: [u32; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const MIDDLE_TILE: u32 = 4;

/// One cell in which an output tile differs from the result that overwrites it.
struct Difference {
    x: usize,
    y: usize,
    /// The tiles that are within four cells of that cell. The low three bits are the top row of
    /// tiles, and the lowest bit of each three is the western tile.
    affected_tiles: u16,
}

const DIFFERENCES: [Difference; 5] = [
    // This cell is just too far from the west and south edges for any other tile to see it.
    Difference {
        x: 4,
        y: 19,
        affected_tiles: 0b000_010_000,
    },
    // This cell is near the north-west corner.
    Difference {
        x: 3,
        y: 3,
        affected_tiles: 0b000_011_011,
    },
    // This cell is near the east edge.
    Difference {
        x: 20,
        y: 9,
        affected_tiles: 0b000_110_000,
    },
    // This cell is near the south edge.
    Difference {
        x: 9,
        y: 20,
        affected_tiles: 0b010_010_000,
    },
    // This cell is outside the tile, so there is no difference.
    Difference {
        x: 24,
        y: 0,
        affected_tiles: 0,
    },
];

/// One of the 3x3 tiles of a board, which are numbered in reading order.
fn cut_tile(board: &Board, index: u32) -> SmallTile {
    let left = index as usize % 3 * SmallTile::SIDE;
    let top = index as usize / 3 * SmallTile::SIDE;
    let mut tile = SmallTile::EMPTY;
    for y in 0..SmallTile::SIDE {
        tile.toggle(y, (board[top + y] >> left) as u64);
    }
    tile
}

#[test]
fn small_tiles_come_out_as_the_table_says_and_report_which_tiles_see_a_change() {
    for (seed, (kernel, table)) in (0..).zip(kernels()) {
        let mut board = random_board(seed);
        let inputs = ALL_TILES.map(|index| cut_tile(&board, index));
        for generations in 1..=SmallTile::MAX_GENERATIONS {
            board = advance(board, &table, 1);
            let expected = cut_tile(&board, MIDDLE_TILE);

            // The same tile is advanced five times, and each result overwrites a different output.
            let mut outputs = DIFFERENCES.map(|difference| {
                let mut tile = expected.clone();
                tile.toggle(difference.y, 1 << difference.x);
                tile
            });
            let mut updates: [TileUpdate; 5] =
                array::from_fn(|i| TileUpdate::new(ALL_TILES, i as u32));
            kernel.advance_small_tiles(&inputs, &mut updates, span(generations), &mut outputs);

            for output in &outputs {
                assert_eq!(*output, expected, "{generations}, {kernel:?}");
            }
            assert_eq!(
                updates.map(|update| update.affected_tiles),
                DIFFERENCES.map(|difference| difference.affected_tiles)
            );
        }
    }
}
