//! Colours, and the themes that choose them.

use std::str::FromStr;

use crate::RenderError;

/// Red, green and blue. It is read from a name or hexadecimal digits, as in CSS.
///
/// ```
/// assert_eq!("navy".parse::<gol_render::Colour>()?.0, [0, 0, 0x80]);
/// # Ok::<(), gol_render::RenderError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// This share of the way to another colour, from 0 to 1.
    #[must_use]
    pub fn blended(self, to: Self, share: f64) -> Self {
        Self([0, 1, 2].map(|at| {
            (f64::from(self.0[at]) * (1.0 - share) + f64::from(to.0[at]) * share).round() as u8
        }))
    }

    /// A colour that shows faintly on this one, for grid lines.
    pub(crate) fn faint_contrast(self) -> Self {
        let is_light = self.0.iter().map(|&light| u32::from(light)).sum::<u32>() > 3 * 128;
        self.blended(Self([if is_light { 0 } else { 255 }; 3]), 0.2)
    }
}

impl FromStr for Colour {
    type Err = RenderError;

    fn from_str(text: &str) -> Result<Self, RenderError> {
        let cause = match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
            Ok([red, green, blue, 255]) => return Ok(Self([red, green, blue])),
            Ok(_) => "a colour cannot be transparent",
            Err(_) => {
                "write a colour by its name in CSS or in hexadecimal, such as navy or '#1b1f27'"
            }
        };
        Err(RenderError::setting("colour", cause))
    }
}

/// The colours for a rule that has none of its own. It is read from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Dark cells on white.
    #[default]
    Light,
    /// Green cells on black.
    Dark,
}

impl Theme {
    /// For dead and for alive.
    pub fn colours(self) -> [Colour; 2] {
        match self {
            Self::Light => [[0xff, 0xff, 0xff], [0x1b, 0x1f, 0x27]].map(Colour),
            Self::Dark => [[0x10, 0x14, 0x1a], [0xb5, 0xf2, 0xa0]].map(Colour),
        }
    }
}

impl FromStr for Theme {
    type Err = RenderError;

    fn from_str(name: &str) -> Result<Self, RenderError> {
        match name {
            "light" => Ok(Self::Light),
            "dark" => Ok(Self::Dark),
            _ => Err(RenderError::setting("theme", "it is light or dark")),
        }
    }
}
