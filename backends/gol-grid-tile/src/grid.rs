//! [`TileGrid`]: the tiles as an immutable value that implements [`Grid`].

use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gol_core::{
    Backend, Canvas, CellState, Control, Coordinate, Error, Grid, LifeLike, Pattern, Topology,
};
use gol_kernel::{GenerationSpan, InstructionSet, Kernel, SmallTile, with_threads};

use crate::geometry::{TilePosition, is_alive_in};
use crate::tiles::{StepBuffers, Tiles};

/// One generation, stored in tiles of 24x24 cells. It supports every [`Topology`], and
/// [`tick`](gol_core::tick) runs on it with SIMD instructions.
///
/// Each tick copies the tiles and computes them all. For many generations,
/// [`TileEngine`](crate::TileEngine) is faster.
#[derive(Clone, Default)]
pub struct TileGrid {
    tiles: Arc<Tiles>,
}

impl TileGrid {
    fn from_tiles(tiles: Tiles) -> Self {
        Self {
            tiles: Arc::new(tiles),
        }
    }

    fn with_alive_cells(topology: Topology, mut cells: Vec<Coordinate>) -> Self {
        // A cell that was listed twice would be toggled on and then off again.
        cells.sort_unstable();
        cells.dedup();
        let mut tiles = Tiles::empty(topology);
        let single_cell = [0b1];
        for cell in cells {
            tiles.toggle(cell, &single_cell);
        }
        Self::from_tiles(tiles)
    }

    /// The top left cell and the contents of each non-empty tile, in reading order. Two equal grids
    /// give the same list, even if they store their tiles in different orders.
    fn sorted_tiles(&self) -> Vec<(Coordinate, &SmallTile)> {
        let mut tiles: Vec<_> = self.tiles.occupied_tiles().collect();
        tiles.sort_unstable_by_key(|&(top_left, _)| top_left);
        tiles
    }
}

impl Grid for TileGrid {
    type Coordinate = Coordinate;

    fn at(&self, &cell: &Coordinate) -> CellState {
        let tile = self.tiles.get(TilePosition::containing(cell));
        is_alive_in(&tile.rows(), cell).into()
    }

    fn number_of_alive_neighbours(&self, coordinate: &Coordinate) -> u8 {
        self.topology()
            .neighbours(*coordinate)
            .filter(|neighbour| self.at(neighbour).is_alive())
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        // The participating cells are the alive cells and their neighbours. `apply_simultaneously`
        // leaves every other cell dead, whatever the rule. So a rule that always answers "alive"
        // gives exactly the participating cells.
        let participating = self.apply_simultaneously(|_, _| CellState::Alive);
        let alive_cells = participating
            .alive_cells()
            .filter(|cell| next(cell).is_alive())
            .collect();
        Self::with_alive_cells(self.topology(), alive_cells)
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let kernel = Kernel::life_like(LifeLike::from_fn(rules), InstructionSet::best());
        let mut tiles = Tiles::clone(&self.tiles);
        // A step uses earlier generations to skip tiles, but those generations may have been made
        // under a different rule.
        tiles.forget_history();

        // The kernel has the same rule for even and odd generations, so either start would do.
        let generations = 1;
        let span = GenerationSpan::starting_even(generations);
        let thread_count = if tiles.is_worth_parallelising(&kernel, span) {
            Control::new().threads()
        } else {
            1
        };
        let mut buffers = StepBuffers::default();
        let Ok(()) = with_threads(thread_count, |is_in_pool| {
            tiles.step(&kernel, span, is_in_pool, &mut buffers, no_memory_limit)
        });
        Self::from_tiles(tiles)
    }
}

/// A memory check that always passes, because the methods of [`Grid`] cannot return an error.
#[expect(
    clippy::unnecessary_wraps,
    reason = "`Tiles::step` needs this signature"
)]
fn no_memory_limit(_tiles: &Tiles, _new_tiles: usize) -> Result<(), Infallible> {
    Ok(())
}

impl Backend for TileGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let cells = cells
            .into_iter()
            .map(Coordinate::within_range)
            .collect::<Result<_, _>>()?;
        Ok(Self::with_alive_cells(Topology::UNBOUNDED, cells))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.tiles
            .occupied_tiles()
            .flat_map(|(top_left, tile)| top_left.cells_in_rows(tile.rows()))
    }

    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        let tiles = Tiles::from_pattern(pattern, topology, control)?;
        Ok(Self::from_tiles(tiles))
    }

    fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        let mut canvas = Canvas::new(control);
        self.tiles.draw_on(&mut canvas)?;
        canvas.finish()
    }

    fn topology(&self) -> Topology {
        self.tiles.boundary.topology
    }
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        self.topology() == other.topology() && self.sorted_tiles() == other.sorted_tiles()
    }
}

impl Eq for TileGrid {}

impl Hash for TileGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.topology().hash(state);
        self.sorted_tiles().hash(state);
    }
}

gol_core::impl_std_traits!(TileGrid);
