//! `gol run`: what is done before and after the generations.

mod checkpoints;
mod flags;
mod running;
mod saving;
mod stamp;

use std::path::Path;
use std::time::{Duration, Instant};

use gol::Simulation;

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;
use crate::interrupt::{self, SaveGuard, Worth};
use crate::output::{Output, rescue};
pub(crate) use flags::Run;
use running::Running;
use saving::Saver;

/// A run that took this long is not given up at the first Ctrl-C, nor because its file could not be
/// written.
const LONG_RUN: Duration = Duration::from_secs(10);

impl Run {
    pub(crate) fn execute(self) -> Outcome {
        if let Some(pattern) = self.sources.only() {
            return self.run_one(pattern);
        }
        for (flag, is_given) in [
            ("-o", self.output.is_some()),
            ("--every", self.every.is_some()),
        ] {
            if is_given {
                return Err(Failure::usage(format!(
                    "{flag} goes with one pattern, and several are given"
                )));
            }
        }
        self.sources
            .describe_each(&self.format, &self.limits.control(), |pattern, control| {
                let mut run = Running::start(&self, pattern, None, control)?;
                run.advance(control.clone())?;
                run.description()
            })
    }

    fn run_one(&self, pattern: &Path) -> Outcome {
        let output = self.output.as_deref().map(Output::new).transpose()?;
        output
            .iter()
            .filter(|_| self.checkpoint.is_some())
            .try_for_each(Output::require_resumable)?;
        if self.numbered && self.output.as_deref().is_some_and(is_standard_stream) {
            return Err(Failure::usage(
                "--numbered puts numbers in the name of -o, so that must be a file",
            ));
        }
        let control = self.limits.control();
        let started = Instant::now();
        let mut run = Running::start(self, pattern, output, &control)?;
        let kept = interrupt::keep();
        let stopped = run.advance(kept.stoppable(control.clone()));
        // Whatever ended the run, the generation that it reached is worth keeping.
        let is_finished = stopped.is_ok() || run.has_met_its_condition();
        let (simulation, saver, reported) = run.finish();
        match saver {
            Some(saver) => self.save(
                simulation,
                saver,
                is_finished,
                started.elapsed() > LONG_RUN,
                &kept,
            )?,
            // The system takes the memory back sooner than dropping would.
            None => std::mem::forget(simulation),
        }
        stopped.and(reported)
    }

    fn save(
        &self,
        mut simulation: Simulation,
        mut saver: Saver<'_>,
        is_finished: bool,
        took_long: bool,
        kept: &SaveGuard,
    ) -> Outcome {
        let control = &self.limits.control_for_saving();
        let path = saver.output.path();
        kept.revalue((!saver.output.may_block()).then_some(if took_long {
            Worth::Much
        } else {
            Worth::Little
        }));
        simulation.set_control(control.clone());
        let file = simulation
            .into_file()
            .map_err(|error| Failure::from(error).about("the cells could not be saved"))?;
        let saved = if is_finished {
            saver.save_result(&file, control)
        } else {
            saver
                .save_partial(file.clone(), control)
                .map(|place| tell_if_beside(&place, path))
        };
        saved.inspect_err(|failure| {
            if took_long
                && !failure.is_closed_pipe()
                && let Some(rescued) = rescue(&file, path.parent().unwrap_or(path), control)
            {
                console::note(format_args!(
                    "the result was saved as {} instead",
                    rescued.display()
                ));
            }
        })
    }
}

fn tell_if_beside(place: &Path, output: &Path) {
    if place != output {
        console::note(format_args!(
            "the unfinished run is in {}, and {} is as it was",
            place.display(),
            output.display()
        ));
    }
}
