//! `gol plot`: runs a pattern, and saves a chart of its population against its generation.

mod chart;
mod points;
mod sampling;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use gol::text::printable;
use gol::{BigUint, Control, PatternFile, Simulation};
use gol_render::Theme;
use plotters::prelude::{BitMapBackend, SVGBackend};

use crate::failure::{CommandResult, Context, Failure};
use crate::input::Source;
use crate::options::{BackendFlag, Limits, theme_parser};
use crate::output::require_writable;
use crate::parse;
use crate::progress::Progress;
use chart::{Chart, ChartFormat};
use points::Point;
use sampling::SamplingPlan;

// A smaller chart would have no room for its axes.
const MIN_WIDTH_PIXELS: u32 = 240;
const MIN_HEIGHT_PIXELS: u32 = 160;

const BYTES_PER_RGB_PIXEL: usize = 3;

/// The arguments of `gol plot`.
#[derive(Debug, Args)]
pub(crate) struct PlotArgs {
    #[command(flatten)]
    source: Source,

    /// How many generations to advance
    #[arg(short, long, value_name = "N", value_parser = parse::positive_count)]
    #[arg(allow_negative_numbers = true)]
    generations: BigUint,

    /// The chart to write: .svg or .png
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// Put the population on a logarithmic scale
    #[arg(long)]
    log: bool,

    /// How many generations pass from one point to the next [default: 1. A long run uses larger,
    /// uneven gaps, so that an oscillation still shows]
    #[arg(long, value_name = "N", value_parser = parse::positive_count)]
    every: Option<BigUint>,

    /// The text above the chart [default: the pattern's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// The size of the chart, in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "800x500")]
    #[arg(value_parser = parse::picture_size)]
    size: (u32, u32),

    /// The colour scheme
    #[arg(long, default_value = "light", value_parser = theme_parser())]
    theme: Theme,

    #[command(flatten)]
    backend: BackendFlag,

    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl PlotArgs {
    pub(crate) fn execute(self) -> CommandResult {
        require_writable(&self.output)?;
        let format = format_for(&self.output)?;
        let plan = SamplingPlan::new(&self.generations, self.every.as_ref())?;
        let control = self.limits.control();
        self.check_size(format, &control)?;

        let file = self.source.load(&control)?.file;
        let title = self.title.as_deref().or(file.name.as_deref()).map(xml_safe);
        let start = file.universe.generation().clone();

        let progress = Progress::new("generation", start.clone(), self.generations.clone());
        let sampled = self.sample_populations(file, &plan, progress.attach_to(control));
        progress.clear();

        let chart = Chart {
            start,
            points: sampled.context(self.source.name())?,
            title,
            has_log_scale: self.log,
            format,
            theme: self.theme,
        };
        let saved = gol::replace_file(&self.output, |out| match format {
            ChartFormat::Png => write_png(&chart, self.size, out),
            ChartFormat::Svg => write_svg(&chart, self.size, out),
        });
        saved.context(self.output.display())
    }

    /// Checks that the chart is large enough to draw, and small enough to fit in memory.
    fn check_size(&self, format: ChartFormat, control: &Control) -> CommandResult {
        let (width, height) = self.size;
        if width < MIN_WIDTH_PIXELS || height < MIN_HEIGHT_PIXELS {
            return Err(Failure::usage(format!(
                "--size: a chart is at least {MIN_WIDTH_PIXELS}x{MIN_HEIGHT_PIXELS}"
            )));
        }
        let bytes_needed = match format {
            ChartFormat::Png => bitmap_bytes(width, height),
            // An SVG needs no bitmap.
            ChartFormat::Svg => 0,
        };
        control.check_memory(bytes_needed as u64)?;
        Ok(())
    }

    fn sample_populations(
        &self,
        file: PatternFile,
        plan: &SamplingPlan,
        control: Control,
    ) -> CommandResult<Vec<Point>> {
        let engine = self.backend.resolve()?.engine();
        let simulation = Simulation::on(engine, file, control)?;
        plan.sample(simulation)
    }
}

/// Chooses the format by the extension of `path`.
fn format_for(path: &Path) -> CommandResult<ChartFormat> {
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("png") {
        Ok(ChartFormat::Png)
    } else if extension.eq_ignore_ascii_case("svg") {
        Ok(ChartFormat::Svg)
    } else {
        let failure = Failure::new("a chart's file name must end in .svg or .png");
        Err(failure.context(path.display()))
    }
}

/// Replaces the characters that XML, and so SVG, forbids: control characters, U+FFFE and U+FFFF.
fn xml_safe(text: &str) -> String {
    const REPLACEMENT_CHARACTER: &str = "\u{fffd}";
    printable(text).replace(['\u{fffe}', '\u{ffff}'], REPLACEMENT_CHARACTER)
}

fn bitmap_bytes(width: u32, height: u32) -> usize {
    width as usize * height as usize * BYTES_PER_RGB_PIXEL
}

fn write_png(chart: &Chart, size: (u32, u32), out: &mut dyn Write) -> CommandResult {
    let (width, height) = size;
    let mut bitmap = vec![0; bitmap_bytes(width, height)];
    chart.draw(BitMapBackend::with_buffer(&mut bitmap, size))?;

    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bitmap)?;
    writer.finish()?;
    Ok(())
}

fn write_svg(chart: &Chart, size: (u32, u32), out: &mut dyn Write) -> CommandResult {
    let mut svg = String::new();
    chart.draw(SVGBackend::with_string(&mut svg, size))?;
    out.write_all(svg.as_bytes())?;
    Ok(())
}
