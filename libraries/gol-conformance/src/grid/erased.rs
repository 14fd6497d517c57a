//! Type erasure for backends. [`AnyBackend`] and [`AnyGrid`] hide a backend's type behind pointers,
//! so that the checks are compiled once, and not again for each backend.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};

use gol_core::{Backend, CellState, Control, Error, Pattern, Rectangle, Topology, tick};

use crate::convert::to_cell;
use crate::oracle::{Cell, Rule};

/// A closure for `map_participating_cells`, which says whether a cell is alive in the new grid.
pub(super) type IsAliveFn<'a> = &'a (dyn Fn(Cell) -> bool + Sync);

/// A closure for `apply_simultaneously`, which gives a cell's next state from its state and its
/// number of alive neighbours.
pub(super) type NextStateFn<'a> = &'a (dyn Fn(CellState, u8) -> CellState + Sync);

/// Turns a rule that counts neighbours, such as `B36/S23`, into a closure for
/// `apply_simultaneously`.
pub(super) fn next_state_closure(rule: &Rule) -> impl Fn(CellState, u8) -> CellState + Sync {
    move |state, count| rule.is_alive_next_by_count(state.is_alive(), count).into()
}

/// The constructors of one backend.
#[derive(Clone, Copy)]
pub(super) struct AnyBackend {
    pub(super) from_pattern: fn(&Pattern, Topology) -> Result<AnyGrid, Error>,
    pub(super) from_alive_cells: fn(&[Cell]) -> Result<AnyGrid, Error>,
    /// Like `from_alive_cells`, for cells that may be too far out for an `i64`. A pattern can hold
    /// such cells.
    pub(super) from_far_cells: fn(&Pattern) -> Result<AnyGrid, Error>,
}

impl AnyBackend {
    pub(super) fn of<G: Backend + 'static>() -> Self {
        Self {
            from_pattern: |pattern, topology| {
                G::from_pattern(pattern, topology, &Control::new()).map(erase)
            },
            from_alive_cells: |cells| {
                G::from_alive_cells(cells.iter().map(|&(x, y)| G::cell(x, y))).map(erase)
            },
            from_far_cells: |pattern| G::from_alive_cells(pattern.cells()?).map(erase),
        }
    }
}

/// A grid of any backend.
pub(super) type AnyGrid = Box<dyn DynGrid>;

/// The methods of [`Backend`] and its supertraits, with no generic or associated types.
pub(super) trait DynGrid: Any + Send + Sync {
    fn at(&self, cell: Cell) -> CellState;
    fn is_alive(&self, cell: Cell) -> bool;
    fn number_of_alive_neighbours(&self, cell: Cell) -> u8;
    fn alive_cells(&self, max_cells: usize) -> Vec<Cell>;
    /// Like `alive_cells`, for cells that may be too far out for an `i64`.
    fn far_cells(&self) -> Result<Pattern, Error>;
    fn to_pattern(&self) -> Result<Pattern, Error>;
    fn is_empty(&self) -> bool;
    fn population(&self) -> u64;
    fn bounds(&self) -> Result<Option<Rectangle>, Error>;
    fn topology(&self) -> Topology;
    fn equals(&self, other: &AnyGrid) -> bool;
    fn hash(&self, hasher: &RandomState) -> u64;
    fn boxed_clone(&self) -> AnyGrid;
    fn clone_and_set_cell(&self, cell: Cell, state: CellState) -> Result<AnyGrid, Error>;
    fn tick(&self) -> AnyGrid;
    fn after(&self, generations: u64) -> AnyGrid;
    fn map_participating_cells(&self, is_alive: IsAliveFn<'_>) -> AnyGrid;
    fn apply_simultaneously(&self, next_state: NextStateFn<'_>) -> AnyGrid;
    /// The default implementation of `apply_simultaneously`, even if the backend overrides it.
    fn apply_cell_by_cell(&self, next_state: NextStateFn<'_>) -> AnyGrid;
}

/// The wrapper that implements [`DynGrid`]. If backends implemented it directly, its methods would
/// clash with those of the same names in [`Backend`].
struct Erased<G>(G);

fn erase<G: Backend + 'static>(grid: G) -> AnyGrid {
    Box::new(Erased(grid))
}

impl<G: Backend + 'static> DynGrid for Erased<G> {
    fn at(&self, (x, y): Cell) -> CellState {
        self.0.at(&G::cell(x, y))
    }

    fn is_alive(&self, (x, y): Cell) -> bool {
        self.0.is_alive(x, y)
    }

    fn number_of_alive_neighbours(&self, (x, y): Cell) -> u8 {
        self.0.number_of_alive_neighbours(&G::cell(x, y))
    }

    fn alive_cells(&self, max_cells: usize) -> Vec<Cell> {
        self.0
            .alive_cells()
            .take(max_cells)
            .map(|position| to_cell(&position))
            .collect()
    }

    fn far_cells(&self) -> Result<Pattern, Error> {
        Pattern::from_cells(self.0.alive_cells(), &Control::new())
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        self.0.to_pattern(&Control::new())
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn population(&self) -> u64 {
        self.0.population()
    }

    fn bounds(&self) -> Result<Option<Rectangle>, Error> {
        self.0.bounds()
    }

    fn topology(&self) -> Topology {
        self.0.topology()
    }

    fn equals(&self, other: &AnyGrid) -> bool {
        let other: &dyn Any = other.as_ref();
        other
            .downcast_ref::<Self>()
            .is_some_and(|other| self.0 == other.0)
    }

    fn hash(&self, hasher: &RandomState) -> u64 {
        hasher.hash_one(&self.0)
    }

    fn boxed_clone(&self) -> AnyGrid {
        erase(self.0.clone())
    }

    fn clone_and_set_cell(&self, (x, y): Cell, state: CellState) -> Result<AnyGrid, Error> {
        let mut grid = self.0.clone();
        grid.set_cell(x, y, state)?;
        Ok(erase(grid))
    }

    fn tick(&self) -> AnyGrid {
        erase(tick(&self.0))
    }

    fn after(&self, generations: u64) -> AnyGrid {
        erase(self.0.after(generations))
    }

    fn map_participating_cells(&self, is_alive: IsAliveFn<'_>) -> AnyGrid {
        let next = self
            .0
            .map_participating_cells(|position| is_alive(to_cell(position)).into());
        erase(next)
    }

    fn apply_simultaneously(&self, next_state: NextStateFn<'_>) -> AnyGrid {
        erase(self.0.apply_simultaneously(next_state))
    }

    fn apply_cell_by_cell(&self, next_state: NextStateFn<'_>) -> AnyGrid {
        let grid = &self.0;
        let next = grid.map_participating_cells(|cell| {
            next_state(grid.at(cell), grid.number_of_alive_neighbours(cell))
        });
        erase(next)
    }
}
