//! The commands that only read or write a pattern: `info` and `soup`.

use std::path::{Path, PathBuf};

use clap::Args;
use gol::{Bounds, Control, Coordinate, PatternFile, Quadtree, Universe};
use gol_census::Symmetry;

use crate::batch::{Description, Sources};
use crate::failure::Outcome;
use crate::options::{Json, Limits};
use crate::output::Output;
use crate::report::Report;
use crate::{console, quantity};

#[derive(Debug, Args)]
pub(crate) struct Info {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    format: Json,
}

impl Info {
    pub(crate) fn execute(self) -> Outcome {
        self.sources
            .describe_each(&self.format, &self.limits.control(), |pattern, control| self.describe(pattern, control))
    }

    fn describe(&self, pattern: &Path, control: &Control) -> Outcome<Description> {
        let loaded = self.sources.reading.load(pattern, control)?;
        let PatternFile { universe, name, author, comments, rule_path, .. } = &loaded.file;
        let report = Report::of(universe);
        if self.format.json {
            return Ok(Description::Json(report.json()));
        }
        let mut text = String::new();
        let remarks = [("name", name.clone()), ("author", author.clone()), ("format", Some(loaded.format.to_string()))];
        for (label, remark) in remarks {
            if let Some(remark) = remark {
                text += &Report::line(label, console::printable(&remark));
            }
        }
        text += &report.text();
        text.extend(
            rule_path.iter().map(|path| Report::line("rule file", console::printable(&path.to_string_lossy()))),
        );
        text.extend(comments.iter().map(|comment| format!("# {}\n", console::printable(comment))));
        text += &report.thumbnail(|viewport| Ok(universe.pattern().raster(viewport)))?;
        Ok(Description::Text(text))
    }
}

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
    #[arg(long, value_name = "NAME", requires = "hashsoup", conflicts_with = "size")]
    symmetry: Option<Symmetry>,
    #[arg(short, long, value_name = "FILE", default_value = "-", help = Output::HELP)]
    output: PathBuf,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl Soup {
    pub(crate) fn execute(self) -> Outcome {
        let (output, control) = (Output::new(&self.output)?, self.limits.control());
        let Some((width, height)) = self.size else {
            let soup = self.symmetry.unwrap_or_default().hashsoup(&self.hashsoup.unwrap_or_default());
            return output.write(&Universe::new(soup).into(), &control);
        };
        let soup = gol::Soup::new(width, height).with_seed(self.seed).with_density(self.density);
        let universe = Universe::new(soup.to_pattern(&control)?);
        let last = Coordinate::new(i64::from(width) - 1, i64::from(height) - 1);
        output.with_frame(Bounds::spanning(&Coordinate::default(), &last)).write(&universe.into(), &control)
    }
}
