//! `gol identify`.

use std::collections::BTreeMap;

use clap::Args;
use gol::Rule;
use gol_census::{Identity, Motion, common_name, identify};
use serde_json::{Map, Value, json};

use crate::console::{self, Progress, grouped};
use crate::failure::Outcome;
use crate::options::{Json, Limits, Source};
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Identify {
    #[command(flatten)]
    source: Source,
    /// Give up after this many generations [default: 100000, or fewer if it explodes]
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
        let (object, text) = describe(&identity.map_err(|error| self.source.blame(error))?, seed.rule());
        console::print(if self.format.json { object.to_string() } else { text })
    }
}

/// As JSON, and in words.
fn describe(identity: &Identity, rule: &Rule) -> (Value, String) {
    match identity {
        Identity::Periodic { motion, apgcode, .. } => periodic(motion, apgcode, common_name(apgcode, rule)),
        Identity::Dies { lifespan, .. } => (
            json!({ "kind": "dies", "lifespan": lifespan.to_string() }),
            format!("dies at generation {}", grouped(lifespan)),
        ),
        Identity::Settles { lifespan, population, objects, motion: Some(motion), .. } if objects.is_empty() => (
            json!({
                "kind": "settles",
                "lifespan": lifespan.to_string(),
                "population": population.to_string(),
                "objects": {},
                "names": {},
                "period": motion.period.to_string(),
                "dx": motion.dx.to_string(),
                "dy": motion.dy.to_string(),
                "speed": motion.to_string(),
            }),
            format!(
                "settles at generation {}, with {} cells\n{}",
                grouped(lifespan),
                grouped(population),
                periodic(motion, "", None).1
            ),
        ),
        Identity::Settles { lifespan, population, objects, .. } => (
            json!({
                "kind": "settles",
                "lifespan": lifespan.to_string(),
                "population": population.to_string(),
                "objects": Map::from_iter(commonest_first(objects).map(|(code, count)| (code.clone(), count.to_string().into()))),
                "names": Map::from_iter(objects.keys().filter_map(|code| Some((code.clone(), common_name(code, rule)?.into())))),
            }),
            commonest_first(objects).fold(
                format!("settles at generation {}, with {} cells", grouped(lifespan), grouped(population)),
                |text, (code, count)| format!("{text}\n{:>8}  {}", grouped(count), labelled(code, rule)),
            ),
        ),
        Identity::Unknown { generations, population, trend, .. } => (
            json!({
                "kind": "unknown",
                "generations": generations.to_string(),
                "population": population.to_string(),
                "trend": trend.to_string(),
            }),
            format!(
                "unknown after {} generations: {} cells, and {trend}\nLook further with -g.",
                grouped(generations),
                grouped(population)
            ),
        ),
        _ => (json!({ "kind": "unknown" }), "unknown".into()),
    }
}

fn periodic(motion: &Motion, apgcode: &str, name: Option<&str>) -> (Value, String) {
    let Motion { period, dx, dy, .. } = motion;
    let (kind, words) = match period {
        _ if motion.moves() => {
            ("spaceship", format!("spaceship, {motion}: it moves by ({dx}, {dy}) in a period of {period}"))
        }
        1 => ("still-life", "still life".into()),
        _ => ("oscillator", format!("oscillator of period {period}")),
    };
    let object = json!({
        "kind": kind,
        "period": period.to_string(),
        "dx": dx.to_string(),
        "dy": dy.to_string(),
        "apgcode": Some(apgcode).filter(|code| !code.is_empty()),
        "speed": motion.to_string(),
        "name": name,
    });
    (object, format!("{words}\n{apgcode}  {}", name.unwrap_or_default()).trim_end().into())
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
