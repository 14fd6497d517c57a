//! A bounded grid on a board. A finite grid must repeat itself in the end, and from then on whole cycles are skipped.

use std::fmt;

use gol_core::{BigUint, Control, Engine, Error, Pattern, Universe};
use gol_grid_dense::DenseEngine;

use super::Observer;

/// Generations between looks for a repeat. Common periods divide it, and it keeps the parity that B0 needs.
const STRIDE: u32 = 960;
/// A shorter run than this is not worth the looking.
const LONG_RUN: u32 = 32 * STRIDE;

pub(super) struct Bounded {
    board: Box<dyn Engine>,
    /// A multiple of the period, once the cells have repeated.
    cycle: Option<BigUint>,
}

impl Bounded {
    pub(super) fn new(universe: &Universe, control: &Control, observer: &Observer) -> Result<Self, Error> {
        let mut board = Box::new(DenseEngine::new());
        board.load(universe, control)?;
        observer.tell(universe.generation(), "dense", "the grid is bounded");
        Ok(Self { board, cycle: None })
    }

    pub(super) fn holder(&self) -> &dyn Engine {
        &*self.board
    }

    pub(super) fn advance_to(&mut self, end: &BigUint, control: &Control, observer: &Observer) -> Result<(), Error> {
        if self.cycle.is_none() {
            // Looking takes a copy of the cells. With no room for one, the run is only slower.
            self.cycle =
                self.find_cycle(end, control).or_else(|error| if error.is_limit() { Ok(None) } else { Err(error) })?;
        }
        let left = end - self.board.generation();
        if let Some(cycle) = self.cycle.as_ref().filter(|&cycle| left >= cycle * 2u32) {
            let later = self.board.snapshot(control)?.with_generation(end - left % cycle);
            self.board.load(&later, control)?;
            observer.tell(later.generation(), "dense", "the grid repeats, and whole cycles were skipped");
        }
        self.board.advance(&(end - self.board.generation()), control)
    }

    /// Brent's method: each look compares with one kept generation, which is replaced at doubling times.
    fn find_cycle(&mut self, end: &BigUint, control: &Control) -> Result<Option<BigUint>, Error> {
        let mut kept: Option<(Pattern, BigUint, u64)> = None;
        let mut strides = 0u64;
        while self.board.generation() + LONG_RUN < *end {
            self.board.advance(&STRIDE.into(), control)?;
            strides += 1;
            let population = self.board.population(control)?;
            if let Some((pattern, _, since)) = kept.as_ref().filter(|(_, then, _)| *then == population)
                && self.board.snapshot(control)?.pattern() == pattern
            {
                return Ok(Some(BigUint::from(strides - since) * STRIDE));
            }
            if strides.is_power_of_two() {
                kept = Some((self.board.snapshot(control)?.pattern().clone(), population, strides));
            }
        }
        Ok(None)
    }
}

impl fmt::Debug for Bounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bounded").field("cycle", &self.cycle).finish_non_exhaustive()
    }
}
