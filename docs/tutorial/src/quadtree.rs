//! A quadtree that stores each distinct square once, and the way from cells to it and back.

use std::collections::BTreeMap;

use gol_core::Coordinate;
use indexmap::IndexSet;

use crate::Cells;

/// The number of a square. Equal squares have the same one. A square of level `n` is 2^`n` cells across.
pub type Square = usize;

/// A square of any level with no alive cell.
pub const EMPTY: Square = 0;
/// The square that is one alive cell.
pub const ALIVE: Square = 1;
/// The column and row of each quarter of a square, in reading order.
pub const CORNERS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// The four quarters of every square that has been seen.
#[derive(Debug)]
pub struct Quadtree(IndexSet<[Square; 4]>);

impl Quadtree {
    /// A tree, and in it the square of this level around the origin. The cells must fit that square.
    pub fn of_cells(alive: &Cells, level: u32) -> (Self, Square) {
        // One cell has no quarters, so `ALIVE` takes its number with some that no square has.
        let mut tree = Self([[EMPTY; 4], [Square::MAX; 4]].into());
        let mut squares: BTreeMap<Coordinate, Square> = alive.iter().map(|&cell| (cell, ALIVE)).collect();
        let four = |squares: &BTreeMap<_, _>, x, y| places_from(x, y).map(|at| *squares.get(&at).unwrap_or(&EMPTY));
        for _ in 1..level {
            let parents: Cells = squares.keys().map(|at| Coordinate::new(at.x >> 1, at.y >> 1)).collect();
            squares = parents.into_iter().map(|at| (at, tree.join(four(&squares, 2 * at.x, 2 * at.y)))).collect();
        }
        let root = tree.join(four(&squares, -1, -1));
        (tree, root)
    }

    /// The square with these quarters. It is new only if it has not been seen.
    pub fn join(&mut self, quarters: [Square; 4]) -> Square {
        self.0.insert_full(quarters).0
    }

    /// The quarters of a square's quarters, as four rows of four.
    pub fn sixteenths(&self, square: Square) -> [[Square; 4]; 4] {
        [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| self.0[self.0[square][y / 2 * 2 + x / 2]][y % 2 * 2 + x % 2]))
    }

    /// The alive cells of a square of this level around the origin.
    pub fn cells(&self, square: Square, level: u32) -> Cells {
        let split = |square, x, y| places_from(x, y).into_iter().zip(self.0[square]).filter(|&(_, part)| part != EMPTY);
        let mut squares: Vec<(Coordinate, Square)> = split(square, -1, -1).collect();
        for _ in 1..level {
            squares = squares.into_iter().flat_map(|(at, square)| split(square, 2 * at.x, 2 * at.y)).collect();
        }
        squares.into_iter().map(|(cell, _)| cell).collect()
    }
}

/// The two by two places whose top left is this one.
fn places_from(x: i64, y: i64) -> [Coordinate; 4] {
    CORNERS.map(|(dx, dy)| Coordinate::new(x + dx as i64, y + dy as i64))
}
