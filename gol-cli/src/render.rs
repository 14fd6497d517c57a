//! `gol render`: advances a pattern, and saves it as a picture or an animation. The crate
//! `gol-render` does the drawing.

use std::path::PathBuf;

use clap::{Args, value_parser};
use gol::{BigUint, Bounds, Control, PatternFile, RegisteredBackend, Simulation};
use gol_render::{Colour, ImageFormat, Note, RenderError, Renderer, Theme};

use crate::failure::{CommandResult, Context, Failure};
use crate::input::Source;
use crate::options::{BackendFlag, Limits, theme_parser};
use crate::output::require_writable;
use crate::progress::Progress;
use crate::{console, parse};

/// The arguments of `gol render`.
#[derive(Debug, Args)]
pub(crate) struct RenderArgs {
    #[command(flatten)]
    source: Source,

    /// The picture to write: .png, .svg or .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// How many generations to advance before drawing
    #[arg(short, long, value_name = "N", default_value = "0")]
    #[arg(value_parser = gol::text::parse_count)]
    generations: BigUint,

    /// How many frames a GIF has [default: one period if the pattern returns to its first frame,
    /// and otherwise 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,

    /// How many generations pass from one frame to the next
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse::positive_count)]
    every: BigUint,

    /// How long each frame is shown, rounded to the nearest 10 milliseconds
    #[arg(long, value_name = "MILLISECONDS", default_value = "80")]
    #[arg(value_parser = value_parser!(u16).range(20..))]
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

    /// The most that the picture's width or height may be. A larger pattern is scaled down
    #[arg(long, value_name = "PIXELS", default_value = "2048")]
    #[arg(value_parser = value_parser!(u32).range(2..=16384))]
    max_size: u32,

    /// The exact size of the picture, in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse::picture_size)]
    #[arg(conflicts_with = "max_size")]
    size: Option<(u32, u32)>,

    /// In a scaled-down picture, give the full colour to every pixel that has an alive cell,
    /// instead of shading it by how many it has
    #[arg(long)]
    no_shading: bool,

    /// The colour scheme, unless the rule has its own colours
    #[arg(long, default_value = "light", value_parser = theme_parser())]
    theme: Theme,

    /// Your own colour for each state, starting with state 0 (dead). Give names or hexadecimal, as
    /// in white,navy or '#fff,#000080'
    #[arg(long, alias = "colors", value_name = "COLOUR,...")]
    #[arg(value_delimiter = ',')]
    colours: Vec<Colour>,

    /// The colour of the lines that --grid draws
    #[arg(long, alias = "grid-color", value_name = "COLOUR", requires = "grid")]
    grid_colour: Option<Colour>,

    /// Draw only this rectangle of cells [default: enough to show every alive cell of every frame]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse::region)]
    #[arg(allow_hyphen_values = true)]
    region: Option<Bounds>,

    #[command(flatten)]
    backend: BackendFlag,

    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl RenderArgs {
    pub(crate) fn execute(self) -> CommandResult {
        let renderer = self.renderer()?;
        let control = self.limits.control();
        let file = self.source.load(&control)?.file;
        renderer
            .check(file.universe.rule())
            .map_err(|error| self.explain(error))?;

        let start = file.universe.generation().clone();
        let progress = Progress::new("generation", start, self.generations_to_last_frame());
        let result = self.advance_and_draw(&renderer, file, &progress.attach_to(control));
        progress.clear();

        let notes = result?;
        for note in notes {
            self.print_note(&note);
        }
        Ok(())
    }

    /// Checks the output file, and makes a renderer that follows the flags.
    fn renderer(&self) -> CommandResult<Renderer> {
        require_writable(&self.output)?;
        let format = ImageFormat::for_path(&self.output).context(self.output.display())?;
        let has_several_frames = self.frames.is_some_and(|frames| frames > 1);
        if has_several_frames && format != ImageFormat::Gif {
            let failure =
                Failure::usage("only a GIF has frames. Name a .gif, or leave out --frames");
            return Err(failure.context(self.output.display()));
        }

        let mut renderer = Renderer::new(format);
        renderer.frames = self.frames;
        renderer.every = self.every.clone();
        renderer.delay = self.delay;
        renderer.follow = self.follow;
        renderer.region = self.region.clone();
        renderer.shading = !self.no_shading;
        renderer.cell_size = self.cell_size;
        renderer.max_size = self.max_size;
        renderer.size = self.size;
        renderer.theme = self.theme;
        renderer.colours = self.colours.clone();
        renderer.grid = self.grid;
        renderer.grid_colour = self.grid_colour;
        renderer.backend = self.backend.resolve()?;
        Ok(renderer)
    }

    /// The length of the progress bar. Without `--frames`, the number of frames is not yet known,
    /// so only the generations before the first frame are counted.
    fn generations_to_last_frame(&self) -> BigUint {
        let frames_after_first = self.frames.unwrap_or(1) - 1;
        &self.generations + &self.every * frames_after_first
    }

    /// Saves the picture, and returns the renderer's notes for the user.
    fn advance_and_draw(
        &self,
        renderer: &Renderer,
        file: PatternFile,
        control: &Control,
    ) -> CommandResult<Vec<Note>> {
        let first_frame = advance(file, &self.generations, renderer.backend, control)
            .map_err(Failure::during_run)
            .context(self.source.name())?;
        renderer
            .save(&first_frame, &self.output, control)
            .map_err(|error| self.explain(error))
    }

    /// Prints a note from the renderer, and names any flag that could help.
    fn print_note(&self, note: &Note) {
        let flag = match note {
            // The pattern moves and the camera does not, so the GIF jumps when it starts again.
            Note::Jumps => "--follow",
            Note::ScaledDown(_) | Note::SmallerCells(_) if self.size.is_some() => "--size",
            Note::ScaledDown(_) | Note::SmallerCells(_) => "--max-size",
            _ => {
                console::note(note);
                return;
            }
        };
        console::note(format_args!("{note}. See {flag}"));
    }

    /// Converts an error, and names the flag, the file or the pattern that it is about.
    fn explain(&self, error: RenderError) -> Failure {
        match error {
            RenderError::Setting { name, .. } => Failure::from(error).context(format!("--{name}")),
            RenderError::Io(_) => Failure::from(error).context(self.output.display()),
            RenderError::Run(error) => Failure::during_run(error).context(self.source.name()),
            _ => Failure::from(error).context(self.source.name()),
        }
    }
}

/// The pattern in `file`, after it has run for `generations` on `backend`.
fn advance(
    file: PatternFile,
    generations: &BigUint,
    backend: RegisteredBackend,
    control: &Control,
) -> Result<PatternFile, gol::Error> {
    let mut simulation = Simulation::on(backend.engine(), file, control.clone())?;
    simulation.advance_big(generations)?;
    simulation.into_file()
}
