//! Cells as text, with `O` for alive and `.` for dead: drawing it and reading it.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use crate::{Control, Coordinate, Error, Pattern, Quadtree, Viewport};

/// Pictures are for people, so one with more symbols a side than this is scaled down.
const LARGEST_SIDE: u32 = 512;

/// The bounding box of some cells, shown as text with one line a row.
///
/// A pattern more than 512 cells across is scaled down, and a last line says by how much.
///
/// ```
/// let glider: gol_core::Pattern = ".O.\n..O\nOOO".parse()?;
/// assert_eq!(glider.picture().emoji().to_string(), "💀🦠💀\n💀💀🦠\n🦠🦠🦠\n");
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    pattern: Result<Pattern, String>,
    alive: char,
    dead: char,
}

impl Picture {
    pub(crate) fn of(pattern: Result<Pattern, Error>) -> Self {
        Self { pattern: pattern.map_err(|error| error.to_string()), alive: 'O', dead: '.' }
    }

    /// Draws with these symbols, in place of `O` and `.`.
    pub fn symbols(self, alive: char, dead: char) -> Self {
        Self { alive, dead, ..self }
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
        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        let viewport = Viewport::fitting(&bounds, LARGEST_SIDE, LARGEST_SIDE);
        let raster = pattern.raster(&viewport);
        for row in raster.rows() {
            row.iter().try_for_each(|&alive| f.write_char(if alive { self.alive } else { self.dead }))?;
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
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bounds() {
            None => f.write_str("Pattern(empty)"),
            Some(bounds) if bounds.width().max(bounds.height()) <= 80u32.into() => {
                write!(f, "Pattern({bounds})\n{self}")
            }
            Some(bounds) => write!(f, "Pattern({bounds}, {} cells)", self.population()),
        }
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(f)
    }
}

/// Reads a text picture: `O`, `o`, `*`, `#` or 🦠 is alive, and `.` or 💀 is dead.
///
/// Blanks around each row and empty lines above the first are ignored, so a picture can be indented
/// with the code. The first symbol is at the origin.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(picture: &str) -> Result<Self, Error> {
        Self::from_cells(parse(picture)?, &Control::new())
    }
}

pub(crate) fn parse(picture: &str) -> Result<Vec<Coordinate>, Error> {
    let mut cells = Vec::new();
    let rows = picture.lines().zip(1..).skip_while(|(row, _)| row.trim().is_empty());
    for ((row, line), y) in rows.zip(0..) {
        let indent = row.chars().take_while(|symbol| symbol.is_whitespace()).count();
        for (x, symbol) in row.trim().chars().enumerate() {
            match symbol {
                'O' | 'o' | '*' | '#' | '🦠' => cells.push(Coordinate::new(x as i64, y)),
                '.' | '💀' => {}
                _ => return Err(Error::InvalidPicture { line, column: indent + x + 1, symbol }),
            }
        }
    }
    Ok(cells)
}
