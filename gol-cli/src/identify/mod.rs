//! `gol identify`.

mod json;
mod words;

use std::collections::BTreeMap;

use clap::Args;
use gol::Rule;
use gol_census::{common_name, identify};

use crate::console::{self, Progress};
use crate::failure::Outcome;
use crate::options::{Json, Limits, Source};
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Identify {
    #[command(flatten)]
    source: Source,
    /// Wait this many generations for it to repeat or settle [default: 100000, or fewer if it explodes]
    #[arg(short, long, value_name = "N", value_parser = quantity::small_count)]
    generations: Option<u64>,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    format: Json,
}

impl Identify {
    pub(crate) fn execute(self) -> Outcome {
        let control = self.limits.control();
        let seed = self.source.load(&control)?.file.universe;
        let progress =
            Progress::new("generation", seed.generation().clone(), self.generations.unwrap_or(100_000).into());
        let identity = identify(&seed, self.generations, &progress.following(control));
        progress.clear();
        let identity = identity.map_err(|error| self.source.blame(error))?;
        match self.format.json {
            true => console::print(json::describe(&identity, seed.rule())),
            false => console::print(words::describe(&identity, &seed)),
        }
    }
}

fn commonest_first(objects: &BTreeMap<String, u64>) -> impl Iterator<Item = (&String, &u64)> {
    let mut objects = Vec::from_iter(objects);
    objects.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    objects.into_iter()
}

/// An apgcode, with its common name if it has one.
pub(crate) fn labelled(apgcode: &str, rule: &Rule) -> String {
    common_name(apgcode, rule).map_or(apgcode.into(), |name| format!("{apgcode} ({name})"))
}
