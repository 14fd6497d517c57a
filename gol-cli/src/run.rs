//! `gol run`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use gol::{BigUint, RuleString, Simulation};
use serde_json::json;

use crate::console::{self, Progress};
use crate::failure::{Failure, Outcome};
use crate::files::Output;
use crate::options::{BackendChoice, Json, Limits, Source, is_standard_stream};
use crate::report::Report;
use crate::{interrupt, quantity};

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
    limits: Limits,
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
}

impl Run {
    pub(crate) fn execute(self) -> Outcome {
        let output = self.output.as_deref().map(Output::new).transpose()?;
        let mut run = self.start()?;
        let stopped = run.advance();
        run.progress.clear();
        // Whatever ended the run, the generation that it reached is worth keeping.
        let reported = if self.every.is_none() { run.report() } else { Ok(()) };
        if let Some(output) = output {
            output.write(&run.simulation.snapshot()?, &run.simulation.saving_control())?;
        }
        // The system takes the memory back sooner than dropping would.
        std::mem::forget(run);
        stopped.and(reported)
    }

    fn start(&self) -> Outcome<Running<'_>> {
        let started = Instant::now();
        let file = self.source.load(&self.limits.control())?.file;
        let rule = file.universe.rule_string();
        let progress = Progress::new("generation", file.universe.generation().clone(), self.generations.clone());
        let (is_verbose, bar) = (self.verbose, progress.clone());
        let engine = self.choice.engine(move |switch| {
            if is_verbose {
                bar.aside(|| console::note(switch));
            }
        })?;
        let mut simulation =
            Simulation::on(engine, file, self.limits.control()).map_err(|error| self.source.blame(error))?;
        simulation.set_control(progress.following(interrupt::defer(self.limits.control())));
        Ok(Running { options: self, simulation, rule, progress, loading: started.elapsed(), running: Duration::ZERO })
    }
}

impl Running<'_> {
    fn advance(&mut self) -> Outcome {
        let Run { generations, every, format, .. } = self.options;
        let Some(every) = every else { return self.advance_by(generations) };
        if !format.json {
            self.print("generation,population")?;
        }
        self.report()?;
        let end = self.simulation.generation() + generations;
        while self.simulation.generation() < end {
            let start = self.simulation.generation();
            let stopped = self.advance_by(every.min(&(&end - &start)));
            if self.simulation.generation() > start {
                self.report()?;
            }
            stopped?;
        }
        Ok(())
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
            true => Ok(writeln!(std::io::stderr(), "{lines}")?),
            false => console::print(lines),
        })
    }
}
