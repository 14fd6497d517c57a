//! Adds and frees tiles, and checks that they fit within the memory limit.
//!
//! The cells are stored in three copies, called [*phases*](super::phase). A tile's id is its index
//! in the arrays of each phase, and in the array of [`Links`] between neighbours. The arrays never
//! shrink, and the id of a freed tile is used again.

use gol_core::{Canvas, Control, Error};
use gol_kernel::SmallTile;

use super::Tiles;
use super::links::{
    FIRST_REAL_TILE, Links, MISSING_TILE, SLOTS, TileId, opposite_slot, position_of_slot,
};
use super::phase::{PHASES, reserve_without_doubling};
use crate::geometry::{BLOCK_SIDE, TilePosition, grow_to_include};

/// An estimate of the memory for a tile's entries in the hash map and in the various lists.
const BOOKKEEPING_BYTES_PER_TILE: usize = 64;

pub(super) const BYTES_PER_TILE: usize =
    PHASES * size_of::<SmallTile>() + size_of::<Links>() + BOOKKEEPING_BYTES_PER_TILE;

/// The limit on the number of tiles: about 2^28. It is checked only between steps, so it is a
/// sixteenth of the number at which an id would overflow.
const MAX_TILES: usize = TileId::MAX as usize / 16;

impl Tiles {
    pub(crate) fn bytes_used(&self) -> usize {
        self.links.len() * BYTES_PER_TILE
    }

    /// Fails if the run has been cancelled, or if the tiles are too many or take too much memory.
    pub(crate) fn check_limits(&self, control: &Control) -> Result<(), Error> {
        control.check_cancelled()?;
        if self.links.len() > MAX_TILES {
            return Err(Error::SizeLimit(
                "the pattern needs more than 2^28 tiles".into(),
            ));
        }
        let new_tiles = 0;
        self.check_memory_for(new_tiles, control)
    }

    /// Fails unless there is memory for the existing tiles, for `new_tiles` more, and for a
    /// snapshot of their cells.
    pub(crate) fn check_memory_for(
        &self,
        new_tiles: usize,
        control: &Control,
    ) -> Result<(), Error> {
        // Freed tiles keep their memory, and new tiles reuse it.
        let freed_tiles = self.free_ids.len();
        let tiles_to_allocate = new_tiles.saturating_sub(freed_tiles);
        let allocated_tiles = self.len() + freed_tiles + tiles_to_allocate;
        // A snapshot is stored in blocks of 64x64 cells. The estimate is one block for each tile,
        // or fewer if the tiles lie close together.
        let snapshot_blocks = self.max_blocks_in_extent().min(self.len() as u64) as usize;
        let snapshot_bytes = (snapshot_blocks + new_tiles) * Canvas::BYTES_PER_BLOCK;
        control.check_memory(allocated_tiles * BYTES_PER_TILE + snapshot_bytes)
    }

    /// An upper bound on the number of blocks that overlap the *extent*, which is the rectangle
    /// around all the tiles.
    fn max_blocks_in_extent(&self) -> u64 {
        let Some(extent) = self.extent else {
            return 0;
        };
        // There may be a partly covered block at each end.
        let blocks_across = extent.width() / BLOCK_SIDE as u64 + 2;
        let blocks_down = extent.height() / BLOCK_SIDE as u64 + 2;
        blocks_across.saturating_mul(blocks_down)
    }

    /// Allocates the memory for `count` more tiles.
    pub(super) fn reserve(&mut self, count: usize) {
        for phase in &mut self.phases {
            phase.reserve(count);
        }
        self.links.reserve(count);
        self.ids_by_position.reserve(count);
    }

    /// The id of the tile at `position`. If there is no such tile, an empty one is added.
    pub(super) fn find_or_add(&mut self, position: TilePosition) -> TileId {
        if let Some(&id) = self.ids_by_position.get(&position) {
            return id;
        }
        let id = self.allocate_id();
        for phase in &mut self.phases {
            phase.add_tile(id);
        }
        self.ids_by_position.insert(position, id);

        let is_on_boundary = self.boundary.is_boundary_tile(position);
        if is_on_boundary {
            self.boundary_ids.push(id);
        }
        self.links[id as usize] = Links {
            position,
            is_on_boundary,
            ..Links::default()
        };
        // A tile has a *slot* for the id of each tile in its 3x3 neighbourhood, including itself.
        // Fill those slots, and the matching slot of each neighbour.
        for slot in 0..SLOTS {
            if let Some(&neighbour) = self.ids_by_position.get(&position_of_slot(position, slot)) {
                self.links[id as usize].set_slot(slot, neighbour);
                self.links[neighbour as usize].set_slot(opposite_slot(slot), id);
            }
        }
        grow_to_include(&mut self.extent, position.cells());
        id
    }

    fn allocate_id(&mut self) -> TileId {
        if let Some(id) = self.free_ids.pop() {
            return id;
        }
        let id = self.links.len() as TileId;
        // This stops the `push` from doubling the capacity of a long array.
        reserve_without_doubling(&mut self.links);
        self.links.push(Links::default());
        id
    }

    /// Frees the tiles that are empty and *asleep* (not due to be computed) in every phase. No
    /// later generation changes, because a missing tile counts as empty and asleep.
    pub(crate) fn free_empty_tiles(&mut self) {
        self.free_tiles_where(Self::is_always_empty);
    }

    fn is_always_empty(&self, id: TileId) -> bool {
        for phase in &self.phases {
            if phase.is_awake(id) || !phase.cells[id as usize].is_empty() {
                return false;
            }
        }
        // A step covers several generations. A tile that is empty at the end of each step may have
        // cells in between, and `populations` must keep counting those.
        match &self.populations {
            Some(populations) => populations.are_all_zero_for(id),
            None => true,
        }
    }

    /// Frees each tile for which `should_free` is true. Such a tile must be empty in every phase.
    pub(super) fn free_tiles_where(&mut self, should_free: impl Fn(&Self, TileId) -> bool) {
        // The extent is rebuilt from the tiles that remain.
        self.extent = None;
        for id in FIRST_REAL_TILE..self.links.len() as TileId {
            let links = self.links[id as usize];
            if links.is_freed() {
                continue;
            }
            if should_free(self, id) {
                self.free_tile(id);
            } else {
                grow_to_include(&mut self.extent, links.position.cells());
            }
        }
        self.boundary_ids
            .retain(|&id| !self.links[id as usize].is_freed());
    }

    fn free_tile(&mut self, id: TileId) {
        let links = self.links[id as usize];
        for (slot, neighbour) in links.neighbourhood.into_iter().enumerate() {
            self.links[neighbour as usize].set_slot(opposite_slot(slot), MISSING_TILE);
        }
        self.links[id as usize].mark_as_freed();
        for phase in &mut self.phases {
            phase.free_tile(id);
        }
        self.ids_by_position.remove(&links.position);
        self.free_ids.push(id);
    }
}
