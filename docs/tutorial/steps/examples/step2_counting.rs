//! Step 2: each alive cell tells its neighbours that it is there, so that no cell has to ask.

use std::collections::BTreeMap;

use gol_core::CellState::{self, Alive, Dead};
use gol_core::{Coordinate, Error, LifeLike};
use steps::{Algorithm, Cells, Life};

/// A `LifeLike` is a table of the rules: `rule.next(state, count)` looks up the next state of a
/// cell.
fn next_generation(alive: &Cells, rule: LifeLike) -> Cells {
    // For each participating cell: its state, and its number of alive neighbours.
    // The alive cells go in first, so any cell that is added later is dead.
    let mut counts: BTreeMap<Coordinate, (CellState, u8)> =
        alive.iter().map(|&cell| (cell, (Alive, 0))).collect();
    for cell in alive {
        for neighbour in cell.neighbours() {
            let (_state, count) = counts.entry(neighbour).or_insert((Dead, 0));
            *count += 1;
        }
    }
    counts.retain(|_cell, (state, count)| rule.next(*state, *count).is_alive());
    counts.into_keys().collect()
}

/// Counts outwards from the alive cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counting;

impl Algorithm for Counting {
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells {
        let mut alive = alive.clone();
        for _ in 0..generations {
            alive = next_generation(&alive, rule);
        }
        alive
    }
}

/// `cargo run --release -p steps --example step2_counting`
pub fn main() -> Result<(), Error> {
    steps::run_r_pentomino::<Life<Counting>>()
}
