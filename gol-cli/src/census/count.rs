//! `gol census`: runs many soups (patches of random cells), and counts the objects that they leave.
//!
//! With `-o`, the counts are saved as the census runs, and the same command resumes from the file.

use std::path::{Path, PathBuf};

use clap::Args;
use gol::text::count_with_noun;
use gol::{BigUint, Control, Rule};
use gol_census::{Census, Shard, Symmetry};

use super::output::{CensusOutput, FormatFlags};
use super::stdin_soups;
use crate::failure::{CommandResult, Context, Failure};
use crate::input::RuleOptions;
use crate::interrupt::{self, Protection};
use crate::options::Limits;
use crate::progress::Progress;
use crate::{console, parse};

/// `u64::MAX` as text, which is how clap takes a default value.
const UNLIMITED_SOUPS: &str = "18446744073709551615";

/// The arguments of `gol census`.
#[derive(Debug, Args)]
pub(crate) struct CensusArgs {
    /// How many soups to run. With --shard, this is the total for all the shards. With --stdin, the
    /// default is every soup in the input
    #[arg(long, value_name = "N", default_value = "10000", value_parser = parse::u64_count)]
    #[arg(default_value_if("stdin", "true", UNLIMITED_SOUPS))]
    soups: u64,

    /// The random seed. Each seed gives a different series of soups
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse::u64_count)]
    seed: u64,

    /// Run soups from the online census Catagolue instead: those with the seeds ROOT0, ROOT1, ...
    #[arg(long, conflicts_with = "seed", value_parser = parse_root)]
    root: Option<String>,

    /// The symmetry of the --root soups, such as D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "NAME", requires = "root", conflicts_with = "seed")]
    symmetry: Option<Symmetry>,

    /// Run the soups on standard input instead, each given as RLE or as an apgcode
    #[arg(long, conflicts_with_all = ["seed", "root", "symmetry"])]
    stdin: bool,

    /// Split the soups into N shards, and run only shard I, counting from 0
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    shard: Shard,

    /// The rule that the soups run under
    #[arg(long, default_value = "B3/S23")]
    rule: String,

    #[command(flatten)]
    rule_options: RuleOptions,

    #[command(flatten)]
    pub(crate) limits: Limits,

    /// Save the census in this file as it runs. If the file exists, continue from it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatFlags,
}

/// Parses the value of `--root`. Control characters are refused, because the root appears in
/// commands that are printed for the user to type.
fn parse_root(text: &str) -> Result<String, String> {
    match text.chars().find(|character| character.is_control()) {
        Some(character) => Err(format!("it has the control character {character:?}")),
        None => Ok(text.into()),
    }
}

impl CensusArgs {
    pub(crate) fn execute(self) -> CommandResult {
        let control = self.limits.control();
        let reader = self.rule_options.reader(&control)?;
        let rule = Census::rule_named(&self.rule, &reader)?;
        let output = CensusOutput::new(self.output.as_deref(), &self.format)?;
        let mut census = self.new_census(rule, &control)?;

        // Soups from standard input stay in memory, so half of what is left is set aside for them.
        let bytes_for_soups = if self.stdin {
            control.memory_left() / 2
        } else {
            0
        };
        let _reservation = control.reserve(bytes_for_soups);

        if let Some(path) = output.file()
            && gol::is_non_empty_file(path)
        {
            resume(&mut census, path, &control)?;
        }

        // The counts are printed even if the census stopped early, or could not be saved.
        let finished = run_and_save(&mut census, &output, control);
        let printed = output.print(&census);
        finished.and(printed)
    }

    /// A census of the soups that the flags choose, with none of them counted yet.
    fn new_census(&self, rule: Rule, control: &Control) -> CommandResult<Census> {
        let census = if let Some(root) = &self.root {
            Census::from_root(root, self.symmetry.unwrap_or_default(), self.soups)
        } else if self.stdin {
            stdin_soups::read_census(self.soups, &rule, &self.rule_options, control)?
        } else {
            Census::new(self.seed, self.soups)
        };
        Ok(census.with_rule(rule).with_shard(self.shard))
    }
}

/// Takes over the counts that an earlier run of the same census saved at `path`.
fn resume(census: &mut Census, path: &Path, control: &Control) -> CommandResult {
    let resumed = Census::open(path, control).and_then(|earlier| census.resume_from(earlier));
    if let Err(failure) = resumed.context(path.display()) {
        // A failure at the memory limit keeps its own advice, which is to raise the limit.
        if failure.is_limit() {
            return Err(failure);
        }
        return Err(failure.with_advice("to start a new census, name another file with -o"));
    }
    let soups = count_with_noun(census.soups(), "soup", "soups");
    let path = path.display();
    console::note(format_args!("continuing from the {soups} in {path}"));
    Ok(())
}

/// Runs the remaining soups. The census is saved at intervals, and again when it ends or a signal
/// stops it.
fn run_and_save(census: &mut Census, output: &CensusOutput<'_>, control: Control) -> CommandResult {
    let progress = Progress::new(
        "soup",
        BigUint::ZERO,
        BigUint::from(census.soups_when_finished()),
    );
    let guard = interrupt::protect_work();
    let control = progress.attach_to(guard.cancel_on_signal(control));

    let mut has_save_failed = false;
    let save = |census: &Census| {
        // A write to a pipe can block for ever, so a signal must be able to end the process.
        if output.may_block() {
            guard.set_protection(Protection::Off);
        }
        let saved = output.save(census);
        guard.set_protection(Protection::Full);
        has_save_failed |= saved.is_err();
        saved
    };
    let result = census.run_saving(save, &control);
    progress.clear();

    // After a failed save the file is out of date, so do not advise resuming from it.
    match result {
        Err(failure) if !has_save_failed => Err(explain_early_stop(failure, census, output)),
        _ => result,
    }
}

/// Adds to `failure` how far the census got, and how it can be continued.
fn explain_early_stop(failure: Failure, census: &Census, output: &CensusOutput<'_>) -> Failure {
    let soups = count_with_noun(census.soups(), "soup", "soups");
    let failure = failure.context(format!("stopped after {soups}"));
    if failure.is_limit() {
        // This failure keeps its own advice, which is to raise the limit.
        failure
    } else if output.file().is_some() {
        failure.with_advice("run the same command again to continue")
    } else {
        failure.with_advice("with -o FILE, a census can be stopped and continued later")
    }
}
