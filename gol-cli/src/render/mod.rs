//! `gol render`: which generations and which region go into a picture.

mod encode;

use std::path::PathBuf;

use clap::{Args, value_parser};
use gol::{BigInt, BigUint, Bounds, Control, Coordinate, PatternFile, Simulation, Viewport};

use crate::console::{self, Progress};
use crate::failure::{Failure, Outcome};
use crate::options::{BackendChoice, Limits, Source};
use crate::output::require_writable;
use crate::quantity;
use encode::{Encoder, Theme};

/// Common periods divide it, so that the loop has no jump.
const DEFAULT_FRAMES: u32 = 60;
/// With no cell size given, cells are as large as keeps to these, in pixels.
const COMFORTABLE_SIDE: u32 = 1024;
const COMFORTABLE_CELL: u32 = 12;

#[derive(Debug, Args)]
pub(crate) struct Render {
    #[command(flatten)]
    source: Source,
    /// The picture to write: .png, .svg or .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many generations to advance first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = quantity::count)]
    generations: BigUint,
    /// How many frames a GIF has [default: 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Generations from one frame to the next
    #[arg(long, value_name = "N", default_value = "1", value_parser = quantity::positive_count)]
    every: BigUint,
    /// How long each frame is shown, to the nearest 10
    #[arg(long, value_name = "MILLISECONDS", default_value = "80", value_parser = value_parser!(u16).range(20..))]
    delay: u16,
    /// The width of a cell [default: up to 12, by the pattern's size]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..=256))]
    cell_size: Option<u32>,
    /// The longest side of the picture. A larger pattern is scaled down
    #[arg(long, value_name = "PIXELS", default_value = "2048", value_parser = value_parser!(u32).range(2..=16384))]
    max_size: u32,
    /// The colours, unless the rule has its own
    #[arg(long, value_enum, default_value_t)]
    theme: Theme,
    /// Draw only these cells [default: all that are alive in any frame]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = quantity::region, allow_hyphen_values = true)]
    region: Option<Bounds>,
    #[command(flatten)]
    choice: BackendChoice,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Png,
    Svg,
    Gif,
}

impl Render {
    pub(crate) fn execute(self) -> Outcome {
        let (kind, frames) = self.kind_and_frames()?;
        let control = self.limits.control();
        let seed = self.source.load_to_show(&self.choice, &control)?.file;
        let length = &self.generations + &self.every * (frames - 1);
        let progress = Progress::new("generation", seed.universe.generation().clone(), length);
        let outcome = self.draw(seed, kind, frames, &progress.following(control));
        progress.clear();
        outcome
    }

    fn kind_and_frames(&self) -> Outcome<(Kind, u32)> {
        require_writable(&self.output)?;
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let failure = match (extension.to_str(), self.frames) {
            (Some("gif"), frames) => return Ok((Kind::Gif, frames.unwrap_or(DEFAULT_FRAMES))),
            (Some("png"), None | Some(1)) => return Ok((Kind::Png, 1)),
            (Some("svg"), None | Some(1)) => return Ok((Kind::Svg, 1)),
            (Some("png" | "svg"), _) => Failure::usage("only a GIF has frames. Name a .gif, or leave out --frames"),
            _ => Failure::from("the extension names no kind of picture. Use .png, .svg or .gif".to_owned()),
        };
        Err(failure.about(self.output.display()))
    }

    fn draw(&self, seed: PatternFile, kind: Kind, frames: u32, control: &Control) -> Outcome {
        let start = |seed, control: &Control| {
            Simulation::on(self.choice.engine(|_| {})?, seed, control.clone()).map_err(|error| self.source.blame(error))
        };
        let (title, colours) = (seed.name.clone(), seed.universe.rule().colours());
        let mut simulation = start(seed, control)?;
        simulation.advance_big(&self.generations).map_err(|error| self.source.blame(error))?;
        let region = match &self.region {
            Some(region) => region.clone(),
            None if frames == 1 => with_border(simulation.bounds()?),
            // The frames are run twice, which costs less than keeping them all.
            None => {
                let (first, mut all) = (simulation.into_file()?, None);
                let rehearsal = start(first.clone(), &control.with_memory_held(first.universe.states().memory_used()))?;
                self.for_each_frame(rehearsal, frames, &mut |frame| {
                    all = all.take().into_iter().chain(frame.bounds()?).reduce(|all, one| all.union(&one));
                    Ok(())
                })?;
                simulation = start(first, control)?;
                with_border(all)
            }
        };
        let viewport = Viewport::fitting(&region, self.max_size, self.max_size);
        let palette = colours.unwrap_or_else(|| self.theme.palette().into());
        let encoder = Encoder { cell_size: self.cell_size_in(&viewport), viewport, palette, control };
        let written = gol::replace_file(&self.output, |out| match kind {
            Kind::Png => encoder.png(&simulation, out),
            Kind::Svg => encoder.svg(&simulation, title.as_deref(), out),
            Kind::Gif => encoder.gif(|show| self.for_each_frame(simulation, frames, show), self.delay, out),
        });
        written.map_err(|failure| failure.about(self.output.display()))
    }

    fn for_each_frame(
        &self,
        mut simulation: Simulation,
        frames: u32,
        look: &mut dyn FnMut(&Simulation) -> Outcome,
    ) -> Outcome {
        look(&simulation)?;
        (1..frames).try_for_each(|_| {
            simulation.advance_big(&self.every)?;
            look(&simulation)
        })
    }

    fn cell_size_in(&self, viewport: &Viewport) -> u32 {
        let side = viewport.width().max(viewport.height());
        let wanted = self.cell_size.unwrap_or((COMFORTABLE_SIDE / side).clamp(1, COMFORTABLE_CELL));
        let size = wanted.min(self.max_size / side);
        if viewport.scale() > 0 {
            let scale = viewport.scale();
            console::note(format_args!("scaled down to keep to --max-size: each dot is 2^{scale} cells across"));
        } else if size < wanted && self.cell_size.is_some() {
            console::note(format_args!("scaled down to keep to --max-size: the cell size is {size}"));
        }
        size
    }
}

fn with_border(bounds: Option<Bounds>) -> Bounds {
    let corners = bounds.map(|bounds| (bounds.top_left().clone(), bounds.bottom_right().clone()));
    let (first, last): (Coordinate<BigInt>, _) = corners.unwrap_or_default();
    Bounds::spanning(&Coordinate::new(first.x - 1, first.y - 1), &Coordinate::new(last.x + 1, last.y + 1))
}
