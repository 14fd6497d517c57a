//! A pattern with the edits that have been made to it since it last ran.
//!
//! Changing one cell of a `Pattern` builds a whole new pattern, which is slow if the pattern is
//! large. So the large pattern, the *base*, is left alone, and the edits are kept beside it as two
//! small patterns. The cells that the user sees are:
//!
//! ```text
//! (base - erased) + drawn
//! ```
//!
//! The cost of an edit then depends on the cells that it touches, and not on the size of the base.
//! The three parts are merged when the pattern is next run or saved.

use std::sync::Arc;

use gol::{
    BigUint, Bounds, Control, Error, Pattern, Quadtree, Raster, StatePattern, Universe, Viewport,
};

use crate::camera::Cell;
use crate::remainder::Remainder;

/// Once the edits take more memory than this, they are merged into the base. Each edit copies all
/// the edits before it, so a larger limit would make editing slower. A smaller limit would rebuild
/// the base more often.
const MAX_EDIT_BYTES: u64 = 1 << 20;

/// A universe, and the edits that have been made to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EditedPattern {
    /// The cells before the edits, with the rule, the grid and the generation number.
    pub(crate) base: Arc<Universe>,
    /// The population of the base, so that it need not be counted after each edit.
    base_population: BigUint,
    /// The cells of the base that have been cleared or drawn over.
    erased: Pattern,
    /// The cells that the user has drawn, each with its state.
    drawn: StatePattern,
}

impl EditedPattern {
    /// A pattern with no edits.
    pub(crate) fn new(base: Universe) -> Self {
        Self {
            base_population: base.pattern().population(),
            base: Arc::new(base),
            erased: Pattern::default(),
            drawn: StatePattern::default(),
        }
    }

    pub(crate) fn generation(&self) -> &BigUint {
        self.base.generation()
    }

    pub(crate) fn population(&self) -> BigUint {
        &self.base_population - self.erased.population() + self.drawn.occupied().population()
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let parts = [self.remainder().bounds(), self.drawn.occupied().bounds()];
        parts.into_iter().flatten().reduce(Bounds::union)
    }

    /// The memory of the edits alone, without the base.
    pub(crate) fn edit_bytes(&self) -> u64 {
        self.erased.memory_used() + self.drawn.memory_used()
    }

    pub(crate) fn state_at(&self, cell: &Cell) -> u8 {
        let drawn_state = self.drawn.at(cell);
        if drawn_state != 0 {
            drawn_state
        } else if self.erased.at(cell).is_alive() {
            0
        } else {
            self.base.states().at(cell)
        }
    }

    /// The cell state of each pixel in the viewport.
    pub fn raster(&self, viewport: &Viewport) -> Raster {
        // Each pixel starts as 1 where some cell of the base remains, and as 0 elsewhere.
        let mut raster = self.remainder().raster(viewport);

        if self.base.states().highest_state() > 1 {
            let base = self.base.states().raster(viewport);
            for (pixel, &base_state) in raster.pixels_mut().iter_mut().zip(base.pixels()) {
                // A 1 becomes the base's state, and a 0 stays 0.
                *pixel *= base_state;
            }
        }

        let drawn = self.drawn.raster(viewport);
        for (pixel, &drawn_state) in raster.pixels_mut().iter_mut().zip(drawn.pixels()) {
            if drawn_state != 0 {
                *pixel = drawn_state;
            }
        }
        raster
    }

    /// A copy with one more edit, which first clears `to_clear` and then draws `to_draw`.
    pub(crate) fn with_edit(
        &self,
        to_clear: &Pattern,
        to_draw: &StatePattern,
        control: &Control,
    ) -> Result<Self, Error> {
        self.require_drawable(to_draw)?;
        let newly_erased = {
            let touched = to_clear.union(to_draw.occupied(), control)?;
            self.base.pattern().intersection(&touched, control)?
        };
        let still_drawn = difference(&self.drawn, to_clear, control)?;
        let edited = Self {
            erased: self.erased.union(&newly_erased, control)?,
            drawn: still_drawn.union(to_draw, control)?,
            ..self.clone()
        };
        if edited.edit_bytes() > MAX_EDIT_BYTES {
            return Ok(Self::new(edited.merged(control)?));
        }
        Ok(edited)
    }

    /// Fails if a cell is off the grid, or is in a state that the rule does not have.
    fn require_drawable(&self, cells: &StatePattern) -> Result<(), Error> {
        // Building a universe of these cells makes both checks, and the result is not needed.
        self.base.with_states(cells.clone())?;
        Ok(())
    }

    /// The cells within a rectangle, with the edits merged in.
    pub(crate) fn cropped(
        &self,
        bounds: &Bounds,
        control: &Control,
    ) -> Result<StatePattern, Error> {
        let base = crop(self.base.states(), bounds, control)?;
        let drawn = crop(&self.drawn, bounds, control)?;
        let remaining = difference(&base, &self.erased, control)?;
        remaining.union(&drawn, control)
    }

    /// The universe with the edits merged in.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn merged(&self, control: &Control) -> Result<Universe, Error> {
        if self.erased.is_empty() && self.drawn.occupied().is_empty() {
            return Ok(Universe::clone(&self.base));
        }
        let remaining = difference(self.base.states(), &self.erased, control)?;
        let merged = remaining.union(&self.drawn, control)?;
        self.base.with_states(merged)
    }

    /// The cells of the base that have not been erased.
    fn remainder(&self) -> Remainder<'_> {
        Remainder::new(self.base.pattern(), &self.erased)
    }
}

/// The cells of `cells` that are not in `removed`, each with its state.
fn difference(
    cells: &StatePattern,
    removed: &Pattern,
    control: &Control,
) -> Result<StatePattern, Error> {
    cells.map_layers(|layer| layer.difference(removed, control), control)
}

/// The cells of `cells` that are within `bounds`, each with its state.
fn crop(cells: &StatePattern, bounds: &Bounds, control: &Control) -> Result<StatePattern, Error> {
    cells.map_layers(|layer| layer.cropped(bounds, control), control)
}
