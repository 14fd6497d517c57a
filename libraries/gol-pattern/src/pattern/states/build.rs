//! The constructors of [`StatePattern`]. Each of them splits the states of the cells into *layers*,
//! which are two-state patterns. The first layer has the *occupied* cells: those not in state 0.
//! The later *bit layers* hold the bits of `state - 1`. [`super::encoding`] says more.

use super::encoding::MAX_LAYERS;
use super::{StateBlock, StatePattern, statistics};
use crate::block::EMPTY_BLOCK;
use crate::pattern::BYTES_PER_BLOCK;
use crate::quadtree::{DistinctSquares, DynTree};
use crate::{Block, Canvas, Control, Coordinate, Error, Pattern, Position, Quadtree};

impl StatePattern {
    /// The pattern with these cells in these states. A cell that is given twice must be given the
    /// same state both times.
    ///
    /// # Errors
    /// If the work is cancelled, or the pattern would exceed the memory limit or
    /// [`Pattern::MAX_LEVEL`].
    pub fn from_cells<P: Position>(
        cells: impl IntoIterator<Item = (P, u8)>,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut canvases = LayerCanvases::new(control);
        for (cell, state) in cells {
            canvases.draw_cell(&cell, state)?;
        }
        canvases.finish(control)
    }

    /// The pattern with these rows of states, from the top. The first state of the first row is at
    /// (0, 0).
    ///
    /// ```
    /// use gol_pattern::{Control, StatePattern};
    ///
    /// let glider = StatePattern::from_rows([[0, 1, 0], [0, 0, 1], [1, 1, 1]], &Control::new())?;
    /// assert_eq!(glider.occupied().to_string(), ".O.\n..O\nOOO\n");
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the work is cancelled, or would exceed the memory limit.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<[u8]>>,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut canvases = LayerCanvases::new(control);
        for (row, y) in rows.into_iter().zip(0..) {
            control.check_cancelled()?;
            canvases.draw_row(y, row.as_ref())?;
        }
        canvases.finish(control)
    }

    /// The pattern with these [layers](Self::layers). A cell that is in any later layer becomes
    /// occupied, even if it is not in the first layer.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the layers give a cell a state above 255. It also fails if the work
    /// is cancelled, or would exceed the memory limit.
    pub fn from_layers(
        layers: impl IntoIterator<Item = Pattern>,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut pattern = Self::from_unchecked_layers(layers);
        while pattern.bit_layers.last().is_some_and(Pattern::is_empty) {
            pattern.bit_layers.pop();
        }
        if pattern.bit_layers.is_empty() {
            return Ok(pattern);
        }
        let layer_count = 1 + pattern.bit_layers.len();
        if layer_count > MAX_LAYERS {
            return Err(state_too_high_error());
        }

        let summary = statistics::summarise_bit_layers(&pattern.tree(), control)?;
        if summary.has_bits_outside_layer_0 {
            for layer in &pattern.bit_layers {
                pattern.occupied = pattern.occupied.union(layer, control)?;
            }
        }
        // A cell that is in all nine layers would be in state 256.
        if summary.highest_state_minus_one == u8::MAX {
            return Err(state_too_high_error());
        }
        pattern.highest_state_minus_one = summary.highest_state_minus_one;
        Ok(pattern)
    }

    /// Copies any quadtree, taking the states of each of its blocks from `states_of`. The time
    /// taken depends on the number of distinct squares in the tree, and not on the number of cells.
    ///
    /// # Errors
    /// If the work is cancelled, or the pattern would exceed the memory limit or
    /// [`Pattern::MAX_LEVEL`].
    pub fn from_quadtree<Q: Quadtree>(
        tree: &Q,
        states_of: impl Fn(Q::Square) -> StateBlock,
        control: &Control,
    ) -> Result<Self, Error> {
        let distinct = DynTree::of(tree).distinct_squares(control)?;
        let split = split_into_layers(&distinct, states_of, control)?;

        // Every layer gets a copy of all the branches. `from_distinct_squares` drops those it does
        // not need.
        let mut layers = Vec::new();
        for blocks in split.blocks_by_layer {
            let branches = distinct.branches_by_depth.clone();
            layers.push(Pattern::from_distinct_squares(branches, blocks, control)?);
        }
        let mut pattern = Self::from_unchecked_layers(layers);
        pattern.highest_state_minus_one = split.highest_state.saturating_sub(1);
        Ok(pattern)
    }

    /// Takes the layers as they are. The caller must set the highest state.
    fn from_unchecked_layers(layers: impl IntoIterator<Item = Pattern>) -> Self {
        let mut layers = layers.into_iter();
        Self {
            occupied: layers.next().unwrap_or_default(),
            bit_layers: layers.collect(),
            highest_state_minus_one: 0,
        }
    }
}

fn state_too_high_error() -> Error {
    Error::SizeLimit("a cell is in a state above 255, which is the limit".into())
}

#[inline]
fn highest_of(states: &[u8]) -> u8 {
    states.iter().copied().fold(0, u8::max)
}

/// The blocks of a tree, with their states split into layers.
struct LayeredBlocks {
    /// Entry `[layer][index]` is one layer of the tree's distinct block number `index`. There are
    /// only as many layers as the highest state needs.
    blocks_by_layer: Vec<Vec<Block>>,
    highest_state: u8,
}

fn split_into_layers<S: Copy>(
    distinct: &DistinctSquares<S>,
    states_of: impl Fn(S) -> StateBlock,
    control: &Control,
) -> Result<LayeredBlocks, Error> {
    let block_count = distinct.block_ids.len();
    // Each layer needs its blocks and a copy of `distinct`. The factor of 2 counts the original as
    // well as the copy.
    let max_bytes_per_layer = 2 * distinct.bytes() + block_count * BYTES_PER_BLOCK;

    let mut blocks_by_layer: Vec<Vec<Block>> = Vec::new();
    let mut highest_state = 0;
    for (index, &square) in distinct.block_ids.iter().enumerate() {
        control.check_cancelled()?;
        let states = states_of(square);

        // A layer is added when the first state that needs it is seen.
        highest_state = highest_state.max(highest_of(states.as_flattened()));
        while blocks_by_layer.len() < StatePattern::layers_for(highest_state) {
            control.check_memory((blocks_by_layer.len() + 1) * max_bytes_per_layer)?;
            blocks_by_layer.push(vec![EMPTY_BLOCK; block_count]);
        }

        for (layer, blocks) in blocks_by_layer.iter_mut().enumerate() {
            blocks[index] = StatePattern::block_of_layer(&states, layer);
        }
    }
    Ok(LayeredBlocks {
        blocks_by_layer,
        highest_state,
    })
}

/// A [`Canvas`] for each layer.
struct LayerCanvases {
    canvases: [Canvas; MAX_LAYERS],
}

impl LayerCanvases {
    /// Makes empty canvases, each of which has an equal share of the memory limit.
    fn new(control: &Control) -> Self {
        let bytes_per_layer = control.memory_left() / MAX_LAYERS as u64;
        Self {
            canvases: std::array::from_fn(|_| Canvas::new(&control.share(bytes_per_layer))),
        }
    }

    fn draw_cell(&mut self, cell: &impl Position, state: u8) -> Result<(), Error> {
        for (layer, canvas) in self.canvases.iter_mut().enumerate() {
            if StatePattern::is_in_layer(state, layer) {
                canvas.draw_cell(cell)?;
            }
        }
        Ok(())
    }

    /// Draws a row of any length, which starts at the cell (0, `y`).
    fn draw_row(&mut self, y: i64, states: &[u8]) -> Result<(), Error> {
        let (whole_chunks, remainder) = states.as_chunks::<64>();
        let mut padded_remainder = [0; 64];
        padded_remainder[..remainder.len()].copy_from_slice(remainder);

        let mut x = 0;
        for chunk in whole_chunks.iter().chain([&padded_remainder]) {
            let layer_count = StatePattern::layers_for(highest_of(chunk));
            for (layer, canvas) in self.canvases[..layer_count].iter_mut().enumerate() {
                let cells = StatePattern::row_of_layer(chunk, layer);
                canvas.draw(Coordinate::new(x, y), &[cells])?;
            }
            x += 64;
        }
        Ok(())
    }

    fn finish(self, control: &Control) -> Result<StatePattern, Error> {
        let mut layers = Vec::new();
        for canvas in self.canvases {
            layers.push(canvas.finish()?);
        }
        StatePattern::from_layers(layers, control)
    }
}
