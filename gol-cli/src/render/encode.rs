//! A raster as PNG, SVG or GIF.

use std::io::Write;

use gol::{Raster, Viewport};

use crate::console::printable;
use crate::failure::Outcome;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub(super) enum Theme {
    #[default]
    Light,
    Dark,
}

pub(super) struct Style {
    /// In pixels.
    pub(super) cell_size: u32,
    pub(super) theme: Theme,
}

impl Style {
    /// Red, green and blue, for dead and for alive.
    fn palette(&self) -> [[u8; 3]; 2] {
        match self.theme {
            Theme::Light => [[0xff, 0xff, 0xff], [0x1b, 0x1f, 0x27]],
            Theme::Dark => [[0x10, 0x14, 0x1a], [0xb5, 0xf2, 0xa0]],
        }
    }

    fn size(&self, viewport: &Viewport) -> (u32, u32) {
        (viewport.width() * self.cell_size, viewport.height() * self.cell_size)
    }

    /// An index into the palette for each pixel.
    fn pixels(&self, raster: &Raster) -> Vec<u8> {
        let size = self.cell_size as usize;
        let widened =
            |row: &[bool]| Vec::from_iter(row.iter().flat_map(|&lit| std::iter::repeat_n(u8::from(lit), size)));
        raster.rows().flat_map(|row| widened(row).repeat(size)).collect()
    }

    pub(super) fn png(&self, raster: &Raster, out: &mut dyn Write) -> Outcome {
        let (width, height) = self.size(raster.viewport());
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette().concat());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels(raster))?;
        Ok(writer.finish()?)
    }

    pub(super) fn svg(&self, raster: &Raster, title: Option<&str>, out: &mut dyn Write) -> Outcome {
        let (across, down) = (raster.viewport().width(), raster.viewport().height());
        let (width, height) = self.size(raster.viewport());
        let [dead, alive] = self.palette().map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(out, r#"viewBox="0 0 {across} {down}" shape-rendering="crispEdges">"#)?;
        if let Some(title) = title {
            writeln!(out, "<title>{}</title>", as_xml_text(title))?;
        }
        writeln!(out, r#"<rect width="{across}" height="{down}" fill="{dead}"/>"#)?;
        // One path for each row, because XML parsers limit the length of an attribute.
        for (y, row) in raster.rows().enumerate().filter(|(_, row)| row.contains(&true)) {
            write!(out, r#"<path fill="{alive}" d=""#)?;
            let mut x = 0;
            for run in row.chunk_by(|one, other| one == other) {
                if run[0] {
                    write!(out, "M{x} {y}h{0}v1h-{0}z", run.len())?;
                }
                x += run.len();
            }
            writeln!(out, r#""/>"#)?;
        }
        Ok(writeln!(out, "</svg>")?)
    }

    pub(super) fn gif(
        &self,
        viewport: &Viewport,
        rasters: impl Iterator<Item = Outcome<Raster>>,
        milliseconds: u16,
        out: &mut dyn Write,
    ) -> Outcome {
        let [width, height] =
            <[u32; 2]>::from(self.size(viewport)).map(|side| side.try_into().expect("sides are capped"));
        let mut encoder = gif::Encoder::new(out, width, height, &self.palette().concat())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // A GIF counts in hundredths of a second. This is the nearest number of them.
        let delay = milliseconds.saturating_add(5) / 10;
        for raster in rasters {
            let frame = gif::Frame::from_indexed_pixels(width, height, self.pixels(&raster?), None);
            encoder.write_frame(&gif::Frame { delay, ..frame })?;
        }
        Ok(encoder.into_inner().map(drop)?)
    }
}

fn as_xml_text(text: &str) -> String {
    let allowed = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
