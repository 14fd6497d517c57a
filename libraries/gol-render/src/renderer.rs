//! The way from a pattern to a picture.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use gol::{BigUint, Bounds, Control, Coordinate, PatternFile, Rule};

use crate::dots::Dots;
use crate::film::Film;
use crate::layout::Layout;
use crate::outcome::Outcome;
use crate::palette::Palette;
use crate::{Colour, ImageFormat, Note, RenderError, Renderer};

impl Renderer {
    /// Writes the picture to a stream. An SVG has the pattern's name as its title.
    ///
    /// # Errors
    /// If a setting is wrong, the stream fails, or the work is cancelled or at a limit.
    pub fn write(
        &self,
        file: &PatternFile,
        mut out: impl Write,
        control: &Control,
    ) -> Result<Vec<Note>, RenderError> {
        let (film, dots) = self.prepare(file, control)?;
        self.encode(file, &film, &dots, &mut out)
    }

    /// Writes the picture to a file, [whole or not at all](gol::replace_file).
    ///
    /// # Errors
    /// As [`write`](Self::write).
    pub fn save(
        &self,
        file: &PatternFile,
        path: impl AsRef<Path>,
        control: &Control,
    ) -> Result<Vec<Note>, RenderError> {
        let (film, dots) = self.prepare(file, control)?;
        gol::replace_file(path, |out| self.encode(file, &film, &dots, out))
    }

    fn prepare<'a>(
        &'a self,
        file: &PatternFile,
        control: &'a Control,
    ) -> Outcome<(Film<'a>, Dots<'a>)> {
        self.check(file.universe.rule())?;
        let colours = self.colours_of(file.universe.rule())?;
        let frames = if self.format == ImageFormat::Gif {
            self.frames
        } else {
            Some(1)
        };
        let film = Film::new(file.universe.clone(), frames, self, control)?;
        let region = match &self.region {
            Some(region) => region.clone(),
            None => with_border(film.bounds(control)?),
        };
        let layout = Layout::new(&region, self);
        let line = layout
            .has_lines
            .then(|| self.grid_colour.unwrap_or(colours[0].faint_contrast()));
        let palette = Palette::new(colours, line, layout.viewport.scale() > 0 && self.shading);
        let mut dots = Dots::new(layout, palette, control);
        if dots.palette.is_shaded() {
            film.for_each_frame(control, &mut |frame| dots.note_fullest(frame))?;
        }
        Ok((film, dots))
    }

    fn encode(
        &self,
        file: &PatternFile,
        film: &Film<'_>,
        dots: &Dots<'_>,
        out: &mut dyn Write,
    ) -> Outcome<Vec<Note>> {
        match self.format {
            ImageFormat::Png => {
                film.for_each_frame(dots.control, &mut |frame| dots.png(frame, out))
            }
            ImageFormat::Svg => film.for_each_frame(dots.control, &mut |frame| {
                dots.svg(frame, file.name.as_deref(), out)
            }),
            ImageFormat::Gif => dots.gif(
                |show| film.for_each_frame(dots.control, show),
                self.delay,
                out,
            ),
        }?;
        Ok(film
            .note
            .into_iter()
            .chain(dots.layout.notes(self))
            .collect())
    }

    /// Tells before any long work whether the settings suit a pattern of this rule.
    ///
    /// # Errors
    /// If one is wrong.
    pub fn check(&self, rule: &Rule) -> Result<(), RenderError> {
        self.colours_of(rule)?;
        gol::Simulation::require_within_limit(&(&self.every * self.frames.unwrap_or(1)))?;
        let within = |name, value: Option<u32>, range: RangeInclusive<u32>| match value {
            Some(value) if !range.contains(&value) => Err(RenderError::setting(
                name,
                format!("{value} is not from {} to {}", range.start(), range.end()),
            )),
            _ => Ok(()),
        };
        within("frames", self.frames, 1..=100_000)?;
        within("delay", Some(self.delay.into()), 20..=u16::MAX.into())?;
        within("cell_size", self.cell_size, 1..=256)?;
        let [width, height] = self
            .size
            .map_or([None; 2], |(width, height)| [Some(width), Some(height)]);
        for (name, side) in [
            ("max_size", Some(self.max_size)),
            ("size", width),
            ("size", height),
        ] {
            within(name, side, 2..=16384)?;
        }
        if self.format != ImageFormat::Gif && self.frames.is_some_and(|frames| frames > 1) {
            return Err(RenderError::setting("frames", "only a GIF has frames"));
        }
        if self.every == BigUint::ZERO {
            Err(RenderError::setting("every", "it must be 1 or more"))
        } else {
            Ok(())
        }
    }

    /// One for each state: the user's, or else the rule's, or else the theme's.
    fn colours_of(&self, rule: &Rule) -> Outcome<Vec<Colour>> {
        let own = rule
            .colours()
            .map(|colours| colours.into_iter().map(Colour).collect());
        let mut colours: Vec<_> = own.unwrap_or_else(|| self.theme.colours().into());
        let given = self.colours.len();
        let states = colours.len();
        let too_many = || {
            RenderError::setting(
                "colours",
                format!("there are {given}, and the rule {rule} has only {states} states"),
            )
        };
        colours
            .get_mut(..given)
            .ok_or_else(too_many)?
            .copy_from_slice(&self.colours);
        Ok(colours)
    }
}

fn with_border(bounds: Option<Bounds>) -> Bounds {
    let Bounds {
        top_left: first,
        bottom_right: last,
    } = bounds.unwrap_or_default();
    Bounds::with_corners(
        Coordinate::new(first.x - 1, first.y - 1),
        Coordinate::new(last.x + 1, last.y + 1),
    )
}
