//! Lays out the chart of population against generation.

use gol::BigUint;
use gol::text::grouped;
use gol_render::{Colour, Theme};
use num_traits::ToPrimitive;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;
use plotters::style::register_font;

use crate::failure::Outcome;

const FONT: &str = "sans-serif";
/// From here, a label is written with a power of ten.
const LONG_NUMBER: f64 = 1e7;

pub(super) struct Chart {
    pub(super) start: BigUint,
    /// Each age, with its population.
    pub(super) points: Vec<(f64, f64)>,
    pub(super) title: Option<String>,
    pub(super) is_log: bool,
    pub(super) is_png: bool,
    pub(super) theme: Theme,
}

type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

impl Chart {
    pub(super) fn draw<B: DrawingBackend>(&self, backend: B) -> Outcome {
        // The font is part of the program, so a chart is the same on every machine.
        register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
            .map_err(|_| "the font is damaged".to_owned())?;
        let page = backend.into_drawing_area();
        let populations = self.points.iter().map(|&(_, population)| population);
        let most = populations.clone().fold(1.0, f64::max);
        let drawn = if self.is_log {
            // Whole powers of ten, so that both ends have a label.
            let least = populations
                .filter(|&population| population > 0.0)
                .fold(most, f64::min);
            let [low, high] =
                [least.log10().floor(), most.log10().floor() + 1.0].map(|power| 10f64.powf(power));
            self.draw_on(&page, (low..high).log_scale())
        } else {
            self.draw_on(&page, 0.0..most * 1.05)
        };
        Ok(drawn
            .and_then(|()| page.present())
            .map_err(|error| error.to_string())?)
    }

    fn draw_on<B: DrawingBackend, Y>(
        &self,
        page: &DrawingArea<B, Shift>,
        populations: Y,
    ) -> Drawn<B>
    where
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let [paper, ink] = self.theme.colours();
        let (width, height) = page.dim_in_pixel();
        let rgb = |Colour([red, green, blue])| RGBColor(red, green, blue);
        // Text and lines keep their proportions in a larger chart.
        let zoom = (f64::from(width) / 800.0)
            .min(f64::from(height) / 500.0)
            .max(1.0);
        let pixels = |size: f64| (size * zoom) as u32;
        let font = |size: f64| (FONT, size * zoom).into_font().color(&rgb(ink));
        // A short run from a late start would have labels that differ only in their last digits.
        let length = self.points.last().map_or(0.0, |&(age, _)| age);
        let (first, caption) = match self
            .start
            .to_f64()
            .filter(|&start| start < LONG_NUMBER.max(10.0 * length))
        {
            Some(start) => (start, "generation".into()),
            None => (0.0, format!("generations after {}", grouped(&self.start))),
        };
        page.fill(&rgb(paper))?;
        let mut builder = ChartBuilder::on(page);
        builder.margin(pixels(12.0)).margin_right(pixels(36.0));
        builder
            .x_label_area_size(pixels(46.0))
            .y_label_area_size(pixels(84.0));
        if let Some(title) = &self.title {
            let (wide, _) = page.estimate_text_size(title, &font(24.0))?;
            builder.caption(
                title,
                font(24.0 * (0.85 * f64::from(width) / f64::from(wide.max(1))).min(1.0)),
            );
        }
        let mut chart = builder.build_cartesian_2d(first..first + length, populations)?;
        chart
            .configure_mesh()
            .x_desc(caption)
            .y_desc("population")
            .x_labels((width / pixels(90.0)) as usize)
            .y_labels((height / pixels(45.0)) as usize)
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .label_style(font(16.0))
            .axis_desc_style(font(18.0))
            .axis_style(rgb(ink))
            .bold_line_style(rgb(paper.blended(ink, 0.15)))
            .x_max_light_lines(0)
            .y_max_light_lines(if self.is_log { 9 } else { 0 })
            .light_line_style(rgb(paper.blended(ink, 0.06)))
            .draw()?;
        let line = rgb(if self.theme == Theme::Light {
            Colour([0x1f, 0x6f, 0xd0])
        } else {
            ink
        });
        // A log scale has no place for 0, so the line has a gap there.
        for part in self
            .points
            .split(|&(_, population)| self.is_log && population == 0.0)
        {
            let points = part
                .iter()
                .map(|&(age, population)| chart.backend_coord(&(first + age, population)));
            match &points.collect::<Vec<_>>()[..] {
                &[only] => page.draw(&Circle::new(only, pixels(3.0), line.filled()))?,
                path if self.is_png => draw_thick_path(page, path, pixels(1.0) as i32, line)?,
                path => page.draw(&PathElement::new(path, line.stroke_width(pixels(1.0))))?,
            }
        }
        Ok(())
    }
}

/// Draws thin lines side by side. On a bitmap, plotters fills a thick line as one polygon, whose
/// sharp corners reach far past the points.
fn draw_thick_path<B: DrawingBackend>(
    page: &DrawingArea<B, Shift>,
    path: &[(i32, i32)],
    width: i32,
    colour: RGBColor,
) -> Drawn<B> {
    let offsets = -width / 2..width - width / 2;
    for dy in offsets.clone() {
        for dx in offsets.clone() {
            let moved: Vec<_> = path.iter().map(|&(x, y)| (x + dx, y + dy)).collect();
            page.draw(&PathElement::new(moved, colour))?;
        }
    }
    Ok(())
}

/// Generations and cells are whole, so a mark between two has no label.
fn label(&number: &f64) -> String {
    if number >= LONG_NUMBER {
        // Rounding to fewer digits than a float has takes away the noise in the last.
        let rounded: f64 = format!("{number:.11e}").parse().unwrap_or(number);
        format!("{rounded:e}")
    } else if (number - number.round()).abs() < 1e-6 {
        grouped(number.round().abs())
    } else {
        String::new()
    }
}
