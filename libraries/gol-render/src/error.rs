//! What a renderer can have to say: its errors, and its notes on a picture that it did draw.

use std::{fmt, io};

/// Smaller cells would be mostly grid line.
pub(crate) const MIN_CELL_WITH_LINES: u32 = 3;

pub(crate) type Outcome<T = ()> = Result<T, RenderError>;

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A setting has a value that it cannot have.
    #[error("{cause}")]
    #[non_exhaustive]
    Setting {
        /// Its field in [`Renderer`](crate::Renderer), or `colour` for any colour's text.
        name: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// The pattern could not be run or drawn.
    #[error("{0}")]
    Cells(#[from] gol::Error),
    /// The picture could not be written.
    #[error("{0}")]
    Io(#[from] io::Error),
}

impl RenderError {
    pub(crate) fn setting(name: &'static str, cause: impl Into<String>) -> Self {
        Self::Setting {
            name,
            cause: cause.into(),
        }
    }
}

/// A way in which a picture may not be what was hoped for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// To keep to the size, each dot stands for a square of cells. This is the power of two that it
    /// is across.
    ScaledDown(u32),
    /// To keep to the size, cells are only so many pixels across.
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
                "scaled down to keep to the size: each dot is 2^{scale} cells across"
            ),
            Self::SmallerCells(pixels) => write!(
                f,
                "scaled down to keep to the size: the cell size is {pixels}"
            ),
            Self::NoGridLines => {
                write!(
                    f,
                    "there are no grid lines: they need cells of {MIN_CELL_WITH_LINES} pixels or more"
                )
            }
            Self::Jumps => f.write_str(
                "the pattern moves: if it is followed, the GIF is one period and has no jump",
            ),
        }
    }
}
