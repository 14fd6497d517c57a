//! `gol place`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use gol::engines::AutoEngine;
use gol::{
    BigInt, BigUint, Control, Coordinate, Error, Loaded, Orientation, PatternFile, Rule,
    RuleString, Simulation, Topology, Universe,
};

use crate::batch::require_one_standard_input;
use crate::failure::{Failure, Outcome};
use crate::input::{Reading, name_of};
use crate::options::Limits;
use crate::output::Output;
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Place {
    /// PATTERN or PATTERN@X,Y[:STEP]... A step is flip-x, flip-y, rotate-90, rotate-180, rotate-270
    /// or +N generations. After the steps, the top left of the cells goes to X,Y
    #[arg(required = true, value_parser = OsStringValueParser::new().try_map(Placed::parse))]
    #[arg(value_hint = ValueHint::FilePath)]
    placed: Vec<Placed>,
    #[arg(short, long, value_name = "FILE", help = Output::HELP, value_hint = ValueHint::FilePath)]
    output: PathBuf,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Clone, Debug)]
struct Placed {
    /// The whole argument, for messages.
    name: String,
    pattern: PathBuf,
    corner: Option<Coordinate<BigInt>>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
enum Step {
    Turn(Orientation),
    Run(BigUint),
}

impl Placed {
    fn parse(argument: OsString) -> Result<Self, String> {
        // A file's name may have an @, and so may the rule or the comments in a pattern's own text.
        let text = argument.to_string_lossy();
        let is_whole = |place: &str| Path::new(&argument).is_file() || place.contains('!');
        let Some((pattern, place)) = text.rsplit_once('@').filter(|(_, place)| !is_whole(place))
        else {
            return Ok(Self {
                name: name_of(argument.as_ref()),
                pattern: argument.into(),
                corner: None,
                steps: Vec::new(),
            });
        };
        if pattern.is_empty() {
            return Err("there is no pattern before the @".into());
        }
        let mut fields = place.split(':');
        let corner = quantity::cell(fields.next().unwrap_or_default())
            .map_err(|cause| format!("after the @, {cause}"))?;
        let step = |step: &str| match step.trim().strip_prefix('+') {
            Some(generations) => gol::text::count(generations)
                .map(Step::Run)
                .map_err(|cause| format!("after +, {cause}")),
            None => step
                .parse()
                .map(Step::Turn)
                .map_err(|error| format!("the step {error}, nor +N generations")),
        };
        Ok(Self {
            name: format!("{}@{place}", name_of(pattern.as_ref())),
            pattern: pattern.into(),
            corner: Some(corner),
            steps: fields.map(step).collect::<Result<_, _>>()?,
        })
    }

    /// The cells in their place on the unbounded plane, and the grid that they were on.
    fn cells(&self, mut cells: Universe, control: &Control) -> Result<(Universe, Topology), Error> {
        for step in &self.steps {
            cells = match step {
                Step::Turn(turn) => cells.turned(*turn, control)?,
                Step::Run(generations) => {
                    let mut simulation =
                        Simulation::on(Box::new(AutoEngine::new()), cells, control.clone())?;
                    simulation.advance_big(generations)?;
                    simulation.into_file()?.universe
                }
            };
        }
        let grid = cells.topology();
        let cells = cells.with_topology(Topology::UNBOUNDED)?;
        let Some(Coordinate { x, y }) = self.corner.clone() else {
            return Ok((cells, grid));
        };
        Ok((cells.placed_at(x, y, control)?, grid))
    }
}

impl Place {
    pub(crate) fn execute(self) -> Outcome {
        let output = Output::new(&self.output)?;
        let control = self.limits.control();
        require_one_standard_input(self.placed.iter().map(|placed| &placed.pattern))?;
        let files = self.read_parts(&output, &control)?;
        let credits =
            PatternFile::crediting(Universe::default(), files.iter().map(|loaded| &loaded.file));
        let rule = self.shared_rule(&files)?;
        let mut setting: Option<Universe> = None;
        let mut parts = Vec::new();
        for (placed, loaded) in self.placed.iter().zip(files) {
            let blame = |error| Failure::from(error).about(&placed.name);
            let unturned = loaded.file.universe.topology();
            let cells = loaded
                .file
                .universe
                .with_rule(rule.clone())
                .map_err(blame)?;
            let (cells, turned) = placed.cells(cells, &control).map_err(blame)?;
            // A grid that --rule names is the whole result's, and does not turn with one part.
            let grid = if self.reading.names_a_rule() {
                unturned
            } else {
                turned
            };
            let own = Universe::default()
                .with_rule(cells.rule().clone())?
                .with_topology(grid)?;
            setting = Some(agreed(setting.as_ref().unwrap_or(&own), &own).map_err(blame)?);
            parts.push((&placed.name, cells));
        }
        let setting = setting.expect("one is required");
        let mut layers = Vec::new();
        for (name, cells) in parts {
            let on_the_grid = cells
                .with_topology(setting.topology())
                .and_then(|cells| setting.union(&cells, &control));
            layers.push(on_the_grid.map_err(|error| Failure::from(error).about(name))?);
        }
        output.write(
            &credits.with_universe(union_of(layers, &control)?),
            &control,
        )
    }

    fn read_parts(&self, output: &Output<'_>, control: &Control) -> Outcome<Vec<Loaded>> {
        let mut files = Vec::new();
        for placed in &self.placed {
            let loaded = self.reading.load(&placed.pattern, control)?;
            output.require_fit_for(&placed.pattern, &loaded)?;
            files.push(loaded);
        }
        Ok(files)
    }

    /// The rule of the parts that name one. The others take it.
    fn shared_rule(&self, files: &[Loaded]) -> Outcome<Rule> {
        let mut shared: Option<Rule> = None;
        for (placed, loaded) in self
            .placed
            .iter()
            .zip(files)
            .filter(|(_, loaded)| loaded.names_a_rule)
        {
            let own = loaded.file.universe.rule();
            let earlier = shared.as_ref().unwrap_or(own);
            let Some(both) = earlier.shared_with(own) else {
                let rules =
                    [earlier, own].map(|rule| RuleString::new(rule.clone(), Topology::UNBOUNDED));
                return Err(
                    Failure::from(Error::RulesDisagree(Box::new(rules))).about(&placed.name)
                );
            };
            shared = Some(both);
        }
        Ok(shared.unwrap_or_default())
    }
}

/// The rule and grid for two parts. One from the unbounded plane may go on any grid.
fn agreed(one: &Universe, other: &Universe) -> Result<Universe, Error> {
    let grids = [one.topology(), other.topology()];
    if one.rule() != other.rule() || (grids[0] != grids[1] && !grids.contains(&Topology::UNBOUNDED))
    {
        return Err(Error::RulesDisagree(Box::new([
            one.rule_string(),
            other.rule_string(),
        ])));
    }
    Ok(if grids[0].is_unbounded() { other } else { one }.clone())
}

/// In pairs, so that thousands of parts are not each added to all those before them.
fn union_of(mut parts: Vec<Universe>, control: &Control) -> Result<Universe, Error> {
    while parts.len() > 1 {
        let both = |pair: &[Universe]| {
            pair[1..]
                .iter()
                .try_fold(pair[0].clone(), |one, other| one.union(other, control))
        };
        parts = parts.chunks(2).map(both).collect::<Result<_, _>>()?;
    }
    Ok(parts.pop().unwrap_or_default())
}
