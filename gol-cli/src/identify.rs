//! `gol identify`: runs a pattern to find out what it is, such as an oscillator, a spaceship or
//! something that grows. The crate `gol-identify` does the analysis.

use std::path::Path;

use clap::Args;
use gol::{BigUint, Control, Universe};
use gol_identify::identify;

use crate::batch::{Description, Sources};
use crate::failure::{CommandResult, Context};
use crate::input::name_of;
use crate::options::{JsonFlag, Limits};
use crate::parse;
use crate::progress::Progress;

/// The length of the progress bar if `-g` is not given. This is the most generations that
/// [`identify`] waits for by default.
const DEFAULT_PROGRESS_GENERATIONS: u64 = 100_000;

/// The arguments of `gol identify`.
#[derive(Debug, Args)]
pub(crate) struct IdentifyArgs {
    #[command(flatten)]
    sources: Sources,

    /// Wait this many generations for the pattern to repeat or settle. Small objects and regular
    /// growth are recognised however low N is [default: 100000, or fewer if the pattern
    /// explodes]
    #[arg(short, long, value_name = "N", value_parser = parse::u64_count)]
    generations: Option<u64>,

    #[command(flatten)]
    pub(crate) limits: Limits,

    #[command(flatten)]
    json_flag: JsonFlag,
}

impl IdentifyArgs {
    pub(crate) fn execute(self) -> CommandResult {
        let control = self.limits.control();
        let describe = |pattern: &Path, control: &Control| self.describe(pattern, control);
        self.sources
            .describe_each(&self.json_flag, &control, describe)
    }

    fn describe(&self, pattern: &Path, control: &Control) -> CommandResult<Description> {
        let universe = self
            .sources
            .read_options
            .load_for_search(pattern, control)?;

        let progress = self.progress_bar(&universe);
        let control = progress.attach_to(control.clone());
        let result = identify(&universe, self.generations, &control);
        progress.clear();

        let identity = result.context(name_of(pattern))?;
        if self.json_flag.json {
            Ok(Description::Json(identity.to_json(universe.rule())))
        } else {
            Ok(Description::Text(identity.in_words(&universe)))
        }
    }

    fn progress_bar(&self, universe: &Universe) -> Progress {
        // With several patterns, another bar counts them. A length of zero then hides this bar.
        let length = if self.sources.single_pattern().is_some() {
            self.generations.unwrap_or(DEFAULT_PROGRESS_GENERATIONS)
        } else {
            0
        };
        let start = universe.generation().clone();
        Progress::new("generation", start, BigUint::from(length))
    }
}
