//! The links from a tile to its eight neighbours, which save looking them up at every step.
//!
//! A tile's *neighbourhood* is the tile itself and the eight tiles around it. Each of the nine has
//! a *slot*, and the slots are numbered in reading order:
//!
//! ```text
//!   0 1 2
//!   3 4 5      Slot 4 is the tile itself.
//!   6 7 8
//! ```

use crate::geometry::TilePosition;

/// A tile's index in each of the arrays that hold the data of all the tiles.
pub(super) type TileId = u32;

/// The id that stands for every tile that does not exist. The tile with this id is always empty.
pub(super) const MISSING_TILE: TileId = 0;

/// The lowest id of a tile that can hold cells.
pub(super) const FIRST_REAL_TILE: TileId = MISSING_TILE + 1;

/// The number of slots in a neighbourhood.
pub(super) const SLOTS: usize = 9;

/// The slot that a tile has in its own neighbourhood.
pub(super) const CENTRE_SLOT: usize = 4;

/// A set of slots, in which bit `i` stands for slot `i`.
pub(super) type SlotSet = u16;

#[inline]
pub(super) fn contains_slot(slots: SlotSet, slot: usize) -> bool {
    (slots >> slot) & 1 == 1
}

/// If tile B is in `slot` of tile A's neighbourhood, then A is in this slot of B's neighbourhood.
#[inline]
pub(super) fn opposite_slot(slot: usize) -> usize {
    SLOTS - 1 - slot
}

/// The position of the tile that is in `slot` of the neighbourhood around `centre`.
#[inline]
pub(super) fn position_of_slot(centre: TilePosition, slot: usize) -> TilePosition {
    let column = (slot % 3) as i64;
    let row = (slot / 3) as i64;
    // The centre is in column 1 and row 1 of the neighbourhood.
    centre.offset(column - 1, row - 1)
}

/// Where a tile is, and which tiles are around it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Links {
    pub(super) position: TilePosition,
    /// The id of the tile in each slot, or [`MISSING_TILE`].
    pub(super) neighbourhood: [TileId; SLOTS],
    /// The slots whose tiles exist. The set is empty if this tile itself has been freed.
    pub(super) filled_slots: SlotSet,
    /// Whether the tile is near an edge of the grid, and so is advanced by [`crate::boundary`].
    pub(super) is_on_boundary: bool,
}

impl Links {
    /// Puts the tile `id` in `slot`. If `id` is [`MISSING_TILE`], this empties the slot.
    #[inline]
    pub(super) fn set_slot(&mut self, slot: usize, id: TileId) {
        self.neighbourhood[slot] = id;
        if id == MISSING_TILE {
            self.filled_slots &= !(1 << slot);
        } else {
            self.filled_slots |= 1 << slot;
        }
    }

    /// Those of `slots` whose tiles do not exist.
    #[inline]
    pub(super) fn missing_among(&self, slots: SlotSet) -> SlotSet {
        slots & !self.filled_slots
    }

    #[inline]
    pub(super) fn mark_as_freed(&mut self) {
        self.filled_slots = 0;
    }

    #[inline]
    pub(super) fn is_freed(&self) -> bool {
        self.filled_slots == 0
    }
}
