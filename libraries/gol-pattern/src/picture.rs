//! Shows a pattern as text, with `O` for an alive cell and `.` for a dead one.

use std::fmt::{self, Display, Write};

use num_bigint::BigInt;

use crate::{Bounds, Coordinate, Error, Pattern, Quadtree, Viewport};

/// A picture that would be wider or taller than this is scaled down. Pictures are for people to
/// read, and the limit keeps a huge pattern from printing without end.
const MAX_SYMBOLS_PER_SIDE: u32 = 512;

/// `Debug` draws a pattern only if neither side is longer than this, the width of a terminal.
const MAX_DEBUG_CELLS_PER_SIDE: u32 = 80;

/// `Debug` lists at most this many cells of a pattern that it does not draw: about a screenful.
const MAX_DEBUG_LISTED_CELLS: usize = 200;

/// A pattern shown as text, with one line for each row. The picture shows the pattern's bounding
/// box, unless it is given a [frame](Self::frame).
///
/// A pattern more than 512 cells across is scaled down, and a last line says by how much.
///
/// ```
/// let glider: gol_pattern::Pattern = ".O.\n..O\nOOO".parse()?;
/// assert_eq!(
///     glider.picture().emoji().to_string(),
///     "💀🦠💀\n💀💀🦠\n🦠🦠🦠\n"
/// );
/// # Ok::<(), gol_pattern::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    /// The pattern, or an error message to show instead.
    pattern: Result<Pattern, String>,
    /// The region to show. With `None` the picture is empty.
    region: Option<Bounds>,
    alive_symbol: char,
    dead_symbol: char,
}

impl Picture {
    /// The picture of a pattern. Given an error, the picture shows the error's message.
    pub fn of(pattern: Result<Pattern, Error>) -> Self {
        let region = match &pattern {
            Ok(pattern) => pattern.bounds(),
            Err(_) => None,
        };
        Self {
            pattern: pattern.map_err(|error| error.to_string()),
            region,
            alive_symbol: 'O',
            dead_symbol: '.',
        }
    }

    /// Shows the region of `width` by `height` cells whose top left cell is `(x, y)`, in place of
    /// the bounding box. In a series of pictures with the same frame, a moving pattern is seen to
    /// move.
    ///
    /// ```
    /// let pair: gol_pattern::Pattern = "OO".parse()?;
    /// assert_eq!(
    ///     pair.picture().frame(-1, -1, 4, 2).to_string(),
    ///     "....\n.OO.\n"
    /// );
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    pub fn frame(self, x: i64, y: i64, width: u32, height: u32) -> Self {
        Self {
            region: Bounds::new(x, y, width.into(), height.into()),
            ..self
        }
    }

    /// Draws with these symbols, in place of `O` and `.`.
    pub fn symbols(self, alive: char, dead: char) -> Self {
        Self {
            alive_symbol: alive,
            dead_symbol: dead,
            ..self
        }
    }

    /// Draws alive cells as 🦠 and dead cells as 💀.
    pub fn emoji(self) -> Self {
        self.symbols('🦠', '💀')
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pattern = match &self.pattern {
            Ok(pattern) => pattern,
            Err(reason) => return writeln!(f, "(no picture: {reason})"),
        };
        let Some(region) = &self.region else {
            return Ok(());
        };
        let viewport = Viewport::fitting(region, MAX_SYMBOLS_PER_SIDE, MAX_SYMBOLS_PER_SIDE);
        let raster = pattern.raster(&viewport);
        for row in raster.rows() {
            for &pixel in row {
                let symbol = match pixel {
                    0 => self.dead_symbol,
                    _ => self.alive_symbol,
                };
                f.write_char(symbol)?;
            }
            f.write_char('\n')?;
        }
        match viewport.scale() {
            0 => Ok(()),
            scale => writeln!(f, "(each symbol is 2^{scale} cells across)"),
        }
    }
}

impl Pattern {
    /// A picture of the pattern, which displays as text.
    pub fn picture(&self) -> Picture {
        Picture::of(Ok(self.clone()))
    }

    /// Writes the pattern as `Debug` does, but with `name` in place of `Pattern`. A type that wraps
    /// a pattern can use this for its own `Debug`.
    ///
    /// # Errors
    /// If the formatter fails.
    pub fn debug_as(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else {
            return write!(f, "{name}(empty)");
        };
        let population = self.population();
        write!(f, "{name}({bounds}, population {population})")?;
        let longest_side = bounds.width().max(bounds.height());
        if longest_side <= MAX_DEBUG_CELLS_PER_SIDE.into() {
            return write!(f, "\n{self}");
        }
        let cells = self
            .cells::<Coordinate<BigInt>>()
            .expect("big integers can hold any coordinate");
        for cell in cells.take(MAX_DEBUG_LISTED_CELLS) {
            write!(f, " {cell}")?;
        }
        if population > MAX_DEBUG_LISTED_CELLS.into() {
            f.write_str(" ...")?;
        }
        Ok(())
    }
}

/// Writes the bounding box and the population, and then a picture. For a pattern that is too large
/// to draw, it lists the first cells in place of the picture.
impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.debug_as("Pattern", f)
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(f)
    }
}
