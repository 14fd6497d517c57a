//! The settings of a [`Renderer`], with their defaults and the checks of their values.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use gol::{BigUint, Bounds, RegisteredBackend, Rule, Simulation};

use crate::{Colour, RenderError, Theme};

/// The upper end keeps a mistyped number from filling the disk.
const VALID_FRAME_COUNTS: RangeInclusive<u32> = 1..=100_000;
/// Web browsers ignore a delay of less than 20 milliseconds, and use a much longer one instead.
const VALID_DELAY_MILLISECONDS: RangeInclusive<u32> = 20..=u16::MAX as u32;
const VALID_CELL_PIXELS: RangeInclusive<u32> = 1..=256;
/// A GIF stores each side in 16 bits, so the end of this range must fit in a `u16`.
const VALID_SIDE_PIXELS: RangeInclusive<u32> = 2..=16384;

/// The file format of a picture. It can be parsed from its extension, in upper or lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// One generation, as a bitmap.
    Png,
    /// One generation, as vector graphics.
    Svg,
    /// An animation of several generations.
    Gif,
}

impl ImageFormat {
    /// The format that the extension of `path` names.
    ///
    /// # Errors
    /// If the extension is missing, or is not that of a known format.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self, RenderError> {
        let extension = path.as_ref().extension().and_then(OsStr::to_str);
        if let Some(extension) = extension
            && let Ok(format) = extension.parse()
        {
            return Ok(format);
        }
        Err(RenderError::setting(
            "format",
            "the extension is not that of a picture format. Use .png, .svg or .gif",
        ))
    }
}

impl FromStr for ImageFormat {
    type Err = RenderError;

    fn from_str(name: &str) -> Result<Self, RenderError> {
        match name.to_ascii_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            "gif" => Ok(Self::Gif),
            _ => Err(RenderError::setting("format", "write png, svg or gif")),
        }
    }
}

/// The settings for drawing a pattern. Start from [`new`](Self::new), change any of the
/// fields, and then call [`write`](Self::write) or [`save`](Self::save). Sizes are in pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Renderer {
    /// The file format of the picture.
    pub format: ImageFormat,
    /// The number of frames in a GIF, up to 100,000. With `None`, the GIF lasts one period if the
    /// pattern returns to its first frame, and otherwise has 60 frames.
    pub frames: Option<u32>,
    /// The number of generations from one frame to the next. The default is 1.
    pub every: BigUint,
    /// The time for which each frame is shown, in milliseconds. It must be at least 20, and is
    /// rounded to a multiple of 10. The default is 80.
    pub delay: u16,
    /// Whether the camera moves with the pattern, so that a spaceship stays in place.
    pub follow: bool,
    /// Whether there are lines between the cells.
    pub grid: bool,
    /// The width of a cell, up to 256 pixels. With `None`, the pattern fills the picture if
    /// [`size`](Self::size) is set. Otherwise cells are 12 pixels wide, or less for a large
    /// pattern.
    pub cell_size: Option<u32>,
    /// The limit on the longer side of the picture, from 2 to 16384. A pattern that does not fit is
    /// scaled down. The default is 2048.
    pub max_size: u32,
    /// The exact width and height of the picture. If this is set, `max_size` has no effect.
    pub size: Option<(u32, u32)>,
    /// Whether a picture that is scaled down is shaded, so that a dot has a stronger colour if more
    /// of its cells are alive. The default is `true`.
    pub shading: bool,
    /// The colours that are used if the rule has none of its own.
    pub theme: Theme,
    /// Colours for the first states, starting with state 0, which is dead. They override those of
    /// the rule or the theme.
    pub colours: Vec<Colour>,
    /// The colour of the lines between the cells. With `None`, it contrasts faintly with dead
    /// cells.
    pub grid_colour: Option<Colour>,
    /// The rectangle of cells to draw. With `None`, the picture shows every cell that is alive in
    /// any frame.
    pub region: Option<Bounds>,
    /// The backend that computes the frames of a GIF. The default is `auto`.
    pub backend: RegisteredBackend,
}

impl Renderer {
    /// A renderer for `format`, with the default settings.
    pub fn new(format: ImageFormat) -> Self {
        let auto_backend = *gol::backend("auto").expect("`gol` is built with its fast backends");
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
            backend: auto_backend,
        }
    }

    /// Checks that the settings are valid for a pattern of `rule`. Drawing does this too, but a
    /// caller can use it to fail before starting any long work.
    ///
    /// # Errors
    /// If a setting is invalid.
    pub fn check(&self, rule: &Rule) -> Result<(), RenderError> {
        // This fails if there are more colours than states.
        self.state_colours(rule)?;
        let total_generations = &self.every * self.frames.unwrap_or(1);
        Simulation::require_within_limit(&total_generations)?;

        if let Some(frames) = self.frames {
            check_range("frames", frames, VALID_FRAME_COUNTS)?;
        }
        check_range("delay", self.delay.into(), VALID_DELAY_MILLISECONDS)?;
        if let Some(cell_size) = self.cell_size {
            check_range("cell_size", cell_size, VALID_CELL_PIXELS)?;
        }
        check_range("max_size", self.max_size, VALID_SIDE_PIXELS)?;
        if let Some((width, height)) = self.size {
            check_range("size", width, VALID_SIDE_PIXELS)?;
            check_range("size", height, VALID_SIDE_PIXELS)?;
        }

        if self.format != ImageFormat::Gif && self.frames.is_some_and(|frames| frames > 1) {
            return Err(RenderError::setting("frames", "only a GIF has frames"));
        }
        if self.every == BigUint::ZERO {
            return Err(RenderError::setting("every", "it must be 1 or more"));
        }
        Ok(())
    }

    /// One colour for each state of `rule`. The user's colours override the rule's, and the
    /// theme's are used only if the rule has none.
    pub(crate) fn state_colours(&self, rule: &Rule) -> Result<Vec<Colour>, RenderError> {
        let mut colours: Vec<Colour> = match rule.colours() {
            Some(rule_colours) => rule_colours.into_iter().map(Colour).collect(),
            None => self.theme.colours().to_vec(),
        };
        let given = self.colours.len();
        let states = colours.len();
        if given > states {
            let cause = format!("there are {given} colours, but {rule} has only {states} states");
            return Err(RenderError::setting("colours", cause));
        }
        colours[..given].copy_from_slice(&self.colours);
        Ok(colours)
    }
}

fn check_range(
    setting_name: &'static str,
    value: u32,
    range: RangeInclusive<u32>,
) -> Result<(), RenderError> {
    if range.contains(&value) {
        return Ok(());
    }
    let cause = format!(
        "{value} is outside the range {} to {}",
        range.start(),
        range.end()
    );
    Err(RenderError::setting(setting_name, cause))
}
