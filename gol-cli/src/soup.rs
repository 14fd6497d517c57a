//! `gol soup`: makes a *soup*, which is a patch of random cells.
//!
//! The soup is either a rectangle of any size, or a *hashsoup*. A hashsoup's cells are the bits of
//! the SHA-256 hash of a text seed. The online census Catagolue searches soups of that kind.

use std::path::PathBuf;

use clap::Args;
use gol::{Control, Coordinate, PatternFile, Reader, Rectangle, Soup, Universe};
use gol_census::{Census, Symmetry};

use crate::failure::CommandResult;
use crate::options::Limits;
use crate::output::{OUTPUT_HELP, Output};
use crate::parse;

/// The arguments of `gol soup`.
#[derive(Debug, Args)]
pub(crate) struct SoupArgs {
    /// The size of the rectangle in cells, such as 256x256
    #[arg(value_name = "WIDTHxHEIGHT", value_parser = parse::size)]
    #[arg(required_unless_present = "hashsoup")]
    size: Option<(u32, u32)>,

    /// The random seed. The same seed gives the same soup on every machine
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse::u64_count)]
    seed: u64,

    /// The chance that each cell is alive, from 0 to 1
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = parse::probability)]
    density: f64,

    /// Instead of a rectangle, make the soup that Catagolue has for this seed, such as k_test0
    #[arg(long, value_name = "SEED", conflicts_with_all = ["size", "seed", "density"])]
    hashsoup: Option<String>,

    /// The symmetry of the --hashsoup soup, such as D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "NAME", requires = "hashsoup")]
    #[arg(conflicts_with_all = ["size", "seed", "density"])]
    symmetry: Option<Symmetry>,

    /// The rule of the census that the --hashsoup soup is from. Under some rules, Catagolue uses
    /// the mirror image of the soup
    #[arg(long, requires = "hashsoup", conflicts_with = "size")]
    rule: Option<String>,

    #[arg(short, long, value_name = "FILE", default_value = "-", help = OUTPUT_HELP)]
    output: PathBuf,

    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl SoupArgs {
    pub(crate) fn execute(self) -> CommandResult {
        let output = Output::new(&self.output)?;
        let control = self.limits.control();
        match self.size {
            Some((width, height)) => self.write_rectangle(width, height, output, &control),
            None => self.write_hashsoup(&output, &control),
        }
    }

    fn write_rectangle(
        &self,
        width: u32,
        height: u32,
        output: Output<'_>,
        control: &Control,
    ) -> CommandResult {
        let soup = Soup::new(width, height)
            .with_seed(self.seed)
            .with_density(self.density);
        let file = PatternFile::from(Universe::new(soup.to_pattern(control)?));

        // The frame gives the saved pattern the size that was asked for, even if all the cells
        // along an edge are dead.
        let top_left = Coordinate::new(0, 0);
        let bottom_right = Coordinate::new(i64::from(width) - 1, i64::from(height) - 1);
        let frame = Rectangle::with_corners(top_left, bottom_right);
        output.with_frame(frame.into()).write(&file, control)
    }

    fn write_hashsoup(&self, output: &Output<'_>, control: &Control) -> CommandResult {
        let rule_name = self.rule.as_deref().unwrap_or("B3/S23");
        let rule = Census::rule_named(rule_name, &Reader::new())?;
        let seed = self
            .hashsoup
            .as_deref()
            .expect("clap requires a size or --hashsoup");
        let symmetry = self.symmetry.unwrap_or_default();

        let soup = symmetry.hashsoup_for_rule(seed, &rule);
        let file = PatternFile::from(Universe::new(soup).with_rule(rule)?);
        output.write(&file, control)
    }
}
