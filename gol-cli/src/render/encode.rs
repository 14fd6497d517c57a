//! Pictures as PNG, SVG or GIF. Each is drawn and encoded a strip of rows at a time.

use std::io::Write;

use gol::{BigInt, Control, Coordinate, Simulation, Viewport};

use crate::console::printable;
use crate::failure::Outcome;

/// A strip takes this share of the memory limit, within these sizes. Some backends look at every cell for each
/// strip, so few are best.
const STRIP_SHARE: u64 = 16;
const STRIP_BYTES: (u64, u64) = (1 << 20, 32 << 20);
/// A frame of a GIF is held compressed. Past its first 2 MiB, it may take this share of the limit.
const FRAME_SHARE: usize = 8;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub(super) enum Theme {
    #[default]
    Light,
    Dark,
}

impl Theme {
    /// For dead and for alive.
    pub(super) fn palette(self) -> [[u8; 3]; 2] {
        match self {
            Self::Light => [[0xff, 0xff, 0xff], [0x1b, 0x1f, 0x27]],
            Self::Dark => [[0x10, 0x14, 0x1a], [0xb5, 0xf2, 0xa0]],
        }
    }
}

pub(super) struct Encoder<'a> {
    pub(super) viewport: Viewport,
    /// In pixels.
    pub(super) cell_size: u32,
    /// Red, green and blue for each state.
    pub(super) palette: Vec<[u8; 3]>,
    pub(super) control: &'a Control,
}

impl Encoder<'_> {
    fn size(&self) -> (u32, u32) {
        (self.viewport.width() * self.cell_size, self.viewport.height() * self.cell_size)
    }

    /// Calls `visit` with the states of each row of the viewport, from the top.
    fn for_each_row(&self, simulation: &Simulation, mut visit: impl FnMut(&[u8]) -> Outcome) -> Outcome {
        let Self { viewport, control, .. } = self;
        let bytes = (control.memory_limit() / STRIP_SHARE).clamp(STRIP_BYTES.0, STRIP_BYTES.1);
        let (corner, rows) = (viewport.corner(), bytes as u32 / viewport.width());
        let all_states = (self.palette.len() > 2).then(|| simulation.snapshot()).transpose()?;
        for top in (0..viewport.height()).step_by(rows as usize) {
            let corner = Coordinate::new(corner.x.clone(), &corner.y + (BigInt::from(top) << viewport.scale()));
            let strip = Viewport::new(&corner, viewport.scale(), viewport.width(), rows.min(viewport.height() - top));
            match &all_states {
                Some(file) => file.universe.states().raster(&strip).rows().try_for_each(&mut visit)?,
                None => {
                    let states = |row: &[bool]| Vec::from_iter(row.iter().map(|&lit| u8::from(lit)));
                    simulation.raster(&strip)?.rows().try_for_each(|row| visit(&states(row)))?;
                }
            }
        }
        Ok(())
    }

    /// Writes an index into the palette for each pixel.
    fn write_pixels(&self, simulation: &Simulation, mut write: impl FnMut(&[u8]) -> Outcome) -> Outcome {
        let mut pixels = vec![0; self.size().0 as usize];
        self.for_each_row(simulation, |row| {
            pixels.chunks_mut(self.cell_size as usize).zip(row).for_each(|(cell, &state)| cell.fill(state));
            (0..self.cell_size).try_for_each(|_| write(&pixels))
        })
    }

    pub(super) fn png(&self, simulation: &Simulation, out: &mut dyn Write) -> Outcome {
        let (width, height) = self.size();
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.concat());
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        self.write_pixels(simulation, |pixels| Ok(stream.write_all(pixels)?))?;
        stream.finish()?;
        Ok(writer.finish()?)
    }

    pub(super) fn svg(&self, simulation: &Simulation, title: Option<&str>, out: &mut dyn Write) -> Outcome {
        let (across, down) = (self.viewport.width(), self.viewport.height());
        let (width, height) = self.size();
        let colours =
            Vec::from_iter(self.palette.iter().map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")));
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(out, r#"viewBox="0 0 {across} {down}" shape-rendering="crispEdges">"#)?;
        if let Some(title) = title {
            writeln!(out, "<title>{}</title>", as_xml_text(title))?;
        }
        writeln!(out, r#"<rect width="{across}" height="{down}" fill="{}"/>"#, colours[0])?;
        // One path for each state of each row, because XML parsers limit the length of an attribute.
        let mut y = 0;
        self.for_each_row(simulation, |row| {
            let (mut x, mut runs) = (0, Vec::new());
            for run in row.chunk_by(|one, other| one == other) {
                runs.extend((run[0] != 0).then_some((run[0], x, run.len())));
                x += run.len();
            }
            runs.sort_by_key(|&(state, ..)| state);
            for alike in runs.chunk_by(|one, other| one.0 == other.0) {
                write!(out, r#"<path fill="{}" d=""#, colours[usize::from(alike[0].0)])?;
                alike.iter().try_for_each(|(_, x, length)| write!(out, "M{x} {y}h{length}v1h-{length}z"))?;
                writeln!(out, r#""/>"#)?;
            }
            y += 1;
            Ok(())
        })?;
        Ok(writeln!(out, "</svg>")?)
    }

    /// `frames` is given a function to call with each generation that is to be shown.
    pub(super) fn gif(
        &self,
        frames: impl FnOnce(&mut dyn FnMut(&Simulation) -> Outcome) -> Outcome,
        milliseconds: u16,
        out: &mut dyn Write,
    ) -> Outcome {
        let [width, height] = <[u32; 2]>::from(self.size()).map(|side| side.try_into().expect("sides are capped"));
        let mut encoder = gif::Encoder::new(out, width, height, &self.palette.concat())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // A GIF counts in hundredths of a second. This is the nearest number of them.
        let delay = milliseconds.saturating_add(5) / 10;
        frames(&mut |simulation| {
            let frame =
                gif::Frame { width, height, delay, buffer: self.compressed(simulation)?.into(), ..Default::default() };
            Ok(encoder.write_lzw_pre_encoded_frame(&frame)?)
        })?;
        Ok(encoder.into_inner().map(drop)?)
    }

    /// A frame as a GIF holds it: the size of the shortest code, and then the codes.
    fn compressed(&self, simulation: &Simulation) -> Outcome<Vec<u8>> {
        let code_size = self.palette.len().next_power_of_two().ilog2().max(2) as u8;
        let (mut bytes, mut encoder) = (vec![code_size], weezl::encode::Encoder::new(weezl::BitOrder::Lsb, code_size));
        let mut codes = vec![0; 1 << 14];
        let mut stream = |pixels: &[u8], is_last: bool| {
            let mut stream = encoder.into_stream(&mut bytes);
            stream.set_buffer(&mut codes);
            (if is_last { stream.encode_all(pixels) } else { stream.encode(pixels) }).status?;
            Ok(self.control.check_memory(bytes.len().saturating_sub(2 << 20) * FRAME_SHARE)?)
        };
        self.write_pixels(simulation, |pixels| stream(pixels, false))?;
        stream(&[], true)?;
        Ok(bytes)
    }
}

fn as_xml_text(text: &str) -> String {
    let allowed = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
