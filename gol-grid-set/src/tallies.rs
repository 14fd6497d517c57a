//! Counts the neighbours of every cell. Each alive cell adds one to the count of each of its
//! neighbours, so no cell has to look up the eight cells around it.

use std::collections::HashMap;

use gol_core::{CellState, Coordinate};

use crate::hasher::CellHashing;

/// The number of cells in a *strip*, which is a short piece of one row. Widths of 4 and 16 were
/// slower: 4 needs more lookups, and 16 wastes more room.
const STRIP_WIDTH: i64 = 8;

/// All that the rules ask about one cell. It starts as dead, with no alive neighbours.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) state: CellState,
    pub(crate) alive_neighbours: u8,
}

/// A tally for each *participating* cell: one that is alive or has an alive neighbour. The tallies
/// are kept in strips, so that one lookup in the hash map usually finds three adjacent cells.
pub(crate) struct Tallies {
    /// The key of each strip is its leftmost cell.
    strips: HashMap<Coordinate, [Tally; STRIP_WIDTH as usize], CellHashing>,
}

impl Tallies {
    /// Makes room for one and a half strips for each alive cell. That is enough for most patterns,
    /// so the map seldom has to grow.
    pub(crate) fn for_population(population: usize) -> Self {
        Self {
            strips: HashMap::with_capacity_and_hasher(population * 3 / 2, CellHashing::default()),
        }
    }

    /// Marks the cell as alive, and adds one to the count of each of its neighbours.
    #[inline]
    pub(crate) fn add_alive_cell(&mut self, cell: Coordinate) {
        // In each row, the columns `x - 1` to `x + 1` lie in one strip, or in two if `x` is at a
        // strip's end.
        let first_strip = (cell.x - 1).div_euclid(STRIP_WIDTH);
        let last_strip = (cell.x + 1).div_euclid(STRIP_WIDTH);
        for strip_number in first_strip..=last_strip {
            let left = strip_number * STRIP_WIDTH;
            for dy in [-1, 0, 1] {
                let leftmost = Coordinate::new(left, cell.y + dy);
                let strip = self.strips.entry(leftmost).or_default();
                for dx in [-1, 0, 1] {
                    let index_in_strip = cell.x + dx - left;
                    if !(0..STRIP_WIDTH).contains(&index_in_strip) {
                        // This column is in the other strip, and is counted there.
                        continue;
                    }
                    let tally = &mut strip[index_in_strip as usize];
                    match (dx, dy) {
                        (0, 0) => tally.state = CellState::Alive,
                        _ => tally.alive_neighbours += 1,
                    }
                }
            }
        }
    }

    /// The participating cells whose tallies pass the test.
    pub(crate) fn cells_where(self, test: impl Fn(Tally) -> bool) -> Vec<Coordinate> {
        let mut cells = Vec::new();
        for (leftmost, strip) in self.strips {
            for (x, tally) in (leftmost.x..).zip(strip) {
                let participates = tally != Tally::default();
                if participates && test(tally) {
                    cells.push(Coordinate::new(x, leftmost.y));
                }
            }
        }
        cells
    }
}
