//! One run of one pattern: loads the pattern, has it advanced, and prints the reports.
//!
//! A run prints one report at its end. With `--every`, it instead prints a *row* at intervals on
//! the way. The *seed* is the pattern that the user gave. If an earlier run of the same command has
//! saved a *checkpoint*, this run starts from that instead.

use std::path::Path;
use std::time::{Duration, Instant};

use gol::text::with_commas;
use gol::{BigUint, Condition, Control, PatternFile, RuleString, Simulation};
use serde_json::{Value, json};

use super::args::RunArgs;
use super::driver::SimulationDriver;
use super::partial_files::with_suffix;
use super::row_batches::RowBatches;
use super::saver::{Checkpoint, Saver};
use super::stamp::Stamp;
use crate::batch::Description;
use crate::console;
use crate::failure::{CommandResult, Context, Failure};
use crate::input::name_of;
use crate::output::Output;
use crate::progress::Progress;
use crate::replacing::require_no_unread_text_lost;
use crate::report::{Report, labelled_line};

/// The number in the name of a `--numbered` file is padded to this many digits, if the run's last
/// generation is not known.
const DIGITS_IN_OPEN_ENDED_RUN: usize = 9;

/// A run that is in progress.
pub(super) struct Runner<'a> {
    args: &'a RunArgs,
    /// The seed, as the user named it.
    source: &'a Path,
    /// This is false if the source held more than the seed, such as a second pattern.
    was_source_read_whole: bool,
    driver: SimulationDriver<'a>,
    rule: RuleString,
    /// The seed's generation, even if the run was resumed from a checkpoint.
    start: BigUint,
    /// The generation at which the run ends, unless `--until` stops it sooner.
    end: BigUint,
    /// The seed, while `--until repeats` is running from a checkpoint. Such a search can miss the
    /// first repeat, and must then start again from the seed.
    seed_for_restart: Option<PatternFile>,
    load_time: Duration,
    /// The failure that has stopped the reports, such as a closed pipe. A run that is to be saved
    /// continues without reports.
    printing_failure: Option<Failure>,
}

/// What is left of a run that has stopped, for whatever reason.
pub(super) struct StoppedRun<'a> {
    pub(super) simulation: Simulation,
    /// This is `None` unless `-o` is given.
    pub(super) saver: Option<Saver<'a>>,
    /// The failure that kept a report from being printed, if there was one.
    pub(super) printing_failure: Option<Failure>,
}

impl<'a> Runner<'a> {
    /// Loads the pattern `source`, or a checkpoint of its run, and gets ready to advance it.
    pub(super) fn load(
        args: &'a RunArgs,
        source: &'a Path,
        output: Option<Output<'a>>,
        control: &Control,
    ) -> CommandResult<Self> {
        let started = Instant::now();
        let name = name_of(source);
        let loaded = args.sources.read_options.load(source, control)?;
        if let Some(output) = &output {
            output.require_can_save(&loaded, source)?;
        }
        let mut seed = loaded.file;
        // The user may give a checkpoint file as the pattern. Remove its *stamp*, the comment that
        // identifies its run, and pass that to the saver.
        let stamp = Stamp::take_from(&mut seed);
        let rule = seed.universe.rule_string();
        let start = seed.universe.generation().clone();
        let end = args.last_generation(&start).context(&name)?;

        let mut saver = None;
        let mut checkpoint = None;
        if let Some(output) = output {
            let mut new_saver = Saver::new(args, output, source, &seed.universe, stamp, control)?;
            checkpoint = new_saver.find_checkpoint(&start, &end, control)?;
            saver = Some(new_saver);
        }
        let (starting_file, seed_for_restart) = choose_starting_point(args, seed, checkpoint);

        let progress = progress_bar(args, &start, &end);
        let driver = SimulationDriver::new(args, name, starting_file, saver, progress, control)?;
        Ok(Self {
            args,
            source,
            was_source_read_whole: loaded.is_whole,
            driver,
            rule,
            start,
            end,
            seed_for_restart,
            load_time: started.elapsed(),
            printing_failure: None,
        })
    }

    /// Advances to the end of the run, or until `control` cancels it.
    pub(super) fn run(&mut self, control: Control) -> CommandResult {
        self.driver.control = self.driver.progress.attach_to(control);
        match &self.args.every {
            Some(row_interval) => self.run_with_rows(row_interval),
            None => self.run_without_rows(),
        }
    }

    fn run_without_rows(&mut self) -> CommandResult {
        let first_generation = self.driver.generation();
        self.driver.advance_to(&self.end)?;

        // The run is now complete, unless it is an `--until repeats` that began at a checkpoint.
        let Some(seed) = self.seed_for_restart.clone() else {
            return Ok(());
        };
        // The field stays set during the check, so that an interrupted run counts as unfinished.
        let must_restart = self.may_have_missed_first_repeat(&first_generation)?;
        self.seed_for_restart = None;
        if must_restart {
            console::note(
                "the pattern may have begun to repeat before the checkpoint, \
                 so the run starts again",
            );
            self.driver.restart_from(seed)?;
            self.driver.advance_to(&self.end)?;
        }
        Ok(())
    }

    /// Whether a search for a repeat that started at a checkpoint could have the wrong answer.
    ///
    /// The search has not seen the generations before the checkpoint. That matters only if the
    /// pattern had already entered its cycle by then. In that case the search either has found no
    /// repeat yet, or has stopped exactly one period after the checkpoint.
    ///
    /// For example, a pattern enters a cycle of period 10 at generation 100, so it first repeats at
    /// 110. A search from a checkpoint at 105 would stop at 115.
    fn may_have_missed_first_repeat(&self, checkpoint_generation: &BigUint) -> CommandResult<bool> {
        if !self.driver.is_condition_met {
            return Ok(true);
        }
        let generations_searched = self.driver.generation() - checkpoint_generation;
        let max_period = u64::try_from(&generations_searched).unwrap_or(u64::MAX);
        let current = self.driver.simulation.snapshot()?.universe;
        // The search does not report the period, so measure it from here. If none is found, the
        // answer cannot be trusted.
        match gol::first_repeat(&current, max_period, &self.driver.control)? {
            Some(repeat) => Ok(repeat.period == generations_searched),
            None => Ok(true),
        }
    }

    /// Prints a row at the start, then every `row_interval` generations, and at the end.
    fn run_with_rows(&mut self, row_interval: &BigUint) -> CommandResult {
        // Advancing by zero generations tests whether the condition is already met.
        self.driver.advance_to(&self.driver.generation())?;
        if !self.args.json_flag.json
            && let Err(failure) = self.print("generation,population")
        {
            self.printing_failure = Some(failure);
        }
        // A run that was resumed from a checkpoint may start between two rows.
        let is_row_due = self.generations_since_row(row_interval) == BigUint::ZERO;
        if is_row_due || self.is_over() {
            self.output_row()?;
        }

        let mut batches = RowBatches::for_flags(self.args);
        while !self.is_over() {
            let has_rows_to_output = self.printing_failure.is_none() || self.args.numbered;
            if !has_rows_to_output {
                // Nothing more can be printed, so the run continues only if it is to be saved.
                if self.driver.saver.is_some() {
                    self.driver.advance_to(&self.end)?;
                }
                return Ok(());
            }

            match &mut batches {
                Some(batches) => self.advance_by_batch_of_rows(batches)?,
                None => self.advance_to_next_row(row_interval)?,
            }
        }
        Ok(())
    }

    fn advance_to_next_row(&mut self, row_interval: &BigUint) -> CommandResult {
        let previous = self.driver.generation();
        let next_row = &previous + row_interval - self.generations_since_row(row_interval);
        let target = next_row.min(self.end.clone());
        let advance_result = self.driver.advance_to(&target);
        // Even after a failure, the generation that was reached gets its row.
        if self.driver.generation() > previous {
            self.output_row()?;
        }
        advance_result
    }

    fn advance_by_batch_of_rows(&mut self, batches: &mut RowBatches) -> CommandResult {
        let (texts, advance_result) = batches.advance(&mut self.driver, &self.end);
        if let Err(failure) = texts.iter().try_for_each(|rows| self.print(rows)) {
            self.printing_failure = Some(failure);
        }
        advance_result
    }

    /// How far the run is past the last generation that was due a row.
    fn generations_since_row(&self, row_interval: &BigUint) -> BigUint {
        (self.driver.generation() - &self.start) % row_interval
    }

    fn is_over(&self) -> bool {
        self.driver.is_condition_met || self.driver.generation() >= self.end
    }

    /// Prints the row for the current generation, and with `--numbered` saves its cells.
    fn output_row(&mut self) -> CommandResult {
        if self.args.numbered
            && let Some(output_path) = &self.args.output
        {
            self.save_numbered_file(output_path)?;
        }
        if self.printing_failure.is_none()
            && let Err(failure) = self.print_row()
        {
            self.printing_failure = Some(failure);
        }
        Ok(())
    }

    fn print_row(&self) -> CommandResult {
        if self.args.json_flag.json {
            return self.print_report();
        }
        let generation = self.driver.generation();
        let population = self.driver.simulation.population()?;
        self.print(&format!("{generation},{population}"))
    }

    /// Saves the current generation under a name such as `run-0250.rle`.
    fn save_numbered_file(&self, output_path: &Path) -> CommandResult {
        // The numbers are padded to the same length, so that the files sort in order.
        let digits = if self.args.is_open_ended() {
            DIGITS_IN_OPEN_ENDED_RUN
        } else {
            self.end.to_string().len()
        };
        let generation = self.driver.generation();
        let path = with_suffix(output_path, &format!("{generation:0digits$}"));
        require_no_unread_text_lost(&path, self.source, self.was_source_read_whole)?;

        let file = self.driver.simulation.snapshot()?;
        let control = self.driver.control.for_saving();
        self.driver
            .progress
            .suspend(|| Output::new(&path)?.write(&file, &control))
    }

    /// Whether the run is known to be at the first generation that meets the `--until` condition.
    pub(super) fn has_met_until_condition(&self) -> bool {
        let may_need_restart = self.seed_for_restart.is_some();
        self.driver.is_condition_met && !may_need_restart
    }

    /// Prints the final report, unless rows were printed instead.
    pub(super) fn finish(mut self) -> StoppedRun<'a> {
        self.driver.progress.clear();
        if self.args.every.is_none()
            && let Err(failure) = self.print_report()
        {
            self.printing_failure = Some(failure);
        }
        StoppedRun {
            simulation: self.driver.simulation,
            saver: self.driver.saver,
            printing_failure: self.printing_failure,
        }
    }

    fn print_report(&self) -> CommandResult {
        self.print(&self.description()?.to_string())
    }

    /// The report on the current generation.
    pub(super) fn description(&self) -> CommandResult<Description> {
        let report = Report::of_simulation(&self.driver.simulation, self.rule.clone())?;
        if self.args.json_flag.json {
            Ok(Description::Json(self.describe_in_json(&report)))
        } else {
            Ok(Description::Text(self.describe_in_text(&report)?))
        }
    }

    fn describe_in_json(&self, report: &Report) -> Value {
        let mut object = report.to_json();
        if self.args.until.is_some() {
            object["stopped"] = json!(self.driver.is_condition_met);
        }
        object["backend"] = json!(self.args.backend.name());
        object["seconds"] = json!({
            "load": self.load_time.as_secs_f64(),
            "run": self.driver.run_time.as_secs_f64(),
        });
        object
    }

    fn describe_in_text(&self, report: &Report) -> CommandResult<String> {
        let mut text = report.to_text();
        if let Some(condition) = &self.args.until {
            let status = if self.driver.is_condition_met {
                "reached"
            } else {
                "not reached"
            };
            text += &labelled_line("until", format!("{condition}: {status}"));
        }
        text += &labelled_line("backend", self.args.backend.name());
        let load_time = self.load_time;
        let run_time = self.driver.run_time;
        let times = format!("{load_time:.1?} to load, {run_time:.1?} to run");
        text += &labelled_line("time", times);
        text += &report.thumbnail(|viewport| Ok(self.driver.simulation.raster(viewport)?))?;
        Ok(text)
    }

    /// Prints to standard output, or to standard error if the pattern goes to standard output.
    fn print(&self, lines: &str) -> CommandResult {
        self.driver.progress.suspend(|| {
            if self.args.writes_pattern_to_stdout() {
                console::print_to_stderr(lines)
            } else {
                console::print(lines)
            }
        })
    }
}

/// Chooses between the seed and a checkpoint. Returns the pattern to start from, and also the seed
/// if the run may have to start again from it.
fn choose_starting_point(
    args: &RunArgs,
    seed: PatternFile,
    checkpoint: Option<Checkpoint>,
) -> (PatternFile, Option<PatternFile>) {
    let Some(checkpoint) = checkpoint else {
        return (seed, None);
    };
    // A search for a repeat that starts at a checkpoint may have to start again from the seed.
    // Printed rows cannot be taken back, so with `--every` the checkpoint is not used.
    let may_need_restart = args.until == Some(Condition::Repeats);
    if may_need_restart && args.every.is_some() {
        return (seed, None);
    }

    console::note(format_args!(
        "continuing from generation {} in {}",
        with_commas(checkpoint.file.universe.generation()),
        checkpoint.path.display()
    ));
    if may_need_restart {
        (checkpoint.file, Some(seed))
    } else {
        (checkpoint.file, None)
    }
}

fn progress_bar(args: &RunArgs, start: &BigUint, end: &BigUint) -> Progress {
    // A command with several patterns shows a different bar, which counts patterns. A length of
    // zero then hides the bar for generations.
    let length = if args.sources.single_pattern().is_some() {
        end - start
    } else {
        BigUint::ZERO
    };
    Progress::new("generation", start.clone(), length)
}
