//! Draws a pattern as a picture or an animation, and saves the result.

use std::path::PathBuf;

use gol_render::{Colour, ImageFormat, RenderError, Renderer};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::buffer::write_to_memory;
use crate::failure::{Context, Failure};
use crate::limits::ResourceLimits;
use crate::numbers::{Integer, RegionTuple, bounds_from_tuple};
use crate::pattern::NativePattern;
use crate::work;
use crate::writing::require_writable;

/// The greatest width or height of a picture in a notebook. A larger picture may not fit the page.
const MAX_THUMBNAIL_PIXELS: u32 = 600;

/// The contents of an image file, and the warnings from drawing it.
type PictureAndWarnings = (Vec<u8>, Vec<String>);

/// Settings that Python passes in a `dict`. See [`Renderer`] for the meaning of each.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct RenderSettings {
    format: String,
    frames: Option<u32>,
    every: Integer,
    delay: u16,
    follow: bool,
    grid: bool,
    cell_size: Option<u32>,
    max_size: u32,
    size: Option<(u32, u32)>,
    shading: bool,
    theme: String,
    colours: Vec<String>,
    grid_colour: Option<String>,
    region: Option<RegionTuple>,
}

impl RenderSettings {
    fn into_renderer(self) -> Result<Renderer, Failure> {
        let format = self.format.parse().map_err(render_failure)?;
        let mut renderer = Renderer::new(format);
        renderer.frames = self.frames;
        renderer.every = self.every.into_unsigned();
        renderer.delay = self.delay;
        renderer.follow = self.follow;
        renderer.grid = self.grid;
        renderer.cell_size = self.cell_size;
        renderer.max_size = self.max_size;
        renderer.size = self.size;
        renderer.shading = self.shading;
        renderer.theme = self.theme.parse().map_err(render_failure)?;
        for colour in &self.colours {
            renderer.colours.push(parse_colour(colour)?);
        }
        if let Some(colour) = &self.grid_colour {
            renderer.grid_colour = Some(parse_colour(colour)?);
        }
        if let Some(region) = self.region {
            renderer.region = Some(bounds_from_tuple(region)?);
        }
        Ok(renderer)
    }
}

fn parse_colour(text: &str) -> Result<Colour, Failure> {
    text.parse::<Colour>().context(format_args!("{text:?}"))
}

/// Converts a renderer's error. If a setting is at fault, the message starts with its name.
fn render_failure(error: RenderError) -> Failure {
    match error {
        RenderError::Setting { name, .. } => Failure::from(error).context(name),
        _ => Failure::from(error),
    }
}

#[pyfunction]
pub(crate) fn render(
    py: Python<'_>,
    pattern: &NativePattern,
    settings: RenderSettings,
) -> PyResult<PictureAndWarnings> {
    draw(py, pattern, settings.into_renderer()?)
}

/// The PNG that a notebook shows for a pattern.
#[pyfunction]
pub(crate) fn thumbnail(py: Python<'_>, pattern: &NativePattern) -> PyResult<Vec<u8>> {
    let mut renderer = Renderer::new(ImageFormat::Png);
    renderer.max_size = MAX_THUMBNAIL_PIXELS;
    let (png, _warnings) = draw(py, pattern, renderer)?;
    Ok(png)
}

fn draw(
    py: Python<'_>,
    pattern: &NativePattern,
    renderer: Renderer,
) -> PyResult<PictureAndWarnings> {
    let file = pattern.file.clone();
    work::run_on_new_thread(py, ResourceLimits::PROCESS_WIDE, move |control| {
        let (bytes, warnings) = write_to_memory(control, |output| {
            renderer
                .write(&file, output, control)
                .map_err(render_failure)
        })?;
        let warnings = warnings.iter().map(ToString::to_string).collect();
        Ok((bytes, warnings))
    })
}

/// Writes a picture that was drawn in `format`. The path's extension must name the same format.
#[pyfunction]
pub(crate) fn save_picture(
    py: Python<'_>,
    bytes: PyBackedBytes,
    format: String,
    path: PathBuf,
) -> PyResult<()> {
    work::run_on_new_thread(py, ResourceLimits::PROCESS_WIDE, move |_| {
        require_writable(&path)?;
        let path_format = ImageFormat::for_path(&path).context(path.display())?;
        let picture_format: ImageFormat = format.parse()?;
        if path_format != picture_format {
            let failure = Failure::bad_input(format!("the file's name must end in .{format}"));
            return Err(failure.context(path.display()));
        }
        gol::replace_file(&path, |output| output.write_all(&bytes)).context(path.display())
    })
}
