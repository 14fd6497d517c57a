//! What `run`, `info` and `identify` share: they take any number of patterns, and print a
//! description of each, in the order in which the patterns were given.

mod description;
mod parallel;

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use gol::{BigUint, Control};
use serde_json::json;

use crate::console;
use crate::failure::{CommandResult, Failure};
use crate::input::{PATTERN_HELP, ReadOptions, require_at_most_one_standard_input};
use crate::options::JsonFlag;
use crate::progress::Progress;
pub(crate) use description::Description;

/// The patterns that a subcommand works on, and how to read them.
#[derive(Debug, Args)]
pub(crate) struct Sources {
    #[arg(required = true, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    #[arg(help = PATTERN_HELP)]
    patterns: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) read_options: ReadOptions,
}

impl Sources {
    /// The pattern, if exactly one is given.
    pub(crate) fn single_pattern(&self) -> Option<&Path> {
        match self.patterns.as_slice() {
            [pattern] => Some(pattern),
            _ => None,
        }
    }

    /// Calls `describe` on each pattern, and prints the descriptions. Several patterns are worked
    /// on in parallel, and one that fails does not stop the rest.
    pub(crate) fn describe_each(
        &self,
        json_flag: &JsonFlag,
        control: &Control,
        describe: impl Fn(&Path, &Control) -> CommandResult<Description> + Sync,
    ) -> CommandResult {
        if let Some(pattern) = self.single_pattern() {
            // The description of a single pattern need not name its file. If the pattern fails, so
            // does the command.
            return console::print(describe(pattern, control)?);
        }
        require_at_most_one_standard_input(&self.patterns)?;
        // Making a reader checks the flags. Do that now, or every pattern would report the same
        // mistake in them.
        let _reader = self.read_options.reader(control)?;

        let pattern_count = self.patterns.len();
        let progress = Progress::new("pattern", BigUint::ZERO, BigUint::from(pattern_count));
        let mut failure_count = 0;
        let on_result = |index: usize, result: CommandResult<Description>| {
            let finished_count = index + 1;
            progress.show(&BigUint::from(finished_count));
            if result.is_err() {
                failure_count += 1;
            }
            progress.suspend(|| self.print_result(index, result, json_flag))
        };
        let outcome = parallel::describe_all(&self.patterns, control, describe, on_result);
        progress.clear();
        outcome?;

        if failure_count > 0 {
            let message = format!("{failure_count} of {pattern_count} patterns failed");
            return Err(Failure::new(message));
        }
        Ok(())
    }

    /// Prints the description of pattern number `index`, or the reason why it has none.
    fn print_result(
        &self,
        index: usize,
        result: CommandResult<Description>,
        json_flag: &JsonFlag,
    ) -> CommandResult {
        let description = match result {
            Ok(description) => description,
            Err(failure) if json_flag.json => {
                Description::Json(json!({ "error": failure.to_string() }))
            }
            Err(failure) => {
                console::print_failure(&failure);
                return Ok(());
            }
        };
        let description = description.with_file_field(&self.patterns[index]);

        let needs_blank_line = index > 0 && !json_flag.json;
        if needs_blank_line {
            console::print(format_args!("\n{description}"))
        } else {
            console::print(description)
        }
    }
}
