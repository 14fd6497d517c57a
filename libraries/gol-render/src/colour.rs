//! [`Colour`], and the [`Theme`]s that give the default colours of dead and alive cells.

use std::str::FromStr;

use crate::RenderError;

const BLACK: Colour = Colour([0, 0, 0]);
const WHITE: Colour = Colour([255, 255, 255]);
/// A colour counts as light if the mean of its red, green and blue is above this.
const MID_GREY: u32 = 128;
/// How far a grid line's colour is from the background's, as a fraction of the way to black or
/// white.
const GRID_LINE_CONTRAST: f64 = 0.2;

/// A colour, stored as its red, green and blue values. It can be parsed from a name or from
/// hexadecimal digits, as in CSS.
///
/// ```
/// use gol_render::Colour;
///
/// let navy: Colour = "navy".parse()?;
/// assert_eq!(navy, Colour([0, 0, 0x80]));
/// # Ok::<(), gol_render::RenderError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// Mixes two colours. A `fraction` of 0 gives this colour, and 1 gives `other`.
    #[must_use]
    pub fn blended(self, other: Self, fraction: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f64::from(self.0[channel]);
            let to = f64::from(other.0[channel]);
            (from * (1.0 - fraction) + to * fraction).round() as u8
        }))
    }

    /// The colour for grid lines on `background`. The lines show only faintly.
    pub(crate) fn grid_lines_on(background: Self) -> Self {
        let [red, green, blue] = background.0.map(u32::from);
        let is_light = red + green + blue > 3 * MID_GREY;
        let opposite = if is_light { BLACK } else { WHITE };
        background.blended(opposite, GRID_LINE_CONTRAST)
    }

    /// The sum of the differences between the two colours' red, green and blue.
    pub(crate) fn distance_to(self, other: Self) -> u32 {
        let channels = self.0.into_iter().zip(other.0);
        channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    }
}

impl FromStr for Colour {
    type Err = RenderError;

    fn from_str(text: &str) -> Result<Self, RenderError> {
        let Ok(colour) = csscolorparser::parse(text) else {
            let cause = "write a colour by its name in CSS or in hexadecimal, \
                         such as navy or '#1b1f27'";
            return Err(RenderError::setting("colour", cause));
        };
        let [red, green, blue, opacity] = colour.to_rgba8();
        if opacity != u8::MAX {
            return Err(RenderError::setting(
                "colour",
                "a colour cannot be transparent",
            ));
        }
        Ok(Self([red, green, blue]))
    }
}

/// The colours for a rule that has none of its own. A theme can be parsed from its name in lower
/// case.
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
    /// The colour of dead cells, and then the colour of alive cells.
    pub fn colours(self) -> [Colour; 2] {
        match self {
            Self::Light => [WHITE, Colour([0x1b, 0x1f, 0x27])],
            Self::Dark => [Colour([0x10, 0x14, 0x1a]), Colour([0xb5, 0xf2, 0xa0])],
        }
    }
}

impl FromStr for Theme {
    type Err = RenderError;

    fn from_str(name: &str) -> Result<Self, RenderError> {
        match name {
            "light" => Ok(Self::Light),
            "dark" => Ok(Self::Dark),
            _ => Err(RenderError::setting("theme", "write light or dark")),
        }
    }
}
