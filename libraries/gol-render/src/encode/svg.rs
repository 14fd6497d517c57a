//! Pictures as PNG, SVG or GIF.

use std::io::{self, Write};

use gol::Universe;

use crate::Colour;
use crate::dots::Dots;
use crate::layout::Layout;
use crate::outcome::Outcome;

/// A frame of a GIF is held compressed. Past its first 2 MiB, it may take this share of the limit.
const FRAME_SHARE: usize = 8;

impl Dots<'_> {
    pub(crate) fn png(&self, cells: &Universe, out: &mut dyn Write) -> Outcome {
        let (width, height) = self.layout.size;
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.bytes());
        let mut writer = encoder.write_header().map_err(of_png)?;
        let mut stream = writer.stream_writer_with_size(1 << 16).map_err(of_png)?;
        self.for_each_line(cells, |pixels| Ok(stream.write_all(pixels)?))?;
        stream.finish().map_err(of_png)?;
        Ok(writer.finish().map_err(of_png)?)
    }

    /// Its unit of length is one dot.
    pub(crate) fn svg(
        &self,
        cells: &Universe,
        title: Option<&str>,
        out: &mut dyn Write,
    ) -> Outcome {
        let Layout {
            ref viewport,
            dot,
            has_lines,
            size: (width, height),
            margin,
        } = self.layout;
        let in_dots = |pixels: u32| f64::from(pixels) / f64::from(dot);
        let [left, top] = [margin.0, margin.1].map(|gap| 0.0 - in_dots(gap));
        let [across, down] = [width, height].map(in_dots);
        let colours = self
            .palette
            .colours
            .iter()
            .map(|Colour([red, green, blue])| format!("#{red:02x}{green:02x}{blue:02x}"));
        let colours = Vec::from_iter(colours);
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#
        )?;
        writeln!(
            out,
            r#"viewBox="{left} {top} {across} {down}" shape-rendering="crispEdges">"#
        )?;
        if let Some(title) = title {
            writeln!(out, "<title>{}</title>", as_xml_text(title))?;
        }
        writeln!(
            out,
            r#"<rect x="{left}" y="{top}" width="{across}" height="{down}" fill="{}"/>"#,
            colours[0]
        )?;
        // One path for each colour of each row, because XML parsers limit the length of an
        // attribute.
        let mut y = 0;
        self.for_each_row(cells, |row| {
            let mut x = 0;
            let mut runs = Vec::new();
            for run in row.chunk_by(|one, other| one == other) {
                runs.extend((run[0] != 0).then_some((run[0], x, run.len())));
                x += run.len();
            }
            runs.sort_by_key(|&(colour, ..)| colour);
            for alike in runs.chunk_by(|one, other| one.0 == other.0) {
                write!(
                    out,
                    r#"<path fill="{}" d=""#,
                    colours[usize::from(alike[0].0)]
                )?;
                alike
                    .iter()
                    .try_for_each(|(_, x, length)| write!(out, "M{x} {y}h{length}v1h-{length}z"))?;
                writeln!(out, r#""/>"#)?;
            }
            y += 1;
            Ok(())
        })?;
        if has_lines {
            let pixel = in_dots(1);
            let colour = &colours[usize::from(self.palette.line)];
            let columns = viewport.width();
            let rows = viewport.height();
            let half = pixel / 2.0;
            write!(
                out,
                r#"<path stroke="{colour}" stroke-width="{pixel}" stroke-linecap="square" "#
            )?;
            write!(out, r#"transform="translate({half} {half})" d=""#)?;
            (0..=columns).try_for_each(|x| write!(out, "M{x} 0V{rows}"))?;
            (0..=rows).try_for_each(|y| write!(out, "M0 {y}H{columns}"))?;
            writeln!(out, r#""/>"#)?;
        }
        Ok(writeln!(out, "</svg>")?)
    }

    /// `frames` is given a function to call with each generation that is to be shown.
    pub(crate) fn gif(
        &self,
        frames: impl FnOnce(&mut dyn FnMut(&Universe) -> Outcome) -> Outcome,
        milliseconds: u16,
        out: &mut dyn Write,
    ) -> Outcome {
        let [width, height] = <[u32; 2]>::from(self.layout.size)
            .map(|side| side.try_into().expect("sides are capped"));
        let mut encoder =
            gif::Encoder::new(out, width, height, &self.palette.bytes()).map_err(of_gif)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(of_gif)?;
        // A GIF counts in hundredths of a second. This is the nearest number of them.
        let delay = milliseconds.saturating_add(5) / 10;
        frames(&mut |cells| {
            let frame = gif::Frame {
                width,
                height,
                delay,
                buffer: self.compressed(cells)?.into(),
                ..Default::default()
            };
            Ok(encoder
                .write_lzw_pre_encoded_frame(&frame)
                .map_err(of_gif)?)
        })?;
        Ok(encoder.into_inner().map(drop).map_err(of_gif)?)
    }

    /// A frame as a GIF holds it: the size of the shortest code, and then the codes.
    fn compressed(&self, cells: &Universe) -> Outcome<Vec<u8>> {
        let code_size = self
            .palette
            .colours
            .len()
            .next_power_of_two()
            .ilog2()
            .max(2) as u8;
        let mut bytes = vec![code_size];
        let mut encoder = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, code_size);
        let mut codes = vec![0; 1 << 14];
        let mut stream = |pixels: &[u8], is_last: bool| {
            let mut stream = encoder.into_stream(&mut bytes);
            stream.set_buffer(&mut codes);
            (if is_last {
                stream.encode_all(pixels)
            } else {
                stream.encode(pixels)
            })
            .status?;
            Ok(self
                .control
                .check_memory(bytes.len().saturating_sub(2 << 20) * FRAME_SHARE)?)
        };
        self.for_each_line(cells, |pixels| stream(pixels, false))?;
        stream(&[], true)?;
        Ok(bytes)
    }
}

// These two keep the stream's own error, so that a full disk is still known as one.

fn of_png(error: png::EncodingError) -> io::Error {
    if let png::EncodingError::IoError(error) = error {
        error
    } else {
        io::Error::other(error)
    }
}

fn of_gif(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error {
        error
    } else {
        io::Error::other(error)
    }
}

fn as_xml_text(text: &str) -> String {
    let is_forbidden =
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    let text = text.replace('\t', " ").replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
