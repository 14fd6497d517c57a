//! Advances a random square of cells on a [`SoupBoard`]. After each step, it is compared with a
//! plain [`Board`], which has a `u128` for each row and is advanced by the rule's table.

use gol_core::Coordinate;
use gol_kernel::{Kernel, SoupBoard};

use crate::common::{BOARD_SIDE, Board, advance, kernels, random_board};

/// A board whose middle 24x24 cells are random, and whose other cells are dead.
fn random_square(seed: u64) -> Board {
    const MIDDLE_COLUMNS: u128 = 0xFF_FFFF << 24;

    let random = random_board(seed);
    let mut board = [0; BOARD_SIDE];
    for y in 24..48 {
        board[y] = random[y] & MIDDLE_COLUMNS;
    }
    board
}

/// Copies the cells of `soup_board` to a plain board, whose top left cell is the one at `corner`.
fn read_board(kernel: &Kernel, soup_board: &SoupBoard, corner: Coordinate) -> Board {
    let mut rows = Vec::new();
    kernel.list_rows(soup_board, &mut rows);

    let mut board = [0; BOARD_SIDE];
    for row in rows.into_iter().filter(|row| row.alive != 0) {
        let x = row.start.x - corner.x;
        let y = row.start.y - corner.y;
        let cells = u128::from(row.alive);
        // A row may start to the left of the plain board.
        board[y as usize] |= if x >= 0 { cells << x } else { cells >> -x };
    }
    board
}

#[test]
fn a_board_comes_out_as_the_table_says() {
    for (seed, (kernel, table)) in (0..).zip(kernels()) {
        // A soup board tracks its changes in zones. The position varies, so that some of the
        // squares lie across two zones.
        let corner = Coordinate::new(seed as i64 % 24, seed as i64 * 7 % 120);
        let mut expected = random_square(seed);
        let mut soup_board = SoupBoard::new();
        for (y, cells) in (corner.y..).zip(expected) {
            soup_board.toggle(Coordinate::new(corner.x, y), cells as u64);
        }

        // Five steps are 20 generations, so no cell can cross the plain board's empty margin, which
        // is 24 cells wide.
        for _ in 0..5 {
            let max_steps = 1;
            let steps_taken = kernel.advance_soup_board(&mut soup_board, max_steps);
            assert!(steps_taken == 1 || soup_board.is_asleep());

            expected = advance(expected, &table, SoupBoard::GENERATIONS_PER_STEP as usize);
            let actual = read_board(&kernel, &soup_board, corner);
            assert_eq!(actual, expected, "{kernel:?}");
            let population: u32 = expected.iter().map(|row| row.count_ones()).sum();
            assert_eq!(soup_board.population(), u64::from(population));
        }
    }
}
