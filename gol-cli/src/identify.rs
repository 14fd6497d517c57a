//! `gol identify`.

use std::path::Path;

use clap::Args;
use gol::Control;
use gol_identify::identify;

use crate::batch::{Description, Sources};
use crate::failure::{Failure, Outcome};
use crate::input::name_of;
use crate::options::{Json, Limits};
use crate::progress::Progress;
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Identify {
    #[command(flatten)]
    sources: Sources,
    /// Wait this many generations for it to repeat or settle. Small objects and regular growth are
    /// found regardless [default: 100000, or fewer if it explodes]
    #[arg(short, long, value_name = "N", value_parser = quantity::small_count)]
    generations: Option<u64>,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    format: Json,
}

impl Identify {
    pub(crate) fn execute(self) -> Outcome {
        self.sources
            .describe_each(&self.format, &self.limits.control(), |pattern, control| {
                self.describe(pattern, control)
            })
    }

    fn describe(&self, pattern: &Path, control: &Control) -> Outcome<Description> {
        let seed = self.sources.reading.load_to_search(pattern, control)?;
        let length = if self.sources.only().is_some() {
            self.generations.unwrap_or(100_000)
        } else {
            0
        };
        let progress = Progress::new("generation", seed.generation().clone(), length.into());
        let identity = identify(
            &seed,
            self.generations,
            &progress.following(control.clone()),
        );
        progress.clear();
        let identity = identity.map_err(|error| Failure::from(error).about(name_of(pattern)))?;
        Ok(match self.format.json {
            true => Description::Json(identity.to_json(seed.rule())),
            false => Description::Text(identity.in_words(&seed)),
        })
    }
}
