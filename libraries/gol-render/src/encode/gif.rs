//! Writes several generations as a GIF that plays in a loop.
//!
//! A GIF's pixels are compressed with the LZW algorithm. That is done here one row at a time, so
//! that a frame is only ever held in its compressed form.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use gol::{Control, Universe};
use weezl::BitOrder;
use weezl::encode::Encoder as LzwEncoder;

use crate::RenderError;
use crate::frames::Frames;
use crate::raster::Rasteriser;

/// A compressed frame may take this many bytes under any memory limit, so that an ordinary picture
/// can be drawn even if the limit is tiny.
const UNCOUNTED_FRAME_BYTES: usize = 2 << 20;
/// Beyond [`UNCOUNTED_FRAME_BYTES`], a compressed frame may take an eighth of the memory limit. The
/// rest of the limit is left for running the pattern and drawing it.
const MEMORY_LIMIT_DIVISOR: usize = 8;
/// The GIF format uses at least this many bits for a pixel, even if there are only two colours.
const MIN_BITS_PER_PIXEL: u32 = 2;
/// The size of the buffer through which the compressor writes its output.
const LZW_BUFFER_BYTES: usize = 1 << 14;

/// Writes all the `frames`, each of which is shown for `delay_milliseconds`.
pub(crate) fn write_gif(
    rasteriser: &Rasteriser<'_>,
    frames: &Frames<'_>,
    delay_milliseconds: u16,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let width = u16::try_from(rasteriser.layout.width).expect("the settings limit the width");
    let height = u16::try_from(rasteriser.layout.height).expect("the settings limit the height");
    // A GIF counts time in hundredths of a second. Adding 5 rounds to the nearest.
    let delay_centiseconds = delay_milliseconds.saturating_add(5) / 10;

    let palette = rasteriser.palette.to_bytes();
    let mut encoder = Encoder::new(out, width, height, &palette).map_err(to_io_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(to_io_error)?;
    frames.for_each(rasteriser.control, &mut |universe| {
        let frame = Frame {
            width,
            height,
            delay: delay_centiseconds,
            buffer: compress(rasteriser, universe)?.into(),
            ..Frame::default()
        };
        encoder
            .write_lzw_pre_encoded_frame(&frame)
            .map_err(to_io_error)?;
        Ok(())
    })?;
    // Taking the stream back writes the end of the file, and reports any error in doing so.
    encoder.into_inner().map_err(to_io_error)?;
    Ok(())
}

/// The pixels of one frame as a GIF stores them: one byte that gives the bits per pixel, and
/// then the LZW codes.
fn compress(rasteriser: &Rasteriser<'_>, universe: &Universe) -> Result<Vec<u8>, RenderError> {
    let colour_count = rasteriser.palette.colours.len();
    // This is the base-2 logarithm, rounded up.
    let bits_for_palette = colour_count.next_power_of_two().ilog2();
    let bits_per_pixel = bits_for_palette.max(MIN_BITS_PER_PIXEL) as u8;

    let mut compressed = vec![bits_per_pixel];
    let mut lzw = LzwEncoder::new(BitOrder::Lsb, bits_per_pixel);
    let mut buffer = vec![0; LZW_BUFFER_BYTES];
    rasteriser.for_each_pixel_row(universe, |pixels| {
        let mut stream = lzw.into_stream(&mut compressed);
        stream.set_buffer(&mut buffer);
        stream.encode(pixels).status?;
        check_frame_size(compressed.len(), rasteriser.control)
    })?;

    // Unlike `encode`, `encode_all` also writes the code that ends the data.
    let mut stream = lzw.into_stream(&mut compressed);
    stream.set_buffer(&mut buffer);
    stream.encode_all(io::empty()).status?;
    check_frame_size(compressed.len(), rasteriser.control)?;
    Ok(compressed)
}

/// Fails if a compressed frame of `bytes` is too large for the memory limit.
fn check_frame_size(bytes: usize, control: &Control) -> Result<(), RenderError> {
    let counted_bytes = bytes.saturating_sub(UNCOUNTED_FRAME_BYTES);
    // The frame fits in an eighth of the limit if eight times its size fits in the whole.
    let required_limit = counted_bytes * MEMORY_LIMIT_DIVISOR;
    control.check_memory(required_limit)?;
    Ok(())
}

/// Unwraps an error that came from the output stream, so that a full disk can still be recognised.
fn to_io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
