//! The `Engine` trait: holds a universe, and moves it on by many generations at once.

use num_bigint::BigUint;

use crate::{Bounds, Control, Error, Quadtree, Raster, Universe, Viewport};

/// Runs a [`Universe`] for a long time. An engine changes in place, takes any number of generations
/// at once, and can be chosen at run time.
///
/// An engine need not be a [`Backend`](crate::Backend), but [`Stepper`](crate::Stepper) makes an
/// engine of any backend:
///
/// ```
/// use gol_core::{Control, Engine, Stepper, Universe};
/// use gol_grid_set::SetGrid;
///
/// let control = Control::new();
/// let mut engine = Stepper::<SetGrid>::new();
/// engine.load(&Universe::new(".OO\nOO.\n.O.".parse()?), &control)?;
/// engine.advance(&100u32.into(), &control)?;
/// assert_eq!(engine.population(&control)?, 121u32.into());
/// # Ok::<(), gol_core::Error>(())
/// ```
///
/// # Requirements for implementors
///
/// - A new engine holds an empty universe at generation 0.
/// - No error leaves the engine between two generations, or unable to go on. A refused
///   [`load`](Self::load) changes nothing.
/// - A rule or a topology that the engine does not know is refused, never approximated.
/// - Results depend on nothing in the [`Control`].
/// - An engine should keep enough of the memory limit free for a [`snapshot`](Self::snapshot), so
///   that any generation can be saved. The pattern given to `load` holds the same cells as a
///   snapshot, so it may take up that free room. To allow that, `load` checks memory with
///   [`control.not_counting(universe.states())`](Control::not_counting).
pub trait Engine: Send {
    /// Replaces the cells, rule, topology and generation.
    ///
    /// # Errors
    /// If the rule or the topology is not supported, or the pattern is out of range or too large.
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error>;

    /// Moves exactly `generations` ahead.
    ///
    /// # Errors
    /// If cancelled, or at a limit. [`generation`](Self::generation) then tells how far it got.
    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error>;

    /// Like [`advance`](Self::advance), but also appends the [population](Self::population) of each
    /// new generation to `populations`. An engine that works out several generations at once can
    /// count them as it goes.
    ///
    /// # Errors
    /// Those of `advance`. The list still gets the population of each generation that was reached.
    fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        // Every generation that was reached must be counted, even if the run was then cancelled or
        // met the memory limit. So the counting does not use the caller's `control`.
        let unlimited = Control::new()
            .with_threads(control.threads())
            .with_memory_limit(u64::MAX);
        for _ in 0..generations {
            let before = self.generation();
            // `advance` may finish the generation, and still return an error.
            let result = self.advance(&1u32.into(), control);
            if self.generation() > before {
                populations.push(self.population(&unlimited)?);
            }
            result?;
        }
        Ok(())
    }

    /// The current generation's number.
    fn generation(&self) -> BigUint;

    /// A copy of the universe at the current generation.
    ///
    /// # Errors
    /// If cancelled, or the copy would exceed the memory limit.
    fn snapshot(&self, control: &Control) -> Result<Universe, Error>;

    /// The number of cells that differ from the [background](Universe::background): under most
    /// rules, the alive ones.
    ///
    /// # Errors
    /// Those of [`snapshot`](Self::snapshot).
    fn population(&self, control: &Control) -> Result<BigUint, Error> {
        Ok(self.snapshot(control)?.pattern().population())
    }

    /// The smallest rectangle around the cells that differ from the background, if there are any.
    ///
    /// # Errors
    /// Those of [`snapshot`](Self::snapshot).
    fn bounds(&self, control: &Control) -> Result<Option<Bounds>, Error> {
        Ok(self.snapshot(control)?.pattern().bounds())
    }

    /// The cells that differ from the background, as the pixels of a viewport.
    ///
    /// # Errors
    /// Those of [`snapshot`](Self::snapshot), and if the pixels would exceed the memory limit.
    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        Ok(self.snapshot(control)?.pattern().raster(viewport))
    }

    /// About how many bytes the engine holds now, or 0 if it cannot tell.
    fn memory_used(&self) -> u64 {
        0
    }

    /// Frees anything that the engine can compute again, such as caches. The cells stay as they
    /// are.
    fn shrink_to_fit(&mut self) {}
}
