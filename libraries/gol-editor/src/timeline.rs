//! The editor's pattern through time: it runs, goes back, is edited, and has each of those undone.

use std::sync::Arc;

use gol::{BigUint, Control, Pattern, PatternFile, Remarks, Simulation, StatePattern, Universe};

use crate::edited::EditedPattern;
use crate::history::{History, UndoState};
use crate::host::{Host, Outcome};
use crate::scene::Scene;

/// The past is forgotten beyond this many bytes, or a quarter of the memory limit.
const MAX_PAST: u64 = 128 << 20;

pub(crate) struct Timeline {
    pub(crate) host: Box<dyn Host>,
    control: Control,
    /// The whole limit, of which the history has a part.
    memory_limit: u64,
    present: UndoState,
    /// It has the present, and is made only when that is to be run.
    simulation: Option<Simulation>,
    history: History,
    /// Whether the last step was a run, which more generations then belong to.
    is_running: bool,
    /// Whether the pattern has been edited since [`take_edited`](Self::take_edited).
    is_edited: bool,
}

fn state_of(file: PatternFile) -> UndoState {
    let (universe, remarks) = file.into_parts();
    let seed = EditedPattern::of(universe);
    UndoState {
        remarks: Arc::new(remarks),
        shown: seed.clone(),
        seed,
    }
}

impl Timeline {
    pub(crate) fn new(seed: PatternFile, host: Box<dyn Host>, control: Control) -> Outcome<Self> {
        let memory_limit = seed.universe.states().uncounted_in(&control).memory_limit();
        let past_bytes = MAX_PAST.min(memory_limit / 4);
        let mut timeline = Self {
            host,
            control,
            memory_limit,
            present: state_of(seed),
            simulation: None,
            history: History::new(past_bytes),
            is_running: false,
            is_edited: false,
        };
        timeline.simulation = Some(timeline.start(Universe::clone(&timeline.present.shown.base))?);
        Ok(timeline)
    }

    /// The caller's control, less the memory of the patterns that are kept here. The screen may
    /// still hold the last frame while the next is made, so the present counts twice.
    pub(crate) fn control(&self) -> Control {
        let present = self.present.seed.base.states().memory_used()
            + 2 * self.present.shown.base.states().memory_used();
        // The budget is new, so that a pattern which has moved to the history is not counted a
        // second time.
        self.control
            .clone()
            .with_memory_limit(self.memory_limit)
            .with_memory_held(self.history.room + present)
    }

    pub(crate) fn present(&self) -> &EditedPattern {
        &self.present.shown
    }

    pub(crate) fn generation(&self) -> &BigUint {
        self.present.shown.base.generation()
    }

    pub(crate) fn file(&self) -> Outcome<PatternFile> {
        Ok(Remarks::clone(&self.present.remarks).about(self.present().whole(&self.control())?))
    }

    pub(crate) fn scene(&self) -> Box<Scene> {
        let backend = self.host.backend_name();
        let cells = self.present().clone();
        Box::new(Scene {
            population: cells.population(),
            bounds: cells.bounds(),
            cells,
            backend,
        })
    }

    pub(crate) fn reset(&mut self) {
        if self.generation() != self.present.seed.base.generation() {
            self.change_to(
                UndoState {
                    shown: self.present.seed.clone(),
                    ..self.present.clone()
                },
                true,
            );
        }
    }

    /// Goes on from another pattern, if the backend takes it.
    pub(crate) fn restart(&mut self, seed: PatternFile) -> Outcome {
        let simulation = self.start(seed.universe.clone())?;
        self.change_to(state_of(seed), true);
        self.simulation = Some(simulation);
        self.is_edited = true;
        Ok(())
    }

    /// Clears some cells and draws others. Unless it is a new step, it is undone together with the
    /// edit before it.
    pub(crate) fn edit(
        &mut self,
        cleared: &Pattern,
        cells: &StatePattern,
        is_new_step: bool,
    ) -> Outcome {
        // The backend's copy is out of date from here on, and its memory may be needed.
        self.simulation = None;
        let seed = self.present().edited(cleared, cells, &self.control())?;
        self.change_to(
            UndoState {
                remarks: self.present.remarks.clone(),
                shown: seed.clone(),
                seed,
            },
            is_new_step,
        );
        self.is_edited = true;
        Ok(())
    }

    pub(crate) fn take_edited(&mut self) -> bool {
        std::mem::take(&mut self.is_edited)
    }

    fn change_to(&mut self, state: UndoState, is_new_step: bool) {
        let before = std::mem::replace(&mut self.present, state);
        self.history.forget_frames();
        if is_new_step {
            self.history.add_step(before, &self.present);
        }
        (self.simulation, self.is_running) = (None, false);
    }

    /// Being cancelled is no failure: the present is then as far as it got.
    pub(crate) fn advance(&mut self, generations: &BigUint, control: Control) -> Outcome {
        let mut simulation = match self.simulation.take() {
            Some(simulation) => simulation,
            None => self.start(self.present().whole(&self.control())?)?,
        };
        simulation.set_control(control);
        let outcome = simulation.advance_big(generations);
        if simulation.generation() > *self.generation() {
            let before = self.show(EditedPattern::of(simulation.snapshot()?.universe));
            self.history.add_frame(before);
        }
        self.simulation = Some(simulation);
        outcome.or_else(|error| {
            if matches!(error, gol::Error::Cancelled) {
                Ok(())
            } else {
                Err(error.into())
            }
        })
    }

    /// Shows another generation of the same run, and returns the one that was shown.
    fn show(&mut self, cells: EditedPattern) -> EditedPattern {
        let before = std::mem::replace(&mut self.present.shown, cells);
        if !std::mem::replace(&mut self.is_running, true) {
            self.history.add_step(
                UndoState {
                    shown: before.clone(),
                    ..self.present.clone()
                },
                &self.present,
            );
        }
        before
    }

    /// Starts a step of its own, from the last generation that is kept up to this one. Running on
    /// is the caller's part.
    pub(crate) fn seek(&mut self, generation: &BigUint) -> Outcome {
        self.is_running = false;
        self.rewind(generation)
    }

    fn rewind(&mut self, generation: &BigUint) -> Outcome {
        let first = self.present.seed.base.generation();
        if generation < first {
            return Err(format!(
                "the pattern was loaded or last edited at generation {first}, and goes back no further"
            )
            .into());
        } else if generation < self.generation() {
            let earlier = self
                .history
                .take_frame(generation)
                .unwrap_or_else(|| self.present.seed.clone());
            self.show(earlier);
            self.simulation = None;
        }
        Ok(())
    }

    /// Goes back one generation, by running again from a frame before.
    pub(crate) fn step_back(&mut self) -> Outcome {
        if self.generation() == self.present.seed.base.generation() {
            return Err("no earlier generation is kept: u undoes an edit"
                .to_owned()
                .into());
        }
        let wanted = self.generation() - 1u32;
        self.rewind(&wanted)?;
        self.advance(&(wanted - self.generation()), self.control())
    }

    /// Undoes the last edit, or the run since it. Or redoes what was last undone.
    pub(crate) fn travel(&mut self, is_back: bool) -> Outcome {
        let nothing = || {
            format!(
                "there is nothing to {}",
                if is_back { "undo" } else { "redo" }
            )
        };
        self.history
            .travel(&mut self.present, is_back)
            .ok_or_else(nothing)?;
        (self.simulation, self.is_running) = (None, false);
        Ok(())
    }

    fn start(&self, universe: Universe) -> Outcome<Simulation> {
        Ok(Simulation::on(
            self.host.engine(),
            universe,
            self.control(),
        )?)
    }
}
