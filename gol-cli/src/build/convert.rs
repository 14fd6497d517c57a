//! `gol convert`: saves a pattern in another format. On the way it can crop, flip, rotate and shift
//! the pattern, always in that order.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use gol::{BigInt, Bounds, Control, Coordinate, Orientation, Universe};

use crate::failure::{CommandResult, Context, Failure};
use crate::input::Source;
use crate::options::Limits;
use crate::output::{OUTPUT_HELP, Output};
use crate::{console, parse};

/// The arguments of `gol convert`.
#[derive(Debug, Args)]
pub(crate) struct ConvertArgs {
    #[command(flatten)]
    source: Source,

    #[arg(help = OUTPUT_HELP, value_hint = ValueHint::FilePath)]
    file: PathBuf,

    /// Keep only the cells in this rectangle. This is done first
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse::region)]
    #[arg(allow_hyphen_values = true)]
    crop: Option<Bounds>,

    /// Mirror the pattern, by changing x to -x or y to -y. This is done after --crop
    #[arg(long, value_name = "AXIS", value_parser = flip_parser(), ignore_case = true)]
    flip: Option<Orientation>,

    /// Rotate the pattern clockwise about (0, 0). This is done after --flip
    #[arg(long, value_name = "DEGREES", value_parser = rotation_parser())]
    #[arg(allow_negative_numbers = true)]
    rotate: Option<Orientation>,

    /// Move the pattern right by X and down by Y. This is done last
    #[arg(long, value_name = "X,Y", value_parser = parse::coordinate)]
    #[arg(allow_hyphen_values = true)]
    shift: Option<Coordinate<BigInt>>,

    #[command(flatten)]
    pub(crate) limits: Limits,
}

/// Parses `x` as the orientation `flip-x`, and `y` as `flip-y`.
fn flip_parser() -> impl TypedValueParser<Value = Orientation> {
    PossibleValuesParser::new(["x", "y"])
        .try_map(|axis| format!("flip-{axis}").parse::<Orientation>())
}

/// Parses a number of degrees, such as `90`, as an orientation, such as `rotate-90`.
fn rotation_parser() -> impl TypedValueParser<Value = Orientation> {
    PossibleValuesParser::new(["90", "180", "270"])
        .try_map(|degrees| format!("rotate-{degrees}").parse::<Orientation>())
}

impl ConvertArgs {
    pub(crate) fn execute(self) -> CommandResult {
        let output = Output::new(&self.file)?;
        let control = self.limits.control();
        let loaded = self.source.load(&control)?;
        output.require_can_save(&loaded, &self.source.path)?;

        let mut file = loaded.file;
        file.universe = self
            .transform(file.universe, &control)
            .context(self.source.name())?;
        output.write(&file, &control)
    }

    fn transform(&self, mut universe: Universe, control: &Control) -> CommandResult<Universe> {
        if let Some(region) = &self.crop {
            universe = crop(&universe, region, control).context("--crop")?;
        }

        let flip = self.flip.unwrap_or(Orientation::UPRIGHT);
        let rotation = self.rotate.unwrap_or(Orientation::UPRIGHT);
        let orientation = flip.then(rotation);
        if orientation != Orientation::UPRIGHT {
            universe = turn(&universe, orientation, control).context(self.orientation_flags())?;
        }

        if let Some(Coordinate { x, y }) = self.shift.clone() {
            universe = universe.shifted(x, y, control).context("--shift")?;
        }
        Ok(universe)
    }

    /// The flags to name in a message if the pattern cannot be flipped or rotated.
    fn orientation_flags(&self) -> &'static str {
        match (self.flip, self.rotate) {
            (Some(_), Some(_)) => "--flip with --rotate",
            (Some(_), None) => "--flip",
            (None, _) => "--rotate",
        }
    }
}

/// Keeps only the cells in `region`. It is an error if there are none.
fn crop(universe: &Universe, region: &Bounds, control: &Control) -> CommandResult<Universe> {
    let cropped = universe.cropped(region, control)?;
    if cropped.pattern().is_empty() {
        let extent = match universe.pattern().bounds() {
            Some(bounds) => bounds.to_string(),
            None => "empty".to_owned(),
        };
        let message = format!("there is no cell in {region}. The pattern is {extent}");
        return Err(Failure::new(message));
    }
    Ok(cropped)
}

/// Flips or rotates the cells. The rule and the grid are turned with them, so that the pattern
/// behaves as before. If that changes the rule or the grid, the user is told.
fn turn(
    universe: &Universe,
    orientation: Orientation,
    control: &Control,
) -> Result<Universe, gol::Error> {
    let turned = universe.turned(orientation, control)?;
    let old_rule = universe.rule_string();
    let new_rule = turned.rule_string();
    if new_rule != old_rule {
        console::note(format_args!(
            "{old_rule} was turned with the cells, and is now {new_rule}"
        ));
    }
    Ok(turned)
}
