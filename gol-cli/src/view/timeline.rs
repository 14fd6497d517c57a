//! The viewer's simulation, with a past to step back into and changes to undo.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use gol::{BigUint, Control, Pattern, PatternFile, Simulation, StatePattern, Universe};

use super::camera::Cell;
use super::state::Scene;
use crate::failure::Outcome;
use crate::options::BackendChoice;

/// The past is forgotten beyond this many bytes, or a quarter of the memory limit.
const MOST_PAST: u64 = 128 << 20;

pub(super) struct Timeline {
    choice: BackendChoice,
    control: Control,
    /// The backend that `auto` is using.
    delegate: Arc<Mutex<Option<&'static str>>>,
    /// What a reset goes back to: the pattern as it was loaded, pasted or last edited.
    seed: Arc<PatternFile>,
    simulation: Simulation,
    present: Universe,
    past: VecDeque<Moment>,
    past_bytes: u64,
}

/// What was shown before a frame or a change.
struct Moment {
    universe: Universe,
    /// Before a change, the seed as it was then. `None` before a frame.
    seed: Option<Arc<PatternFile>>,
}

impl Moment {
    fn bytes(&self) -> u64 {
        let seed = self.seed.iter().map(|seed| &seed.universe).filter(|seed| **seed != self.universe);
        seed.chain([&self.universe]).map(|universe| universe.states().memory_used() + 1024).sum()
    }
}

impl Timeline {
    pub(super) fn new(seed: PatternFile, choice: BackendChoice, control: Control) -> Outcome<Self> {
        let (simulation, seed) = (Simulation::new(Universe::default())?, Arc::new(seed));
        let (delegate, present, past) = Default::default();
        let mut timeline = Self { choice, control, delegate, seed, simulation, present, past, past_bytes: 0 };
        timeline.load(timeline.seed.universe.clone())?;
        Ok(timeline)
    }

    /// The caller's control, less the memory of the patterns that are kept here. The screen may still hold the
    /// last frame while the next is made, so the present counts twice.
    pub(super) fn control(&self) -> Control {
        let kept = self.seed.universe.states().memory_used() + 2 * self.present.states().memory_used();
        self.control.with_memory_held(kept + self.room_for_the_past())
    }

    fn room_for_the_past(&self) -> u64 {
        MOST_PAST.min(self.control.memory_limit() / 4)
    }

    pub(super) fn present(&self) -> &Universe {
        &self.present
    }

    pub(super) fn file(&self) -> PatternFile {
        PatternFile::clone(&self.seed).with_universe(self.present.clone())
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
        if self.present == self.seed.universe { Ok(()) } else { self.restart(self.seed.clone()) }
    }

    /// Goes on from other cells. It can be undone.
    pub(super) fn restart(&mut self, seed: impl Into<Arc<PatternFile>>) -> Outcome {
        let (seed, universe) = (seed.into(), self.present.clone());
        self.load(seed.universe.clone())?;
        let seed = Some(std::mem::replace(&mut self.seed, seed));
        self.remember(Moment { universe, seed });
        Ok(())
    }

    /// Being cancelled is no failure: the present is then as far as it got.
    pub(super) fn advance(&mut self, generations: &BigUint, control: Control) -> Outcome {
        let universe = self.present.clone();
        let outcome = self.run(generations, control);
        if self.present.generation() > universe.generation() {
            self.remember(Moment { universe, seed: None });
        }
        outcome
    }

    /// Puts a cell in the next state, or from the last back to 0.
    pub(super) fn toggle(&mut self, cell: Cell) -> Outcome {
        let (present, control) = (&self.present, &self.control());
        let (states, dot) = (present.rule().number_of_states(), Pattern::from_cells([cell.clone()], control)?);
        let old = present.states().at(&cell);
        let new = ((u16::from(old) + 1) % states) as u8;
        let layers = present.states().layers().cloned().chain(std::iter::repeat_with(Pattern::default));
        let layers = layers.take(StatePattern::layers_for((states - 1) as u8)).enumerate().map(|(at, layer)| {
            let differs = StatePattern::is_in_layer(old, at) != StatePattern::is_in_layer(new, at);
            if differs { layer.symmetric_difference(&dot, control) } else { Ok(layer) }
        });
        let cells = StatePattern::from_layers(layers.collect::<Result<Vec<_>, _>>()?, control)?;
        self.restart(self.file().with_universe(present.with_states(cells)?))
    }

    /// Undoes a change that was just made, or goes back one generation by running again from the frame before.
    pub(super) fn step_back(&mut self) -> Outcome {
        // If the frames since the last change are forgotten, going back must not undo that change.
        let last = self.past.back().filter(|last| last.seed.is_none() || self.present == self.seed.universe);
        let last = last.ok_or_else(|| "no earlier generation is kept".to_owned())?;
        let one_later = last.universe.generation() + 1u32;
        if last.seed.is_some() || *self.present.generation() <= one_later {
            return self.go_back_to(self.past.len() - 1);
        }
        let gap = self.present.generation() - one_later;
        self.load(last.universe.clone())?;
        self.run(&gap, self.control())
    }

    /// Goes back to just before the last edit, paste, soup or reset, however far the pattern has run since.
    pub(super) fn undo(&mut self) -> Outcome {
        let change = self.past.iter().rposition(|moment| moment.seed.is_some());
        self.go_back_to(change.ok_or_else(|| "there is nothing to undo".to_owned())?)
    }

    fn go_back_to(&mut self, moment: usize) -> Outcome {
        self.load(self.past[moment].universe.clone())?;
        for undone in self.past.drain(moment..).rev() {
            self.past_bytes -= undone.bytes();
            self.seed = undone.seed.unwrap_or(self.seed.clone());
        }
        Ok(())
    }

    fn load(&mut self, universe: Universe) -> Outcome {
        let delegate = self.delegate.clone();
        let engine = self
            .choice
            .engine(move |switch| *delegate.lock().unwrap_or_else(PoisonError::into_inner) = Some(switch.backend))?;
        self.simulation = Simulation::on(engine, universe.clone(), self.control())?;
        self.present = universe;
        Ok(())
    }

    fn run(&mut self, generations: &BigUint, control: Control) -> Outcome {
        self.simulation.set_control(control);
        let outcome = self.simulation.advance_big(generations);
        self.present = self.simulation.snapshot()?.universe;
        outcome.or_else(|error| if matches!(error, gol::Error::Cancelled) { Ok(()) } else { Err(error.into()) })
    }

    /// Frames can be run again and changes cannot, so old frames are forgotten first.
    fn remember(&mut self, moment: Moment) {
        self.past_bytes += moment.bytes();
        self.past.push_back(moment);
        while self.past_bytes > self.room_for_the_past() && self.past.len() > 1 {
            let frame = self.past.range(..self.past.len() - 1).position(|moment| moment.seed.is_none());
            self.past_bytes -= self.past.remove(frame.unwrap_or(0)).map_or(0, |moment| moment.bytes());
        }
    }
}
