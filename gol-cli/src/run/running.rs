//! A run in progress: it advances, reports, and saves what is asked for on the way.

use std::path::Path;
use std::time::{Duration, Instant};

use gol::{BigUint, Control, RuleString, Simulation};
use serde_json::json;

use super::Run;
use super::checkpoints::Checkpoints;
use crate::batch::Description;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::{is_standard_stream, name_of};
use crate::output::Output;
use crate::progress::Progress;
use crate::report::Report;

pub(super) struct Running<'a> {
    options: &'a Run,
    name: String,
    output: Option<&'a Output<'a>>,
    simulation: Simulation,
    control: Control,
    rule: RuleString,
    end: BigUint,
    /// Whether `--until` holds.
    has_stopped: bool,
    checkpoints: Option<Checkpoints>,
    /// Whether the cells have outgrown the format of `-o`.
    is_too_large: bool,
    progress: Progress,
    loading: Duration,
    running: Duration,
    /// Why the reports stopped, if they have. A run that is to be saved goes on without them.
    unreported: Option<Failure>,
}

impl<'a> Running<'a> {
    pub(super) fn start(
        options: &'a Run,
        pattern: &Path,
        output: Option<&'a Output<'a>>,
        control: &Control,
    ) -> Outcome<Self> {
        let (started, name) = (Instant::now(), name_of(pattern));
        let file = options.sources.reading.load(pattern, control)?.file;
        let (rule, start) = (file.universe.rule_string(), file.universe.generation().clone());
        output.iter().try_for_each(|output| output.require_states(&rule.rule))?;
        let end = options.end(&start).map_err(|failure| failure.about(&name))?;
        let length = if options.sources.only().is_some() { &end - &start } else { BigUint::ZERO };
        let progress = Progress::new("generation", start.clone(), length);
        let (is_verbose, bar) = (options.verbose, progress.clone());
        let engine = options.choice.engine(move |switch| {
            if is_verbose {
                bar.aside(|| console::note(switch));
            }
        })?;
        let simulation = Simulation::on(engine, file, control.clone());
        Ok(Self {
            simulation: simulation.map_err(|error| Failure::from(error).about(&name))?,
            options,
            name,
            output,
            control: control.clone(),
            rule,
            end,
            has_stopped: false,
            checkpoints: options.checkpoint.map(|interval| Checkpoints::new(interval, start)),
            is_too_large: false,
            progress,
            loading: started.elapsed(),
            running: Duration::ZERO,
            unreported: None,
        })
    }

    pub(super) fn advance(&mut self, control: Control) -> Outcome {
        self.control = self.progress.following(control);
        let Run { every, format, .. } = self.options;
        let Some(every) = every else { return self.advance_to(&self.end.clone()) };
        self.advance_to(&self.simulation.generation())?;
        self.unreported = if format.json { None } else { self.print("generation,population").err() };
        self.report_on_the_way()?;
        while self.simulation.generation() < self.end && !self.has_stopped {
            let start = self.simulation.generation();
            if self.unreported.is_some() && !self.options.numbered {
                return if self.output.is_some() { self.advance_to(&self.end.clone()) } else { Ok(()) };
            }
            let stopped = self.advance_to(&(&start + every).min(self.end.clone()));
            if self.simulation.generation() > start {
                self.report_on_the_way()?;
            }
            stopped?;
        }
        Ok(())
    }

    /// The simulation, and whether all was reported.
    pub(super) fn finish(mut self) -> (Simulation, Outcome) {
        self.progress.clear();
        if self.options.every.is_none() {
            self.unreported = self.description().and_then(|description| self.print(&description.lines())).err();
        }
        (self.simulation, self.unreported.map_or(Ok(()), Err))
    }

    fn advance_to(&mut self, generation: &BigUint) -> Outcome {
        let outcome = match self.checkpoints.take() {
            None => self.advance_by(generation - self.simulation.generation(), self.control.clone()),
            Some(mut checkpoints) => {
                let outcome = self.advance_in_legs(generation, &mut checkpoints);
                self.checkpoints = Some(checkpoints);
                outcome
            }
        };
        let place = || format!("stopped at generation {}", self.simulation.generation());
        outcome.map_err(|error| Failure::of_run(error).about(place()).about(&self.name))
    }

    fn advance_in_legs(&mut self, generation: &BigUint, checkpoints: &mut Checkpoints) -> Result<(), gol::Error> {
        loop {
            let (left, started) = (generation - self.simulation.generation(), Instant::now());
            match self.advance_by(checkpoints.leg().min(&left).clone(), checkpoints.timing(&self.control)) {
                Err(gol::Error::Cancelled) if self.control.check_cancelled().is_ok() => {}
                outcome => outcome?,
            }
            if left > *checkpoints.leg() {
                checkpoints.leg_took(started.elapsed());
            }
            if checkpoints.is_due() {
                checkpoints.reached(self.simulation.generation(), || self.save_checkpoint());
            }
            if self.has_stopped || self.simulation.generation() == *generation {
                return Ok(());
            }
        }
    }

    fn advance_by(&mut self, generations: BigUint, control: Control) -> Result<(), gol::Error> {
        let (started, simulation) = (Instant::now(), &mut self.simulation);
        simulation.set_control(control);
        let outcome = match &self.options.until {
            Some(condition) => simulation.advance_until_big(condition, &generations),
            None => simulation.advance_big(&generations).map(|()| false),
        };
        self.has_stopped = matches!(outcome, Ok(true));
        // What is reported and saved must not be past the generation that is looked for.
        if let (Err(gol::Error::Cancelled), Some(condition)) = (&outcome, &self.options.until) {
            self.has_stopped = simulation.rewind_to(condition)?;
        }
        self.running += started.elapsed();
        outcome.map(drop)
    }

    /// From the first that is too large for its format, checkpoints go beside `-o` as macrocell.
    fn save_checkpoint(&mut self) {
        let (Some(output), Some(path)) = (self.output, &self.options.output) else { return };
        let spare = path.with_added_extension("mc");
        let saved = match self.is_too_large {
            false => self.save_as(output, &self.control),
            true => Output::new(&spare).and_then(|spare| self.save_as(&spare, &self.control)),
        };
        let Some(failure) = saved.err().filter(|_| self.control.check_cancelled().is_ok()) else { return };
        if failure.is_limit() && !self.is_too_large && path.extension().is_none_or(|last| last != "mc") {
            self.progress.aside(|| console::warn(failure.about(format_args!("checkpoints go to {}", spare.display()))));
            self.is_too_large = true;
            return self.save_checkpoint();
        }
        self.progress.aside(|| console::warn(failure.about("the run goes on without this checkpoint")));
    }

    fn save_as(&self, output: &Output<'_>, control: &Control) -> Outcome {
        let file = self.simulation.snapshot()?;
        self.progress.aside(|| output.write(&file, control))
    }

    /// For `--every`.
    fn report_on_the_way(&mut self) -> Outcome {
        let generation = self.simulation.generation();
        if let Some(output) = self.output.filter(|_| self.options.numbered) {
            // The numbers are of one length, so that the files sort in order.
            let is_open_ended = self.options.to.is_none() && self.options.generations.is_none();
            let digits = if is_open_ended && self.options.until.is_some() { 9 } else { self.end.to_string().len() };
            self.save_as(
                &Output::new(&output.numbered(&format!("{generation:0digits$}")))?,
                &self.simulation.saving_control(),
            )?;
        }
        let line = || match self.options.format.json {
            true => Ok(self.description()?.lines()),
            false => Ok(format!("{generation},{}", self.simulation.population()?)),
        };
        if self.unreported.is_none() {
            self.unreported = line().and_then(|line: String| self.print(&line)).err();
        }
        Ok(())
    }

    pub(super) fn description(&self) -> Outcome<Description> {
        let Run { until, format, choice, .. } = self.options;
        let report = Report::of_running(&self.simulation, self.rule.clone())?;
        if format.json {
            let mut object = report.json();
            if until.is_some() {
                object["stopped"] = json!(self.has_stopped);
            }
            object["backend"] = json!(choice.backend);
            object["seconds"] = json!({ "load": self.loading.as_secs_f64(), "run": self.running.as_secs_f64() });
            return Ok(Description::Json(object));
        }
        let answer = if self.has_stopped { "reached" } else { "not reached" };
        let until = until.iter().map(|condition| Report::line("until", format_args!("{condition}: {answer}")));
        let text = report.text()
            + &String::from_iter(until)
            + &Report::line("backend", &choice.backend)
            + &Report::line("time", format_args!("{:.1?} to load, {:.1?} to run", self.loading, self.running))
            + &report.thumbnail(|viewport| Ok(self.simulation.raster(viewport)?))?;
        Ok(Description::Text(text))
    }

    /// When the pattern itself goes to standard output, the report makes way for it.
    fn print(&self, lines: &str) -> Outcome {
        self.progress.aside(|| match self.options.output.as_deref().is_some_and(is_standard_stream) {
            true => console::print_aside(lines),
            false => console::print(lines),
        })
    }
}
