//! Writes one generation as a PNG with a palette. The rows are compressed as they are made, so the
//! whole picture is never in memory.

use std::io::{self, Write};

use gol::Universe;
use png::{ColorType, Encoder, EncodingError};

use crate::RenderError;
use crate::raster::Rasteriser;

/// The compressed pixels are written in chunks of up to this size.
const CHUNK_BYTES: usize = 1 << 16;

pub(crate) fn write_png(
    rasteriser: &Rasteriser<'_>,
    frame: &Universe,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let mut encoder = Encoder::new(out, rasteriser.layout.width, rasteriser.layout.height);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(rasteriser.palette.to_bytes());
    let mut writer = encoder.write_header().map_err(to_io_error)?;

    let mut pixel_stream = writer
        .stream_writer_with_size(CHUNK_BYTES)
        .map_err(to_io_error)?;
    rasteriser.for_each_pixel_row(frame, |pixels| {
        pixel_stream.write_all(pixels)?;
        Ok(())
    })?;
    pixel_stream.finish().map_err(to_io_error)?;
    writer.finish().map_err(to_io_error)?;
    Ok(())
}

/// An error from the output stream is passed on as it is, so that a full disk can be recognised.
fn to_io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
