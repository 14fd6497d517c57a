//! The flags of `gol run`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use gol::{BigUint, Condition, Simulation};

use crate::batch::Sources;
use crate::failure::Outcome;
use crate::options::{BackendChoice, Json, Limits};
use crate::output::Output;
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Run {
    #[command(flatten)]
    pub(super) sources: Sources,
    /// How many generations to advance, such as 1000, 1e9 or 2^64. With --until, the most, and 2^64
    /// unless it is given [default: 1]
    #[arg(short, long, value_name = "N", value_parser = gol::text::count, allow_negative_numbers = true)]
    pub(super) generations: Option<BigUint>,
    /// Advance to the generation of this number, so that the same command goes on from a saved file
    #[arg(long, value_name = "N", value_parser = gol::text::count, allow_negative_numbers = true)]
    #[arg(conflicts_with = "generations")]
    pub(super) to: Option<BigUint>,
    /// Stop at the first generation where this holds: dies, repeats, 'population>N' or
    /// 'population<N'
    #[arg(long, value_name = "CONDITION")]
    pub(super) until: Option<Condition>,
    #[command(flatten)]
    pub(super) choice: BackendChoice,
    #[command(flatten)]
    pub(crate) limits: Limits,
    /// Print the population every N generations, as CSV or with --json as JSON
    #[arg(long, value_name = "N", value_parser = quantity::positive_count)]
    pub(super) every: Option<BigUint>,
    #[arg(short, long, value_name = "FILE", help = Output::HELP, value_hint = ValueHint::FilePath)]
    pub(super) output: Option<PathBuf>,
    /// Save each generation of --every too, with its number in the name of -o, as in run-0250.rle
    #[arg(long, requires_all = ["every", "output"])]
    pub(super) numbered: bool,
    /// Save the generation reached this often, so that the same command goes on from it
    #[arg(long, value_name = "SECONDS", value_parser = quantity::seconds, requires = "output")]
    #[arg(allow_negative_numbers = true)]
    pub(super) checkpoint: Option<Duration>,
    #[command(flatten)]
    pub(super) format: Json,
    /// Show each switch between backends
    #[arg(short, long)]
    pub(super) verbose: bool,
}

impl Run {
    /// The last generation to run to.
    pub(super) fn end(&self, start: &BigUint) -> Outcome<BigUint> {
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
}
