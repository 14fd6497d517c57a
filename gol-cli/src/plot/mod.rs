//! `gol plot`: its flags, and the populations that go into the chart.

mod chart;
mod points;

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gol::{BigUint, Control, PatternFile, Simulation, Soup};
use gol_render::Theme;
use num_traits::ToPrimitive;
use plotters::prelude::{BitMapBackend, SVGBackend};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::options::{BackendChoice, Limits, theme_names};
use crate::output::require_writable;
use crate::progress::Progress;
use crate::quantity;
use chart::Chart;
use points::Points;

/// With no `--every`, there are at most so many steps: a few for each pixel.
const USUAL_STEPS: u32 = 8192;
/// HashLife takes far longer over a leap than the others over a generation, so a run this long has
/// fewer steps.
const LEAPING: (u32, u32) = (1 << 20, 1024);
const MAX_STEPS: u32 = 1_000_000;
/// Points that are evenly spaced hide each period that divides their spacing. So with no `--every`,
/// each is moved by a random number of generations below this. Each further phase costs HashLife
/// about as much as the first.
const MAX_JITTER: u32 = 8;
/// An axis ends below this, with room for the arithmetic of its labels.
const LARGEST_NUMBER: f64 = 1e300;
/// Anything smaller has no room for the axes.
const SMALLEST: (u32, u32) = (240, 160);

#[derive(Debug, Args)]
pub(crate) struct Plot {
    #[command(flatten)]
    source: Source,
    /// How many generations to advance
    #[arg(short, long, value_name = "N", value_parser = quantity::positive_count, allow_negative_numbers = true)]
    generations: BigUint,
    /// The chart to write: .svg or .png
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// Put the population on a log scale
    #[arg(long)]
    log: bool,
    /// Generations from one point to the next [default: 1, or in a long run more, and uneven to
    /// show oscillators]
    #[arg(long, value_name = "N", value_parser = quantity::positive_count)]
    every: Option<BigUint>,
    /// The text above the chart [default: the pattern's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The size of the chart, in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "800x500", value_parser = quantity::picture_size)]
    size: (u32, u32),
    /// The colours
    #[arg(long, default_value = "light", value_parser = theme_names())]
    theme: Theme,
    #[command(flatten)]
    choice: BackendChoice,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl Plot {
    pub(crate) fn execute(self) -> Outcome {
        let is_png = self.is_png()?;
        let step = self.step()?;
        let control = self.limits.control();
        let (width, height) = self.size;
        if width < SMALLEST.0 || height < SMALLEST.1 {
            return Err(Failure::usage(format!(
                "--size: a chart is at least {}x{}",
                SMALLEST.0, SMALLEST.1
            )));
        }
        control.check_memory(if is_png {
            3 * u64::from(width * height)
        } else {
            0
        })?;
        let seed = self.source.load(&control)?.file;
        let title = self
            .title
            .as_ref()
            .or(seed.name.as_ref())
            .map(|title| console::drawable(title));
        let progress = Progress::new(
            "generation",
            seed.universe.generation().clone(),
            self.generations.clone(),
        );
        let start = seed.universe.generation().clone();
        let points = self.points(seed, &step, &progress.following(control));
        progress.clear();
        let points = points.map_err(|failure| self.source.blame(failure))?;
        let chart = Chart {
            start,
            points,
            title,
            is_log: self.log,
            is_png,
            theme: self.theme,
        };
        let written: Outcome = gol::replace_file(&self.output, |out| {
            if is_png {
                let mut pixels = vec![0; 3 * (width * height) as usize];
                chart.draw(BitMapBackend::with_buffer(&mut pixels, self.size))?;
                let mut encoder = png::Encoder::new(out, width, height);
                encoder.set_color(png::ColorType::Rgb);
                let mut writer = encoder.write_header()?;
                writer.write_image_data(&pixels)?;
                return Ok(writer.finish()?);
            }
            let mut svg = String::new();
            chart.draw(SVGBackend::with_string(&mut svg, self.size))?;
            Ok(out.write_all(svg.as_bytes())?)
        });
        written.map_err(|failure| failure.about(self.output.display()))
    }

    fn is_png(&self) -> Outcome<bool> {
        require_writable(&self.output)?;
        match self
            .output
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some(kind @ ("png" | "svg")) => Ok(kind == "png"),
            _ => Err(Failure::from(
                "the extension names no kind of chart. Use .svg or .png".to_owned(),
            )
            .about(self.output.display())),
        }
    }

    fn step(&self) -> Outcome<BigUint> {
        as_float(&self.generations).map_err(|failure| failure.about("-g"))?;
        let steps = if self.generations > LEAPING.0.into() {
            LEAPING.1
        } else {
            USUAL_STEPS
        };
        match &self.every {
            None => Ok(BigUint::from(1u32) << ((&self.generations - 1u32) / steps).bits()),
            Some(every) if self.generations <= every * MAX_STEPS => Ok(every.clone()),
            Some(_) => Err(Failure::usage(
                "--every: that is more than a million points, which is the limit",
            )),
        }
    }

    /// Ages and their populations.
    fn points(
        &self,
        seed: PatternFile,
        step: &BigUint,
        control: &Control,
    ) -> Outcome<Vec<(f64, f64)>> {
        let mut simulation =
            Simulation::on(self.choice.backend()?.engine(), seed, control.clone())?;
        let mut points = Points::new(as_float(&self.generations)?);
        let jitter = if self.every.is_some() {
            1
        } else {
            u32::try_from(step).unwrap_or(u32::MAX).min(MAX_JITTER)
        };
        let mut age = BigUint::ZERO;
        for number in 1u64.. {
            points.add(as_float(&age)?, as_float(&simulation.population()?)?);
            if age == self.generations {
                break;
            }
            let next = (step * number + Soup::seed_in_series(0, number) % u64::from(jitter))
                .min(self.generations.clone());
            simulation
                .advance_big(&(&next - age))
                .map_err(Failure::of_run)?;
            age = next;
        }
        Ok(points.into_vec())
    }
}

fn as_float(number: &BigUint) -> Outcome<f64> {
    let float = number.to_f64().filter(|&float| float <= LARGEST_NUMBER);
    Ok(float.ok_or_else(|| gol::Error::SizeLimit("a chart's axes end at 10^300".into()))?)
}
