//! Collects cells of any state, as a reader comes upon them.

use gol_core::{Canvas, Control, Coordinate, Error, StatePattern};

/// A canvas for each layer of a [`StatePattern`]. Each has an equal share of the memory limit.
pub(super) struct Layers {
    pub(super) occupied: Canvas,
    bits: Vec<Canvas>,
    control: Control,
}

impl Layers {
    pub(super) fn new(states: u32, control: &Control) -> Self {
        let layers = StatePattern::layers_for((states - 1) as u8);
        let limit = control.memory_limit();
        let canvas = || Canvas::new(&control.share(limit / layers as u64));
        Self {
            occupied: canvas(),
            bits: (1..layers).map(|_| canvas()).collect(),
            control: control.clone(),
        }
    }

    /// Gives a state to a run of cells that are drawn as occupied.
    pub(super) fn paint(&mut self, first: Coordinate, length: u64, state: u8) -> Result<(), Error> {
        for (canvas, _) in self
            .bits
            .iter_mut()
            .zip(1..)
            .filter(|&(_, layer)| StatePattern::is_in_layer(state, layer))
        {
            for start in (0..length).step_by(64) {
                let cells = u64::MAX >> (64 - (length - start).min(64));
                canvas.draw(Coordinate::new(first.x + start as i64, first.y), &[cells])?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<StatePattern, Error> {
        let layers = [self.occupied]
            .into_iter()
            .chain(self.bits)
            .map(Canvas::finish);
        StatePattern::from_layers(layers.collect::<Result<Vec<_>, _>>()?, &self.control)
    }
}
