//! A backend and its grids behind pointers, so that the checks are compiled once, and not again for
//! each backend.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};

use gol_core::{Backend, CellState, Control, Error, Pattern, Rectangle, Topology, tick};

use crate::cases::cell;
use crate::oracle::Cell;

/// The ways to build a grid of one backend.
#[derive(Clone, Copy)]
pub(super) struct AnyBackend {
    pub(super) from_pattern: fn(&Pattern, Topology) -> Result<AnyGrid, Error>,
    pub(super) from_alive_cells: fn(&[Cell]) -> Result<AnyGrid, Error>,
    /// `from_alive_cells`, for cells that may lie beyond `i64`.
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
pub(super) type AnyGrid = Box<dyn Methods>;

/// The methods of [`Backend`], without its types.
pub(super) trait Methods: Any + Send + Sync {
    fn at(&self, place: Cell) -> CellState;
    fn is_alive(&self, place: Cell) -> bool;
    fn number_of_alive_neighbours(&self, place: Cell) -> u8;
    fn alive_cells(&self, limit: usize) -> Vec<Cell>;
    /// `alive_cells`, for cells that may lie beyond `i64`.
    fn far_cells(&self) -> Result<Pattern, Error>;
    fn to_pattern(&self) -> Result<Pattern, Error>;
    fn is_empty(&self) -> bool;
    fn population(&self) -> u64;
    fn bounds(&self) -> Result<Option<Rectangle>, Error>;
    fn topology(&self) -> Topology;
    fn equals(&self, other: &AnyGrid) -> bool;
    fn hash(&self, hasher: &RandomState) -> u64;
    fn copy(&self) -> AnyGrid;
    /// A clone, on which `set_cell` has been called.
    fn with_cell(&self, place: Cell, state: CellState) -> Result<AnyGrid, Error>;
    fn tick(&self) -> AnyGrid;
    fn after(&self, generations: u64) -> AnyGrid;
    fn map_participating_cells(&self, next: &(dyn Fn(Cell) -> bool + Sync)) -> AnyGrid;
    fn apply_simultaneously(&self, rules: &(dyn Fn(CellState, u8) -> CellState + Sync)) -> AnyGrid;
    /// `apply_simultaneously` as the trait provides it, even if the backend has its own.
    fn apply_cell_by_cell(&self, rules: &(dyn Fn(CellState, u8) -> CellState + Sync)) -> AnyGrid;
}

struct Erased<G>(G);

fn erase<G: Backend + 'static>(grid: G) -> AnyGrid {
    Box::new(Erased(grid))
}

impl<G: Backend + 'static> Methods for Erased<G> {
    fn at(&self, (x, y): Cell) -> CellState {
        self.0.at(&G::cell(x, y))
    }

    fn is_alive(&self, (x, y): Cell) -> bool {
        self.0.is_alive(x, y)
    }

    fn number_of_alive_neighbours(&self, (x, y): Cell) -> u8 {
        self.0.number_of_alive_neighbours(&G::cell(x, y))
    }

    fn alive_cells(&self, limit: usize) -> Vec<Cell> {
        self.0
            .alive_cells()
            .take(limit)
            .map(|alive| cell(&alive))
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

    fn copy(&self) -> AnyGrid {
        erase(self.0.clone())
    }

    fn with_cell(&self, (x, y): Cell, state: CellState) -> Result<AnyGrid, Error> {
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

    fn map_participating_cells(&self, next: &(dyn Fn(Cell) -> bool + Sync)) -> AnyGrid {
        erase(
            self.0
                .map_participating_cells(|asked| next(cell(asked)).into()),
        )
    }

    fn apply_simultaneously(&self, rules: &(dyn Fn(CellState, u8) -> CellState + Sync)) -> AnyGrid {
        erase(self.0.apply_simultaneously(rules))
    }

    fn apply_cell_by_cell(&self, rules: &(dyn Fn(CellState, u8) -> CellState + Sync)) -> AnyGrid {
        erase(
            self.0.map_participating_cells(|c| {
                rules(self.0.at(c), self.0.number_of_alive_neighbours(c))
            }),
        )
    }
}
