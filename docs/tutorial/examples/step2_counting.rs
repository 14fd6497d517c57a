//! Step 2: each alive cell tells its neighbours that it is there, so that no cell has to ask.

use std::collections::BTreeMap;

use gol_core::CellState::{self, Alive, Dead};
use gol_core::{Coordinate, Error, LifeLike};
use tutorial::{Cells, Life, Method};

fn next_generation(alive: &Cells, rule: LifeLike) -> Cells {
    // For each participating cell: its state, and its number of alive neighbours.
    let mut counts: BTreeMap<Coordinate, (CellState, u8)> = alive.iter().map(|&cell| (cell, (Alive, 0))).collect();
    for neighbour in alive.iter().flat_map(Coordinate::neighbours) {
        let (_, count) = counts.entry(neighbour).or_insert((Dead, 0));
        *count += 1;
    }
    counts.retain(|_, &mut (state, count)| rule.next(state, count).is_alive());
    counts.into_keys().collect()
}

/// Counts outwards from the alive cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counting;

impl Method for Counting {
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells {
        (0..generations).fold(alive.clone(), |alive, _| next_generation(&alive, rule))
    }
}

#[cfg(test)]
gol_conformance::conformance!(Life<Counting>, [Unbounded]);

/// `cargo run --release --example step2_counting`
pub fn main() -> Result<(), Error> {
    tutorial::run_r_pentomino::<Life<Counting>>()
}
