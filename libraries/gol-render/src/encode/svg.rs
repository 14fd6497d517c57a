//! Writes one generation as an SVG.
//!
//! The SVG's unit of length is one *dot*: the square that shows one cell, or many cells if the
//! picture is scaled down. The origin is the top left corner of the first dot, so any margin has
//! negative coordinates.
//!
//! In the data of a path, `Mx y` moves to a point, `H` and `V` draw horizontally and vertically to
//! a coordinate, `h` and `v` do so by a distance, and `z` closes the shape.

use std::io::{self, Write};

use gol::Universe;

use crate::layout::Layout;
use crate::raster::{BACKGROUND, Rasteriser};
use crate::{Colour, RenderError};

/// A horizontal line of dots that have the same colour.
struct Span {
    colour_index: u8,
    x: usize,
    length: usize,
}

pub(crate) fn write_svg(
    rasteriser: &Rasteriser<'_>,
    universe: &Universe,
    title: Option<&str>,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let layout = &rasteriser.layout;
    let palette = &rasteriser.palette;
    let css_colours: Vec<String> = palette.colours.iter().map(to_css).collect();

    write_header(layout, title, &css_colours[usize::from(BACKGROUND)], out)?;
    let mut y = 0;
    rasteriser.for_each_dot_row(universe, |dots| {
        write_row(dots, y, &css_colours, out)?;
        y += 1;
        Ok(())
    })?;
    if layout.has_grid_lines {
        let colour = &css_colours[usize::from(palette.grid_line_index)];
        write_grid_lines(layout, colour, out)?;
    }
    writeln!(out, "</svg>")?;
    Ok(())
}

/// Writes the opening tag, the title, and a rectangle that fills the picture with the background
/// colour.
fn write_header(
    layout: &Layout,
    title: Option<&str>,
    background: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    // This is `0.0 - margin` because `-margin` would print as `-0` when there is no margin.
    let left = 0.0 - pixels_to_dots(layout.left_margin, layout);
    let top = 0.0 - pixels_to_dots(layout.top_margin, layout);
    let width = pixels_to_dots(layout.width, layout);
    let height = pixels_to_dots(layout.height, layout);

    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" "#)?;
    write!(
        out,
        r#"width="{}" height="{}" "#,
        layout.width, layout.height
    )?;
    write!(out, r#"viewBox="{left} {top} {width} {height}" "#)?;
    writeln!(out, r#"shape-rendering="crispEdges">"#)?;
    if let Some(title) = title {
        writeln!(out, "<title>{}</title>", escape_xml(title))?;
    }
    writeln!(
        out,
        r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{background}"/>"#
    )
}

/// Writes a row of dots, as one path for each colour. Paths that covered all the rows would make a
/// shorter file, but XML parsers limit the length of an attribute.
fn write_row(dots: &[u8], y: u32, css_colours: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut spans = alive_spans(dots);
    spans.sort_by_key(|span| span.colour_index);
    for same_colour in spans.chunk_by(|a, b| a.colour_index == b.colour_index) {
        let colour = &css_colours[usize::from(same_colour[0].colour_index)];
        write!(out, r#"<path fill="{colour}" d=""#)?;
        for Span { x, length, .. } in same_colour {
            // Each span is a rectangle that is one dot tall.
            write!(out, "M{x} {y}h{length}v1h-{length}z")?;
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

/// Divides a row of dots into spans, and leaves out those of the background colour.
fn alive_spans(dots: &[u8]) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut x = 0;
    for equal_dots in dots.chunk_by(|a, b| a == b) {
        let colour_index = equal_dots[0];
        let length = equal_dots.len();
        if colour_index != BACKGROUND {
            spans.push(Span {
                colour_index,
                x,
                length,
            });
        }
        x += length;
    }
    spans
}

/// Writes all the grid lines as one path.
fn write_grid_lines(layout: &Layout, colour: &str, out: &mut dyn Write) -> io::Result<()> {
    let line_width = pixels_to_dots(layout.line_width(), layout);
    // A line straddles its path. Moving it by half its width makes it start at the edge of a dot.
    let offset = line_width / 2.0;
    write!(
        out,
        r#"<path stroke="{colour}" stroke-width="{line_width}" stroke-linecap="square" "#
    )?;
    write!(out, r#"transform="translate({offset} {offset})" d=""#)?;

    let columns = layout.viewport.width();
    let rows = layout.viewport.height();
    for x in 0..=columns {
        write!(out, "M{x} 0V{rows}")?;
    }
    for y in 0..=rows {
        write!(out, "M0 {y}H{columns}")?;
    }
    writeln!(out, r#""/>"#)
}

fn pixels_to_dots(pixels: u32, layout: &Layout) -> f64 {
    f64::from(pixels) / f64::from(layout.dot_size)
}

/// A colour in hexadecimal, such as `#1b1f27`.
fn to_css(colour: &Colour) -> String {
    let [red, green, blue] = colour.0;
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Escapes `text` for use in an XML element, and replaces any character that might not be allowed
/// there.
fn escape_xml(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\t' => escaped.push(' '),
            // XML forbids these two code points, and most control characters.
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ if character.is_control() => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
