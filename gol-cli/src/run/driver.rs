//! Advances the simulation of `gol run` to a given generation, or until the `--until` condition is
//! met.
//!
//! A *checkpoint* is a saved generation from which the run can be resumed. With `--checkpoint`, the
//! run is cut into segments, and is saved between two of them whenever a checkpoint is due.
//! [`CheckpointSchedule`] chooses the segments and the times.

use std::time::{Duration, Instant};

use gol::{BigUint, Control, Error, PatternFile, Simulation};

use super::args::RunArgs;
use super::saver::Saver;
use super::schedule::CheckpointSchedule;
use crate::console;
use crate::failure::{CommandResult, Context, Failure};
use crate::options::engine_with_observer;
use crate::progress::Progress;

/// A simulation, with everything that is needed to advance it as the flags ask.
pub(super) struct SimulationDriver<'a> {
    args: &'a RunArgs,
    /// What to call the pattern in a message.
    pattern_name: String,
    /// This is `None` unless `--checkpoint` is given.
    schedule: Option<CheckpointSchedule>,
    /// This is `None` unless `-o` is given.
    pub(super) saver: Option<Saver<'a>>,
    pub(super) simulation: Simulation,
    pub(super) control: Control,
    pub(super) progress: Progress,
    /// Whether the current generation meets the `--until` condition.
    pub(super) is_condition_met: bool,
    /// The time spent advancing so far. Saving and printing are not counted.
    pub(super) run_time: Duration,
}

impl<'a> SimulationDriver<'a> {
    pub(super) fn new(
        args: &'a RunArgs,
        pattern_name: String,
        file: PatternFile,
        saver: Option<Saver<'a>>,
        progress: Progress,
        control: &Control,
    ) -> CommandResult<Self> {
        let schedule = args
            .checkpoint
            .map(|interval| CheckpointSchedule::new(interval, file.universe.generation().clone()));
        let simulation = new_simulation(file, args, &progress, control).context(&pattern_name)?;
        Ok(Self {
            args,
            pattern_name,
            schedule,
            saver,
            simulation,
            control: control.clone(),
            progress,
            is_condition_met: false,
            run_time: Duration::ZERO,
        })
    }

    pub(super) fn generation(&self) -> BigUint {
        self.simulation.generation()
    }

    /// Replaces the simulation with a new one that starts from `file`.
    pub(super) fn restart_from(&mut self, file: PatternFile) -> CommandResult {
        self.is_condition_met = false;
        self.simulation = new_simulation(file, self.args, &self.progress, &self.control)?;
        Ok(())
    }

    /// Advances to generation `target`, or to an earlier one that meets the `--until` condition.
    /// The current generation is tested against the condition too.
    pub(super) fn advance_to(&mut self, target: &BigUint) -> CommandResult {
        // The schedule is moved out of `self` while it is in use, so that both can be borrowed.
        let mut schedule = self.schedule.take();
        let result = match &mut schedule {
            Some(schedule) => self.advance_with_checkpoints(target, schedule),
            None => self.advance_by(&(target - self.generation()), self.control.clone()),
        };
        self.schedule = schedule;

        result.map_err(|error| self.failure_from(error))
    }

    /// Advances by `generations`, and appends the population of each to `populations`. It neither
    /// tests the `--until` condition nor saves a checkpoint.
    pub(super) fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
    ) -> CommandResult {
        self.simulation.set_control(self.control.clone());
        let result = self.simulation.advance_counting(generations, populations);
        result.map_err(|error| self.failure_from(error))
    }

    fn failure_from(&self, error: Error) -> Failure {
        Failure::during_run(error)
            .context(format!("stopped at generation {}", self.generation()))
            .context(&self.pattern_name)
    }

    fn advance_with_checkpoints(
        &mut self,
        target: &BigUint,
        schedule: &mut CheckpointSchedule,
    ) -> Result<(), Error> {
        loop {
            self.advance_one_segment(target, schedule)?;
            if schedule.is_checkpoint_due() {
                schedule.save_if_newer(self.generation(), || self.save_checkpoint());
            }
            if self.is_condition_met || self.generation() == *target {
                return Ok(());
            }
        }
    }

    /// Advances by one segment, but stops early at `target` or when a checkpoint is due.
    fn advance_one_segment(
        &mut self,
        target: &BigUint,
        schedule: &mut CheckpointSchedule,
    ) -> Result<(), Error> {
        let remaining = target - self.generation();
        let is_last_segment = remaining <= *schedule.segment_length();
        let length = schedule.segment_length().min(&remaining);

        let started = Instant::now();
        let control = schedule.cancel_when_due(self.control.clone());
        match self.advance_by(length, control) {
            Ok(()) => {}
            // Only the segment was cancelled, because a checkpoint is due.
            Err(Error::Cancelled) if !self.is_run_cancelled() => {}
            Err(error) => return Err(error),
        }
        // The last segment may be cut short by `target`, so its time is no guide to that of a full
        // segment.
        if !is_last_segment {
            schedule.record_segment_time(started.elapsed());
        }
        Ok(())
    }

    fn advance_by(&mut self, generations: &BigUint, control: Control) -> Result<(), Error> {
        let started = Instant::now();
        self.simulation.set_control(control);
        self.is_condition_met = false;
        let result = self.advance_and_test_condition(generations);
        self.run_time += started.elapsed();
        result
    }

    fn advance_and_test_condition(&mut self, generations: &BigUint) -> Result<(), Error> {
        let Some(condition) = &self.args.until else {
            return self.simulation.advance_big(generations);
        };
        self.is_condition_met = self.simulation.advance_until_big(condition, generations)?;
        Ok(())
    }

    /// Whether a signal has cancelled the whole run.
    fn is_run_cancelled(&self) -> bool {
        self.control.check_cancelled().is_err()
    }

    /// Saves the current generation. If that fails, the user is warned and the run continues.
    fn save_checkpoint(&mut self) {
        let Some(saver) = &mut self.saver else {
            return;
        };
        let saved = match self.simulation.snapshot() {
            Ok(file) => self
                .progress
                .suspend(|| saver.save_partial(file, &self.control)),
            Err(error) => Err(Failure::from(error)),
        };
        // A save that a signal has cancelled needs no warning, because the run is about to stop.
        if let Err(failure) = saved
            && !self.is_run_cancelled()
        {
            let warning = failure.context("the run continues without this checkpoint");
            self.progress.suspend(|| console::warn(warning));
        }
    }
}

/// Loads `file` into the backend that the user chose.
fn new_simulation(
    file: PatternFile,
    args: &RunArgs,
    progress: &Progress,
    control: &Control,
) -> CommandResult<Simulation> {
    let is_verbose = args.verbose;
    let progress = progress.clone();
    let engine = engine_with_observer(args.backend.resolve()?, move |algorithm_switch| {
        if is_verbose {
            progress.suspend(|| console::note(algorithm_switch));
        }
    });
    Ok(Simulation::on(engine, file, control.clone())?)
}
