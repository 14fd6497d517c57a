//! Draws the chart of population against generation, with the crate `plotters`.
//!
//! The sizes in this file are in pixels, for a chart of 800x500. A larger chart scales them all up,
//! so that its text and lines keep their proportions.

use std::ops::Range;

use gol::BigUint;
use gol::text::with_commas;
use gol_render::{Colour, Theme};
use num_traits::ToPrimitive;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    Cartesian2d, ChartBuilder, ChartContext, Circle, Color, DrawingArea, DrawingAreaErrorKind,
    DrawingBackend, FontStyle, IntoDrawingArea, IntoFont, IntoLogRange, PathElement, RGBColor,
    Ranged, TextStyle,
};
use plotters::style::register_font;

use super::points::Point;
use crate::failure::{CommandResult, Failure};

const UNSCALED_WIDTH: f64 = 800.0;
const UNSCALED_HEIGHT: f64 = 500.0;

const MARGIN: f64 = 12.0;
/// The right margin is wider, because the last label of the x axis sticks out into it.
const RIGHT_MARGIN: f64 = 36.0;
const X_LABEL_AREA_HEIGHT: f64 = 46.0;
const Y_LABEL_AREA_WIDTH: f64 = 84.0;
const MIN_X_LABEL_SPACING: f64 = 90.0;
const MIN_Y_LABEL_SPACING: f64 = 45.0;
const LINE_WIDTH: f64 = 1.0;
const DOT_RADIUS: f64 = 3.0;

const FONT_FAMILY: &str = "sans-serif";
const TITLE_FONT_SIZE: f64 = 24.0;
const AXIS_NAME_FONT_SIZE: f64 = 18.0;
const LABEL_FONT_SIZE: f64 = 16.0;
/// A title's font shrinks until the title takes no more than this part of the chart's width.
const MAX_TITLE_WIDTH_FRACTION: f64 = 0.85;

const LIGHT_THEME_LINE_COLOUR: Colour = Colour([0x1f, 0x6f, 0xd0]);
// Grid lines are the background colour, with this much of the foreground colour blended in.
const MAJOR_GRID_LINE_OPACITY: f64 = 0.15;
const MINOR_GRID_LINE_OPACITY: f64 = 0.06;

/// A linear y axis ends 5% above the highest point.
const Y_AXIS_HEADROOM_FACTOR: f64 = 1.05;

/// A label for this number or a larger one is written with an exponent, as in `1.5e7`.
const MIN_NUMBER_WITH_EXPONENT: f64 = 1e7;

/// The x axis may show ages only if the number of the run's first generation is at least this many
/// times the run's length: see [`Chart::x_axis`].
const MIN_LATE_START_TO_LENGTH_RATIO: f64 = 10.0;

/// The file format of a chart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ChartFormat {
    Png,
    Svg,
}

/// What a chart shows, and how it looks.
pub(super) struct Chart {
    /// The generation of the first point. A point's *age* is its generation minus this.
    pub(super) start: BigUint,
    pub(super) points: Vec<Point>,
    pub(super) title: Option<String>,
    pub(super) has_log_scale: bool,
    pub(super) format: ChartFormat,
    pub(super) theme: Theme,
}

type DrawResult<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// A pair of axes that is drawn on the backend `B`. `Y` is the y axis, linear or logarithmic.
type Axes<'a, B, Y> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, Y>>;

impl Chart {
    pub(super) fn draw<B: DrawingBackend>(&self, backend: B) -> CommandResult {
        // The font is part of the program, so a chart is the same on every machine.
        register_font(FONT_FAMILY, FontStyle::Normal, dejavu::sans::regular())
            .map_err(|_| Failure::new("the font is damaged"))?;

        let painter = Painter::new(self, backend.into_drawing_area());
        let drawn = if self.has_log_scale {
            painter.draw_all(self.logarithmic_y_range().log_scale())
        } else {
            painter.draw_all(0.0..self.max_population() * Y_AXIS_HEADROOM_FACTOR)
        };
        drawn.map_err(|error| Failure::new(error.to_string()))
    }

    fn populations(&self) -> impl Iterator<Item = f64> {
        self.points.iter().map(|point| point.population)
    }

    /// The highest population. It is at least 1, so that the y axis is never empty.
    fn max_population(&self) -> f64 {
        self.populations().fold(1.0, f64::max)
    }

    /// A range that holds every population except 0. Its ends are powers of ten, so that both get
    /// a label.
    fn logarithmic_y_range(&self) -> Range<f64> {
        let max_population = self.max_population();
        let min_population = self
            .populations()
            .filter(|&population| population > 0.0)
            .fold(max_population, f64::min);
        let low_exponent = min_population.log10().floor();
        let high_exponent = max_population.log10().floor() + 1.0;
        10f64.powf(low_exponent)..10f64.powf(high_exponent)
    }

    /// The x axis usually shows generations. But for a short run from a late start, such as 100
    /// generations from generation 10^9, the labels would be long and nearly the same. The axis
    /// then shows ages instead.
    fn x_axis(&self) -> XAxis {
        let length = self.points.last().map_or(0.0, |point| point.age);
        let has_readable_labels = |start: f64| {
            let labels_are_short = start < MIN_NUMBER_WITH_EXPONENT;
            let labels_differ_enough = start < MIN_LATE_START_TO_LENGTH_RATIO * length;
            labels_are_short || labels_differ_enough
        };
        match self.start.to_f64() {
            Some(start) if has_readable_labels(start) => XAxis {
                range: start..start + length,
                name: "generation".to_owned(),
            },
            _ => XAxis {
                range: 0.0..length,
                name: format!("generations after {}", with_commas(&self.start)),
            },
        }
    }
}

struct XAxis {
    range: Range<f64>,
    name: String,
}

/// Draws the parts of a [`Chart`] on one page.
struct Painter<'a, B: DrawingBackend> {
    chart: &'a Chart,
    page: DrawingArea<B, Shift>,
    x_axis: XAxis,
    /// The factor by which all sizes are scaled up.
    scale: f64,
    background: Colour,
    foreground: Colour,
}

impl<'a, B: DrawingBackend> Painter<'a, B> {
    fn new(chart: &'a Chart, page: DrawingArea<B, Shift>) -> Self {
        let (width, height) = page.dim_in_pixel();
        let horizontal_scale = f64::from(width) / UNSCALED_WIDTH;
        let vertical_scale = f64::from(height) / UNSCALED_HEIGHT;
        let scale_to_fit = horizontal_scale.min(vertical_scale);
        let [background, foreground] = chart.theme.colours();
        Self {
            chart,
            page,
            x_axis: chart.x_axis(),
            // Sizes are never scaled down.
            scale: scale_to_fit.max(1.0),
            background,
            foreground,
        }
    }

    fn draw_all<Y>(&self, y_range: Y) -> DrawResult<B>
    where
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        self.page.fill(&rgb(self.background))?;

        let mut layout = ChartBuilder::on(&self.page);
        layout
            .margin(self.scaled(MARGIN))
            .margin_right(self.scaled(RIGHT_MARGIN))
            .x_label_area_size(self.scaled(X_LABEL_AREA_HEIGHT))
            .y_label_area_size(self.scaled(Y_LABEL_AREA_WIDTH));
        if let Some(title) = &self.chart.title {
            let (title_width, _) = self
                .page
                .estimate_text_size(title, &self.font(TITLE_FONT_SIZE))?;
            layout.caption(title, self.font(self.font_size_to_fit_title(title_width)));
        }

        let mut axes = layout.build_cartesian_2d(self.x_axis.range.clone(), y_range)?;
        self.draw_grid_and_labels(&mut axes)?;
        self.draw_points(&axes)?;
        self.page.present()
    }

    /// The font size for a title that would be `title_width` pixels wide at the usual size.
    fn font_size_to_fit_title(&self, title_width: u32) -> f64 {
        let (page_width, _) = self.page.dim_in_pixel();
        let max_width = MAX_TITLE_WIDTH_FRACTION * f64::from(page_width);
        let factor_to_fit = max_width / f64::from(title_width.max(1));
        TITLE_FONT_SIZE * factor_to_fit.min(1.0)
    }

    fn draw_grid_and_labels<Y>(&self, axes: &mut Axes<'_, B, Y>) -> DrawResult<B>
    where
        Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
    {
        let (width, height) = self.page.dim_in_pixel();
        let max_x_labels = width / self.scaled(MIN_X_LABEL_SPACING);
        let max_y_labels = height / self.scaled(MIN_Y_LABEL_SPACING);
        // Only a log scale has minor grid lines: at most nine for each power of ten.
        let max_minor_y_lines = if self.chart.has_log_scale { 9 } else { 0 };
        let grid_line_colour = |opacity| rgb(self.background.blended(self.foreground, opacity));

        axes.configure_mesh()
            .x_desc(&self.x_axis.name)
            .y_desc("population")
            .x_labels(max_x_labels as usize)
            .y_labels(max_y_labels as usize)
            .x_label_formatter(&axis_label)
            .y_label_formatter(&axis_label)
            .label_style(self.font(LABEL_FONT_SIZE))
            .axis_desc_style(self.font(AXIS_NAME_FONT_SIZE))
            .axis_style(rgb(self.foreground))
            .bold_line_style(grid_line_colour(MAJOR_GRID_LINE_OPACITY))
            .x_max_light_lines(0)
            .y_max_light_lines(max_minor_y_lines)
            .light_line_style(grid_line_colour(MINOR_GRID_LINE_OPACITY))
            .draw()
    }

    fn draw_points<Y: Ranged<ValueType = f64>>(&self, axes: &Axes<'_, B, Y>) -> DrawResult<B> {
        // A log scale has no place for 0, so the line has a gap there.
        let is_gap = |point: &Point| self.chart.has_log_scale && point.population == 0.0;
        for connected_points in self.chart.points.split(is_gap) {
            let mut pixels = Vec::new();
            for point in connected_points {
                let x = self.x_axis.range.start + point.age;
                pixels.push(axes.backend_coord(&(x, point.population)));
            }
            self.draw_line(&pixels)?;
        }
        Ok(())
    }

    /// Draws a line through `pixels`, or a dot if there is only one.
    fn draw_line(&self, pixels: &[(i32, i32)]) -> DrawResult<B> {
        let colour = if self.chart.theme == Theme::Light {
            rgb(LIGHT_THEME_LINE_COLOUR)
        } else {
            rgb(self.foreground)
        };
        if let &[centre] = pixels {
            let dot = Circle::new(centre, self.scaled(DOT_RADIUS), colour.filled());
            return self.page.draw(&dot);
        }
        match self.chart.format {
            ChartFormat::Png => self.draw_line_on_bitmap(pixels, colour),
            ChartFormat::Svg => {
                let style = colour.stroke_width(self.scaled(LINE_WIDTH));
                self.page.draw(&PathElement::new(pixels, style))
            }
        }
    }

    /// Draws a thick line as thin lines side by side. On a bitmap, plotters would fill a thick line
    /// as one polygon, whose sharp corners reach far past the points.
    fn draw_line_on_bitmap(&self, pixels: &[(i32, i32)], colour: RGBColor) -> DrawResult<B> {
        let width = self.scaled(LINE_WIDTH) as i32;
        // The offsets are centred on the line. For a width of 3, they are -1, 0 and 1.
        let first_offset = -(width / 2);
        let offsets = first_offset..first_offset + width;
        for dy in offsets.clone() {
            for dx in offsets.clone() {
                let shifted: Vec<_> = pixels.iter().map(|&(x, y)| (x + dx, y + dy)).collect();
                self.page.draw(&PathElement::new(shifted, colour))?;
            }
        }
        Ok(())
    }

    /// Converts one of the sizes at the top of this file to pixels on this page.
    fn scaled(&self, size: f64) -> u32 {
        (size * self.scale) as u32
    }

    fn font(&self, size: f64) -> TextStyle<'static> {
        (FONT_FAMILY, size * self.scale)
            .into_font()
            .color(&rgb(self.foreground))
    }
}

fn rgb(colour: Colour) -> RGBColor {
    let Colour([red, green, blue]) = colour;
    RGBColor(red, green, blue)
}

/// The text for a mark on either axis. Generations and populations are whole numbers, so a mark
/// between two whole numbers gets no text.
fn axis_label(&number: &f64) -> String {
    const ROUNDING_TOLERANCE: f64 = 1e-6;

    if number >= MIN_NUMBER_WITH_EXPONENT {
        // Rounding to 11 decimal places removes floating-point noise, as in 3.0000000000000004e7.
        let rounded: f64 = format!("{number:.11e}").parse().unwrap_or(number);
        return format!("{rounded:e}");
    }
    let is_whole = (number - number.round()).abs() < ROUNDING_TOLERANCE;
    if !is_whole {
        return String::new();
    }
    // `abs` keeps zero from being written as "-0".
    with_commas(number.round().abs())
}
