//! Draws a pattern, and saves the picture.

use std::path::PathBuf;

use gol_render::{Colour, ImageFormat, RenderError, Renderer};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::cells::Cells;
use crate::failure::{Failure, Outcome, about};
use crate::files::{in_memory, require_writable};
use crate::numbers::{Int, Region, bounds_of};
use crate::work::{self, USUAL};

/// The fields of a [`Renderer`], in a `dict`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    format: String,
    frames: Option<u32>,
    every: Int,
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
    region: Option<Region>,
}

impl Settings {
    fn renderer(self) -> Outcome<Renderer> {
        let colour = |text: &String| {
            text.parse::<Colour>()
                .map_err(about(format_args!("{text:?}")))
        };
        let mut renderer = Renderer::new(self.format.parse().map_err(named)?);
        (renderer.frames, renderer.every, renderer.delay) =
            (self.frames, self.every.count(), self.delay);
        (renderer.follow, renderer.grid, renderer.shading) = (self.follow, self.grid, self.shading);
        (renderer.cell_size, renderer.max_size, renderer.size) =
            (self.cell_size, self.max_size, self.size);
        renderer.theme = self.theme.parse().map_err(named)?;
        renderer.colours = self.colours.iter().map(colour).collect::<Outcome<_>>()?;
        renderer.grid_colour = self.grid_colour.as_ref().map(colour).transpose()?;
        renderer.region = self.region.map(bounds_of).transpose()?;
        Ok(renderer)
    }
}

fn named(error: RenderError) -> Failure {
    if let RenderError::Setting { name, .. } = error {
        about(name)(error)
    } else {
        error.into()
    }
}

/// The picture's bytes, and the notes on it.
#[pyfunction]
pub(crate) fn render(
    py: Python<'_>,
    cells: &Cells,
    settings: Settings,
) -> PyResult<(Vec<u8>, Vec<String>)> {
    drawn(py, cells, settings.renderer()?)
}

/// What a notebook shows for a pattern.
#[pyfunction]
pub(crate) fn thumbnail(py: Python<'_>, cells: &Cells) -> PyResult<Vec<u8>> {
    let mut renderer = Renderer::new(ImageFormat::Png);
    renderer.max_size = 600;
    Ok(drawn(py, cells, renderer)?.0)
}

fn drawn(py: Python<'_>, cells: &Cells, renderer: Renderer) -> PyResult<(Vec<u8>, Vec<String>)> {
    let file = cells.file.clone();
    work::long(py, USUAL, move |control| {
        let (bytes, notes) = in_memory(control, |out| {
            renderer.write(&file, out, control).map_err(named)
        })?;
        Ok((bytes, notes.iter().map(ToString::to_string).collect()))
    })
}

#[pyfunction]
pub(crate) fn save_picture(
    py: Python<'_>,
    bytes: PyBackedBytes,
    format: String,
    path: PathBuf,
) -> PyResult<()> {
    work::long(py, USUAL, move |_| {
        require_writable(&path)?;
        if ImageFormat::for_path(&path).map_err(about(path.display()))? != format.parse()? {
            return Err(
                Failure::input(format_args!("name a .{format} for this picture"))
                    .about(path.display()),
            );
        }
        gol::replace_file(&path, |out| out.write_all(&bytes)).map_err(about(path.display()))
    })
}
