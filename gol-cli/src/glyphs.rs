//! Draws a picture in the terminal, with text characters for pixels.
//!
//! A *glyph* is the text that shows one small rectangle of pixels. For example, the half block `▀`
//! shows a lit pixel above an unlit one. A pixel is *lit* if it shows a cell that is not dead.

use gol::{Raster, Viewport};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

/// The colour of the space beyond the edges of a bounded grid.
const OUTSIDE_GRID_COLOUR: Color = Color::DarkGray;

/// The colour of a glyph that has no lit pixel, such as the `·` that stands for a dead cell.
const DEAD_CELL_COLOUR: Color = Color::Gray;

/// The code of the braille character with no dots. The code of any other braille character is this
/// plus a bit for each of its dots.
const BLANK_BRAILLE: u32 = 0x2800;

/// The bit that Unicode gives to each dot of a braille character, by row and then by column.
const BRAILLE_DOT_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The colours of one pixel. `Color::Reset` stands for the terminal's default colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pixel {
    /// The colour of the cell, or `None` if the pixel is not lit.
    pub(crate) foreground: Option<Color>,
    /// The colour behind the cell, or `None` if the pixel is outside the grid.
    pub(crate) background: Option<Color>,
}

impl Pixel {
    fn visible_colour(self) -> Color {
        self.foreground
            .or(self.background)
            .unwrap_or(OUTSIDE_GRID_COLOUR)
    }
}

/// A way to show pixels as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GlyphKind {
    /// One pixel is `🦠` or `💀`.
    Emoji,
    /// One pixel is `██` or `· `.
    Squares,
    /// One character, such as `▀`, holds two pixels, one above the other.
    HalfBlocks,
    /// One character, such as `⠚`, holds four rows of two pixels.
    Braille,
}

impl GlyphKind {
    /// The width and height of one glyph, in pixels.
    pub(crate) fn size_in_pixels(self) -> (u32, u32) {
        match self {
            Self::Emoji | Self::Squares => (1, 1),
            Self::HalfBlocks => (1, 2),
            Self::Braille => (2, 4),
        }
    }

    /// The width of one glyph, in columns of the terminal.
    pub(crate) fn width_in_columns(self) -> u32 {
        match self {
            Self::Emoji | Self::Squares => 2,
            Self::HalfBlocks | Self::Braille => 1,
        }
    }

    /// Draws `raster` as lines of text, with no colour.
    pub(crate) fn plain_lines(self, raster: &Raster) -> Vec<String> {
        let (glyph_width, glyph_height) = self.size_in_pixels();
        let viewport = raster.viewport();
        let mut lines = Vec::new();
        for top in (0..viewport.height()).step_by(glyph_height as usize) {
            let mut line = String::new();
            for left in (0..viewport.width()).step_by(glyph_width as usize) {
                self.push_glyph(&mut line, |x, y| raster.is_lit(left + x, top + y));
            }
            lines.push(line);
        }
        lines
    }

    /// Draws `viewport` as lines of coloured text. `pixel_at(x, y)` gives each pixel's colours.
    pub(crate) fn coloured_lines(
        self,
        viewport: &Viewport,
        pixel_at: impl Fn(u32, u32) -> Pixel,
    ) -> Vec<Line<'static>> {
        let (glyph_width, glyph_height) = self.size_in_pixels();
        let mut lines = Vec::new();
        for top in (0..viewport.height()).step_by(glyph_height as usize) {
            let mut line = Line::default();
            for left in (0..viewport.width()).step_by(glyph_width as usize) {
                line.push_span(self.coloured_glyph(|x, y| pixel_at(left + x, top + y)));
            }
            lines.push(line);
        }
        lines
    }

    /// Makes one coloured glyph. `pixel_at` takes coordinates within the glyph.
    ///
    /// A character has only two colours: a foreground and a background. So a half block can show
    /// the colours of both its pixels. Any other glyph takes the first foreground and the first
    /// background that are found among its pixels.
    fn coloured_glyph(self, pixel_at: impl Fn(u32, u32) -> Pixel) -> Span<'static> {
        let (width, height) = self.size_in_pixels();
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            for x in 0..width {
                pixels.push(pixel_at(x, y));
            }
        }
        let foreground = pixels.iter().find_map(|pixel| pixel.foreground);
        let background = pixels.iter().find_map(|pixel| pixel.background);

        let is_outside_grid = foreground.is_none() && background.is_none();
        if is_outside_grid {
            let shading = "░".repeat(self.width_in_columns() as usize);
            return Span::styled(shading, OUTSIDE_GRID_COLOUR);
        }
        if self == Self::HalfBlocks
            && let [upper, lower] = pixels[..]
            && upper != lower
        {
            return two_colour_half_block(upper, lower);
        }

        let is_lit = |x: u32, y: u32| pixels[(y * width + x) as usize].foreground.is_some();
        let mut text = String::new();
        self.push_glyph(&mut text, is_lit);
        let style = Style::new()
            .fg(foreground.unwrap_or(DEAD_CELL_COLOUR))
            .bg(background.unwrap_or(OUTSIDE_GRID_COLOUR));
        Span::styled(text, style)
    }

    /// Appends one glyph to `text`. `is_lit` takes coordinates within the glyph.
    fn push_glyph(self, text: &mut String, is_lit: impl Fn(u32, u32) -> bool) {
        match self {
            Self::Emoji => text.push(if is_lit(0, 0) { '🦠' } else { '💀' }),
            Self::Squares => text.push_str(if is_lit(0, 0) { "██" } else { "· " }),
            Self::HalfBlocks => text.push(half_block(is_lit(0, 0), is_lit(0, 1))),
            Self::Braille => text.push(braille(is_lit)),
        }
    }
}

fn half_block(is_upper_lit: bool, is_lower_lit: bool) -> char {
    match (is_upper_lit, is_lower_lit) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    }
}

/// The braille character with a dot for each lit pixel, or a space if no pixel is lit.
fn braille(is_lit: impl Fn(u32, u32) -> bool) -> char {
    let mut dots = 0;
    for y in 0..4 {
        for x in 0..2 {
            if is_lit(x, y) {
                dots |= BRAILLE_DOT_BITS[y as usize][x as usize];
            }
        }
    }
    if dots == 0 {
        return ' ';
    }
    char::from_u32(BLANK_BRAILLE + dots).expect("every set of dots has a character")
}

/// Shows two different pixels in one character. One is drawn as a half block, and the other is the
/// background that shows in the remaining half.
fn two_colour_half_block(upper: Pixel, lower: Pixel) -> Span<'static> {
    let (half_block, front, back) = if FrontPriority::of(upper) >= FrontPriority::of(lower) {
        ("▀", upper, lower)
    } else {
        ("▄", lower, upper)
    };
    let are_lit_in_one_colour = front.foreground.is_some() && front.foreground == back.foreground;
    let text = if are_lit_in_one_colour {
        "█"
    } else {
        half_block
    };
    let style = Style::new()
        .fg(front.visible_colour())
        .bg(back.visible_colour());
    Span::styled(text, style)
}

/// Of two pixels in one character, the one with the higher priority is drawn as the half block, and
/// the other is left as the background.
///
/// The choice matters because a terminal's default text colour can only be used as a foreground,
/// and its default background colour only as a background.
///
/// The first field in which two pixels differ decides, and `true` is the higher priority.
#[derive(PartialEq, PartialOrd)]
struct FrontPriority {
    has_default_foreground: bool,
    is_lit: bool,
    lacks_default_background: bool,
}

impl FrontPriority {
    fn of(pixel: Pixel) -> Self {
        Self {
            has_default_foreground: pixel.foreground == Some(Color::Reset),
            is_lit: pixel.foreground.is_some(),
            lacks_default_background: pixel.background != Some(Color::Reset),
        }
    }
}
