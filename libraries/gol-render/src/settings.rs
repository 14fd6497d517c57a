//! The settings of a [`Renderer`].

use std::path::Path;
use std::str::FromStr;

use gol::{BigUint, Bounds, Registered};

use crate::{Colour, RenderError, Theme};

/// A kind of picture. It is read from its extension, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// One generation, in pixels.
    Png,
    /// One generation, in shapes.
    Svg,
    /// An animation.
    Gif,
}

impl ImageFormat {
    /// The kind that a file's extension names.
    ///
    /// # Errors
    /// If it names none.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self, RenderError> {
        let format = path
            .as_ref()
            .extension()
            .and_then(|extension| extension.to_str()?.parse().ok());
        format.ok_or(RenderError::setting(
            "format",
            "the extension names no kind of picture. Use .png, .svg or .gif",
        ))
    }
}

impl FromStr for ImageFormat {
    type Err = RenderError;

    fn from_str(name: &str) -> Result<Self, RenderError> {
        match &name.to_ascii_lowercase()[..] {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            "gif" => Ok(Self::Gif),
            _ => Err(RenderError::setting("format", "it is png, svg or gif")),
        }
    }
}

/// How a pattern is drawn. Start from [`new`](Self::new), and set any of the fields. Sizes are in
/// pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Renderer {
    /// The kind of picture.
    pub format: ImageFormat,
    /// How many frames a GIF has, up to 100,000. With `None` it is one period if the pattern
    /// returns to its first frame, and otherwise 60.
    pub frames: Option<u32>,
    /// Generations from one frame to the next: 1 at first.
    pub every: BigUint,
    /// How long each frame is shown, to the nearest 10 milliseconds and from 20: 80 at first.
    pub delay: u16,
    /// Whether the camera moves with the pattern, so that a spaceship stays in place.
    pub follow: bool,
    /// Whether there are lines between the cells.
    pub grid: bool,
    /// The width of a cell, up to 256. With `None` it is up to 12, or as large as `size` allows.
    pub cell_size: Option<u32>,
    /// The longest side of the picture, from 2 to 16384: 2048 at first. A larger pattern is scaled
    /// down.
    pub max_size: u32,
    /// The exact width and height of the picture, in place of `max_size`.
    pub size: Option<(u32, u32)>,
    /// Whether a dot that stands for many cells is shaded by how many are alive, as it is at first.
    pub shading: bool,
    /// The colours, unless the rule has its own.
    pub theme: Theme,
    /// Colours for the states from 0, in place of the rule's or the theme's.
    pub colours: Vec<Colour>,
    /// The colour of the lines between the cells.
    pub grid_colour: Option<Colour>,
    /// The cells to draw. With `None` it is all that are alive in any frame.
    pub region: Option<Bounds>,
    /// What runs the frames of a GIF: `auto` at first.
    pub backend: Registered,
}

impl Renderer {
    /// A renderer of this kind of picture, with the usual settings.
    pub fn new(format: ImageFormat) -> Self {
        Self {
            format,
            frames: None,
            every: 1u32.into(),
            delay: 80,
            follow: false,
            grid: false,
            cell_size: None,
            max_size: 2048,
            size: None,
            shading: true,
            theme: Theme::default(),
            colours: Vec::new(),
            grid_colour: None,
            region: None,
            backend: gol::backends()[0],
        }
    }
}
