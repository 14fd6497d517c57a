//! An *overlay* is a square that is stored as two *layers* of its own size, and not as four
//! quadrants. One layer has the spaceships that move forwards along an axis, and the other has
//! those that move backwards. The square's cells are the union of the two.
//!
//! An overlay's quadrants must be built from its layers. So this file also has the functions that
//! get the quadrants of any square, overlay or not.
//!
//! A `level_index` is 0 for a *block* of 64x64 cells, 1 for 128x128, and so on. A block's quadrants
//! are *leaves*, which hold plain cells.

use std::array::from_fn;

use gol_core::Error;

use super::axis::StreamAxis;
use crate::store::{BLOCK_LEVEL_INDEX, EMPTY, Id, Quadrants, SubQuadrants, Tables};

/// An overlay has this in place of its south-east quadrant. No real id has this bit set.
const OVERLAY_MARKER: Id = 1 << 31;
/// The smallest overlays are 256x256. The [shortcut for streams](super) applies from 512x512 up,
/// and its result is half as wide. Layers below 256x256 are merged into ordinary squares.
const MIN_OVERLAY_LEVEL_INDEX: usize = 2;

/// Two squares of the same size that together hold the cells of one square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layers {
    /// The cells that move forwards.
    pub(crate) forward: Id,
    /// The cells that move backwards.
    pub(crate) backward: Id,
}

/// The decoded form of an overlay.
///
/// An overlay is stored as a [`Branch`](crate::store::Branch), with other numbers in place of the
/// four quadrants. So it has an ordinary id, and can be a quadrant of any square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlay {
    /// Neither layer is empty, and neither contains an overlay.
    pub(crate) layers: Layers,
    pub(super) axis: StreamAxis,
}

impl Overlay {
    /// Whether the stored contents of a branch are an overlay, and not real quadrants.
    #[inline]
    pub(crate) fn is_encoded_in(stored: Quadrants) -> bool {
        stored.se == OVERLAY_MARKER
    }

    /// Decodes the stored contents of a branch. Returns `None` if they are real quadrants.
    #[inline]
    pub(crate) fn decode(stored: Quadrants) -> Option<Self> {
        if !Self::is_encoded_in(stored) {
            return None;
        }
        let [forward, backward, axis_number, _marker] = stored.to_array();
        Some(Self {
            layers: Layers { forward, backward },
            axis: StreamAxis::from_number(axis_number),
        })
    }

    /// The inverse of [`decode`](Self::decode).
    pub(crate) fn encode(self) -> Quadrants {
        let Layers { forward, backward } = self.layers;
        Quadrants::from_array([forward, backward, self.axis.number(), OVERLAY_MARKER])
    }
}

impl Tables {
    /// The quadrants of `square`. If it is an overlay, they are built and added to the tables.
    pub(crate) fn quadrants_of(
        &mut self,
        level_index: usize,
        square: Id,
    ) -> Result<Quadrants, Error> {
        let stored = self.branch(level_index, square).quadrants;
        match Overlay::decode(stored) {
            Some(overlay) => self.join_quadrants(level_index, overlay.layers, overlay.axis),
            None => Ok(stored),
        }
    }

    /// The quadrants of the quadrants of `square`, which must be larger than a block.
    pub(crate) fn sub_quadrants_of(
        &mut self,
        level_index: usize,
        square: Id,
    ) -> Result<SubQuadrants, Error> {
        let quadrants = self.quadrants_of(level_index, square)?;
        Ok(SubQuadrants {
            nw: self.quadrants_of(level_index - 1, quadrants.nw)?,
            ne: self.quadrants_of(level_index - 1, quadrants.ne)?,
            sw: self.quadrants_of(level_index - 1, quadrants.sw)?,
            se: self.quadrants_of(level_index - 1, quadrants.se)?,
        })
    }

    /// Like [`quadrants_of`](Self::quadrants_of) for each of `squares`. The answers replace the
    /// contents of `list`.
    #[inline]
    pub(crate) fn list_quadrants(
        &mut self,
        level_index: usize,
        squares: &[Id],
        list: &mut Vec<Quadrants>,
    ) -> Result<(), Error> {
        let branches = self.branches(level_index);
        // Overlays are rare, so the squares are not tested one by one. Instead all their south-east
        // ids are ORed together, and one test looks for the marker's bit.
        let mut union_of_se_ids = 0;
        list.clear();
        list.extend(squares.iter().map(|&square| {
            let stored = branches[square as usize].quadrants;
            union_of_se_ids |= stored.se;
            stored
        }));
        let has_overlay = (union_of_se_ids & OVERLAY_MARKER) != 0;
        if has_overlay {
            self.replace_overlays_by_quadrants(level_index, list)?;
        }
        Ok(())
    }

    #[cold]
    fn replace_overlays_by_quadrants(
        &mut self,
        level_index: usize,
        list: &mut [Quadrants],
    ) -> Result<(), Error> {
        for stored in list {
            if let Some(overlay) = Overlay::decode(*stored) {
                *stored = self.join_quadrants(level_index, overlay.layers, overlay.axis)?;
            }
        }
        Ok(())
    }

    /// The square that has the cells of both layers. It is an overlay, unless a layer is empty or
    /// the square is smaller than 256x256.
    pub(super) fn join_layers(
        &mut self,
        level_index: usize,
        layers: Layers,
        axis: StreamAxis,
    ) -> Result<Id, Error> {
        if layers.backward == EMPTY {
            return Ok(layers.forward);
        }
        if layers.forward == EMPTY {
            return Ok(layers.backward);
        }
        let contents = if level_index >= MIN_OVERLAY_LEVEL_INDEX {
            Overlay { layers, axis }.encode()
        } else {
            self.join_quadrants(level_index, layers, axis)?
        };
        self.intern_branch(level_index, contents)
    }

    /// Joins each quadrant of one layer with the same quadrant of the other layer.
    fn join_quadrants(
        &mut self,
        level_index: usize,
        layers: Layers,
        axis: StreamAxis,
    ) -> Result<Quadrants, Error> {
        let quadrants_of = |layer: Id| self.branch(level_index, layer).quadrants.to_array();
        let forward_quadrants = quadrants_of(layers.forward);
        let backward_quadrants = quadrants_of(layers.backward);
        let mut joined = [EMPTY; 4];
        for (i, quadrant) in joined.iter_mut().enumerate() {
            let forward = forward_quadrants[i];
            let backward = backward_quadrants[i];
            *quadrant = if level_index == BLOCK_LEVEL_INDEX {
                self.union_of_leaves(forward, backward)?
            } else {
                self.join_layers(level_index - 1, Layers { forward, backward }, axis)?
            };
        }
        Ok(Quadrants::from_array(joined))
    }

    fn union_of_leaves(&mut self, first: Id, second: Id) -> Result<Id, Error> {
        if second == EMPTY {
            return Ok(first);
        }
        if first == EMPTY {
            return Ok(second);
        }
        let first_words = self.leaf_words(first);
        let second_words = self.leaf_words(second);
        self.leaves
            .intern(&from_fn(|i| first_words[i] | second_words[i]))
    }
}
