//! Makes a backend of a way to run cells, so that a step needs no code but its own idea.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use gol_core::{Backend, CellState, Coordinate, Error, Grid, LifeLike};

use crate::set::Set;

/// The alive cells.
pub type Cells = BTreeSet<Coordinate>;

/// A way to run cells.
pub trait Method: Clone + Debug + Eq + Hash + Send + Sync {
    /// The cells after so many generations of the rule.
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells;
}

/// The set of step 1, but run by the method `M`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Life<M>(Set, PhantomData<M>);

impl<M> Life<M> {
    fn new(set: Set) -> Self {
        Self(set, PhantomData)
    }
}

impl<M: Method> Grid for Life<M> {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.0.at(cell)
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        self.0.number_of_alive_neighbours(cell)
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        Self::new(self.0.map_participating_cells(next))
    }

    /// This is what `tick` calls. The four rules become a table, which the method follows.
    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        Self::new(Set(M::run(&self.0.0, LifeLike::from_fn(rules), 1)))
    }
}

impl<M: Method> Backend for Life<M> {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        Set::from_alive_cells(cells).map(Self::new)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.0.alive_cells()
    }

    fn after(&self, generations: u64) -> Self {
        Self::new(Set(M::run(&self.0.0, LifeLike::conway(), generations)))
    }
}
