//! The commands that only read and write patterns: `info`, `convert` and `soup`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use gol::{Bounds, Control, Coordinate, Format, PatternFile, Quadtree, Universe, Writer};

use crate::failure::{Failure, Outcome};
use crate::options::{Json, Limits, Source, is_standard_stream};
use crate::report::Report;
use crate::{console, interrupt, quantity};

const FORMATS: &str =
    "The file to write: .rle, .mc, .cells, .lif or .l106, with .gz to compress, or - for standard output";

#[derive(Debug, Args)]
pub(crate) struct Info {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    format: Json,
}

impl Info {
    pub(crate) fn execute(self) -> Outcome {
        let loaded = self.source.load(&self.limits.control())?;
        let PatternFile { universe, name, author, comments, .. } = &loaded.file;
        let report = Report::of(universe);
        if self.format.json {
            return console::print(report.json());
        }
        let mut text = String::new();
        let remarks = [("name", name.clone()), ("author", author.clone()), ("format", Some(loaded.format.to_string()))];
        for (label, remark) in remarks {
            if let Some(remark) = remark {
                text += &Report::line(label, console::printable(&remark));
            }
        }
        text += &report.text();
        text.extend(comments.iter().map(|comment| format!("# {}\n", console::printable(comment))));
        text += &report.thumbnail(|viewport| Ok(universe.pattern().raster(viewport)))?;
        console::print(text.trim_end())
    }
}

#[derive(Debug, Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    source: Source,
    #[arg(help = FORMATS, value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    limits: Limits,
}

impl Convert {
    pub(crate) fn execute(self) -> Outcome {
        let output = Output::new(&self.file)?;
        let loaded = self.source.load(&self.limits.control())?;
        output.write(&loaded.file, &interrupt::defer(self.limits.control()))
    }
}

#[derive(Debug, Args)]
pub(crate) struct Soup {
    /// The size, such as 256x256
    #[arg(value_name = "WIDTHxHEIGHT", value_parser = quantity::size)]
    size: (u32, u32),
    /// The same seed gives the same soup, on every machine
    #[arg(long, value_name = "N", default_value = "0", value_parser = quantity::small_count)]
    seed: u64,
    /// The chance that a cell is alive
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = quantity::density)]
    density: f64,
    #[arg(short, long, value_name = "FILE", default_value = "-", help = FORMATS)]
    output: PathBuf,
    #[command(flatten)]
    limits: Limits,
}

impl Soup {
    pub(crate) fn execute(self) -> Outcome {
        let ((width, height), mut output) = (self.size, Output::new(&self.output)?);
        let soup = gol::Soup::new(width, height).with_seed(self.seed).with_density(self.density);
        let universe = Universe::new(soup.to_pattern(&self.limits.control())?);
        let last = Coordinate::new(i64::from(width) - 1, i64::from(height) - 1);
        output.writer = output.writer.with_frame(Bounds::spanning(&Coordinate::default(), &last));
        output.write(&universe.into(), &interrupt::defer(self.limits.control()))
    }
}

/// Where a pattern is to go. Mistakes in the name come out before any long work.
pub(crate) struct Output<'a> {
    path: &'a Path,
    writer: Writer,
}

impl<'a> Output<'a> {
    pub(crate) const HELP: &'static str = FORMATS;

    pub(crate) fn new(path: &'a Path) -> Outcome<Self> {
        if is_standard_stream(path) {
            return Ok(Self { path, writer: Writer::new(Format::Rle) });
        }
        require_folder_for(path)?;
        Ok(Self { path, writer: Writer::for_path(path)? })
    }

    pub(crate) fn write(self, file: &PatternFile, control: &Control) -> Outcome {
        let writer = self.writer.with_control(control);
        let warnings = match is_standard_stream(self.path) {
            true => writer.write(file, std::io::stdout().lock())?,
            false => writer.save(file, self.path)?,
        };
        warnings.iter().for_each(|warning| console::warn(format_args!("{}: {warning}", self.path.display())));
        Ok(())
    }
}

pub(crate) fn require_folder_for(path: &Path) -> Outcome {
    let cause = match path.parent() {
        _ if path.is_dir() => "this is a folder. Name a file in it",
        Some(folder) if !folder.as_os_str().is_empty() && !folder.is_dir() => {
            "its folder does not exist. Make that first"
        }
        _ => return Ok(()),
    };
    Err(Failure::from(cause.to_owned()).about(path.display()))
}
