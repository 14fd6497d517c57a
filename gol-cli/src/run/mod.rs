//! `gol run`: advances a pattern, reports on it, and saves it.
//!
//! This file checks the flags, starts the run, and saves whatever generation the run reaches, even
//! if a signal or a limit stops it early. `docs/running.md` is the manual.

mod args;
mod driver;
mod partial_files;
mod row_batches;
mod runner;
mod saver;
mod schedule;
mod stamp;

use std::mem;
use std::path::Path;
use std::time::{Duration, Instant};

use gol::{Control, PatternFile, Simulation};

use crate::console;
use crate::failure::{CommandResult, Context, Failure};
use crate::interrupt::{self, Protection};
use crate::output::{Output, rescue};
pub(crate) use args::RunArgs;
use runner::Runner;
use saver::Saver;

/// A run that has taken longer than this would be tedious to repeat. So its result is protected:
/// Ctrl-C cannot interrupt the saving, and another file is tried if saving fails.
const LONG_RUN_TIME: Duration = Duration::from_secs(10);

impl RunArgs {
    pub(crate) fn execute(self) -> CommandResult {
        match self.sources.single_pattern() {
            Some(pattern) => self.run_one(pattern),
            None => self.run_several(),
        }
    }

    fn run_several(&self) -> CommandResult {
        if self.output.is_some() {
            return Err(needs_single_pattern("-o"));
        }
        if self.every.is_some() {
            return Err(needs_single_pattern("--every"));
        }
        let control = self.limits.control();
        let run_and_describe = |pattern: &Path, control: &Control| {
            let output = None;
            let mut runner = Runner::load(self, pattern, output, control)?;
            runner.run(control.clone())?;
            runner.description()
        };
        self.sources
            .describe_each(&self.json_flag, &control, run_and_describe)
    }

    fn run_one(&self, pattern: &Path) -> CommandResult {
        let output = self.checked_output()?;
        let control = self.limits.control();
        let started = Instant::now();
        let mut runner = Runner::load(self, pattern, output, &control)?;

        let guard = interrupt::protect_work();
        let run_result = runner.run(guard.cancel_on_signal(control));
        // A run that has met its `--until` condition is finished, even if something failed
        // afterwards.
        let is_finished = run_result.is_ok() || runner.has_met_until_condition();
        let stopped = runner.finish();

        // Whatever stopped the run, the generation that it reached is worth saving.
        if let Some(saver) = stopped.saver {
            let is_long_run = started.elapsed() > LONG_RUN_TIME;
            guard.set_protection(protection_while_saving(&saver.output, is_long_run));
            self.save(stopped.simulation, saver, is_finished, is_long_run)?;
        } else {
            // The process is about to exit, which frees the memory faster than dropping would.
            mem::forget(stopped.simulation);
        }

        run_result?;
        let printing_failure = stopped.printing_failure;
        match printing_failure {
            Some(failure) => Err(failure),
            None => Ok(()),
        }
    }

    /// The output that `-o` names, if any, after checking that it suits the other flags.
    fn checked_output(&self) -> CommandResult<Option<Output<'_>>> {
        let Some(path) = &self.output else {
            return Ok(None);
        };
        let output = Output::new(path)?;
        if self.checkpoint.is_some() {
            output.require_resumable()?;
        }
        if self.numbered && self.writes_pattern_to_stdout() {
            return Err(Failure::usage(
                "--numbered adds numbers to the output file's name, so it cannot be used with -o -",
            ));
        }
        Ok(Some(output))
    }

    /// Saves the generation that the run has reached. If that fails after a long run, the cells are
    /// written to a new file, so that they are not lost.
    fn save(
        &self,
        mut simulation: Simulation,
        mut saver: Saver<'_>,
        is_finished: bool,
        is_long_run: bool,
    ) -> CommandResult {
        let control = self.limits.control_for_saving();
        simulation.set_control(control.clone());
        let file = simulation
            .into_file()
            .context("the cells could not be saved")?;

        let saved = if is_finished {
            saver.save_result(&file, &control)
        } else {
            save_unfinished(&mut saver, &file, &control)
        };
        if let Err(failure) = &saved
            && is_long_run
            && !failure.is_closed_pipe()
        {
            rescue_beside(saver.output.path(), &file, &control);
        }
        saved
    }
}

fn needs_single_pattern(flag: &str) -> Failure {
    Failure::usage(format!(
        "{flag} needs exactly one pattern, but several are given"
    ))
}

/// Chooses which signals may cut short the saving of the result.
fn protection_while_saving(output: &Output<'_>, is_long_run: bool) -> Protection {
    if output.may_block() {
        // A write to a pipe can block for ever, so a signal must be able to end the process.
        Protection::Off
    } else if is_long_run {
        Protection::Full
    } else {
        Protection::ExceptCtrlC
    }
}

/// Saves a run that stopped early. Tells the user if the cells went to a file other than the one
/// that `-o` names.
fn save_unfinished(saver: &mut Saver<'_>, file: &PatternFile, control: &Control) -> CommandResult {
    let saved_path = saver.save_partial(file.clone(), control)?;
    let output_path = saver.output.path();
    if saved_path != output_path {
        console::note(format_args!(
            "the unfinished run is in {}, and {} is unchanged",
            saved_path.display(),
            output_path.display()
        ));
    }
    Ok(())
}

/// Tries to save `file` under a new name, after saving it at `output_path` has failed.
fn rescue_beside(output_path: &Path, file: &PatternFile, control: &Control) {
    let folder = output_path.parent().unwrap_or(output_path);
    if let Some(rescued_path) = rescue(file, folder, control) {
        console::note(format_args!(
            "the result was saved as {} instead",
            rescued_path.display()
        ));
    }
}
