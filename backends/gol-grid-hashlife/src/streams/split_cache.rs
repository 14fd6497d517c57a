//! A cache that is used while one large square is [split](super::split) into two layers of
//! spaceships. It saves splitting a part again when the same part occurs more than once.

use hashbrown::HashMap;

use super::axis::GliderLaneSet;
use super::overlay::Layers;
use crate::store::Id;

/// A part of the large square, and how it is to be split.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SplitKey {
    pub(super) level_index: usize,
    pub(super) square: Id,
    /// The cells on these glider lanes go in the layer that moves backwards.
    pub(super) backward_lanes: GliderLaneSet,
}

/// The layers of the parts that have been split so far.
#[derive(Default)]
pub(crate) struct SplitCache {
    layers: HashMap<SplitKey, Layers>,
}

impl SplitCache {
    #[inline]
    pub(super) fn get(&self, key: SplitKey) -> Option<Layers> {
        self.layers.get(&key).copied()
    }

    #[inline]
    pub(super) fn insert(&mut self, key: SplitKey, layers: Layers) {
        self.layers.insert(key, layers);
    }

    /// Empties the cache, and frees its memory.
    pub(super) fn clear(&mut self) {
        self.layers = HashMap::new();
    }

    pub(crate) fn bytes(&self) -> usize {
        self.layers.allocation_size()
    }
}
