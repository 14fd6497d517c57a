//! Makes a [`FocusedGrid`] of cells into a Life backend.
//!
//! A focused grid counts its columns and rows from the top left. A backend's coordinates have their
//! origin in the middle of a finite grid, so this file converts between the two.

use std::fmt;

use gol_core::CellState::{self, Alive, Dead};
use gol_core::{Backend, Control, Coordinate, Error, Grid, Pattern, Topology, tick_cell};

use crate::comonad::{Boundary, FocusedGrid};

/// The most memory that `from_pattern` takes for each cell. Three copies exist at once: the list of
/// rows (1 byte), the growing `Vec` in [`FocusedGrid::from_rows`] (up to 2), and the finished grid
/// (1).
const PEAK_BYTES_PER_CELL: u128 = 1 + 2 + 1;

/// The next state of the focused cell, by Conway's four rules.
///
/// `grid.coflat_map(conway_step)` is the next generation. Any other rule is a function of the same
/// type. For example, this is the rule called Seeds:
///
/// ```
/// use gol_core::CellState::{self, Alive, Dead};
/// use gol_grid_focused::{Boundary, FocusedGrid};
///
/// fn seeds_step(grid: &FocusedGrid<CellState>) -> CellState {
///     match (grid.extract(), grid.local_sum()) {
///         (Dead, 2) => Alive,
///         _ => Dead,
///     }
/// }
///
/// let grid = FocusedGrid::from_rows([[Alive, Dead, Alive]], Boundary::Dead)?;
/// let next = FocusedGrid::from_rows([[Dead, Alive, Dead]], Boundary::Dead)?;
/// assert_eq!(grid.coflat_map(seeds_step), next);
/// # Ok::<(), gol_grid_focused::ShapeError>(())
/// ```
pub fn conway_step(grid: &FocusedGrid<CellState>) -> CellState {
    tick_cell(*grid.extract(), grid.local_sum())
}

impl FocusedGrid<CellState> {
    /// The coordinate of the cell in this column and row.
    fn coordinate_of(&self, column: usize, row: usize) -> Coordinate {
        let x = column as i64 - self.width() as i64 / 2;
        let y = row as i64 - self.height() as i64 / 2;
        Coordinate::new(x, y)
    }

    fn coordinate_of_focus(&self) -> Coordinate {
        let (column, row) = self.focus();
        self.coordinate_of(column, row)
    }

    /// The same cells, focused on this coordinate. Returns `None` if it is outside the grid.
    fn focused_on(&self, cell: &Coordinate) -> Option<Self> {
        let top_left = self.coordinate_of(0, 0);
        let column = usize::try_from(cell.x.checked_sub(top_left.x)?).ok()?;
        let row = usize::try_from(cell.y.checked_sub(top_left.y)?).ok()?;
        self.with_focus(column, row).ok()
    }
}

impl Grid for FocusedGrid<CellState> {
    type Coordinate = Coordinate;

    fn at(&self, coordinate: &Coordinate) -> CellState {
        match self.focused_on(coordinate) {
            Some(view) => *view.extract(),
            None => Dead,
        }
    }

    fn number_of_alive_neighbours(&self, coordinate: &Coordinate) -> u8 {
        match self.focused_on(coordinate) {
            Some(view) => view.local_sum(),
            None => 0,
        }
    }

    /// Asks `next` about each cell that is alive or has an alive neighbour. All other cells stay
    /// dead.
    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        self.coflat_map(|view| {
            let participates = view.extract().is_alive() || view.local_sum() > 0;
            if participates {
                next(&view.coordinate_of_focus())
            } else {
                Dead
            }
        })
    }
}

impl Backend for FocusedGrid<CellState> {
    /// Always fails, because a focused grid needs a size and this method is not given one. Use
    /// [`from_pattern`](Backend::from_pattern) or the builder, with a finite topology.
    fn from_alive_cells(_: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        Err(Error::NeedsFiniteGrid)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.rows().enumerate().flat_map(move |(row, cells)| {
            let alive = cells.iter().enumerate().filter(|(_, cell)| cell.is_alive());
            alive.map(move |(column, _)| self.coordinate_of(column, row))
        })
    }

    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        let ((width, height), boundary) = if let Some(size) = topology.as_torus() {
            (size, Boundary::Wrap)
        } else if let Some(size) = topology.as_bounded_plane() {
            (size, Boundary::Dead)
        } else if topology.is_unbounded() {
            return Err(Error::NeedsFiniteGrid);
        } else {
            return Err(Error::UnsupportedTopology(topology));
        };
        topology.require_fit(pattern)?;
        control.check_memory(PEAK_BYTES_PER_CELL * u128::from(width) * u128::from(height))?;

        let mut rows = vec![vec![Dead; width as usize]; height as usize];
        for cell in pattern.cells::<Coordinate>()? {
            // The origin is in the middle of the grid. `require_fit` has ruled out any cell
            // outside.
            let column = (cell.x + i64::from(width / 2)) as usize;
            let row = (cell.y + i64::from(height / 2)) as usize;
            rows[row][column] = Alive;
        }
        Self::from_rows(rows, boundary).map_err(|error| Error::Backend(error.to_string()))
    }

    /// Changes one cell, and does not move the focus.
    fn set_cell(&mut self, x: i64, y: i64, state: CellState) -> Result<(), Error> {
        let cell = Coordinate::new(x, y);
        // A cell outside the grid is already dead, so only making it alive is an error.
        if state.is_alive() {
            let single_cell = Pattern::from_cells([cell], &Control::new())?;
            self.topology().require_fit(&single_cell)?;
        }
        *self = self.coflat_map(|view| {
            if view.coordinate_of_focus() == cell {
                state
            } else {
                *view.extract()
            }
        });
        Ok(())
    }

    /// A torus or a bounded plane, depending on the grid's [`Boundary`].
    ///
    /// # Panics
    /// If a side is longer than the 2,000,000,000 cells that a topology allows. Only
    /// [`from_rows`](FocusedGrid::from_rows) can make such a grid.
    fn topology(&self) -> Topology {
        const SIDE_TOO_LONG: &str = "a side must be at most 2,000,000,000 cells";

        let width = u32::try_from(self.width()).expect(SIDE_TOO_LONG);
        let height = u32::try_from(self.height()).expect(SIDE_TOO_LONG);
        let topology = match self.boundary() {
            Boundary::Wrap => Topology::torus(width, height),
            Boundary::Dead => Topology::bounded_plane(width, height),
        };
        topology.expect(SIDE_TOO_LONG)
    }
}

impl fmt::Display for FocusedGrid<CellState> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(f)
    }
}
