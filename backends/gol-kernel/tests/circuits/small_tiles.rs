//! Advances the middle one of 3x3 random tiles, each of 24x24 cells.
//!
//! The kernel writes its result over an *output* tile, and compares the two as it does so. It then
//! reports which of the nine tiles are near enough to a changed cell to be affected.

use std::array;

use gol_kernel::{SmallTile, TileUpdate};

use crate::common::{Board, advance, kernels, random_board, span};

/// The indices of the 3x3 tiles of a board, in reading order.
const ALL_TILES: [u32; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const MIDDLE_TILE: u32 = 4;

/// The only cell in which an output tile differs from the result, and what the kernel must report.
struct Difference {
    x: usize,
    y: usize,
    /// Bit `i` is set if tile `i` is within four cells of (`x`, `y`). So a binary literal lists the
    /// tiles backwards, from the south-east to the north-west.
    affected_slots: u16,
}

const DIFFERENCES: [Difference; 5] = [
    // This cell is just too far from the west and south edges for any other tile to see it.
    Difference {
        x: 4,
        y: 19,
        affected_slots: 0b000_010_000,
    },
    // This cell is near the north-west corner.
    Difference {
        x: 3,
        y: 3,
        affected_slots: 0b000_011_011,
    },
    // This cell is near the east edge.
    Difference {
        x: 20,
        y: 9,
        affected_slots: 0b000_110_000,
    },
    // This cell is near the south edge.
    Difference {
        x: 9,
        y: 20,
        affected_slots: 0b010_010_000,
    },
    // This cell is outside the tile, so there is no difference.
    Difference {
        x: 24,
        y: 0,
        affected_slots: 0,
    },
];

/// One of the 3x3 tiles of a board, which are numbered in reading order.
fn cut_tile(board: &Board, index: u32) -> SmallTile {
    let left = index as usize % 3 * SmallTile::SIDE;
    let top = index as usize / 3 * SmallTile::SIDE;
    let mut tile = SmallTile::EMPTY;
    for y in 0..SmallTile::SIDE {
        // The tile starts empty, so toggling sets the cells.
        tile.toggle(y, (board[top + y] >> left) as u64);
    }
    tile
}

#[test]
fn a_small_tile_follows_the_rule_and_reports_the_tiles_that_a_change_affects() {
    for (seed, (kernel, table)) in (0..).zip(kernels()) {
        let mut board = random_board(seed);
        let inputs = ALL_TILES.map(|index| cut_tile(&board, index));
        for generations in 1..=SmallTile::MAX_GENERATIONS {
            board = advance(board, &table, 1);
            let expected = cut_tile(&board, MIDDLE_TILE);

            // Each of the five outputs starts as the expected result with one cell flipped. The
            // middle tile is then advanced into each output.
            let mut outputs = DIFFERENCES.map(|difference| {
                let mut tile = expected.clone();
                tile.toggle(difference.y, 1 << difference.x);
                tile
            });
            let mut updates: [TileUpdate; 5] =
                array::from_fn(|output_index| TileUpdate::new(ALL_TILES, output_index as u32));
            kernel.advance_small_tiles(&inputs, &mut updates, span(generations), &mut outputs);

            for output in &outputs {
                assert_eq!(*output, expected, "{generations}, {kernel:?}");
            }
            assert_eq!(
                updates.map(|update| update.affected_slots),
                DIFFERENCES.map(|difference| difference.affected_slots)
            );
        }
    }
}
