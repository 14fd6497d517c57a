//! `gol find`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gol::text::grouped;
use gol::{BigInt, Coordinate, Error, Finder, Matches, Orientation, RuleString, Topology};

use crate::batch::require_one_standard_input;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::{PATTERN_HELP, Reading, name_of};
use crate::options::{Json, Limits};
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Find {
    /// What to look for. A match has its alive cells, and the dead cells that touch them
    #[arg(value_hint = ValueHint::FilePath)]
    part: PathBuf,
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: PathBuf,
    /// Look for the part rotated and reflected too
    #[arg(long)]
    any_orientation: bool,
    /// Look for each shape that the part has in its period
    #[arg(long)]
    any_phase: bool,
    /// List at most this many matches. All are counted
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = quantity::small_count)]
    max_matches: u64,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    format: Json,
}

impl Find {
    pub(crate) fn execute(self) -> Outcome {
        require_one_standard_input([&self.part, &self.pattern])?;
        let control = self.limits.control();
        let all = self.search(&control)?;
        let (count, matches) =
            gol::list_matches(&all, self.max_matches, &control).map_err(|error| {
                Failure::from(error)
                    .about("the list of matches")
                    .advising("list fewer with --max-matches")
            })?;
        let listed = matches.len();
        if count > listed.into() {
            console::note(format_args!(
                "{} of the matches are listed: see --max-matches",
                grouped(listed)
            ));
        }
        if self.format.json {
            let places = Vec::from_iter(
                matches
                    .iter()
                    .map(|(Coordinate { x, y }, _)| format!(r#"{{"x":"{x}","y":"{y}"}}"#)),
            );
            return console::print(format_args!(
                r#"{{"count":"{count}","matches":[{}]}}"#,
                places.join(",")
            ));
        }
        let heading = gol::text::counted(&count, "match", "matches");
        console::print(matches.iter().fold(heading, |text, (place, found)| {
            text + "\n" + &placement(place, found)
        }))
    }

    fn search(&self, control: &gol::Control) -> Outcome<Vec<Matches>> {
        let pattern = self.reading.load_to_search(&self.pattern, control)?;
        let rule = RuleString::new(pattern.rule().clone(), Topology::UNBOUNDED);
        let reader = self.reading.reader(control)?.with_rule(rule);
        let part = self.reading.load_with(&reader, &self.part)?.file.universe;
        if part.pattern().is_empty() {
            return Err(
                Failure::from("it has no cell to look for".to_owned()).about(name_of(&self.part))
            );
        }
        let finder = Finder::new(part)
            .with_any_orientation(self.any_orientation)
            .with_any_phase(self.any_phase);
        finder
            .find_in(&pattern, control)
            .map_err(|error| match error {
                Error::NotPeriodic(_) => Failure::from(error)
                    .about(name_of(&self.part))
                    .about("--any-phase"),
                Error::MemoryLimit { .. } => Failure::from(error).about(name_of(&self.pattern)),
                _ => Failure::from(error).about(name_of(&self.part)),
            })
    }
}

/// As `gol place` takes it after the part's name.
fn placement(
    Coordinate { x, y }: &Coordinate<BigInt>,
    Matches {
        phase, orientation, ..
    }: &Matches,
) -> String {
    let run = if *phase == 0 {
        String::new()
    } else {
        format!(":+{phase}")
    };
    let turn = if *orientation == Orientation::UPRIGHT {
        String::new()
    } else {
        format!(":{orientation}")
    };
    format!("@{x},{y}{run}{turn}")
}
