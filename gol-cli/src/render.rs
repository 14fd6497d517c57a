//! `gol render`: its flags, and the generations before the picture.

use std::path::PathBuf;

use clap::{Args, value_parser};
use gol::{BigUint, Bounds, Control, PatternFile, Simulation};
use gol_render::{Colour, ImageFormat, Note, RenderError, Renderer, Theme};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::options::{BackendChoice, Limits, theme_names};
use crate::output::require_writable;
use crate::progress::Progress;
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Render {
    #[command(flatten)]
    source: Source,
    /// The picture to write: .png, .svg or .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many generations to advance first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = gol::text::count)]
    generations: BigUint,
    /// How many frames a GIF has. Left out, it is one period if the pattern returns to its first
    /// frame [default: 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Generations from one frame to the next
    #[arg(long, value_name = "N", default_value = "1", value_parser = quantity::positive_count)]
    every: BigUint,
    /// How long each frame is shown, to the nearest 10
    #[arg(long, value_name = "MILLISECONDS", default_value = "80", value_parser = value_parser!(u16).range(20..))]
    delay: u16,
    /// Move the camera with the pattern, so that a spaceship stays in place
    #[arg(long)]
    follow: bool,
    /// Draw lines between the cells
    #[arg(long)]
    grid: bool,
    /// The width of a cell [default: up to 12, or as large as --size allows]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..=256))]
    cell_size: Option<u32>,
    /// The longest side of the picture. A larger pattern is scaled down
    #[arg(long, value_name = "PIXELS", default_value = "2048", value_parser = value_parser!(u32).range(2..=16384))]
    max_size: u32,
    /// The exact size of the picture, in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = quantity::picture_size, conflicts_with = "max_size")]
    size: Option<(u32, u32)>,
    /// When scaled down, draw every dot that has a cell in full colour, and not by how many it has
    #[arg(long)]
    no_shading: bool,
    /// The colours, unless the rule has its own
    #[arg(long, default_value = "light", value_parser = theme_names())]
    theme: Theme,
    /// Your own colours, for the states from 0: names or hexadecimal, as in white,navy or
    /// '#fff,#000080'
    #[arg(
        long,
        alias = "colors",
        value_name = "COLOUR,...",
        value_delimiter = ','
    )]
    colours: Vec<Colour>,
    /// The colour of the lines of --grid
    #[arg(long, alias = "grid-color", value_name = "COLOUR", requires = "grid")]
    grid_colour: Option<Colour>,
    /// Draw only these cells [default: all that are alive in any frame]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = quantity::region, allow_hyphen_values = true)]
    region: Option<Bounds>,
    #[command(flatten)]
    choice: BackendChoice,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl Render {
    pub(crate) fn execute(self) -> Outcome {
        let renderer = self.renderer()?;
        let control = self.limits.control();
        let seed = self.source.load(&control)?.file;
        renderer
            .check(seed.universe.rule())
            .map_err(|error| self.explain(error))?;
        let length = &self.generations + &self.every * (self.frames.unwrap_or(1) - 1);
        let progress = Progress::new("generation", seed.universe.generation().clone(), length);
        let notes = self.draw(&renderer, seed, &progress.following(control));
        progress.clear();
        let limit = if self.size.is_some() {
            "--size"
        } else {
            "--max-size"
        };
        for note in notes? {
            match note {
                Note::Jumps => console::note(format_args!("{note}. See --follow")),
                Note::ScaledDown(_) | Note::SmallerCells(_) => {
                    console::note(format_args!("{note}. See {limit}"));
                }
                _ => console::note(note),
            }
        }
        Ok(())
    }

    fn renderer(&self) -> Outcome<Renderer> {
        require_writable(&self.output)?;
        let format = ImageFormat::for_path(&self.output);
        let mut renderer = Renderer::new(
            format.map_err(|error| Failure::from(error).about(self.output.display()))?,
        );
        if renderer.format != ImageFormat::Gif && self.frames.is_some_and(|frames| frames > 1) {
            let failure =
                Failure::usage("only a GIF has frames. Name a .gif, or leave out --frames");
            return Err(failure.about(self.output.display()));
        }
        (renderer.frames, renderer.every, renderer.delay) =
            (self.frames, self.every.clone(), self.delay);
        (renderer.follow, renderer.region, renderer.shading) =
            (self.follow, self.region.clone(), !self.no_shading);
        (renderer.cell_size, renderer.max_size, renderer.size) =
            (self.cell_size, self.max_size, self.size);
        (renderer.theme, renderer.colours) = (self.theme, self.colours.clone());
        (renderer.grid, renderer.grid_colour, renderer.backend) =
            (self.grid, self.grid_colour, self.choice.backend()?);
        Ok(renderer)
    }

    fn draw(
        &self,
        renderer: &Renderer,
        seed: PatternFile,
        control: &Control,
    ) -> Outcome<Vec<Note>> {
        let advanced = Simulation::on(renderer.backend.engine(), seed, control.clone()).and_then(
            |mut simulation| {
                simulation.advance_big(&self.generations)?;
                simulation.into_file()
            },
        );
        let first = advanced.map_err(|error| self.source.blame(Failure::of_run(error)))?;
        renderer
            .save(&first, &self.output, control)
            .map_err(|error| self.explain(error))
    }

    fn explain(&self, error: RenderError) -> Failure {
        match error {
            RenderError::Setting { name, .. } => {
                Failure::from(error).about(format_args!("--{name}"))
            }
            RenderError::Io(_) => Failure::from(error).about(self.output.display()),
            RenderError::Cells(error) => self.source.blame(Failure::of_run(error)),
            _ => self.source.blame(error),
        }
    }
}
