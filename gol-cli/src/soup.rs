//! `gol soup`: makes a random pattern.

use std::path::PathBuf;

use clap::Args;
use gol::{Coordinate, Reader, Rectangle, Universe};
use gol_census::{Census, Symmetry};

use crate::failure::Outcome;
use crate::options::Limits;
use crate::output::Output;
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Soup {
    /// The size, such as 256x256
    #[arg(value_name = "WIDTHxHEIGHT", value_parser = quantity::size, required_unless_present = "hashsoup")]
    size: Option<(u32, u32)>,
    /// The same seed gives the same soup, on every machine
    #[arg(long, value_name = "N", default_value = "0", value_parser = quantity::small_count)]
    seed: u64,
    /// The chance that a cell is alive
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = quantity::density)]
    density: f64,
    /// Make Catagolue's soup for this seed instead, such as k_test0
    #[arg(long, value_name = "SEED", conflicts_with_all = ["size", "seed", "density"])]
    hashsoup: Option<String>,
    /// Its symmetry, such as D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "NAME", requires = "hashsoup", conflicts_with_all = ["size", "seed", "density"])]
    symmetry: Option<Symmetry>,
    /// The rule of the census that it is from. Under some rules Catagolue's soup is the mirror
    /// image
    #[arg(long, requires = "hashsoup", conflicts_with = "size")]
    rule: Option<String>,
    #[arg(short, long, value_name = "FILE", default_value = "-", help = Output::HELP)]
    output: PathBuf,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl Soup {
    pub(crate) fn execute(self) -> Outcome {
        let output = Output::new(&self.output)?;
        let control = self.limits.control();
        let Some((width, height)) = self.size else {
            let rule =
                Census::rule_named(self.rule.as_deref().unwrap_or("B3/S23"), &Reader::new())?;
            let soup = self
                .symmetry
                .unwrap_or_default()
                .hashsoup_under(&self.hashsoup.unwrap_or_default(), &rule);
            return output.write(&Universe::new(soup).with_rule(rule)?.into(), &control);
        };
        let soup = gol::Soup::new(width, height)
            .with_seed(self.seed)
            .with_density(self.density);
        let universe = Universe::new(soup.to_pattern(&control)?);
        let last = Coordinate::new(i64::from(width) - 1, i64::from(height) - 1);
        output
            .with_frame(Rectangle::with_corners(Coordinate::default(), last).into())
            .write(&universe.into(), &control)
    }
}
