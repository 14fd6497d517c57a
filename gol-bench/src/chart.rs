//! Draws the results as an SVG chart. Each workload (a pattern and a number of generations) has a
//! panel, with a horizontal bar for each backend. All the panels use the same logarithmic scale of
//! time.
//!
//! Within a panel, x is in seconds. The first backend's row is from y = 0 down to -1, the second is
//! from -1 down to -2, and so on. All other sizes and offsets are in pixels.

use std::io;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::results::{Column, Entry, Results};

const TITLE: &str = "Time for one run, on a log scale. Shorter is faster.";
const PANELS_PER_ROW: usize = 3;

const FONT: &str = "sans-serif";
const HEADING_FONT_SIZE: i32 = 17;
const LABEL_FONT_SIZE: i32 = 14;

const TITLE_HEIGHT: u32 = 30;
const HEIGHT_PER_BACKEND: u32 = 17;
/// The height of the parts of a panel that are above and below the bars.
const CAPTION_AND_AXIS_HEIGHT: u32 = 60;
const AXIS_HEIGHT: u32 = 22;
const PANEL_MARGIN: u32 = 4;
/// The width of a panel, without the names of the backends.
const BARS_WIDTH: u32 = 260;
/// An estimate of the width of one character in a backend's name.
const CHARACTER_WIDTH: u32 = 7;
const NAME_PADDING: u32 = 14;

const BUILT_IN_BACKEND_COLOUR: RGBColor = RGBColor(0x4E, 0x79, 0xA7);
const USER_BACKEND_COLOUR: RGBColor = RGBColor(0xF2, 0x8E, 0x2B);
const GRID_LINE_COLOUR: RGBColor = RGBColor(0xDD, 0xDD, 0xDD);

/// The range of the time axis. A run takes about a second at most, so the last two powers of ten
/// leave room for the label after the longest bar.
const AXIS_SECONDS: Range<f64> = 1e-6..1e2;

/// The position of each vertical grid line in seconds, and its label.
const GRID_LINES: [(f64, &str); 7] = [
    (1e-6, "1 µs"),
    (1e-5, ""),
    (1e-4, ""),
    (1e-3, "1 ms"),
    (1e-2, ""),
    (1e-1, ""),
    (1.0, "1 s"),
];

type DrawResult = Result<(), DrawingAreaErrorKind<io::Error>>;

/// A panel that has its axes, and is ready to be drawn on.
type Panel<'a, 'svg> =
    ChartContext<'a, SVGBackend<'svg>, Cartesian2d<LogCoord<f64>, RangedCoordf64>>;

/// Returns the text of the SVG file.
pub(crate) fn draw(results: &Results) -> io::Result<String> {
    register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| io::Error::other("the font is damaged"))?;
    let mut svg = String::new();
    draw_page(&mut svg, results).map_err(io::Error::other)?;
    Ok(svg)
}

fn draw_page(svg: &mut String, results: &Results) -> DrawResult {
    let panel_count = results.workloads.len();
    let panels_across = panel_count.clamp(1, PANELS_PER_ROW);
    let panels_down = panel_count.div_ceil(PANELS_PER_ROW);
    let panel_width = names_width(results) + BARS_WIDTH;
    let panel_height = CAPTION_AND_AXIS_HEIGHT + HEIGHT_PER_BACKEND * results.backends.len() as u32;
    let page_width = panel_width * panels_across as u32;
    let page_height = TITLE_HEIGHT + panel_height * panels_down as u32;

    let page = SVGBackend::with_string(svg, (page_width, page_height)).into_drawing_area();
    page.fill(&WHITE)?;
    let below_title = page.titled(TITLE, (FONT, HEADING_FONT_SIZE))?;
    // If only single calls of `at` or `tick` were timed, there are no workloads and so no panels.
    // `split_evenly` still needs at least one row.
    let areas = below_title.split_evenly((panels_down.max(1), panels_across));
    for (workload, area) in results.workloads.iter().zip(&areas) {
        draw_panel(area, workload, results)?;
    }
    below_title.present()
}

/// The space that the names of the backends need, to the left of the bars.
fn names_width(results: &Results) -> u32 {
    let name_lengths = results.backends.iter().map(|name| name.chars().count());
    let longest = name_lengths.max().unwrap_or(0) as u32;
    NAME_PADDING + CHARACTER_WIDTH * longest
}

fn draw_panel(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    workload: &Column,
    results: &Results,
) -> DrawResult {
    let bottom = -(results.backends.len() as f64);
    let mut panel = ChartBuilder::on(area)
        .caption(&workload.name, (FONT, HEADING_FONT_SIZE, FontStyle::Bold))
        .margin(PANEL_MARGIN)
        .margin_left(names_width(results))
        .x_label_area_size(AXIS_HEIGHT)
        .build_cartesian_2d(AXIS_SECONDS.log_scale(), bottom..0.0)?;

    for (seconds, label) in GRID_LINES {
        let line = PathElement::new([(seconds, bottom), (seconds, 0.0)], GRID_LINE_COLOUR);
        panel.draw_series([line])?;
        draw_label(&mut panel, label, (seconds, bottom), LabelSide::Below)?;
    }
    for (row, backend) in results.backends.iter().enumerate() {
        let colour = if row < results.user_backend_count {
            USER_BACKEND_COLOUR
        } else {
            BUILT_IN_BACKEND_COLOUR
        };
        draw_row(&mut panel, row, backend, &workload.entries[row], colour)?;
    }
    Ok(())
}

/// Draws a backend's name, its bar if it has a time, and a label. The label gives the time, or the
/// reason that there is none.
fn draw_row(
    panel: &mut Panel<'_, '_>,
    row: usize,
    backend: &str,
    entry: &Entry,
    colour: RGBColor,
) -> DrawResult {
    const HALF_BAR_THICKNESS: f64 = 0.4;
    // The bar is centred in its row.
    let y = -(row as f64 + 0.5);
    let bar_start = AXIS_SECONDS.start;
    let mut bar_end = bar_start;
    if let Entry::Time(time) = entry {
        bar_end = time.as_secs_f64().clamp(bar_start, AXIS_SECONDS.end);
        let corners = [
            (bar_start, y - HALF_BAR_THICKNESS),
            (bar_end, y + HALF_BAR_THICKNESS),
        ];
        panel.draw_series([Rectangle::new(corners, colour.filled())])?;
    }
    draw_label(panel, backend, (bar_start, y), LabelSide::Left)?;
    draw_label(panel, &entry.to_string(), (bar_end, y), LabelSide::Right)
}

/// Where a label goes, in relation to the point that it labels.
#[derive(Clone, Copy)]
enum LabelSide {
    Left,
    Right,
    Below,
}

fn draw_label(
    panel: &mut Panel<'_, '_>,
    text: &str,
    point: (f64, f64),
    side: LabelSide,
) -> DrawResult {
    let (pixel_offset, alignment) = match side {
        LabelSide::Left => ((-5, 0), HPos::Right),
        LabelSide::Right => ((4, 0), HPos::Left),
        LabelSide::Below => ((0, 10), HPos::Center),
    };
    let style = TextStyle::from((FONT, LABEL_FONT_SIZE)).pos(Pos::new(alignment, VPos::Center));
    // In plotters, anything that is added to an `EmptyElement` is positioned in pixels from it.
    let label = EmptyElement::at(point) + Text::new(text.to_owned(), pixel_offset, style);
    panel.draw_series([label])?;
    Ok(())
}
