//! `gol run`: its flags, and what is done before and after the generations.

mod checkpoints;
mod running;
mod saving;
mod stamp;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use gol::{BigUint, Condition, Simulation};

use crate::batch::Sources;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;
use crate::interrupt::{self, SaveGuard, Worth};
use crate::options::{BackendChoice, Json, Limits};
use crate::output::{Output, rescue};
use crate::quantity;
use running::Running;
use saving::Saver;

/// A run that took this long is not given up at the first Ctrl-C, nor because its file could not be written.
const LONG_RUN: Duration = Duration::from_secs(10);

#[derive(Debug, Args)]
pub(crate) struct Run {
    #[command(flatten)]
    sources: Sources,
    /// How many generations to advance, such as 1000, 1e9 or 2^64. With --until, the most, and 2^64 unless it is
    /// given [default: 1]
    #[arg(short, long, value_name = "N", value_parser = gol::text::count, allow_negative_numbers = true)]
    generations: Option<BigUint>,
    /// Advance to the generation of this number, so that the same command goes on from a saved file
    #[arg(long, value_name = "N", value_parser = gol::text::count, allow_negative_numbers = true)]
    #[arg(conflicts_with = "generations")]
    to: Option<BigUint>,
    /// Stop at the first generation where this holds: dies, repeats, 'population>N' or 'population<N'
    #[arg(long, value_name = "CONDITION")]
    until: Option<Condition>,
    #[command(flatten)]
    choice: BackendChoice,
    #[command(flatten)]
    pub(crate) limits: Limits,
    /// Print the population every N generations, as CSV or with --json as JSON
    #[arg(long, value_name = "N", value_parser = quantity::positive_count)]
    every: Option<BigUint>,
    #[arg(short, long, value_name = "FILE", help = Output::HELP, value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Save each generation of --every too, with its number in the name of -o, as in run-0250.rle
    #[arg(long, requires_all = ["every", "output"])]
    numbered: bool,
    /// Save the generation reached this often, so that the same command goes on from it
    #[arg(long, value_name = "SECONDS", value_parser = quantity::seconds, requires = "output")]
    #[arg(allow_negative_numbers = true)]
    checkpoint: Option<Duration>,
    #[command(flatten)]
    format: Json,
    /// Show each switch between backends
    #[arg(short, long)]
    verbose: bool,
}

impl Run {
    pub(crate) fn execute(self) -> Outcome {
        if let Some(pattern) = self.sources.only() {
            return self.run_one(pattern);
        }
        for (flag, is_given) in [("-o", self.output.is_some()), ("--every", self.every.is_some())] {
            if is_given {
                return Err(Failure::usage(format!("{flag} goes with one pattern, and several are given")));
            }
        }
        self.sources.describe_each(&self.format, &self.limits.control(), |pattern, control| {
            let mut run = Running::start(&self, pattern, None, control)?;
            run.advance(control.clone())?;
            run.description()
        })
    }

    fn run_one(&self, pattern: &Path) -> Outcome {
        let output = self.output.as_deref().map(Output::new).transpose()?;
        output.iter().filter(|_| self.checkpoint.is_some()).try_for_each(Output::require_resumable)?;
        if self.numbered && self.output.as_deref().is_some_and(is_standard_stream) {
            return Err(Failure::usage("--numbered puts numbers in the name of -o, so that must be a file"));
        }
        let (control, started) = (self.limits.control(), Instant::now());
        let mut run = Running::start(self, pattern, output, &control)?;
        let kept = interrupt::keep();
        let stopped = run.advance(kept.stoppable(control.clone()));
        // Whatever ended the run, the generation that it reached is worth keeping.
        let is_finished = stopped.is_ok() || run.has_met_its_condition();
        let (simulation, saver, reported) = run.finish();
        match saver {
            Some(saver) => self.save(simulation, saver, is_finished, started.elapsed() > LONG_RUN, &kept)?,
            // The system takes the memory back sooner than dropping would.
            None => std::mem::forget(simulation),
        }
        stopped.and(reported)
    }

    /// The last generation to run to.
    fn end(&self, start: &BigUint) -> Outcome<BigUint> {
        let length = match (&self.to, &self.generations) {
            (Some(to), _) if to < start => {
                return Err(format!("it is at generation {start}, which is past --to {to}").into());
            }
            (Some(to), _) => to - start,
            (_, Some(generations)) => generations.clone(),
            _ => BigUint::from(if self.until.is_some() { 1u128 << 64 } else { 1 }),
        };
        Simulation::require_within_limit(&length)?;
        Ok(start + length)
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
        kept.revalue((!saver.output.may_block()).then_some(if took_long { Worth::Much } else { Worth::Little }));
        simulation.set_control(control.clone());
        let file =
            simulation.into_file().map_err(|error| Failure::from(error).about("the cells could not be saved"))?;
        let saved = if is_finished {
            saver.save_result(&file, control)
        } else {
            saver.save_partial(file.clone(), control).map(|place| tell_if_beside(&place, path))
        };
        saved.inspect_err(|failure| {
            if took_long
                && !failure.is_closed_pipe()
                && let Some(rescued) = rescue(&file, path.parent().unwrap_or(path), control)
            {
                console::note(format_args!("the result was saved as {} instead", rescued.display()));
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
