//! Collects cells of any state, as a parser finds them.
//!
//! A [`StatePattern`] is a stack of two-state patterns, called *layers*. Layer 0 has the *occupied*
//! cells, which are those in any state but 0. Each further layer has one bit of `state - 1`.

use std::iter;

use gol_core::{Canvas, Control, Coordinate, Error, StatePattern};

const CELLS_PER_WORD: u64 = 64;

/// A canvas for each layer. Each has an equal share of the memory limit.
pub(in crate::read::parse) struct LayeredCanvas {
    pub(super) occupied: Canvas,
    /// Layers 1 and up: one for each bit of `state - 1`.
    state_bits: Vec<Canvas>,
    control: Control,
}

impl LayeredCanvas {
    pub(super) fn new(state_count: u32, control: &Control) -> Self {
        let highest_state = (state_count - 1) as u8;
        let layer_count = StatePattern::layers_for(highest_state);
        let bytes_per_layer = control.memory_left() / layer_count as u64;
        let new_canvas = || Canvas::new(&control.share(bytes_per_layer));
        Self {
            occupied: new_canvas(),
            state_bits: iter::repeat_with(new_canvas)
                .take(layer_count - 1)
                .collect(),
            control: control.clone(),
        }
    }

    /// Gives a state to `length` cells, from `first` rightwards. The caller must also draw them on
    /// the layer of occupied cells.
    pub(super) fn draw_state(
        &mut self,
        first: Coordinate,
        length: u64,
        state: u8,
    ) -> Result<(), Error> {
        for (layer, canvas) in (1..).zip(&mut self.state_bits) {
            if !StatePattern::is_in_layer(state, layer) {
                continue;
            }
            for start in (0..length).step_by(CELLS_PER_WORD as usize) {
                let cell_count = (length - start).min(CELLS_PER_WORD);
                let run_of_ones = u64::MAX >> (CELLS_PER_WORD - cell_count);
                let leftmost = Coordinate::new(first.x + start as i64, first.y);
                canvas.draw(leftmost, &[run_of_ones])?;
            }
        }
        Ok(())
    }

    pub(in crate::read::parse) fn finish(self) -> Result<StatePattern, Error> {
        let mut layers = vec![self.occupied.finish()?];
        for canvas in self.state_bits {
            layers.push(canvas.finish()?);
        }
        StatePattern::from_layers(layers, &self.control)
    }
}
