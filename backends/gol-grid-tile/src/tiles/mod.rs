//! [`Tiles`]: the cells of a pattern, stored in tiles of 24x24 that exist only where needed.
//!
//! The tiles advance in *steps* of up to four generations. A tile's next step depends on its own
//! cells, and on the nearest four rows or columns of each neighbour. The tile is said to *see*
//! those cells. A tile is *awake* if something that it sees has changed, and *asleep* otherwise. A
//! step *visits*, or computes, only the tiles that are awake.
//!
//! The cells of the last three steps are stored, and each of those copies is a *phase*. [`phase`]
//! explains how this lets oscillators sleep too.
//!
//! This file defines the type and reads its cells. The other methods are grouped by their job:
//!
//! | File | Job |
//! |---|---|
//! | [`allocation`] | adds and frees tiles, and checks the memory limit |
//! | [`editing`] | changes cells between steps |
//! | [`waking`] | wakes the tiles that see a change |
//! | [`step`] | takes one step |
//! | [`visiting`] | computes the next cells of the tiles that are awake |
//! | [`counting`] | reports the population of each generation within a step |

mod allocation;
mod counting;
mod editing;
mod links;
mod phase;
mod populations;
mod step;
mod visiting;
mod waking;

use std::slice;

use gol_core::{Canvas, Coordinate, Error, Rectangle, Topology};
use gol_kernel::SmallTile;
use hashbrown::HashMap;

use links::{FIRST_REAL_TILE, Links, MISSING_TILE, TileId};
pub(crate) use phase::PHASES;
use phase::Phase;
use populations::Populations;
pub(crate) use step::StepBuffers;

use crate::boundary::Boundary;
use crate::geometry::{TilePosition, grow_to_include};

/// All the tiles of a pattern.
#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    phases: [Phase; PHASES],
    /// The index of the phase that holds the current generation.
    current_phase_index: usize,
    /// Each tile's position and neighbours, indexed by its id.
    links: Vec<Links>,
    ids_by_position: HashMap<TilePosition, TileId>,
    /// The ids of tiles that have been freed. New tiles reuse them.
    free_ids: Vec<TileId>,
    pub(crate) boundary: Boundary,
    /// The ids of the tiles that see past an edge of the grid.
    boundary_ids: Vec<TileId>,
    /// The smallest rectangle of cells around all the tiles, including those that are empty.
    extent: Option<Rectangle>,
    /// The population of each generation within a step. It is `None` unless the caller has asked
    /// for populations.
    populations: Option<Box<Populations>>,
}

impl Default for Tiles {
    fn default() -> Self {
        Self::empty(Topology::UNBOUNDED)
    }
}

impl Tiles {
    pub(crate) fn empty(topology: Topology) -> Self {
        // The first id is `MISSING_TILE`, an empty tile that stands in for any that does not exist.
        let missing_tile_links = Links::default();
        Self {
            phases: [Phase::new(), Phase::new(), Phase::new()],
            current_phase_index: 0,
            links: vec![missing_tile_links],
            ids_by_position: HashMap::new(),
            free_ids: Vec::new(),
            boundary: Boundary::new(topology),
            boundary_ids: Vec::new(),
            extent: None,
            populations: None,
        }
    }

    #[inline]
    fn current_phase(&self) -> &Phase {
        &self.phases[self.current_phase_index]
    }

    /// The index of the phase that the next step writes.
    #[inline]
    fn next_phase_index(&self) -> usize {
        (self.current_phase_index + 1) % PHASES
    }

    /// The index of the phase that the last step started from.
    #[inline]
    fn previous_phase_index(&self) -> usize {
        (self.current_phase_index + PHASES - 1) % PHASES
    }

    /// The number of tiles that exist, including those that are empty.
    pub(crate) fn len(&self) -> usize {
        self.ids_by_position.len()
    }

    pub(crate) fn population(&self) -> u64 {
        SmallTile::total_population(&self.current_phase().cells[FIRST_REAL_TILE as usize..])
    }

    pub(crate) fn awake_count(&self) -> usize {
        self.current_phase().awake_ids().len()
    }

    pub(crate) fn awake_positions(&self) -> Vec<TilePosition> {
        self.current_phase()
            .awake_ids()
            .iter()
            .map(|&id| self.links[id as usize].position)
            .collect()
    }

    /// The smallest rectangle of cells around all the tiles, including those that are empty.
    pub(crate) fn extent(&self) -> Option<Rectangle> {
        self.extent
    }

    /// The smallest rectangle of cells around the tiles that have alive cells.
    ///
    /// If every tile is asleep, the rectangle covers the alive cells of all three phases. The
    /// engine then skips many steps at once, and the answer must hold for all of them.
    pub(crate) fn occupied_extent(&self) -> Option<Rectangle> {
        let is_all_asleep = self.phases.iter().all(|phase| phase.awake_ids().is_empty());
        let phases = if is_all_asleep {
            &self.phases[..]
        } else {
            slice::from_ref(self.current_phase())
        };
        let mut extent: Option<Rectangle> = None;
        for phase in phases {
            for (links, tile) in self.links.iter().zip(&phase.cells) {
                let tile_area = links.position.cells();
                // Most tiles are inside the rectangle already, so their cells need not be read.
                let is_covered = extent.is_some_and(|extent| extent.contains(tile_area));
                if !is_covered && !tile.is_empty() {
                    grow_to_include(&mut extent, tile_area);
                }
            }
        }
        extent
    }

    /// Whether the grid's edges are shifted or twisted where they join, and a tile near any edge
    /// has alive cells. Only the first cell past such a join is defined, so the next step can then
    /// be only one generation long.
    pub(crate) fn is_skewed_with_cells_near_an_edge(&self) -> bool {
        let has_cells = |&id: &TileId| !self.current_phase().cells[id as usize].is_empty();
        self.boundary.is_skewed && self.boundary_ids.iter().any(has_cells)
    }

    /// The current cells of the tile at `position`. They are all dead if there is no such tile.
    pub(crate) fn get(&self, position: TilePosition) -> &SmallTile {
        let id = self.ids_by_position.get(&position).unwrap_or(&MISSING_TILE);
        &self.current_phase().cells[*id as usize]
    }

    /// The top left cell and the contents of each tile that has alive cells.
    pub(crate) fn occupied_tiles(&self) -> impl Iterator<Item = (Coordinate, &SmallTile)> {
        self.links
            .iter()
            .zip(&self.current_phase().cells)
            .filter(|(_, tile)| !tile.is_empty())
            .map(|(links, tile)| (links.position.top_left(), tile))
    }

    pub(crate) fn draw_on(&self, canvas: &mut Canvas) -> Result<(), Error> {
        for (top_left, tile) in self.occupied_tiles() {
            canvas.draw(top_left, &tile.rows())?;
        }
        Ok(())
    }
}
