//! `gol convert`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use gol::{BigInt, Bounds, Control, Coordinate, Orientation, Universe};

use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::options::Limits;
use crate::output::Output;
use crate::{console, quantity};

#[derive(Debug, Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    source: Source,
    #[arg(help = Output::HELP, value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// First keep only these cells
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = quantity::region, allow_hyphen_values = true)]
    crop: Option<Bounds>,
    /// Then take x to -x, or y to -y
    #[arg(long, value_name = "AXIS", value_parser = turns("flip", &["x", "y"]), ignore_case = true)]
    flip: Option<Orientation>,
    /// Then rotate clockwise about (0, 0)
    #[arg(long, value_name = "DEGREES", value_parser = turns("rotate", &["90", "180", "270"]))]
    #[arg(allow_negative_numbers = true)]
    rotate: Option<Orientation>,
    /// Then move right by X and down by Y
    #[arg(long, value_name = "X,Y", value_parser = quantity::cell, allow_hyphen_values = true)]
    shift: Option<Coordinate<BigInt>>,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

fn turns(
    kind: &'static str,
    values: &'static [&'static str],
) -> impl TypedValueParser<Value = Orientation> {
    PossibleValuesParser::new(values)
        .try_map(move |value| format!("{kind}-{value}").parse::<Orientation>())
}

impl Convert {
    pub(crate) fn execute(self) -> Outcome {
        let output = Output::new(&self.file)?;
        let control = self.limits.control();
        let loaded = self.source.load(&control)?;
        output.require_fit_for(&self.source.pattern, &loaded)?;
        let mut file = loaded.file;
        file.universe = self
            .changed(file.universe, &control)
            .map_err(|failure| self.source.blame(failure))?;
        output.write(&file, &control)
    }

    fn changed(&self, mut cells: Universe, control: &Control) -> Outcome<Universe> {
        if let Some(region) = &self.crop {
            let bounds = cells.pattern().bounds();
            cells = cells
                .cropped(region, control)
                .map_err(|error| Failure::from(error).about("--crop"))?;
            if cells.pattern().is_empty() {
                let pattern = bounds.map_or("empty".into(), |bounds| bounds.to_string());
                return Err(format!(
                    "--crop: there is no cell in {region}. The pattern is {pattern}"
                )
                .into());
            }
        }
        let turn = self
            .flip
            .unwrap_or_default()
            .then(self.rotate.unwrap_or_default());
        let before = cells.rule_string();
        if turn != Orientation::UPRIGHT {
            let flags = [self.flip.map(|_| "--flip"), self.rotate.map(|_| "--rotate")];
            let flags = Vec::from_iter(flags.into_iter().flatten()).join(" with ");
            cells = cells
                .turned(turn, control)
                .map_err(|error| Failure::from(error).about(flags))?;
        }
        if cells.rule_string() != before {
            console::note(format_args!(
                "{before} was turned with the cells, and is now {}",
                cells.rule_string()
            ));
        }
        let Some(Coordinate { x, y }) = self.shift.clone() else {
            return Ok(cells);
        };
        cells
            .shifted(x, y, control)
            .map_err(|error| Failure::from(error).about("--shift"))
    }
}
