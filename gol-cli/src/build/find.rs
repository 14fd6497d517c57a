//! `gol find`: lists the places where one pattern, the *part*, appears inside another.
//!
//! A *phase* of the part is one of the shapes that it takes before it repeats.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gol::text::{count_with_noun, with_commas};
use gol::{
    BigInt, BigUint, Control, Coordinate, Error, Finder, Matches, Orientation, RuleString,
    Topology, Universe,
};

use crate::failure::{CommandResult, Failure};
use crate::input::{
    PATTERN_HELP, ReadOptions, load_with, name_of, require_at_most_one_standard_input,
};
use crate::options::{JsonFlag, Limits};
use crate::{console, parse};

/// One copy of the part: its top left corner, and the group of matches that it belongs to. All the
/// matches in a group have the same phase and orientation.
type ListedMatch<'a> = (Coordinate<BigInt>, &'a Matches);

/// The arguments of `gol find`.
#[derive(Debug, Args)]
pub(crate) struct FindArgs {
    /// The pattern to look for, given in any of the same ways as PATTERN. Its alive cells must
    /// match, and so must the dead cells that touch them
    #[arg(id = "part", value_name = "PART", value_hint = ValueHint::FilePath)]
    part_path: PathBuf,

    #[arg(help = format!("The pattern to search in. {PATTERN_HELP}"))]
    #[arg(id = "pattern", value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    pattern_path: PathBuf,

    /// Also look for the part's rotations and reflections
    #[arg(long)]
    any_orientation: bool,

    /// Also look for each shape that the part takes before it repeats
    #[arg(long)]
    any_phase: bool,

    /// List at most this many matches. The rest are still counted
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = parse::u64_count)]
    max_matches: u64,

    #[command(flatten)]
    read_options: ReadOptions,

    #[command(flatten)]
    pub(crate) limits: Limits,

    #[command(flatten)]
    json_flag: JsonFlag,
}

impl FindArgs {
    pub(crate) fn execute(self) -> CommandResult {
        require_at_most_one_standard_input([&self.part_path, &self.pattern_path])?;
        let control = self.limits.control();
        let groups = self.search(&control)?;

        let (total, listed) =
            gol::list_matches(&groups, self.max_matches, &control).map_err(explain_list_error)?;
        if total > BigUint::from(listed.len()) {
            console::note(format_args!(
                "only {} of the matches are listed: see --max-matches",
                with_commas(listed.len())
            ));
        }
        if self.json_flag.json {
            print_json(&total, &listed)
        } else {
            print_text(&total, &listed)
        }
    }

    /// Returns the matches, grouped by the part's phase and orientation.
    fn search(&self, control: &Control) -> CommandResult<Vec<Matches>> {
        let pattern = self
            .read_options
            .load_for_search(&self.pattern_path, control)?;
        let part = self.load_part(&pattern, control)?;
        let finder = Finder::new(part)
            .with_any_orientation(self.any_orientation)
            .with_any_phase(self.any_phase);
        finder
            .find_in(&pattern, control)
            .map_err(|error| self.explain_search_error(error))
    }

    /// Reads the part under the rule of `pattern`, on an unbounded grid.
    fn load_part(&self, pattern: &Universe, control: &Control) -> CommandResult<Universe> {
        let rule = RuleString::new(pattern.rule().clone(), Topology::UNBOUNDED);
        let reader = self.read_options.reader(control)?.with_rule(rule);
        let part = load_with(&reader, &self.part_path)?.file.universe;
        if part.pattern().is_empty() {
            return Err(
                Failure::new("the part has no cell to look for").context(name_of(&self.part_path))
            );
        }
        Ok(part)
    }

    /// Converts an error, and names the pattern that it is about.
    fn explain_search_error(&self, error: Error) -> Failure {
        match error {
            Error::NotPeriodic(_) => Failure::from(error)
                .context(name_of(&self.part_path))
                .context("--any-phase"),
            Error::MemoryLimit { .. } => Failure::from(error).context(name_of(&self.pattern_path)),
            _ => Failure::from(error).context(name_of(&self.part_path)),
        }
    }
}

fn explain_list_error(error: Error) -> Failure {
    Failure::from(error)
        .context("the list of matches")
        .with_advice("list fewer with --max-matches")
}

/// Prints, for example, `{"count":"1","matches":[{"x":"30","y":"17"}]}`. The text is built by hand
/// because a tree of JSON values for a million matches would take far more memory.
fn print_json(total: &BigUint, listed: &[ListedMatch<'_>]) -> CommandResult {
    let mut objects = Vec::with_capacity(listed.len());
    for (Coordinate { x, y }, _group) in listed {
        objects.push(format!(r#"{{"x":"{x}","y":"{y}"}}"#));
    }
    let objects = objects.join(",");
    console::print(format_args!(
        r#"{{"count":"{total}","matches":[{objects}]}}"#
    ))
}

/// Prints the count, and then a line for each match. For example, `@30,17:+1:flip-x` is the part
/// advanced by one generation, flipped, and moved to (30, 17). `gol place` takes the same notation.
fn print_text(total: &BigUint, listed: &[ListedMatch<'_>]) -> CommandResult {
    let mut text = count_with_noun(total, "match", "matches");
    for (Coordinate { x, y }, group) in listed {
        text += &format!("\n@{x},{y}");
        if group.phase != 0 {
            text += &format!(":+{}", group.phase);
        }
        if group.orientation != Orientation::UPRIGHT {
            text += &format!(":{}", group.orientation);
        }
    }
    console::print(text)
}
