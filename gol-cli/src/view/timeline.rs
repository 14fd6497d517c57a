//! The viewer's simulation, with a past to step back into.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use gol::{BigUint, Control, Pattern, PatternFile, Simulation, Universe};

use super::camera::Cell;
use super::state::Scene;
use crate::failure::Outcome;
use crate::options::BackendChoice;

/// The past is forgotten, oldest first, beyond this many blocks of cells: about 128 MiB.
const MOST_BLOCKS: usize = 1 << 18;

pub(super) struct Timeline {
    choice: BackendChoice,
    control: Control,
    /// The backend that `auto` is using.
    delegate: Arc<Mutex<Option<&'static str>>>,
    seed: PatternFile,
    simulation: Simulation,
    present: Universe,
    /// What was shown before each frame and each edit.
    past: VecDeque<Universe>,
    past_blocks: usize,
}

fn cost(universe: &Universe) -> usize {
    universe.pattern().distinct_block_count() + 4
}

impl Timeline {
    pub(super) fn new(seed: PatternFile, choice: BackendChoice, control: Control) -> Outcome<Self> {
        let (simulation, delegate) = (Simulation::new(Universe::default())?, Arc::default());
        let (present, past) = Default::default();
        let mut timeline = Self { choice, control, delegate, seed, simulation, present, past, past_blocks: 0 };
        timeline.reset()?;
        Ok(timeline)
    }

    pub(super) fn control(&self) -> &Control {
        &self.control
    }

    pub(super) fn present(&self) -> &Universe {
        &self.present
    }

    pub(super) fn file(&self) -> PatternFile {
        self.seed.clone().with_universe(self.present.clone())
    }

    pub(super) fn scene(&self) -> Box<Scene> {
        let delegate = *self.delegate.lock().unwrap_or_else(PoisonError::into_inner);
        let backend = self.choice.backend.clone() + &delegate.map(|name| format!(" ({name})")).unwrap_or_default();
        let pattern = self.present.pattern();
        Box::new(Scene {
            universe: self.present.clone(),
            population: pattern.population(),
            bounds: pattern.bounds(),
            backend,
        })
    }

    pub(super) fn reset(&mut self) -> Outcome {
        self.restart(self.seed.clone())
    }

    pub(super) fn restart(&mut self, seed: PatternFile) -> Outcome {
        self.load(seed.universe.clone())?;
        (self.seed, self.past, self.past_blocks) = (seed, VecDeque::new(), 0);
        Ok(())
    }

    /// Being cancelled is no failure: the present is then as far as it got.
    pub(super) fn advance(&mut self, generations: &BigUint, control: Control) -> Outcome {
        let before = self.present.clone();
        let outcome = self.run(generations, control);
        if self.present.generation() > before.generation() {
            self.remember(before);
        }
        outcome
    }

    pub(super) fn toggle(&mut self, cell: Cell) -> Outcome {
        let (before, flip) = (self.present.clone(), Pattern::from_cells([cell], &self.control)?);
        self.load(before.with_pattern(before.pattern().symmetric_difference(&flip, &self.control)?)?)?;
        self.remember(before);
        Ok(())
    }

    /// Undoes an edit, or goes back one generation by running again from the frame before.
    pub(super) fn step_back(&mut self) -> Outcome {
        let earlier = self.past.back().cloned().ok_or_else(|| "no earlier generation is kept".to_owned())?;
        let gap = self.present.generation() - earlier.generation();
        self.load(earlier)?;
        if gap > 1u32.into() {
            return self.run(&(gap - 1u32), self.control.clone());
        }
        self.past_blocks -= self.past.pop_back().as_ref().map_or(0, cost);
        Ok(())
    }

    fn load(&mut self, universe: Universe) -> Outcome {
        let delegate = self.delegate.clone();
        let engine = self
            .choice
            .engine(move |switch| *delegate.lock().unwrap_or_else(PoisonError::into_inner) = Some(switch.backend))?;
        self.simulation = Simulation::on(engine, universe.clone(), self.control.clone())?;
        self.present = universe;
        Ok(())
    }

    fn run(&mut self, generations: &BigUint, control: Control) -> Outcome {
        self.simulation.set_control(control);
        let outcome = self.simulation.advance_big(generations);
        self.present = self.simulation.snapshot()?.universe;
        outcome.or_else(|error| if matches!(error, gol::Error::Cancelled) { Ok(()) } else { Err(error.into()) })
    }

    fn remember(&mut self, universe: Universe) {
        self.past_blocks += cost(&universe);
        self.past.push_back(universe);
        while self.past_blocks > MOST_BLOCKS && self.past.len() > 1 {
            self.past_blocks -= self.past.pop_front().as_ref().map_or(0, cost);
        }
    }
}
