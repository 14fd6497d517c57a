//! `gol place`: combines several patterns, the *parts*, into one.
//!
//! The parts must agree on a rule, and on a *grid*: the unbounded plane, or a bounded shape such as
//! a torus. A part that names no rule takes the rule of the others, and a part on the unbounded
//! plane takes their grid.
//!
//! A [`Universe`] is some cells with their rule, grid and generation. In this file, a *canvas* is
//! an empty universe at generation 0, which stands for just a rule and a grid. A part's *steps* are
//! the flips, rotations and runs that the user asks for.

use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use gol::{Control, Error, Loaded, PatternFile, Rule, RuleString, Topology, Universe};

use super::placement::Placement;
use crate::failure::{CommandResult, Context};
use crate::input::{ReadOptions, require_at_most_one_standard_input};
use crate::options::Limits;
use crate::output::{OUTPUT_HELP, Output};

const PLACEMENT_HELP: &str = "Each placement is PATTERN or PATTERN@X,Y[:STEP]... \
    A STEP is flip-x, flip-y, rotate-90, rotate-180, rotate-270, or +N to advance N generations. \
    After the steps, the pattern is moved so that its top left corner is at X,Y";

/// The arguments of `gol place`.
#[derive(Debug, Args)]
pub(crate) struct PlaceArgs {
    #[arg(required = true, help = PLACEMENT_HELP, value_hint = ValueHint::FilePath)]
    #[arg(value_parser = OsStringValueParser::new().try_map(Placement::parse))]
    #[arg(value_name = "PLACEMENT")]
    placements: Vec<Placement>,

    #[arg(short, long, value_name = "FILE", help = OUTPUT_HELP, value_hint = ValueHint::FilePath)]
    output: PathBuf,

    #[command(flatten)]
    read_options: ReadOptions,

    #[command(flatten)]
    pub(crate) limits: Limits,
}

/// A part that has been through its steps and has been moved to its position.
struct PositionedPart {
    /// The cells, on the unbounded plane.
    universe: Universe,
    /// The grid that this part needs the result to have.
    grid: Topology,
}

impl PlaceArgs {
    pub(crate) fn execute(self) -> CommandResult {
        let output = Output::new(&self.output)?;
        let control = self.limits.control();
        let files = self.load_parts(&output, &control)?;

        // The names, authors and comments of the parts become comments in the result.
        let part_files = files.iter().map(|loaded| &loaded.file);
        let credits = PatternFile::crediting(Universe::default(), part_files);

        let parts = self.put_on_shared_grid(files, &control)?;
        let result = credits.with_universe(union_of(parts, &control)?);
        output.write(&result, &control)
    }

    fn load_parts(&self, output: &Output<'_>, control: &Control) -> CommandResult<Vec<Loaded>> {
        let paths = self.placements.iter().map(|placement| &placement.path);
        require_at_most_one_standard_input(paths)?;

        let mut files = Vec::new();
        for placement in &self.placements {
            let loaded = self.read_options.load(&placement.path, control)?;
            output.require_can_save(&loaded, &placement.path)?;
            files.push(loaded);
        }
        Ok(files)
    }

    /// Returns each part at its position, under the rule and on the grid that they all agree on.
    fn put_on_shared_grid(
        &self,
        files: Vec<Loaded>,
        control: &Control,
    ) -> CommandResult<Vec<Universe>> {
        let rule = self.shared_rule(&files)?;

        // The shared grid is known only after every part has been seen, so there are two passes.
        let mut canvas: Option<Universe> = None;
        let mut positioned = Vec::new();
        for (placement, loaded) in self.placements.iter().zip(files) {
            let part = self
                .position_part(placement, loaded.file.universe, &rule, control)
                .context(&placement.name)?;
            let own_canvas = Universe::default()
                .with_rule(part.universe.rule().clone())?
                .with_topology(part.grid)?;
            canvas = match canvas {
                None => Some(own_canvas),
                Some(earlier) => Some(shared_canvas(earlier, own_canvas).context(&placement.name)?),
            };
            positioned.push(part.universe);
        }
        let canvas = canvas.expect("clap requires a pattern");

        let mut parts = Vec::new();
        for (placement, universe) in self.placements.iter().zip(positioned) {
            parts.push(copy_onto(&canvas, universe, control).context(&placement.name)?);
        }
        Ok(parts)
    }

    /// The rule of the parts that name one, or Conway's rule if none does.
    fn shared_rule(&self, files: &[Loaded]) -> CommandResult<Rule> {
        let mut shared: Option<Rule> = None;
        for (placement, loaded) in self.placements.iter().zip(files) {
            if !loaded.names_a_rule {
                continue;
            }
            let rule = loaded.file.universe.rule();
            shared = match shared {
                None => Some(rule.clone()),
                Some(earlier) => Some(combine_rules(&earlier, rule).context(&placement.name)?),
            };
        }
        Ok(shared.unwrap_or_default())
    }

    /// Applies a placement's steps to `universe` under `rule`, and moves the cells into position.
    fn position_part(
        &self,
        placement: &Placement,
        universe: Universe,
        rule: &Rule,
        control: &Control,
    ) -> Result<PositionedPart, Error> {
        let grid_as_read = universe.topology();
        let universe = universe.with_rule(rule.clone())?;
        let universe = placement.apply_steps(universe, control)?;

        // Flipping or rotating a part turns its grid too. But a grid that `--rule` names is meant
        // for the whole result, so it does not turn with any one part.
        let grid = if self.read_options.has_rule() {
            grid_as_read
        } else {
            universe.topology()
        };
        // The position may be outside the part's own grid, so the move is made on the plane.
        let universe = universe.with_topology(Topology::UNBOUNDED)?;
        let universe = placement.move_to_position(universe, control)?;
        Ok(PositionedPart { universe, grid })
    }
}

/// The rule under which patterns of both rules can be combined. For example, Life and LifeHistory
/// give LifeHistory, which is Life with extra states.
fn combine_rules(first: &Rule, second: &Rule) -> Result<Rule, Error> {
    if let Some(shared) = first.common_rule_with(second) {
        return Ok(shared);
    }
    let first = RuleString::new(first.clone(), Topology::UNBOUNDED);
    let second = RuleString::new(second.clone(), Topology::UNBOUNDED);
    Err(Error::RulesDisagree(Box::new([first, second])))
}

/// Returns whichever of two canvases suits both. Their rules must be the same. Their grids must be
/// the same too, unless one is the unbounded plane, in which case the other grid is chosen.
fn shared_canvas(first: Universe, second: Universe) -> Result<Universe, Error> {
    let grids_agree = first.topology() == second.topology()
        || first.topology() == Topology::UNBOUNDED
        || second.topology() == Topology::UNBOUNDED;
    if first.rule() != second.rule() || !grids_agree {
        let rules = [first.rule_string(), second.rule_string()];
        return Err(Error::RulesDisagree(Box::new(rules)));
    }
    if first.topology().is_unbounded() {
        Ok(second)
    } else {
        Ok(first)
    }
}

/// The cells of `part`, with the grid and the generation of `canvas`.
fn copy_onto(canvas: &Universe, part: Universe, control: &Control) -> Result<Universe, Error> {
    let part = part.with_topology(canvas.topology())?;
    // A union takes the generation of its first universe.
    canvas.union(&part, control)
}

/// Merges the parts in pairs, then the pairs in pairs, and so on. With thousands of parts, that is
/// much quicker than adding each one to the union of all those before it.
fn union_of(mut parts: Vec<Universe>, control: &Control) -> Result<Universe, Error> {
    while parts.len() > 1 {
        let (pairs, odd_one_out) = parts.as_chunks::<2>();
        let mut merged = Vec::new();
        for [first, second] in pairs {
            merged.push(first.union(second, control)?);
        }
        merged.extend_from_slice(odd_one_out);
        parts = merged;
    }
    Ok(parts.pop().unwrap_or_default())
}
