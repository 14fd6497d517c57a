//! A focused grid of cells, as a Life backend.

use std::fmt;
use std::sync::LazyLock;

use gol_core::{Backend, CellState, Control, Coordinate, Error, Grid, LifeLike, Pattern, Topology};

use crate::{Boundary, FocusedGrid};

/// The next state of the focused cell, by Conway's four rules.
///
/// `grid.coflat_map(conway_step)` is the next generation.
pub fn conway_step(grid: &FocusedGrid<CellState>) -> CellState {
    static CONWAY: LazyLock<LifeLike> = LazyLock::new(LifeLike::conway);
    CONWAY.next(*grid.extract(), grid.alive_neighbours())
}

impl FocusedGrid<CellState> {
    fn alive_neighbours(&self) -> u8 {
        self.neighbours().filter(|cell| cell.is_alive()).count() as u8
    }

    /// As on every bounded grid, the origin is in the middle.
    fn coordinate(&self, (column, row): (usize, usize)) -> Coordinate {
        Coordinate::new(column as i64 - self.width() as i64 / 2, row as i64 - self.height() as i64 / 2)
    }

    fn focused_on(&self, cell: &Coordinate) -> Option<Self> {
        let corner = self.coordinate((0, 0));
        let from_corner = |at: i64, start: i64| usize::try_from(at.checked_sub(start)?).ok();
        self.with_focus(from_corner(cell.x, corner.x)?, from_corner(cell.y, corner.y)?).ok()
    }
}

impl Grid for FocusedGrid<CellState> {
    type Coordinate = Coordinate;

    fn at(&self, coordinate: &Coordinate) -> CellState {
        self.focused_on(coordinate).map_or(CellState::Dead, |view| *view.extract())
    }

    fn number_of_alive_neighbours(&self, coordinate: &Coordinate) -> u8 {
        self.focused_on(coordinate).map_or(0, |view| view.alive_neighbours())
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        self.coflat_map(|view| {
            let participates = view.extract().is_alive() || view.alive_neighbours() > 0;
            if participates { next(&view.coordinate(view.focus())) } else { CellState::Dead }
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

    fn from_pattern(pattern: &Pattern, topology: Topology, control: &Control) -> Result<Self, Error> {
        let ((width, height), boundary) = match (topology.as_torus(), topology.as_bounded_plane()) {
            (Some(size), _) => (size, Boundary::Wrap),
            (_, Some(size)) => (size, Boundary::Dead),
            _ if topology.is_unbounded() => return Err(Error::NeedsFiniteGrid),
            _ => return Err(Error::UnsupportedTopology(topology)),
        };
        topology.require_fit(pattern)?;
        // The rows below, the growing list that they are moved to, and the grid.
        control.check_memory(4 * u128::from(width) * u128::from(height))?;
        let mut rows = vec![vec![CellState::Dead; width as usize]; height as usize];
        for cell in pattern.cells::<Coordinate>()? {
            rows[(cell.y + i64::from(height / 2)) as usize][(cell.x + i64::from(width / 2)) as usize] =
                CellState::Alive;
        }
        Self::from_rows(rows, boundary).map_err(|error| Error::Backend(error.into()))
    }

    /// # Panics
    /// If the grid was made from rows, and is more than 2,000,000,000 cells across.
    fn topology(&self) -> Topology {
        let [width, height] = [self.width(), self.height()].map(|size| u32::try_from(size).unwrap_or(u32::MAX));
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
