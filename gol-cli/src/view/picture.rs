//! Draws the viewer's cells, with the selection, any floating pattern, and the edges of the grid.
//!
//! Pasted cells *float* above the pattern until the user puts them down. So do cells that have been
//! *lifted* out of the pattern to be moved.
//!
//! A pixel shows one cell, or a square of cells when the
//! view is zoomed out. A *glyph* is the text that shows one or more pixels.

use std::ops::Range;

use gol::{Bounds, Quadtree, Raster, Topology, Viewport};
use gol_editor::{Camera, Cell, Floating, Patch, State};
use ratatui::style::Color;
use ratatui::text::Line;

use crate::glyphs::{GlyphKind, Pixel};

const SELECTION_BACKGROUND: Color = Color::Blue;
const FLOATING_BACKGROUND: Color = Color::Magenta;

// An alive cell can fill its whole glyph and hide the background, so it gets a colour too.
const SELECTION_FOREGROUND: Color = Color::LightCyan;
const FLOATING_FOREGROUND: Color = Color::LightYellow;

/// The terminal's default colour, for either the foreground or the background.
const DEFAULT_COLOUR: Color = Color::Reset;

/// The state of a dead cell.
const DEAD: u8 = 0;

/// How cells are drawn.
#[derive(Clone, Copy)]
pub(super) enum CellStyle {
    Blocks,
    Emoji,
}

impl CellStyle {
    /// The kind of glyph at each zoom level, starting with the closest view.
    fn glyph_kinds(self) -> &'static [GlyphKind] {
        match self {
            Self::Blocks => &[
                GlyphKind::Squares,
                GlyphKind::HalfBlocks,
                GlyphKind::Braille,
            ],
            Self::Emoji => &[GlyphKind::Emoji],
        }
    }

    /// A camera with this style's zoom levels. It starts at half blocks, if the style has them.
    pub(super) fn initial_camera(self) -> Camera {
        let glyph_kinds = self.glyph_kinds();
        // The camera's name for the shape of a glyph is a `Patch`.
        let patches = glyph_kinds
            .iter()
            .map(|kind| Patch {
                pixels: kind.size_in_pixels(),
                columns: kind.width_in_columns(),
            })
            .collect();
        let first_zoom_level = glyph_kinds
            .iter()
            .position(|&kind| kind == GlyphKind::HalfBlocks)
            .unwrap_or(0);
        Camera::new(patches, first_zoom_level)
    }
}

/// Draws what the camera sees, as lines of coloured text.
pub(super) fn lines(state: &State, style: CellStyle) -> Vec<Line<'static>> {
    let viewport = state.camera.viewport();
    let layers = Layers::new(state, &viewport);
    // The camera has one patch for each kind of glyph, in the same order.
    let glyph_kind = style.glyph_kinds()[state.camera.patch_index()];
    glyph_kind.coloured_lines(&viewport, |x, y| Pixel {
        foreground: layers.foreground_at(x, y),
        background: layers.background_at(x, y),
    })
}

/// Everything that decides the colours of the pixels. A raster holds a cell state for each pixel.
struct Layers {
    pattern: Raster,
    /// The cells of the pattern that are hidden, because they have been lifted.
    lifted: Raster,
    floating: Option<Raster>,
    /// The rectangle around the floating pattern, or else the selection. It may be empty.
    highlight: PixelRectangle,
    grid: PixelRectangle,
    /// The rule's own colour for each state. This is empty if the rule has no colours.
    rule_colours: Vec<[u8; 3]>,
}

impl Layers {
    fn new(state: &State, viewport: &Viewport) -> Self {
        let scene = &state.scene;
        let floating = state.floating();
        let highlighted_cells = match floating {
            Some(floating) => Some(floating.bounds.clone()),
            None => state.selection(),
        };
        let highlight = match highlighted_cells {
            Some(bounds) => PixelRectangle::of_cells(&bounds, &state.camera),
            None => PixelRectangle::default(),
        };
        Self {
            pattern: scene.cells.raster(viewport),
            lifted: state.lifted.raster(viewport),
            floating: floating.map(|floating| rasterise_floating(floating, viewport)),
            highlight,
            grid: PixelRectangle::of_grid(scene.topology(), &state.camera),
            rule_colours: scene.rule().colours().unwrap_or_default(),
        }
    }

    /// The colour of the cell at a pixel, or `None` if the pixel shows no cell.
    fn foreground_at(&self, x: u32, y: u32) -> Option<Color> {
        if let Some(floating) = &self.floating
            && floating.is_lit(x, y)
        {
            return Some(self.colour_of(floating.at(x, y), FLOATING_FOREGROUND));
        }
        if !self.pattern.is_lit(x, y) || self.lifted.is_lit(x, y) {
            return None;
        }
        let is_selected = self.floating.is_none() && self.highlight.contains(x, y);
        let fallback = if is_selected {
            SELECTION_FOREGROUND
        } else {
            DEFAULT_COLOUR
        };
        Some(self.colour_of(self.pattern.at(x, y), fallback))
    }

    /// The colour behind any cell at a pixel, or `None` if the pixel is outside the grid.
    fn background_at(&self, x: u32, y: u32) -> Option<Color> {
        let is_highlighted = self.highlight.contains(x, y);
        if is_highlighted && self.floating.is_some() {
            Some(FLOATING_BACKGROUND)
        } else if is_highlighted {
            Some(SELECTION_BACKGROUND)
        } else if self.grid.contains(x, y) {
            Some(self.colour_of(DEAD, DEFAULT_COLOUR))
        } else {
            None
        }
    }

    /// The rule's own colour for a cell state, or `fallback` if it has none.
    fn colour_of(&self, cell_state: u8, fallback: Color) -> Color {
        match self.rule_colours.get(usize::from(cell_state)) {
            Some(&rgb) => Color::from(rgb),
            None => fallback,
        }
    }
}

/// A floating pattern stores its cells relative to its own top left corner. So instead of moving
/// the cells to where they float, this moves the viewport the opposite way.
fn rasterise_floating(floating: &Floating, viewport: &Viewport) -> Raster {
    let corner = viewport.corner();
    let position = &floating.bounds.top_left;
    let relative_corner = Cell::new(corner.x - &position.x, corner.y - &position.y);
    let relative_viewport = Viewport::new(
        &relative_corner,
        viewport.scale(),
        viewport.width(),
        viewport.height(),
    );
    floating.cells.states().raster(&relative_viewport)
}

#[derive(Default)]
struct PixelRectangle {
    columns: Range<u32>,
    rows: Range<u32>,
}

impl PixelRectangle {
    /// The pixels that show any cell within `bounds`.
    fn of_cells(bounds: &Bounds, camera: &Camera) -> Self {
        let [columns, rows] = camera.pixels_of(bounds);
        Self { columns, rows }
    }

    /// The pixels that show any cell of `grid`. Along an axis that has no end, every pixel does.
    fn of_grid(grid: Topology, camera: &Camera) -> Self {
        let mut rectangle = Self::of_cells(&Bounds::from(grid.rectangle()), camera);
        if grid.columns().is_none() {
            rectangle.columns = 0..u32::MAX;
        }
        if grid.rows().is_none() {
            rectangle.rows = 0..u32::MAX;
        }
        rectangle
    }

    fn contains(&self, x: u32, y: u32) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }
}
