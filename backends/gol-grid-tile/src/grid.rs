//! The tiles as an immutable `Grid`.

use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gol_core::{
    Backend, Canvas, CellState, Control, Coordinate, Error, Grid, LifeLike, Pattern, Topology,
};
use gol_kernel::{InstructionSet, Kernel, SmallTile, Span, with_threads};

use crate::places::{SIDE, place_of};
use crate::tiles::{Scratch, Tiles};

/// Sparse tiles as a value, on any grid. [`tick`](gol_core::tick) runs on the SIMD kernel.
///
/// Each tick copies the tiles and visits them all. For many generations,
/// [`TileEngine`](crate::TileEngine) is faster.
#[derive(Clone, Default)]
pub struct TileGrid {
    tiles: Arc<Tiles>,
}

impl TileGrid {
    fn of(topology: Topology, cells: impl IntoIterator<Item = Coordinate>) -> Self {
        let mut tiles = Tiles::empty(topology);
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        cells.dedup();
        for cell in cells {
            tiles.toggle(cell, &[1]);
        }
        Self {
            tiles: Arc::new(tiles),
        }
    }

    fn in_order(&self) -> Vec<(Coordinate, &SmallTile)> {
        let mut tiles: Vec<_> = self.tiles.occupied().collect();
        tiles.sort_unstable_by_key(|&(corner, _)| corner);
        tiles
    }
}

impl Grid for TileGrid {
    type Coordinate = Coordinate;

    fn at(&self, &Coordinate { x, y }: &Coordinate) -> CellState {
        let tile = self.tiles.get(place_of(Coordinate::new(x, y)));
        ((tile.rows()[y.rem_euclid(SIDE) as usize] >> x.rem_euclid(SIDE)) & 1 == 1).into()
    }

    fn number_of_alive_neighbours(&self, coordinate: &Coordinate) -> u8 {
        self.topology()
            .neighbours(*coordinate)
            .filter(|neighbour| self.at(neighbour).is_alive())
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let participating = self.apply_simultaneously(|_, _| CellState::Alive);
        Self::of(
            self.topology(),
            participating
                .alive_cells()
                .filter(|cell| next(cell).is_alive()),
        )
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let kernel = Kernel::life_like(LifeLike::from_fn(rules), InstructionSet::best());
        let mut tiles = Tiles::clone(&self.tiles);
        tiles.forget_the_past();
        let span = Span::new(1, false);
        let threads = if tiles.is_worth_threads(&kernel, span) {
            Control::new().threads()
        } else {
            1
        };
        let step = |parallel| {
            tiles.step(&kernel, span, parallel, &mut Scratch::default(), |_, _| {
                Ok::<_, Infallible>(())
            })
        };
        let Ok(()) = with_threads(threads, step);
        Self {
            tiles: Arc::new(tiles),
        }
    }
}

impl Backend for TileGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        Ok(Self::of(
            Topology::UNBOUNDED,
            cells
                .into_iter()
                .map(Coordinate::within_range)
                .collect::<Result<Vec<_>, _>>()?,
        ))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.tiles
            .occupied()
            .flat_map(|(corner, tile)| corner.cells_of(tile.rows()))
    }

    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        Ok(Self {
            tiles: Arc::new(Tiles::from_pattern(pattern, topology, control)?),
        })
    }

    fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        let mut canvas = Canvas::new(control);
        self.tiles.draw(&mut canvas)?;
        canvas.finish()
    }

    fn topology(&self) -> Topology {
        self.tiles.rim.topology
    }
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        self.topology() == other.topology() && self.in_order() == other.in_order()
    }
}

impl Eq for TileGrid {}

impl Hash for TileGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.topology(), self.in_order()).hash(state);
    }
}

gol_core::impl_std_traits!(TileGrid);
