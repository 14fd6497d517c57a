//! `gol run`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use gol::{BigUint, Control, RuleString, Simulation};
use serde_json::json;

use crate::console::{self, Progress};
use crate::failure::{Failure, Outcome};
use crate::interrupt::{self, Kept, Worth};
use crate::options::{BackendChoice, Json, Limits, Source, is_standard_stream};
use crate::output::Output;
use crate::quantity;
use crate::report::Report;

/// A run that took this long is not given up at the first Ctrl-C, nor because its file could not be written.
const LONG_RUN: Duration = Duration::from_secs(10);

#[derive(Debug, Args)]
pub(crate) struct Run {
    #[command(flatten)]
    source: Source,
    /// How many generations to advance, such as 1000, 1e9 or 2^64
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = quantity::count, allow_negative_numbers = true)]
    generations: BigUint,
    #[command(flatten)]
    choice: BackendChoice,
    #[command(flatten)]
    pub(crate) limits: Limits,
    /// Print the population every N generations, as CSV
    #[arg(long, value_name = "N", value_parser = quantity::positive_count)]
    every: Option<BigUint>,
    #[arg(short, long, value_name = "FILE", help = Output::HELP)]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: Json,
    /// Show each switch between backends
    #[arg(short, long)]
    verbose: bool,
}

/// A run in progress.
struct Running<'a> {
    options: &'a Run,
    simulation: Simulation,
    rule: RuleString,
    progress: Progress,
    loading: Duration,
    running: Duration,
    /// Why the reports stopped, if they have. A run that is to be saved goes on without them.
    unreported: Option<Failure>,
}

impl Run {
    pub(crate) fn execute(self) -> Outcome {
        let output = self.output.as_deref().map(Output::new).transpose()?;
        let (control, started) = (self.limits.control(), Instant::now());
        let mut run = self.start(&control)?;
        output.iter().try_for_each(|output| output.require_states(&run.rule.rule))?;
        let kept = interrupt::keep();
        run.simulation.set_control(run.progress.following(kept.stoppable(control.clone())));
        let stopped = run.advance();
        run.progress.clear();
        // Whatever ended the run, the generation that it reached is worth keeping.
        if self.every.is_none() {
            run.unreported = run.report().err();
        }
        match output {
            Some(output) => save(run.simulation, &output, started.elapsed() > LONG_RUN, &kept, &control)?,
            // The system takes the memory back sooner than dropping would.
            None => std::mem::forget(run.simulation),
        }
        stopped.and(run.unreported.map_or(Ok(()), Err))
    }

    fn start(&self, control: &Control) -> Outcome<Running<'_>> {
        let started = Instant::now();
        let file = self.source.load(control)?.file;
        let rule = file.universe.rule_string();
        let progress = Progress::new("generation", file.universe.generation().clone(), self.generations.clone());
        let (is_verbose, bar) = (self.verbose, progress.clone());
        let engine = self.choice.engine(move |switch| {
            if is_verbose {
                bar.aside(|| console::note(switch));
            }
        })?;
        let simulation = Simulation::on(engine, file, control.clone()).map_err(|error| self.source.blame(error))?;
        let (loading, running) = (started.elapsed(), Duration::ZERO);
        Ok(Running { options: self, simulation, rule, progress, loading, running, unreported: None })
    }
}

fn save(simulation: Simulation, output: &Output<'_>, took_long: bool, kept: &Kept, control: &Control) -> Outcome {
    kept.revalue((!output.may_block()).then_some(if took_long { Worth::Much } else { Worth::Little }));
    let file = simulation.into_file().map_err(|error| Failure::from(error).about("the cells could not be saved"))?;
    output.write(&file, control).inspect_err(|failure| {
        if took_long
            && !failure.is_closed_pipe()
            && let Some(path) = output.rescue(&file, control)
        {
            console::note(format_args!("the result was saved as {} instead", path.display()));
        }
    })
}

impl Running<'_> {
    fn advance(&mut self) -> Outcome {
        let Run { generations, every, format, output, .. } = self.options;
        let Some(every) = every else { return self.advance_by(generations) };
        let end = self.simulation.generation() + generations;
        let heading = if format.json { Ok(()) } else { self.print("generation,population") };
        self.unreported = heading.and_then(|()| self.report()).err();
        while self.simulation.generation() < end && self.unreported.is_none() {
            let start = self.simulation.generation();
            let stopped = self.advance_by(every.min(&(&end - &start)));
            if self.simulation.generation() > start {
                self.unreported = self.report().err();
            }
            stopped?;
        }
        if output.is_some() { self.advance_by(&(end - self.simulation.generation())) } else { Ok(()) }
    }

    fn advance_by(&mut self, generations: &BigUint) -> Outcome {
        let started = Instant::now();
        let outcome = self.simulation.advance_big(generations);
        self.running += started.elapsed();
        let place = || format!("stopped at generation {}", self.simulation.generation());
        outcome.map_err(|error| self.options.source.blame(Failure::of_run(error).about(place())))
    }

    fn report(&self) -> Outcome {
        let Run { every, format, choice, .. } = self.options;
        if every.is_some() && !format.json {
            return self.print(&format!("{},{}", self.simulation.generation(), self.simulation.population()?));
        }
        let report = Report::of_running(&self.simulation, self.rule.clone())?;
        if format.json {
            let mut object = report.json();
            object["backend"] = json!(choice.backend);
            object["seconds"] = json!({ "load": self.loading.as_secs_f64(), "run": self.running.as_secs_f64() });
            return self.print(&object.to_string());
        }
        let text = report.text()
            + &Report::line("backend", &choice.backend)
            + &Report::line("time", format_args!("{:.1?} to load, {:.1?} to run", self.loading, self.running))
            + &report.thumbnail(|viewport| Ok(self.simulation.raster(viewport)?))?;
        self.print(text.trim_end())
    }

    /// When the pattern itself goes to standard output, the report makes way for it.
    fn print(&self, lines: &str) -> Outcome {
        self.progress.aside(|| match self.options.output.as_deref().is_some_and(is_standard_stream) {
            true => console::print_aside(lines),
            false => console::print(lines),
        })
    }
}
