//! A run in progress: it advances, reports, and saves what is asked for on the way.

use std::path::Path;
use std::time::{Duration, Instant};

use gol::text::grouped;
use gol::{BigUint, Condition, Control, PatternFile, RuleString, Simulation};
use serde_json::json;

use super::checkpoints::Checkpoints;
use super::flags::Run;
use super::saving::Saver;
use super::stamp::Stamp;
use crate::batch::Description;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::{is_standard_stream, name_of};
use crate::options::observed_engine;
use crate::output::Output;
use crate::progress::Progress;
use crate::replacing::{require_source_kept, with_suffix};
use crate::report::Report;

pub(super) struct Running<'a> {
    options: &'a Run,
    name: String,
    source: &'a Path,
    was_read_whole: bool,
    saver: Option<Saver<'a>>,
    simulation: Simulation,
    control: Control,
    rule: RuleString,
    /// The pattern's own generation, even if the run went on from a checkpoint.
    start: BigUint,
    end: BigUint,
    /// The pattern, if a search for a repeat went on from a checkpoint. The search may have to
    /// start again.
    skipped_seed: Option<PatternFile>,
    /// Whether `--until` holds.
    has_stopped: bool,
    checkpoints: Option<Checkpoints>,
    progress: Progress,
    loading: Duration,
    running: Duration,
    /// Why the reports stopped, if they have. A run that is to be saved goes on without them.
    unreported: Option<Failure>,
}

impl<'a> Running<'a> {
    pub(super) fn start(
        options: &'a Run,
        pattern: &'a Path,
        output: Option<Output<'a>>,
        control: &Control,
    ) -> Outcome<Self> {
        let started = Instant::now();
        let name = name_of(pattern);
        let loaded = options.sources.reading.load(pattern, control)?;
        output
            .iter()
            .try_for_each(|output| output.require_fit_for(pattern, &loaded))?;
        let mut file = loaded.file;
        let stamp = Stamp::take_from(&mut file);
        let rule = file.universe.rule_string();
        let start = file.universe.generation().clone();
        let end = options
            .end(&start)
            .map_err(|failure| failure.about(&name))?;

        let saver =
            output.map(|output| Saver::new(options, output, pattern, &file, stamp, control));
        let mut saver = saver.transpose()?;
        let checkpoint = saver
            .as_mut()
            .map(|saver| saver.find_checkpoint(&start, &end, control))
            .transpose()?;
        let seeks_a_repeat = options.until == Some(Condition::Repeats);
        let mut skipped_seed = None;
        // Rows that have been printed cannot be taken back, if the first repeat turns out to be
        // before them.
        let may_go_on = !(seeks_a_repeat && options.every.is_some());
        if may_go_on && let Some((path, checkpoint)) = checkpoint.flatten() {
            let generation = grouped(checkpoint.universe.generation());
            console::note(format_args!(
                "going on from generation {generation} in {}",
                path.display()
            ));
            let seed = std::mem::replace(&mut file, checkpoint);
            skipped_seed = seeks_a_repeat.then_some(seed);
        }

        let length = if options.sources.only().is_some() {
            &end - &start
        } else {
            BigUint::ZERO
        };
        let progress = Progress::new("generation", start.clone(), length);
        let checkpoints = options
            .checkpoint
            .map(|interval| Checkpoints::new(interval, file.universe.generation().clone()));
        Ok(Self {
            simulation: simulation_of(file, options, &progress, control)
                .map_err(|failure| failure.about(&name))?,
            options,
            name,
            source: pattern,
            was_read_whole: loaded.is_whole,
            saver,
            control: control.clone(),
            rule,
            start,
            end,
            skipped_seed,
            has_stopped: false,
            checkpoints,
            progress,
            loading: started.elapsed(),
            running: Duration::ZERO,
            unreported: None,
        })
    }

    pub(super) fn advance(&mut self, control: Control) -> Outcome {
        self.control = self.progress.following(control);
        let Run { every, format, .. } = self.options;
        let Some(every) = every else {
            return self.advance_to_the_end();
        };
        self.advance_to(&self.simulation.generation())?;
        self.unreported = if format.json {
            None
        } else {
            self.print("generation,population").err()
        };
        if (self.simulation.generation() - &self.start) % every == BigUint::ZERO || self.is_over() {
            self.report_on_the_way()?;
        }
        while !self.is_over() {
            let start = self.simulation.generation();
            if self.unreported.is_some() && !self.options.numbered {
                return if self.saver.is_some() {
                    self.advance_to(&self.end.clone())
                } else {
                    Ok(())
                };
            }
            let next_row = &start + every - (&start - &self.start) % every;
            let stopped = self.advance_to(&next_row.min(self.end.clone()));
            if self.simulation.generation() > start {
                self.report_on_the_way()?;
            }
            stopped?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.has_stopped || self.simulation.generation() >= self.end
    }

    pub(super) fn has_met_its_condition(&self) -> bool {
        self.has_stopped && self.skipped_seed.is_none()
    }

    fn advance_to_the_end(&mut self) -> Outcome {
        let first = self.simulation.generation();
        self.advance_to(&self.end.clone())?;
        let Some(seed) = self.skipped_seed.clone() else {
            return Ok(());
        };
        let must_start_again = self.may_have_missed_a_repeat(&first)?;
        self.skipped_seed = None;
        if must_start_again {
            console::note(
                "the first repeat may be of a generation before the checkpoint, so the run starts again",
            );
            self.has_stopped = false;
            self.simulation = simulation_of(seed, self.options, &self.progress, &self.control)?;
            self.advance_to(&self.end.clone())?;
        }
        Ok(())
    }

    /// A search from a checkpoint knows nothing of the generations before it. That matters only if
    /// the checkpoint is within the cycle: it is then what comes back first, or nothing has come
    /// back yet.
    fn may_have_missed_a_repeat(&self, checkpoint: &BigUint) -> Outcome<bool> {
        if !self.has_stopped {
            return Ok(true);
        }
        let searched = self.simulation.generation() - checkpoint;
        let most = u64::try_from(&searched).unwrap_or(u64::MAX);
        let repeat = gol::first_repeat(&self.simulation.snapshot()?.universe, most, &self.control)?;
        Ok(repeat.is_none_or(|repeat| repeat.period == searched))
    }

    /// The simulation, what saves it, and whether all was reported.
    pub(super) fn finish(mut self) -> (Simulation, Option<Saver<'a>>, Outcome) {
        self.progress.clear();
        if self.options.every.is_none() {
            self.unreported = self
                .description()
                .and_then(|description| self.print(&description.lines()))
                .err();
        }
        (
            self.simulation,
            self.saver,
            self.unreported.map_or(Ok(()), Err),
        )
    }

    fn advance_to(&mut self, generation: &BigUint) -> Outcome {
        let outcome = match self.checkpoints.take() {
            None => self.advance_by(
                generation - self.simulation.generation(),
                self.control.clone(),
            ),
            Some(mut checkpoints) => {
                let outcome = self.advance_in_legs(generation, &mut checkpoints);
                self.checkpoints = Some(checkpoints);
                outcome
            }
        };
        let place = || format!("stopped at generation {}", self.simulation.generation());
        outcome.map_err(|error| Failure::of_run(error).about(place()).about(&self.name))
    }

    fn advance_in_legs(
        &mut self,
        generation: &BigUint,
        checkpoints: &mut Checkpoints,
    ) -> Result<(), gol::Error> {
        loop {
            let left = generation - self.simulation.generation();
            let started = Instant::now();
            match self.advance_by(
                checkpoints.leg().min(&left).clone(),
                checkpoints.timing(&self.control),
            ) {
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
        let started = Instant::now();
        let simulation = &mut self.simulation;
        simulation.set_control(control);
        let outcome = match &self.options.until {
            Some(condition) => simulation.advance_until_big(condition, &generations),
            None => simulation.advance_big(&generations).map(|()| false),
        };
        self.has_stopped = matches!(outcome, Ok(true));
        self.running += started.elapsed();
        outcome.map(drop)
    }

    fn save_checkpoint(&mut self) {
        let Some(saver) = &mut self.saver else { return };
        let file = self.simulation.snapshot().map_err(Failure::from);
        self.progress.aside(|| {
            if let Err(failure) = file.and_then(|file| saver.save_partial(file, &self.control))
                && self.control.check_cancelled().is_ok()
            {
                console::warn(failure.about("the run goes on without this checkpoint"));
            }
        });
    }

    /// For `--every`.
    fn report_on_the_way(&mut self) -> Outcome {
        let generation = self.simulation.generation();
        if let Some(output) = self
            .options
            .output
            .as_ref()
            .filter(|_| self.options.numbered)
        {
            // The numbers are of one length, so that the files sort in order.
            let is_open_ended = self.options.to.is_none() && self.options.generations.is_none();
            let digits = if is_open_ended && self.options.until.is_some() {
                9
            } else {
                self.end.to_string().len()
            };
            let path = with_suffix(output, &format!("{generation:0digits$}"));
            require_source_kept(&path, self.source, self.was_read_whole)?;
            let file = self.simulation.snapshot()?;
            self.progress
                .aside(|| Output::new(&path)?.write(&file, &self.control.for_saving()))?;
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
        let Run {
            until,
            format,
            choice,
            ..
        } = self.options;
        let report = Report::of_running(&self.simulation, self.rule.clone())?;
        if format.json {
            let mut object = report.json();
            if until.is_some() {
                object["stopped"] = json!(self.has_stopped);
            }
            object["backend"] = json!(choice.backend);
            object["seconds"] =
                json!({ "load": self.loading.as_secs_f64(), "run": self.running.as_secs_f64() });
            return Ok(Description::Json(object));
        }
        let answer = if self.has_stopped {
            "reached"
        } else {
            "not reached"
        };
        let until = until
            .iter()
            .map(|condition| Report::line("until", format_args!("{condition}: {answer}")));
        let text = report.text()
            + &String::from_iter(until)
            + &Report::line("backend", &choice.backend)
            + &Report::line(
                "time",
                format_args!("{:.1?} to load, {:.1?} to run", self.loading, self.running),
            )
            + &report.thumbnail(|viewport| Ok(self.simulation.raster(viewport)?))?;
        Ok(Description::Text(text))
    }

    /// When the pattern itself goes to standard output, the report makes way for it.
    fn print(&self, lines: &str) -> Outcome {
        self.progress.aside(|| {
            match self
                .options
                .output
                .as_deref()
                .is_some_and(is_standard_stream)
            {
                true => console::print_aside(lines),
                false => console::print(lines),
            }
        })
    }
}

fn simulation_of(
    file: PatternFile,
    options: &Run,
    progress: &Progress,
    control: &Control,
) -> Outcome<Simulation> {
    let is_verbose = options.verbose;
    let bar = progress.clone();
    let engine = observed_engine(options.choice.backend()?, move |switch| {
        if is_verbose {
            bar.aside(|| console::note(switch));
        }
    });
    Ok(Simulation::on(engine, file, control.clone())?)
}
