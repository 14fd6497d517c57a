//! [`Rasteriser`]: turns a generation into rows of indices into the [`Palette`].
//!
//! A *dot* is the square of pixels that shows one cell, or many cells if the picture is scaled
//! down. In a *shaded* picture, a dot with more alive cells has a stronger colour.
//!
//! To limit memory, the dots are computed one horizontal *strip* of the picture at a time.

use gol::{BigInt, Control, Coordinate, Universe, Viewport};

use crate::RenderError;
use crate::layout::Layout;
use crate::palette::Palette;

/// A strip may take the memory limit divided by this number, but no less than [`MIN_STRIP_BYTES`]
/// and no more than [`MAX_STRIP_BYTES`]. Larger strips leave less memory for the pattern. But
/// fewer strips are faster, because shading goes through the whole pattern for each strip.
const MEMORY_LIMIT_DIVISOR: u64 = 16;
const MIN_STRIP_BYTES: u64 = 1 << 20;
const MAX_STRIP_BYTES: u64 = 32 << 20;
/// The memory that is allowed for each dot, if the picture is not shaded. A dot takes one byte,
/// which is doubled as a safety margin.
const BYTES_PER_PLAIN_DOT: u32 = 2;
/// A shaded dot also needs its population, which is an `f64`.
const BYTES_PER_SHADED_DOT: u32 = BYTES_PER_PLAIN_DOT + size_of::<f64>() as u32;
/// The palette index of dead cells and of the margins.
pub(crate) const BACKGROUND: u8 = 0;

/// Everything that is needed to draw any frame of one picture.
pub(crate) struct Rasteriser<'a> {
    pub(crate) layout: Layout,
    pub(crate) palette: Palette,
    pub(crate) control: &'a Control,
    /// The greatest population of any dot in any frame. Such a dot gets the strongest shade.
    max_dot_population: f64,
}

impl<'a> Rasteriser<'a> {
    pub(crate) fn new(layout: Layout, palette: Palette, control: &'a Control) -> Self {
        Self {
            layout,
            palette,
            control,
            max_dot_population: 1.0,
        }
    }

    /// Extends the range of the shades to cover the fullest dot of `frame`. For a shaded picture,
    /// call this with every frame before drawing any.
    pub(crate) fn calibrate_shading(&mut self, frame: &Universe) -> Result<(), RenderError> {
        let mut max_population = self.max_dot_population;
        for strip in self.strips() {
            self.control.check_cancelled()?;
            let populations = frame.pattern().pixel_populations(&strip);
            for &population in populations.pixels() {
                max_population = max_population.max(population);
            }
        }
        self.max_dot_population = max_population;
        Ok(())
    }

    /// The strips of the picture, from the top.
    fn strips(&self) -> impl Iterator<Item = Viewport> {
        let viewport = &self.layout.viewport;
        let rows_per_strip = self.rows_per_strip();
        let first_rows = (0..viewport.height()).step_by(rows_per_strip as usize);
        first_rows.map(move |first_row| {
            let row_count = rows_per_strip.min(viewport.height() - first_row);
            strip_of(viewport, first_row, row_count)
        })
    }

    fn rows_per_strip(&self) -> u32 {
        let share_of_limit = self.control.memory_left() / MEMORY_LIMIT_DIVISOR;
        let strip_bytes = share_of_limit.clamp(MIN_STRIP_BYTES, MAX_STRIP_BYTES) as u32;
        let bytes_per_dot = if self.palette.is_shaded() {
            BYTES_PER_SHADED_DOT
        } else {
            BYTES_PER_PLAIN_DOT
        };
        let bytes_per_row = self.layout.viewport.width() * bytes_per_dot;
        strip_bytes / bytes_per_row
    }

    /// Calls `visit` with each row of dots, from the top.
    pub(crate) fn for_each_dot_row(
        &self,
        frame: &Universe,
        mut visit: impl FnMut(&[u8]) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        for strip in self.strips() {
            self.control.check_cancelled()?;
            // Each dot starts as a state, which is also the palette index of that state's full
            // colour.
            let mut dots = frame.states().raster(&strip);
            if self.palette.is_shaded() {
                let populations = frame.pattern().pixel_populations(&strip);
                self.apply_shading(dots.pixels_mut(), populations.pixels());
            }
            for row in dots.rows() {
                visit(row)?;
            }
        }
        Ok(())
    }

    /// Replaces each alive dot by the shade that suits its population.
    fn apply_shading(&self, dots: &mut [u8], populations: &[f64]) {
        for (dot, population) in dots.iter_mut().zip(populations) {
            if *dot != BACKGROUND {
                let relative_population = population / self.max_dot_population;
                *dot = self.palette.index_of_shade(*dot, relative_population);
            }
        }
    }

    /// Calls `visit` with each row of pixels, from the top. The rows include the margins and the
    /// grid lines.
    pub(crate) fn for_each_pixel_row(
        &self,
        frame: &Universe,
        mut visit: impl FnMut(&[u8]) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let layout = &self.layout;
        let dot_size = layout.dot_size as usize;
        let line_width = layout.line_width() as usize;
        let grid_width = layout.viewport.width() as usize * dot_size + line_width;
        let grid_height = layout.viewport.height() as usize * dot_size + line_width;
        let grid_left = layout.left_margin as usize;
        let grid_columns = grid_left..grid_left + grid_width;

        let margin_row = vec![BACKGROUND; layout.width as usize];
        let mut grid_line_row = margin_row.clone();
        grid_line_row[grid_columns.clone()].fill(self.palette.grid_line_index);
        // Each row of pixels starts in the colour of the grid lines, and the dots are painted over
        // it. The pixels that stay unpainted form the vertical lines.
        let mut pixel_row = grid_line_row.clone();

        for _ in 0..layout.top_margin {
            visit(&margin_row)?;
        }
        self.for_each_dot_row(frame, |dots| {
            let pixels_by_dot = pixel_row[grid_columns.clone()].chunks_mut(dot_size);
            for (pixels, &dot) in pixels_by_dot.zip(dots) {
                pixels[line_width..].fill(dot);
            }
            if layout.has_grid_lines {
                visit(&grid_line_row)?;
            }
            let rows_below_line = dot_size - line_width;
            for _ in 0..rows_below_line {
                visit(&pixel_row)?;
            }
            Ok(())
        })?;
        if layout.has_grid_lines {
            visit(&grid_line_row)?;
        }
        let bottom_margin = (layout.height - layout.top_margin) as usize - grid_height;
        for _ in 0..bottom_margin {
            visit(&margin_row)?;
        }
        Ok(())
    }
}

/// The part of `viewport` that has `row_count` rows of dots, starting at `first_row`.
fn strip_of(viewport: &Viewport, first_row: u32, row_count: u32) -> Viewport {
    // A dot is 2^scale cells tall.
    let scale = viewport.scale();
    let cells_above = BigInt::from(first_row) << scale;
    let top_left = viewport.corner();
    let strip_top_left = Coordinate::new(top_left.x, top_left.y + cells_above);
    Viewport::new(&strip_top_left, scale, viewport.width(), row_count)
}
