//! Draws a race as an SVG: a panel of bars for each workload, all on one log scale.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::results::{Column, Results, text};

const PANELS_ACROSS: usize = 3;
const BAR_HEIGHT: u32 = 17;
const BUILT_IN: RGBColor = RGBColor(0x4E, 0x79, 0xA7);
const NAMED: RGBColor = RGBColor(0xF2, 0x8E, 0x2B);
const FAINT: RGBColor = RGBColor(0xDD, 0xDD, 0xDD);
/// In seconds. The last two powers of ten leave room for a label after the longest bar.
const SCALE: std::ops::Range<f64> = 1e-6..1e2;

type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

pub(crate) fn draw(results: &Results) -> io::Result<String> {
    let font = register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular());
    font.map_err(|_| io::Error::other("the font is damaged"))?;
    let mut svg = String::new();
    let across = results.workloads.len().clamp(1, PANELS_ACROSS);
    let down = results.workloads.len().div_ceil(PANELS_ACROSS);
    let names = 14
        + 7 * results
            .backends
            .iter()
            .map(|name| name.chars().count())
            .max()
            .unwrap_or(0) as u32;
    let panel = (names + 260, 60 + BAR_HEIGHT * results.backends.len() as u32);
    let size = (panel.0 * across as u32, 30 + panel.1 * down as u32);
    let drawn = || -> Drawn {
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let page = page.titled(
            "Time for one run, on a log scale. Shorter is faster.",
            ("sans-serif", 17),
        )?;
        let areas = page.split_evenly((down.max(1), across));
        results
            .workloads
            .iter()
            .zip(&areas)
            .try_for_each(|(column, area)| draw_panel(area, column, results, names))?;
        page.present()
    }();
    drawn.map(|()| svg).map_err(io::Error::other)
}

fn draw_panel(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    column: &Column,
    results: &Results,
    names: u32,
) -> Drawn {
    let font = |side| TextStyle::from(("sans-serif", 14)).pos(Pos::new(side, VPos::Center));
    let rows = results.backends.len() as f64;
    let mut chart = ChartBuilder::on(area)
        .caption(&column.name, ("sans-serif", 17, FontStyle::Bold))
        .margin(4)
        .margin_left(names)
        .x_label_area_size(22)
        .build_cartesian_2d(SCALE.log_scale(), -rows..0.0)?;
    for (seconds, label) in [
        (1e-6, "1 µs"),
        (1e-5, ""),
        (1e-4, ""),
        (1e-3, "1 ms"),
        (1e-2, ""),
        (0.1, ""),
        (1.0, "1 s"),
    ] {
        chart.draw_series([PathElement::new([(seconds, -rows), (seconds, 0.0)], FAINT)])?;
        chart.draw_series([
            EmptyElement::at((seconds, -rows)) + Text::new(label, (0, 10), font(HPos::Center))
        ])?;
    }
    for (row, (backend, entry)) in results.backends.iter().zip(&column.entries).enumerate() {
        let middle = -0.5 - row as f64;
        let colour = if row < results.named { NAMED } else { BUILT_IN };
        let seconds = entry
            .as_ref()
            .and_then(|time| time.as_ref().ok())
            .map(|time| time.as_secs_f64());
        let end = seconds.unwrap_or(0.0).clamp(SCALE.start, SCALE.end);
        chart.draw_series(seconds.map(|_| {
            Rectangle::new(
                [(SCALE.start, middle - 0.4), (end, middle + 0.4)],
                colour.filled(),
            )
        }))?;
        chart.draw_series([
            EmptyElement::at((SCALE.start, middle))
                + Text::new(backend.to_string(), (-5, 0), font(HPos::Right)),
            EmptyElement::at((end, middle)) + Text::new(text(entry), (4, 0), font(HPos::Left)),
        ])?;
    }
    Ok(())
}
