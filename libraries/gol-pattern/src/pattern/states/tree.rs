//! [`StateTree`]: the layers of a `StatePattern` as one [`Quadtree`], whose cells have states.
//!
//! A *layer* is a two-state pattern. Layer 0 has the cells that are not in state 0, and each
//! further layer has one bit of `state - 1`. See [`super::encoding`].

use super::encoding::{MAX_LAYERS, spread_bits_into_bytes};
use crate::pattern::padded::PaddedPattern;
use crate::quadtree::DynTree;
use crate::quadtree::fold::fold_levels;
use crate::quadtree::id::{EMPTY_ID, SquareId};
use crate::{Block, Control, Error, Pattern, Quadtree};

/// The states of a square of 64x64 cells, in rows from the top.
pub type StateBlock = [[u8; 64]; 64];

/// Identifies a square of a [`StateTree`]. For each layer, it has the id of that layer's square in
/// the same place. A layer that the pattern does not have counts as empty.
pub(super) type LayerIds = [SquareId; MAX_LAYERS];

/// A [`StatePattern`](crate::StatePattern) as one [`Quadtree`]. The tree's alive cells are those
/// that are not in state 0. Two squares are equal only if all their states are equal.
#[derive(Clone, Debug)]
pub struct StateTree {
    /// The layers, padded so that all their roots have the same level.
    layers: Vec<PaddedPattern>,
}

impl StateTree {
    pub(super) fn new<'a>(layers: impl Iterator<Item = &'a Pattern> + Clone) -> Self {
        let level = layers.clone().map(Pattern::level).max().unwrap_or_default();
        Self {
            layers: layers
                .map(|layer| PaddedPattern::new(layer, level))
                .collect(),
        }
    }

    pub(super) fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// The cells that one layer has in a block.
    #[inline]
    pub(super) fn block_of_layer(&self, square: LayerIds, layer: usize) -> &Block {
        self.layers[layer].block_by_id(square[layer])
    }

    /// The states of row `y` of a block, which is a square of level 6.
    ///
    /// # Panics
    /// If `y` is 64 or more. It may also panic if `square` is not one of this tree's blocks.
    #[inline]
    pub fn row(&self, square: LayerIds, y: usize) -> [u8; 64] {
        // Each word holds the states of eight cells, one in each byte, so one addition serves all
        // eight. No state is above 255, so no byte carries into the next.
        let mut words = [0u64; 8];
        for (index, (layer, id)) in self.layers.iter().zip(square).enumerate() {
            // Layers 0 and 1 each add 1 to a state, layer 2 adds 2, layer 3 adds 4, and so on.
            let weight_log2 = index.saturating_sub(1);
            let row = layer.block_by_id(id)[y];
            for (word, eight_cells) in words.iter_mut().zip(row.to_le_bytes()) {
                *word += spread_bits_into_bytes(eight_cells) << weight_log2;
            }
        }
        let bytes = words.map(u64::to_le_bytes);
        let states = bytes.as_flattened();
        states.try_into().expect("eight words have 64 bytes")
    }

    /// The states of a block, which is a square of level 6.
    ///
    /// # Panics
    /// May panic if `square` is not one of this tree's blocks.
    pub fn states(&self, square: LayerIds) -> StateBlock {
        let mut states = [[0; 64]; 64];
        for (y, &occupied) in self.block_of_layer(square, 0).iter().enumerate() {
            if occupied != 0 {
                states[y] = self.row(square, y);
            }
        }
        states
    }

    /// Computes a value for each distinct square, from the blocks up, and returns the value of the
    /// root. This is like [`Pattern::fold`], except that `block` is given the states of the cells.
    ///
    /// # Errors
    /// If the work is cancelled or would exceed the memory limit, or if a closure fails.
    pub fn fold_states<T, C, E: From<Error>>(
        &self,
        context: &mut C,
        block: impl Fn(&mut C, &StateBlock) -> Result<T, E>,
        branch: impl Fn(&mut C, u32, [Option<&T>; 4]) -> Result<T, E>,
        control: &Control,
    ) -> Result<Option<T>, E> {
        let distinct = DynTree::of(self).distinct_squares(control)?;
        let mut block_values = Vec::with_capacity(distinct.block_ids.len());
        for &square in &distinct.block_ids {
            block_values.push(block(context, &self.states(square))?);
        }
        fold_levels(
            block_values,
            distinct.levels_upwards(),
            |level, quadrants| branch(context, level, quadrants),
            control,
        )
    }
}

impl Quadtree for StateTree {
    type Square = LayerIds;

    fn level(&self) -> u32 {
        self.layers[0].level()
    }

    fn root(&self) -> Option<LayerIds> {
        let mut root = EMPTY_IN_ALL_LAYERS;
        for (id, layer) in root.iter_mut().zip(&self.layers) {
            *id = layer.root_id();
        }
        none_if_empty(root)
    }

    fn quadrants(&self, level: u32, square: LayerIds) -> [Option<LayerIds>; 4] {
        let mut quadrants = [EMPTY_IN_ALL_LAYERS; 4];
        for (layer_index, layer) in self.layers.iter().enumerate() {
            let ids_in_layer = layer.branch_by_id(level, square[layer_index]);
            for (quadrant, id) in quadrants.iter_mut().zip(ids_in_layer) {
                quadrant[layer_index] = id;
            }
        }
        quadrants.map(none_if_empty)
    }

    fn block(&self, square: LayerIds) -> Block {
        // Layer 0 has the cells that are not in state 0.
        *self.block_of_layer(square, 0)
    }
}

const EMPTY_IN_ALL_LAYERS: LayerIds = [EMPTY_ID; MAX_LAYERS];

fn none_if_empty(square: LayerIds) -> Option<LayerIds> {
    (square != EMPTY_IN_ALL_LAYERS).then_some(square)
}
