//! A focused grid of cells, as a Life backend.

use std::fmt;

use gol_core::CellState::{self, Alive, Dead};
use gol_core::{Backend, Control, Coordinate, Error, Grid, Pattern, Topology, tick_cell};

use crate::{Boundary, FocusedGrid};

/// The next state of the focused cell, by Conway's four rules.
///
/// `grid.coflat_map(conway_step)` is the next generation. A rule of your own can be a `match`:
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
/// assert_eq!(grid.coflat_map(seeds_step), FocusedGrid::from_rows([[Dead, Alive, Dead]], Boundary::Dead)?);
/// # Ok::<(), gol_grid_focused::ShapeError>(())
/// ```
pub fn conway_step(grid: &FocusedGrid<CellState>) -> CellState {
    tick_cell(*grid.extract(), grid.local_sum())
}

impl FocusedGrid<CellState> {
    /// As on every bounded grid, the origin is in the middle.
    fn coordinate(&self, (column, row): (usize, usize)) -> Coordinate {
        Coordinate::new(
            column as i64 - self.width() as i64 / 2,
            row as i64 - self.height() as i64 / 2,
        )
    }

    fn focused_on(&self, cell: &Coordinate) -> Option<Self> {
        let corner = self.coordinate((0, 0));
        let from_corner = |at: i64, start: i64| usize::try_from(at.checked_sub(start)?).ok();
        self.with_focus(
            from_corner(cell.x, corner.x)?,
            from_corner(cell.y, corner.y)?,
        )
        .ok()
    }
}

impl Grid for FocusedGrid<CellState> {
    type Coordinate = Coordinate;

    fn at(&self, coordinate: &Coordinate) -> CellState {
        self.focused_on(coordinate)
            .map_or(Dead, |view| *view.extract())
    }

    fn number_of_alive_neighbours(&self, coordinate: &Coordinate) -> u8 {
        self.focused_on(coordinate)
            .map_or(0, |view| view.local_sum())
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        self.coflat_map(|view| {
            let participates = view.extract().is_alive() || view.local_sum() > 0;
            if participates {
                next(&view.coordinate(view.focus()))
            } else {
                Dead
            }
        })
    }
}

impl Backend for FocusedGrid<CellState> {
    fn from_alive_cells(_: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        Err(Error::NeedsFiniteGrid)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.rows().enumerate().flat_map(move |(row, cells)| {
            let alive = cells.iter().enumerate().filter(|(_, cell)| cell.is_alive());
            alive.map(move |(column, _)| self.coordinate((column, row)))
        })
    }

    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        let ((width, height), boundary) = match (topology.as_torus(), topology.as_bounded_plane()) {
            (Some(size), _) => (size, Boundary::Wrap),
            (_, Some(size)) => (size, Boundary::Dead),
            _ if topology.is_unbounded() => return Err(Error::NeedsFiniteGrid),
            _ => return Err(Error::UnsupportedTopology(topology)),
        };
        topology.require_fit(pattern)?;
        // The rows below, the growing list that they are moved to, and the grid.
        control.check_memory(4 * u128::from(width) * u128::from(height))?;
        let mut rows = vec![vec![Dead; width as usize]; height as usize];
        for cell in pattern.cells::<Coordinate>()? {
            rows[(cell.y + i64::from(height / 2)) as usize]
                [(cell.x + i64::from(width / 2)) as usize] = Alive;
        }
        Self::from_rows(rows, boundary).map_err(|error| Error::Backend(error.to_string()))
    }

    /// The focus stays where it is.
    fn set_cell(&mut self, x: i64, y: i64, state: CellState) -> Result<(), Error> {
        let cell = Coordinate::new(x, y);
        if state.is_alive() {
            self.topology()
                .require_fit(&Pattern::from_cells([cell], &Control::new())?)?;
        }
        *self = self.coflat_map(|view| {
            if view.coordinate(view.focus()) == cell {
                state
            } else {
                *view.extract()
            }
        });
        Ok(())
    }

    /// # Panics
    /// If the grid was made from rows, and is more than 2,000,000,000 cells across.
    fn topology(&self) -> Topology {
        let [width, height] =
            [self.width(), self.height()].map(|size| u32::try_from(size).unwrap_or(u32::MAX));
        let topology = match self.boundary() {
            Boundary::Wrap => Topology::torus(width, height),
            Boundary::Dead => Topology::bounded_plane(width, height),
        };
        topology.expect("no side is longer than a topology can name")
    }
}

impl fmt::Display for FocusedGrid<CellState> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(f)
    }
}
