//! Wakes the tiles that can be affected by changed cells, so that a step will compute them.
//!
//! A tile *sees* the cells that can affect its next step: its own, and those up to four cells away.
//! If a tile that would see a change does not exist, it is added. The cells of the last three steps
//! are stored, as three [phases](super::phase). Each phase has its own record of which tiles are
//! awake.

use gol_kernel::SmallTile;

use super::Tiles;
use super::links::{SLOTS, SlotSet, TileId, contains_slot, position_of_slot};
use crate::geometry::bounding_box;

impl Tiles {
    /// Wakes every tile, in every phase.
    pub(super) fn wake_all(&mut self) {
        for phase in &mut self.phases {
            phase.wake_all(self.ids_by_position.values().copied());
        }
    }

    /// In one phase, wakes every tile that sees any of `changed_cells`, which lie in the tile `id`.
    pub(super) fn wake_tiles_that_see(
        &mut self,
        phase_index: usize,
        id: TileId,
        changed_cells: &SmallTile,
    ) {
        let links = &self.links[id as usize];
        if !links.is_on_boundary {
            self.wake_slots(phase_index, id, changed_cells.affected_slots());
            return;
        }
        // Near an edge of the grid, the cells may be seen from the far side of the grid.
        let top_left = links.position.top_left();
        let Some(changed_area) = bounding_box(top_left, &changed_cells.rows()) else {
            return; // No cell has changed.
        };
        // `self.boundary` knows how the grid's edges are joined. It is copied because the loop
        // needs `&mut self`.
        let boundary = self.boundary;
        for position in boundary.tiles_that_see(changed_area) {
            let affected_id = self.find_or_add(position);
            self.phases[phase_index].wake(affected_id);
        }
    }

    /// In one phase, wakes the tiles in the given `slots`. A *slot* is one of the 3x3 positions
    /// that are centred on the tile `id`.
    #[inline]
    pub(super) fn wake_slots(&mut self, phase_index: usize, id: TileId, slots: SlotSet) {
        self.add_missing_neighbours(id, slots);
        for slot in 0..SLOTS {
            if contains_slot(slots, slot) {
                let neighbour = self.links[id as usize].neighbourhood[slot];
                self.phases[phase_index].wake(neighbour);
            }
        }
    }

    /// Makes sure that each of the given `slots` around the tile `id` has a tile. New ones are
    /// empty.
    #[inline]
    pub(super) fn add_missing_neighbours(&mut self, id: TileId, slots: SlotSet) {
        let links = &self.links[id as usize];
        let missing_slots = links.missing_among(slots);
        if missing_slots == 0 {
            return;
        }
        let centre = links.position;
        for slot in 0..SLOTS {
            if contains_slot(missing_slots, slot) {
                self.find_or_add(position_of_slot(centre, slot));
            }
        }
    }
}
