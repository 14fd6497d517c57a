//! The steps from a pattern to a picture.
//!
//! 1. [`Frames`] decides which generations are shown.
//! 2. [`Layout`] decides which cells are shown, and how large they are.
//! 3. [`Palette`] numbers the colours.
//! 4. [`Rasteriser`] turns each generation into rows of those numbers.
//! 5. [`encode`] writes the rows in the chosen file format.

use std::io::Write;
use std::path::Path;

use gol::{Bounds, Control, Coordinate, PatternFile};

use crate::colour::Colour;
use crate::encode;
use crate::frames::Frames;
use crate::layout::Layout;
use crate::palette::Palette;
use crate::raster::Rasteriser;
use crate::{ImageFormat, Note, RenderError, Renderer};

impl Renderer {
    /// Writes a picture of the pattern in `file` to `out`, and returns any warnings about it. An
    /// SVG has the pattern's name as its title.
    ///
    /// # Errors
    /// If a setting is invalid, writing fails, or the work is cancelled or reaches a limit.
    pub fn write(
        &self,
        file: &PatternFile,
        mut out: impl Write,
        control: &Control,
    ) -> Result<Vec<Note>, RenderError> {
        let (frames, rasteriser) = self.prepare(file, control)?;
        self.encode(file, &frames, &rasteriser, &mut out)
    }

    /// Like [`write`](Self::write), but saves the picture at `path`. The file is written
    /// [whole or not at all](gol::replace_file).
    ///
    /// # Errors
    /// The same as for [`write`](Self::write).
    pub fn save(
        &self,
        file: &PatternFile,
        path: impl AsRef<Path>,
        control: &Control,
    ) -> Result<Vec<Note>, RenderError> {
        let (frames, rasteriser) = self.prepare(file, control)?;
        gol::replace_file(path, |out| self.encode(file, &frames, &rasteriser, out))
    }

    /// Makes every decision about the picture, before any of it is written.
    fn prepare<'a>(
        &'a self,
        file: &PatternFile,
        control: &'a Control,
    ) -> Result<(Frames<'a>, Rasteriser<'a>), RenderError> {
        self.check(file.universe.rule())?;
        let state_colours = self.state_colours(file.universe.rule())?;
        let frame_count = match self.format {
            ImageFormat::Gif => self.frames,
            ImageFormat::Png | ImageFormat::Svg => Some(1),
        };
        let frames = Frames::new(file.universe.clone(), frame_count, self, control)?;

        let region = if let Some(region) = &self.region {
            region.clone()
        } else {
            // If no cell is ever alive, the picture shows the cells around the origin.
            let alive_bounds = frames.bounds(control)?.unwrap_or_default();
            with_one_cell_border(alive_bounds)
        };
        let layout = Layout::new(&region, self);

        let palette = if layout.has_grid_lines {
            let background = state_colours[0];
            let grid_colour = self
                .grid_colour
                .unwrap_or(Colour::grid_lines_on(background));
            Palette::with_grid_colour(state_colours, grid_colour)
        } else if layout.is_scaled_down() && self.shading {
            Palette::shaded(state_colours)
        } else {
            Palette::plain(state_colours)
        };

        let mut rasteriser = Rasteriser::new(layout, palette, control);
        if rasteriser.palette.is_shaded() {
            // The shades are scaled to the densest spot in any frame.
            frames.for_each(control, &mut |frame| rasteriser.calibrate_shading(frame))?;
        }
        Ok((frames, rasteriser))
    }

    /// Writes the picture, and returns any warnings about it.
    fn encode(
        &self,
        file: &PatternFile,
        frames: &Frames<'_>,
        rasteriser: &Rasteriser<'_>,
        out: &mut dyn Write,
    ) -> Result<Vec<Note>, RenderError> {
        let control = rasteriser.control;
        let title = file.name.as_deref();
        // A PNG or an SVG has exactly one frame, so `for_each` writes just one picture.
        match self.format {
            ImageFormat::Png => frames.for_each(control, &mut |frame| {
                encode::write_png(rasteriser, frame, out)
            })?,
            ImageFormat::Svg => frames.for_each(control, &mut |frame| {
                encode::write_svg(rasteriser, frame, title, out)
            })?,
            ImageFormat::Gif => encode::write_gif(rasteriser, frames, self.delay, out)?,
        }

        let mut notes = Vec::new();
        if frames.jumps_when_looping {
            notes.push(Note::Jumps);
        }
        notes.extend(rasteriser.layout.notes(self));
        Ok(notes)
    }
}

fn with_one_cell_border(bounds: Bounds) -> Bounds {
    let Bounds {
        top_left,
        bottom_right,
    } = bounds;
    Bounds::with_corners(
        Coordinate::new(top_left.x - 1, top_left.y - 1),
        Coordinate::new(bottom_right.x + 1, bottom_right.y + 1),
    )
}
