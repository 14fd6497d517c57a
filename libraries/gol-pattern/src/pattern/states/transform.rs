//! Moves and combines [`StatePattern`]s, by working on each of their layers as a [`Pattern`]. One
//! layer has the *occupied* cells, which are those in any state but 0. Each other layer has one bit
//! of every cell's state, as [`super::encoding`] describes.

use num_bigint::BigInt;

use super::StatePattern;
use crate::{Control, Error, Pattern};

impl StatePattern {
    /// Applies `change` to each [layer](Self::layers), and makes a pattern of the results. Use this
    /// to move, rotate, reflect or crop the cells.
    ///
    /// # Errors
    /// If `change` or [`from_layers`](Self::from_layers) fails.
    pub fn map_layers(
        &self,
        change: impl FnMut(&Pattern) -> Result<Pattern, Error>,
        control: &Control,
    ) -> Result<Self, Error> {
        let layers: Result<Vec<Pattern>, Error> = self.layers().map(change).collect();
        Self::from_layers(layers?, control)
    }

    /// The same cells, moved `dx` to the right and `dy` down.
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit or
    /// [`Pattern::MAX_LEVEL`].
    pub fn shifted(
        &self,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
        control: &Control,
    ) -> Result<Self, Error> {
        let dx: BigInt = dx.into();
        let dy: BigInt = dy.into();
        let shift_layer = |layer: &Pattern| layer.shifted(dx.clone(), dy.clone(), control);
        self.map_layers(shift_layer, control)
    }

    /// The cells of both patterns. A cell that is occupied in both takes its state from `other`.
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit.
    pub fn union(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        let occupied = self.occupied.union(&other.occupied, control)?;
        let mut layers = vec![occupied];

        let empty = Pattern::default();
        let bit_layer_count = self.bit_layers.len().max(other.bit_layers.len());
        for index in 0..bit_layer_count {
            let own_layer = self.bit_layers.get(index).unwrap_or(&empty);
            let other_layer = other.bit_layers.get(index).unwrap_or(&empty);
            let not_covered_by_other = own_layer.difference(&other.occupied, control)?;
            layers.push(not_covered_by_other.union(other_layer, control)?);
        }
        Self::from_layers(layers, control)
    }
}
