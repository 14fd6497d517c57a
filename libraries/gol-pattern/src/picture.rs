//! Cells as text, with `O` for alive and `.` for dead.

use std::fmt::{self, Display, Write};

use num_bigint::BigInt;

use crate::{Bounds, Coordinate, Error, Pattern, Quadtree, Viewport};

/// Pictures are for people, so one with more symbols a side than this is scaled down.
const LARGEST_SIDE: u32 = 512;

/// `Debug` draws a pattern that fits the width of a terminal.
const MAX_DEBUG_SIDE: u32 = 80;
/// `Debug` lists about a screenful of the cells of a larger one.
const MAX_DEBUG_CELLS: usize = 200;

/// Some cells, shown as text with one line a row: their bounding box, or a [frame](Self::frame).
///
/// A pattern more than 512 cells across is scaled down, and a last line says by how much.
///
/// ```
/// let glider: gol_pattern::Pattern = ".O.\n..O\nOOO".parse()?;
/// assert_eq!(glider.picture().emoji().to_string(), "💀🦠💀\n💀💀🦠\n🦠🦠🦠\n");
/// # Ok::<(), gol_pattern::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    pattern: Result<Pattern, String>,
    /// `None` shows nothing.
    shown: Option<Bounds>,
    alive: char,
    dead: char,
}

impl Picture {
    /// The picture of a pattern, or of the reason why there is none.
    pub fn of(pattern: Result<Pattern, Error>) -> Self {
        let shown = pattern.as_ref().ok().and_then(Pattern::bounds);
        Self {
            pattern: pattern.map_err(|error| error.to_string()),
            shown,
            alive: 'O',
            dead: '.',
        }
    }

    /// Shows the `width` by `height` cells whose top left is `(x, y)`, wherever the alive ones are.
    /// What moves is then seen to move.
    ///
    /// ```
    /// let pair: gol_pattern::Pattern = "OO".parse()?;
    /// assert_eq!(pair.picture().frame(-1, -1, 4, 2).to_string(), "....\n.OO.\n");
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    pub fn frame(self, x: i64, y: i64, width: u32, height: u32) -> Self {
        Self {
            shown: Bounds::new(x, y, width.into(), height.into()),
            ..self
        }
    }

    /// Draws with these symbols, in place of `O` and `.`.
    pub fn symbols(self, alive: char, dead: char) -> Self {
        Self {
            alive,
            dead,
            ..self
        }
    }

    /// Draws alive as 🦠 and dead as 💀.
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
        let Some(shown) = &self.shown else {
            return Ok(());
        };
        let viewport = Viewport::fitting(shown, LARGEST_SIDE, LARGEST_SIDE);
        let raster = pattern.raster(&viewport);
        for row in raster.rows() {
            row.iter().try_for_each(|&state| {
                f.write_char(if state != 0 { self.alive } else { self.dead })
            })?;
            f.write_char('\n')?;
        }
        match viewport.scale() {
            0 => Ok(()),
            scale => writeln!(f, "(each symbol is 2^{scale} cells across)"),
        }
    }
}

impl Pattern {
    /// The cells, to be shown as text.
    pub fn picture(&self) -> Picture {
        Picture::of(Ok(self.clone()))
    }

    /// Writes the `Debug` form of these cells under another name, for a type that holds them.
    ///
    /// # Errors
    /// Those of the formatter.
    pub fn debug_as(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else {
            return write!(f, "{name}(empty)");
        };
        let population = self.population();
        write!(f, "{name}({bounds}, population {population})")?;
        if bounds.width().max(bounds.height()) <= MAX_DEBUG_SIDE.into() {
            return write!(f, "\n{self}");
        }
        let cells = self
            .cells::<Coordinate<BigInt>>()
            .expect("big integers can name any cell");
        for cell in cells.take(MAX_DEBUG_CELLS) {
            write!(f, " {cell}")?;
        }
        if population > MAX_DEBUG_CELLS.into() {
            f.write_str(" ...")?;
        }
        Ok(())
    }
}

/// Its place and population, and then a picture. A pattern that is too large to draw lists its
/// first cells.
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
