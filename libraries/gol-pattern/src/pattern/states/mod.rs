//! [`StatePattern`]: cells in up to 256 states, as a few two-state patterns laid over each other.
//!
//! Those patterns are its *layers*. Layer 0 has the *occupied* cells, which are those that are not
//! in state 0. The other layers hold the bits of `state - 1`. [`encoding`] has a table of examples.

mod build;
mod encoding;
mod raster;
mod statistics;
mod transform;
mod tree;

use std::collections::BTreeMap;

use num_bigint::BigUint;

pub use self::tree::{StateBlock, StateTree};

use self::encoding::{bit_in_layer, layer_weight, pack_bytes_into_bits};
use super::Pattern;
use crate::block::EMPTY_BLOCK;
use crate::{Block, Control, Error, Position, Quadtree, Raster, Rule, Viewport};

/// A finite set of *occupied* cells, each in a state from 1 to 255. All other cells are in state 0.
///
/// The states are stored in *layers*, each of which is a [`Pattern`]. Layer 0 has the occupied
/// cells, and the other layers have the bits of `state - 1`, from the lowest. As in any `Pattern`,
/// equal squares are stored once. If only state 1 is used, there is one layer, and no extra cost.
///
/// ```
/// use gol_pattern::{Control, Coordinate, StatePattern};
///
/// let cells = [(0, 2), (1, 1), (2, 3), (3, 3)].map(|(x, state)| (Coordinate::new(x, 0), state));
/// let wire = StatePattern::from_cells(cells, &Control::new())?;
/// assert_eq!(wire.occupied().to_string(), "OOOO\n");
/// assert_eq!(wire.at(&Coordinate::new(0, 0)), 2);
/// assert_eq!(wire.populations()[&3], 2u32.into());
/// # Ok::<(), gol_pattern::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StatePattern {
    /// Layer 0.
    occupied: Pattern,
    /// Layers 1 and up. Each is a subset of `occupied`, and the last is not empty.
    bit_layers: Vec<Pattern>,
    /// The largest `state - 1` of any occupied cell, or 0 if there is none.
    highest_state_minus_one: u8,
}

impl StatePattern {
    /// The number of layers that are needed for the states up to `highest_state`.
    pub fn layers_for(highest_state: u8) -> usize {
        let largest_number = highest_state.saturating_sub(1);
        let bit_layer_count = u8::BITS - largest_number.leading_zeros();
        1 + bit_layer_count as usize
    }

    /// Whether a cell in this state is in this layer.
    #[inline]
    pub fn is_in_layer(state: u8, layer: usize) -> bool {
        match layer {
            0 => state != 0,
            _ => bit_in_layer(state, layer) == 1,
        }
    }

    /// For backends: converts the states of a row of 64 cells into one row of a layer. Bit `i` is
    /// set if `states[i]` is in the layer.
    #[inline]
    pub fn row_of_layer(states: &[u8; 64], layer: usize) -> u64 {
        // Each flag is 0 or 1. They are computed without branches, so that the loops vectorise.
        let flags = match layer {
            0 => states.map(|state| state.min(1)),
            _ => states.map(|state| bit_in_layer(state, layer)),
        };
        let (groups_of_eight, _) = flags.as_chunks::<8>();
        let bytes = std::array::from_fn(|index| pack_bytes_into_bits(groups_of_eight[index]));
        u64::from_le_bytes(bytes)
    }

    /// For backends: converts the states of 64x64 cells into one block of a layer.
    #[inline]
    pub fn block_of_layer(states: &StateBlock, layer: usize) -> Block {
        let mut block = EMPTY_BLOCK;
        for (row, row_of_states) in block.iter_mut().zip(states) {
            // An empty row is common, and is quicker to detect than to convert.
            if row_of_states.iter().fold(0, |all, state| all | state) != 0 {
                *row = Self::row_of_layer(row_of_states, layer);
            }
        }
        block
    }

    /// The cells that are not in state 0.
    pub fn occupied(&self) -> &Pattern {
        &self.occupied
    }

    /// The layers in order: the occupied cells, and then as many bits as the highest state needs.
    pub fn layers(&self) -> impl Iterator<Item = &Pattern> + Clone {
        std::iter::once(&self.occupied).chain(&self.bit_layers)
    }

    /// The highest state that any cell is in.
    pub fn highest_state(&self) -> u8 {
        if self.occupied.is_empty() {
            0
        } else {
            self.highest_state_minus_one + 1
        }
    }

    /// The state of one cell.
    pub fn at(&self, cell: &impl Position) -> u8 {
        // A state is the sum of its layers' weights: 1 for layer 0, and then 1, 2, 4 and so on.
        let mut state = 0;
        for (index, layer) in self.layers().enumerate() {
            if layer.at(cell).is_alive() {
                state += layer_weight(index);
            }
        }
        state
    }

    /// The number of cells in each state. State 0 is left out, and so are states with no cells.
    pub fn populations(&self) -> BTreeMap<u8, BigUint> {
        statistics::populations(&self.tree())
    }

    /// The cells in odd states. In the History and Super families of rules, which use extra states
    /// to mark cells, these are the alive cells.
    ///
    /// # Errors
    /// If the work is cancelled, or would exceed the memory limit.
    pub fn odd_states(&self, control: &Control) -> Result<Pattern, Error> {
        // The first bit layer is the lowest bit of `state - 1`, so it has the even states.
        match self.bit_layers.first() {
            Some(even_states) => self.occupied.difference(even_states, control),
            None => Ok(self.occupied.clone()),
        }
    }

    /// Whether any cell is in state 6. In the History and Super families of rules, such a cell is a
    /// wall, which kills the cells beside it.
    pub fn has_walls(&self) -> bool {
        // The first test is cheap, and often saves counting the cells.
        self.highest_state() >= Rule::WALL && self.populations().contains_key(&Rule::WALL)
    }

    /// The pixels that the viewport shows. Each is the lowest non-zero state that it covers.
    ///
    /// # Panics
    /// If the system has no memory for the pixels.
    pub fn raster(&self, viewport: &Viewport) -> Raster {
        if self.bit_layers.is_empty() {
            self.occupied.raster(viewport)
        } else {
            raster::draw(&self.tree(), viewport)
        }
    }

    /// All the layers as one tree.
    pub fn tree(&self) -> StateTree {
        StateTree::new(self.layers())
    }

    /// The number of bytes that the pattern holds. Its clones share that memory.
    pub fn memory_used(&self) -> u64 {
        self.layers().map(Pattern::memory_used).sum()
    }
}

impl Control {
    /// A copy of this control that counts `cells` against its memory limit exactly once, whether or
    /// not they were made under this control.
    #[must_use]
    pub fn counting(&self, cells: &StatePattern) -> Self {
        self.not_counting(cells)
            .with_memory_held(cells.memory_used())
    }

    /// A copy of this control that does not count `cells` against its memory limit. It is for an
    /// engine whose estimate of its own memory already includes a copy of the cells.
    ///
    /// Keep the cells alive while the result is in use. Dropping the cells would subtract their
    /// bytes a second time. So would passing them to this method again.
    #[must_use]
    pub fn not_counting(&self, cells: &StatePattern) -> Self {
        let mut control = self.clone();
        for layer in cells.layers() {
            control = control.not_counting_pattern(layer);
        }
        control
    }
}

/// Puts the alive cells in state 1.
impl From<Pattern> for StatePattern {
    fn from(occupied: Pattern) -> Self {
        Self {
            occupied,
            bit_layers: Vec::new(),
            highest_state_minus_one: 0,
        }
    }
}
