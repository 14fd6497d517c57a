//! The pattern that is being edited, and its past. A [`Timeline`] runs the pattern forwards and
//! backwards, changes its cells, and undoes and redoes those things.
//!
//! The *seed* is the pattern as it was loaded or last edited. A *frame* is a generation that was
//! shown earlier and is still in the [`History`]. Any generation since the seed can be reached
//! again, by running forwards from the seed or from a frame.
//!
//! A *run* is a series of moves between generations with no edit among them. A whole run is undone
//! at once, as one *undo step*.

use std::mem;
use std::sync::Arc;

use gol::{BigUint, Control, Pattern, PatternFile, Remarks, Simulation, StatePattern, Universe};

use crate::edited_pattern::EditedPattern;
use crate::history::{History, UndoState};
use crate::host::{Host, HostResult};
use crate::scene::Scene;

/// The most memory that the history may use. A larger history allows more undoing, and leaves less
/// memory to run the pattern.
const MAX_HISTORY_BYTES: u64 = 128 << 20;
/// The history may also use no more than the memory limit divided by this number.
const HISTORY_MEMORY_DIVISOR: u64 = 4;

/// Whether a change can be undone on its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UndoGrouping {
    NewStep,
    /// The change is undone together with the change before it.
    SameStep,
}

pub(crate) struct Timeline {
    pub(crate) host: Box<dyn Host>,
    /// The control that was given to [`new`](Self::new).
    original_control: Control,
    /// The limit in bytes on the history, the current pattern and all work together.
    memory_limit: u64,
    current: UndoState,
    /// An engine with the current pattern loaded. Any change but running forwards drops the engine,
    /// and a new one is made when it is next needed.
    simulation: Option<Simulation>,
    history: History,
    /// Whether the latest undo step is a run, which further generations should join.
    is_in_a_run: bool,
    /// Whether there has been an edit since the last call of
    /// [`take_edited_flag`](Self::take_edited_flag).
    was_edited: bool,
}

impl Timeline {
    pub(crate) fn new(
        seed: PatternFile,
        host: Box<dyn Host>,
        control: Control,
    ) -> HostResult<Self> {
        // The seed may already have been taken off the memory that `control` has left. Add it back,
        // because `Self::control` takes it off again.
        let memory_limit = control.not_counting(seed.universe.states()).memory_left();
        let history_bytes = MAX_HISTORY_BYTES.min(memory_limit / HISTORY_MEMORY_DIVISOR);
        let mut timeline = Self {
            host,
            original_control: control,
            memory_limit,
            current: initial_state(seed),
            simulation: None,
            history: History::new(history_bytes),
            is_in_a_run: false,
            was_edited: false,
        };
        // Load the engine now, so that a pattern that it cannot run is reported at once.
        let universe = Universe::clone(&timeline.pattern().base);
        timeline.simulation = Some(timeline.new_simulation(universe)?);
        Ok(timeline)
    }

    /// The control to do any work under. Its memory limit is what the history and the current
    /// pattern leave free.
    pub(crate) fn control(&self) -> Control {
        let seed_bytes = self.current.seed.base.states().memory_used();
        // The shown pattern counts twice, as the screen may hold it while the next one is made.
        let shown_bytes = 2 * self.current.shown.base.states().memory_used();
        let held_bytes = self.history.max_bytes + seed_bytes + shown_bytes;
        // `with_memory_limit` also makes the control forget the patterns that were made under it.
        // That is wanted, since `held_bytes` covers them.
        self.original_control
            .clone()
            .with_memory_limit(self.memory_limit)
            .with_memory_held(held_bytes)
    }

    /// The generation that is shown.
    pub(crate) fn pattern(&self) -> &EditedPattern {
        &self.current.shown
    }

    pub(crate) fn generation(&self) -> &BigUint {
        self.current.shown.generation()
    }

    fn seed_generation(&self) -> &BigUint {
        self.current.seed.generation()
    }

    /// The generation that is shown, with its edits merged in and with its name and comments.
    pub(crate) fn to_file(&self) -> HostResult<PatternFile> {
        let universe = self.pattern().merged(&self.control())?;
        let remarks = Remarks::clone(&self.current.remarks);
        Ok(remarks.with_universe(universe))
    }

    pub(crate) fn scene(&self) -> Box<Scene> {
        let backend = self.host.backend_name();
        let cells = self.pattern().clone();
        Box::new(Scene {
            population: cells.population(),
            bounds: cells.bounds(),
            cells,
            backend,
        })
    }

    /// Goes back to the seed.
    pub(crate) fn reset(&mut self) {
        if self.generation() == self.seed_generation() {
            return;
        }
        let state = UndoState {
            shown: self.current.seed.clone(),
            ..self.current.clone()
        };
        self.change_state(state, UndoGrouping::NewStep);
    }

    /// Replaces the whole pattern. If the engine refuses the new pattern, nothing changes.
    pub(crate) fn replace_pattern(&mut self, seed: PatternFile) -> HostResult {
        let simulation = self.new_simulation(seed.universe.clone())?;
        self.change_state(initial_state(seed), UndoGrouping::NewStep);
        self.simulation = Some(simulation);
        self.was_edited = true;
        Ok(())
    }

    /// Clears the cells of `to_clear`, and then draws `to_draw`. The result is the new seed.
    pub(crate) fn edit(
        &mut self,
        to_clear: &Pattern,
        to_draw: &StatePattern,
        grouping: UndoGrouping,
    ) -> HostResult {
        // Drop the engine first, as the edit may need its memory. Its cells would be out of date
        // anyway.
        self.simulation = None;
        let seed = self
            .pattern()
            .with_edit(to_clear, to_draw, &self.control())?;
        let state = UndoState {
            remarks: self.current.remarks.clone(),
            shown: seed.clone(),
            seed,
        };
        self.change_state(state, grouping);
        self.was_edited = true;
        Ok(())
    }

    /// Returns whether there has been an edit since the last call.
    pub(crate) fn take_edited_flag(&mut self) -> bool {
        mem::take(&mut self.was_edited)
    }

    fn change_state(&mut self, state: UndoState, grouping: UndoGrouping) {
        let previous = mem::replace(&mut self.current, state);
        self.history.clear_frames();
        if grouping == UndoGrouping::NewStep {
            self.history.add_undo_step(previous, &self.current);
        }
        self.end_run();
    }

    fn end_run(&mut self) {
        self.simulation = None;
        self.is_in_a_run = false;
    }

    /// Runs the pattern forwards. Being cancelled is not an error: the pattern stays at the
    /// generation that it reached.
    pub(crate) fn advance(&mut self, generations: &BigUint, control: Control) -> HostResult {
        let mut simulation = self.take_simulation()?;
        simulation.set_control(control);
        let result = simulation.advance_big(generations);
        // The engine may have made progress before an error, and that progress is kept.
        if simulation.generation() > *self.generation() {
            let reached = EditedPattern::new(simulation.snapshot()?.universe);
            let previous = self.show_generation(reached);
            self.history.add_frame(previous);
        }
        self.simulation = Some(simulation);
        match result {
            Ok(()) | Err(gol::Error::Cancelled) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Shows another generation of the same seed, and returns the generation that was shown before.
    fn show_generation(&mut self, pattern: EditedPattern) -> EditedPattern {
        let previous = mem::replace(&mut self.current.shown, pattern);
        if !self.is_in_a_run {
            self.is_in_a_run = true;
            let before_run = UndoState {
                shown: previous.clone(),
                ..self.current.clone()
            };
            self.history.add_undo_step(before_run, &self.current);
        }
        previous
    }

    /// Prepares a jump to `generation`, as a new undo step. Afterwards the pattern is at or before
    /// that generation, and the caller must [`advance`](Self::advance) the rest of the way.
    pub(crate) fn prepare_jump_to(&mut self, generation: &BigUint) -> HostResult {
        self.is_in_a_run = false;
        self.rewind_to_at_most(generation)
    }

    /// Goes back to the latest frame at or before `generation`, or to the seed if there is no such
    /// frame. Does nothing if the pattern is not past `generation`.
    fn rewind_to_at_most(&mut self, generation: &BigUint) -> HostResult {
        let earliest = self.seed_generation();
        if generation < earliest {
            let message = format!(
                "the pattern was loaded or last edited at generation {earliest}, \
                 and goes back no further"
            );
            return Err(message.into());
        }
        if generation < self.generation() {
            let frame = self.history.pop_frame_at_or_before(generation);
            let earlier = frame.unwrap_or_else(|| self.current.seed.clone());
            self.show_generation(earlier);
            self.simulation = None;
        }
        Ok(())
    }

    /// Goes back one generation, by running forwards again from an earlier frame.
    pub(crate) fn step_back(&mut self) -> HostResult {
        if self.generation() == self.seed_generation() {
            return Err("no earlier generation is kept: press u to undo an edit".into());
        }
        let target = self.generation() - 1u32;
        self.rewind_to_at_most(&target)?;
        let remaining = target - self.generation();
        self.advance(&remaining, self.control())
    }

    /// Undoes the last edit or run.
    pub(crate) fn undo(&mut self) -> HostResult {
        let was_undone = self.history.undo(&mut self.current);
        if !was_undone {
            return Err("there is nothing to undo".into());
        }
        self.end_run();
        Ok(())
    }

    /// Redoes what was last undone.
    pub(crate) fn redo(&mut self) -> HostResult {
        let was_redone = self.history.redo(&mut self.current);
        if !was_redone {
            return Err("there is nothing to redo".into());
        }
        self.end_run();
        Ok(())
    }

    /// Takes the simulation out of `self`, or makes a new one of the current pattern.
    fn take_simulation(&mut self) -> HostResult<Simulation> {
        if let Some(simulation) = self.simulation.take() {
            return Ok(simulation);
        }
        let universe = self.pattern().merged(&self.control())?;
        self.new_simulation(universe)
    }

    fn new_simulation(&self, universe: Universe) -> HostResult<Simulation> {
        let engine = self.host.engine();
        Ok(Simulation::on(engine, universe, self.control())?)
    }
}

/// The [`UndoState`] of a pattern that has not been run or edited.
fn initial_state(file: PatternFile) -> UndoState {
    let (universe, remarks) = file.into_parts();
    let seed = EditedPattern::new(universe);
    UndoState {
        remarks: Arc::new(remarks),
        shown: seed.clone(),
        seed,
    }
}
