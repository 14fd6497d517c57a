//! Turns an algorithm into a backend, so that each of steps 2 to 5 needs only its algorithm.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use gol_core::{Backend, CellState, Coordinate, Error, Grid, LifeLike, tick_cell};

use crate::set::Set;

/// The alive cells.
pub type Cells = BTreeSet<Coordinate>;

/// A way to compute later generations. A type that implements this trait holds no data: it only
/// names the algorithm.
///
/// The supertraits are those that a `Backend` must have. [`Life<A>`], below, has them only if its
/// algorithm `A` does.
pub trait Algorithm: Clone + Debug + Eq + Hash + Send + Sync {
    /// The alive cells, `generations` later. `rule.next(state, alive_neighbours)` is the next state
    /// of one cell.
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells;
}

/// The set of step 1, but run by the algorithm `A`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Life<A> {
    set: Set,
    /// Takes no memory. Rust needs some field to mention `A`.
    algorithm: PhantomData<A>,
}

impl<A: Algorithm> Life<A> {
    fn new(set: Set) -> Self {
        Self {
            set,
            algorithm: PhantomData,
        }
    }

    fn advanced(&self, rules: impl Fn(CellState, u8) -> CellState, generations: u64) -> Self {
        // This asks `rules` about each state and each count once, and keeps the answers.
        let table = LifeLike::from_fn(rules);
        let alive = A::run(&self.set.alive, table, generations);
        Self::new(Set { alive })
    }
}

impl<A: Algorithm> Grid for Life<A> {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.set.at(cell)
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        self.set.number_of_alive_neighbours(cell)
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        Self::new(self.set.map_participating_cells(next))
    }

    /// Runs the algorithm for one generation. The library's `tick` calls this with `tick_cell`.
    ///
    /// The `tick` of step 0 uses the three methods above instead. The tests check that both ways
    /// give the same grid.
    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        self.advanced(rules, 1)
    }
}

impl<A: Algorithm> Backend for Life<A> {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        Ok(Self::new(Set::from_alive_cells(cells)?))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.set.alive_cells()
    }

    /// Gives the algorithm all the generations in one call, which steps 3 to 5 need for their
    /// speed. The default method would call `tick` once for each generation.
    fn after(&self, generations: u64) -> Self {
        self.advanced(tick_cell, generations)
    }
}
