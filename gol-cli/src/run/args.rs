//! The arguments of `gol run`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use gol::{BigUint, Condition, Simulation};

use crate::batch::Sources;
use crate::failure::{CommandResult, Failure};
use crate::input::is_standard_stream;
use crate::options::{BackendFlag, JsonFlag, Limits};
use crate::output::OUTPUT_HELP;
use crate::parse;

/// The most generations that `--until` waits for, if neither `-g` nor `--to` is given.
const DEFAULT_MAX_GENERATIONS: u128 = 1 << 64;

/// The arguments of `gol run`.
#[derive(Debug, Args)]
pub(crate) struct RunArgs {
    #[command(flatten)]
    pub(super) sources: Sources,

    /// How many generations to advance, such as 1000, 1e9 or 2^64. With --until, this is the most
    /// to advance [default: 1, or 2^64 with --until]
    #[arg(short, long, value_name = "N", value_parser = gol::text::parse_count)]
    #[arg(allow_negative_numbers = true)]
    pub(super) generations: Option<BigUint>,

    /// Advance to generation number N. This counts from generation 0, whereas -g counts from the
    /// generation that the pattern was saved at
    #[arg(long, value_name = "N", value_parser = gol::text::parse_count)]
    #[arg(allow_negative_numbers = true, conflicts_with = "generations")]
    pub(super) to: Option<BigUint>,

    /// Stop at the first generation that meets this condition: dies, repeats, 'population>N' or
    /// 'population<N'
    #[arg(long, value_name = "CONDITION")]
    pub(super) until: Option<Condition>,

    #[command(flatten)]
    pub(super) backend: BackendFlag,

    #[command(flatten)]
    pub(crate) limits: Limits,

    /// Print the population every N generations, as CSV, or as JSON if --json is given
    #[arg(long, value_name = "N", value_parser = parse::positive_count)]
    pub(super) every: Option<BigUint>,

    #[arg(short, long, value_name = "FILE", help = OUTPUT_HELP, value_hint = ValueHint::FilePath)]
    pub(super) output: Option<PathBuf>,

    /// Also save each generation that --every prints. Its number is added to the name of the -o
    /// file, as in run-0250.rle
    #[arg(long, requires_all = ["every", "output"])]
    pub(super) numbered: bool,

    /// Save the run to the -o file this often. If the run is interrupted, the same command
    /// continues from there
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds, requires = "output")]
    #[arg(allow_negative_numbers = true)]
    pub(super) checkpoint: Option<Duration>,

    #[command(flatten)]
    pub(super) json_flag: JsonFlag,

    /// Print a note each time that the auto backend switches to another algorithm
    #[arg(short, long)]
    pub(super) verbose: bool,
}

impl RunArgs {
    /// The generation at which a run from `start` ends, unless `--until` stops it sooner.
    pub(super) fn last_generation(&self, start: &BigUint) -> CommandResult<BigUint> {
        let length = if let Some(to) = &self.to {
            if to < start {
                let message = format!("it is at generation {start}, which is past --to {to}");
                return Err(Failure::new(message));
            }
            to - start
        } else if let Some(generations) = &self.generations {
            generations.clone()
        } else if self.until.is_some() {
            BigUint::from(DEFAULT_MAX_GENERATIONS)
        } else {
            BigUint::from(1u32)
        };
        Simulation::require_within_limit(&length)?;
        Ok(start + length)
    }

    /// Whether the run has only `--until` to end it, and neither `-g` nor `--to`.
    pub(super) fn is_open_ended(&self) -> bool {
        self.until.is_some() && self.generations.is_none() && self.to.is_none()
    }

    /// Whether `-o -` is given.
    pub(super) fn writes_pattern_to_stdout(&self) -> bool {
        self.output.as_deref().is_some_and(is_standard_stream)
    }
}
