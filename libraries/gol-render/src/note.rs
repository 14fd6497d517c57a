//! [`Note`]: a warning about a picture that was drawn, but perhaps not as the user expected.

use std::fmt;

/// Grid lines are drawn only between cells of at least this many pixels. A smaller cell would be
/// mostly grid line.
pub(crate) const MIN_CELL_PIXELS_FOR_GRID: u32 = 3;

/// A way in which a picture may differ from what was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// The pattern is too large to show each cell separately. `ScaledDown(n)` means that each dot
    /// of the picture stands for a square that is 2^n cells wide.
    ScaledDown(u32),
    /// The cells were made smaller than requested, so that the pattern fits in the picture. The
    /// value is their width in pixels.
    SmallerCells(u32),
    /// The cells are too small for grid lines.
    NoGridLines,
    /// The pattern moves and the camera does not, so the GIF jumps when it starts again.
    Jumps,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ScaledDown(scale) => write!(
                f,
                "scaled down to fit the picture: each dot is 2^{scale} cells across"
            ),
            Self::SmallerCells(pixels) => write!(
                f,
                "scaled down to fit the picture: each cell is {pixels}x{pixels} pixels"
            ),
            Self::NoGridLines => write!(
                f,
                "there are no grid lines: \
                 they need cells of {MIN_CELL_PIXELS_FOR_GRID} pixels or more"
            ),
            Self::Jumps => f.write_str(
                "the pattern moves and is not followed, so the GIF jumps each time that it loops",
            ),
        }
    }
}
