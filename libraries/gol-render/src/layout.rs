//! [`Layout`]: which cells a picture shows, and which pixels each of them covers.
//!
//! A picture is a grid of square *dots*. Normally each dot is one cell. If the pattern is too
//! large, the picture is *scaled down*, and each dot stands for a square of cells.
//!
//! A grid line takes the first row and column of each dot's pixels, and one more line closes the
//! grid. Here is a row of pixels through three dots that are four pixels wide:
//!
//! ```text
//! ....|aaa|bbb|ccc|....
//! margin           margin
//! ```

use gol::{BigInt, Bounds, Coordinate, Viewport};

use crate::note::MIN_CELL_PIXELS_FOR_GRID;
use crate::{Note, Renderer};

/// If the settings give no size, cells are drawn small enough to keep each side of the picture
/// within this many pixels, so that it fits on a screen.
const PREFERRED_MAX_SIDE_PIXELS: u32 = 1024;
/// If the settings give no size, a cell is at most this many pixels wide, so that a small pattern
/// gives a small picture.
const PREFERRED_MAX_CELL_PIXELS: u32 = 12;
/// If the settings give no size but ask for grid lines, a cell is at least this wide where there is
/// room.
const PREFERRED_MIN_CELL_PIXELS_WITH_GRID: u32 = 4;
const GRID_LINE_PIXELS: u32 = 1;

/// The geometry of a picture. All lengths are in pixels.
pub(crate) struct Layout {
    /// The cells that are shown. The viewport's own width and height are in dots.
    pub(crate) viewport: Viewport,
    /// The side of one dot, including its grid line.
    pub(crate) dot_size: u32,
    pub(crate) has_grid_lines: bool,
    /// The width of the whole picture.
    pub(crate) width: u32,
    /// The height of the whole picture.
    pub(crate) height: u32,
    /// The blank space to the left of the dots.
    pub(crate) left_margin: u32,
    /// The blank space above the dots.
    pub(crate) top_margin: u32,
}

impl Layout {
    /// Lays out a picture that shows all the cells of `region`.
    pub(crate) fn new(region: &Bounds, settings: &Renderer) -> Self {
        let largest_square = (settings.max_size, settings.max_size);
        let (max_width, max_height) = settings.size.unwrap_or(largest_square);
        let mut viewport = Viewport::fitting(region, max_width, max_height);

        let preferred_size = preferred_dot_size(&viewport, settings);
        let dot_size_that_fits = |line_width: u32| {
            let max_for_width = (max_width - line_width) / viewport.width();
            let max_for_height = (max_height - line_width) / viewport.height();
            preferred_size.min(max_for_width).min(max_for_height)
        };
        let is_one_cell_per_dot = viewport.scale() == 0;
        let has_room_for_lines =
            is_one_cell_per_dot && dot_size_that_fits(GRID_LINE_PIXELS) >= MIN_CELL_PIXELS_FOR_GRID;
        let has_grid_lines = settings.grid && has_room_for_lines;
        let line_width = if has_grid_lines { GRID_LINE_PIXELS } else { 0 };
        let dot_size = dot_size_that_fits(line_width);

        // A picture of an exact size may have room to spare. The surrounding cells are shown there,
        // unless the user has chosen which cells to show.
        if settings.size.is_some() && settings.region.is_none() {
            let columns = (max_width - line_width) / dot_size;
            let rows = (max_height - line_width) / dot_size;
            viewport = enlarged(&viewport, columns, rows);
        }

        let content_width = viewport.width() * dot_size + line_width;
        let content_height = viewport.height() * dot_size + line_width;
        let (width, height) = settings.size.unwrap_or((content_width, content_height));
        Self {
            viewport,
            dot_size,
            has_grid_lines,
            width,
            height,
            left_margin: (width - content_width) / 2,
            top_margin: (height - content_height) / 2,
        }
    }

    /// The width of a grid line, or 0 if there are none.
    pub(crate) fn line_width(&self) -> u32 {
        if self.has_grid_lines {
            GRID_LINE_PIXELS
        } else {
            0
        }
    }

    /// Whether each dot stands for more than one cell.
    pub(crate) fn is_scaled_down(&self) -> bool {
        self.viewport.scale() > 0
    }

    /// The ways in which the layout falls short of the `settings`.
    pub(crate) fn notes(&self, settings: &Renderer) -> Vec<Note> {
        let mut notes = Vec::new();
        let has_smaller_cells = settings
            .cell_size
            .is_some_and(|wanted| self.dot_size < wanted);
        if self.is_scaled_down() {
            notes.push(Note::ScaledDown(self.viewport.scale()));
        } else if has_smaller_cells {
            notes.push(Note::SmallerCells(self.dot_size));
        }
        if settings.grid && !self.has_grid_lines {
            notes.push(Note::NoGridLines);
        }
        notes
    }
}

/// The side that a dot should have if there is room, in pixels.
fn preferred_dot_size(viewport: &Viewport, settings: &Renderer) -> u32 {
    if let Some(cell_size) = settings.cell_size {
        return cell_size;
    }
    if settings.size.is_some() {
        // The dots should be as large as the picture allows.
        return u32::MAX;
    }
    let dots_on_longer_side = viewport.width().max(viewport.height());
    let min_size = if settings.grid {
        PREFERRED_MIN_CELL_PIXELS_WITH_GRID
    } else {
        1
    };
    let size_that_fits_screen = PREFERRED_MAX_SIDE_PIXELS / dots_on_longer_side;
    size_that_fits_screen.clamp(min_size, PREFERRED_MAX_CELL_PIXELS)
}

/// A viewport of `columns` by `rows` dots, with `viewport` in its middle.
fn enlarged(viewport: &Viewport, columns: u32, rows: u32) -> Viewport {
    // A dot is 2^scale cells wide.
    let scale = viewport.scale();
    let new_columns_on_left = (columns - viewport.width()) / 2;
    let new_rows_above = (rows - viewport.height()) / 2;
    let old_corner = viewport.corner();
    let corner = Coordinate::new(
        old_corner.x - (BigInt::from(new_columns_on_left) << scale),
        old_corner.y - (BigInt::from(new_rows_above) << scale),
    );
    Viewport::new(&corner, scale, columns, rows)
}
