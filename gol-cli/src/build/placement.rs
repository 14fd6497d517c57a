//! One argument of `gol place`: a pattern, what to do to it, and where to put it.
//!
//! For example, `glider@14,2:flip-x:+3` flips a glider, runs it for three generations, and then
//! moves it so that the top left corner of its bounds is at (14, 2).

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use gol::engines::AutoEngine;
use gol::{BigInt, BigUint, Control, Coordinate, Error, Orientation, Simulation, Universe};

use crate::input::name_of;
use crate::parse;

/// A parsed argument of the form `PATTERN` or `PATTERN@X,Y[:STEP]...`.
#[derive(Clone, Debug)]
pub(super) struct Placement {
    /// What to call the whole argument in a message.
    pub(super) name: String,
    pub(super) path: PathBuf,
    /// Where the top left corner goes. With `None`, the pattern stays where it is.
    top_left: Option<Coordinate<BigInt>>,
    steps: Vec<PlacementStep>,
}

/// Something that is done to a pattern before it is moved.
#[derive(Clone, Debug)]
enum PlacementStep {
    /// Flip or rotate the pattern.
    Turn(Orientation),
    /// Run the pattern for this many generations.
    Advance(BigUint),
}

impl Placement {
    pub(super) fn parse(argument: OsString) -> Result<Self, String> {
        let Some((pattern, suffix)) = split_at_suffix(&argument) else {
            return Ok(Self {
                name: name_of(Path::new(&argument)),
                path: PathBuf::from(argument),
                top_left: None,
                steps: Vec::new(),
            });
        };
        if pattern.is_empty() {
            return Err("there is no pattern before the @".into());
        }

        let mut fields = suffix.split(':');
        let position = fields.next().unwrap_or_default();
        let top_left =
            parse::coordinate(position).map_err(|cause| format!("after the @, {cause}"))?;
        let steps = fields.map(PlacementStep::parse).collect::<Result<_, _>>()?;
        Ok(Self {
            name: format!("{}@{suffix}", name_of(Path::new(&pattern))),
            path: PathBuf::from(pattern),
            top_left: Some(top_left),
            steps,
        })
    }

    /// Applies the steps to `universe`, in order.
    pub(super) fn apply_steps(
        &self,
        mut universe: Universe,
        control: &Control,
    ) -> Result<Universe, Error> {
        for step in &self.steps {
            universe = step.apply(universe, control)?;
        }
        Ok(universe)
    }

    /// Moves the cells to `X,Y`, if the argument has a position.
    pub(super) fn move_to_position(
        &self,
        universe: Universe,
        control: &Control,
    ) -> Result<Universe, Error> {
        match self.top_left.clone() {
            Some(Coordinate { x, y }) => universe.placed_at(x, y, control),
            None => Ok(universe),
        }
    }
}

/// Splits `PATTERN@SUFFIX` at its last `@`. Returns `None` if the whole argument is the pattern.
fn split_at_suffix(argument: &OsStr) -> Option<(String, String)> {
    let text = argument.to_string_lossy();
    let (pattern, suffix) = text.rsplit_once('@')?;
    // The `@` may belong to the pattern, which is a file name or RLE text. RLE text ends with `!`,
    // which a real suffix never has.
    let is_file_name = Path::new(argument).is_file();
    let is_rle_text = suffix.contains('!');
    if is_file_name || is_rle_text {
        return None;
    }
    Some((pattern.to_owned(), suffix.to_owned()))
}

impl PlacementStep {
    /// Parses `+N`, or an orientation such as `flip-x`.
    fn parse(text: &str) -> Result<Self, String> {
        if let Some(generations) = text.trim().strip_prefix('+') {
            let generations =
                gol::text::parse_count(generations).map_err(|cause| format!("after +, {cause}"))?;
            return Ok(Self::Advance(generations));
        }
        // The message reads: the step "sideways" is not flip-x, ..., nor +N generations.
        let orientation = text
            .parse::<Orientation>()
            .map_err(|error| format!("the step {error}, nor +N generations"))?;
        Ok(Self::Turn(orientation))
    }

    fn apply(&self, universe: Universe, control: &Control) -> Result<Universe, Error> {
        match self {
            Self::Turn(orientation) => universe.turned(*orientation, control),
            Self::Advance(generations) => {
                let engine = Box::new(AutoEngine::new());
                let mut simulation = Simulation::on(engine, universe, control.clone())?;
                simulation.advance_big(generations)?;
                Ok(simulation.into_file()?.universe)
            }
        }
    }
}
