//! Thins out the points of a chart as they arrive, so that memory does not grow with their number.
//!
//! The horizontal axis is cut into narrow columns. Of the points in each column, only the lowest
//! and the highest are kept, because a line through those covers the same pixels as a line through
//! all of them.

/// The number of columns. No chart is more than this many pixels wide, so a column is never wider
/// than a pixel.
const COLUMN_COUNT: f64 = 16384.0;

/// One point on the chart.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point {
    /// The number of generations since the start of the run.
    pub(super) age: f64,
    pub(super) population: f64,
}

/// Collects points, and keeps only those that affect the picture.
pub(super) struct PointThinner {
    /// The age at the right end of the axis.
    last_age: f64,
    /// The points that were kept from the columns before the current one.
    points: Vec<Point>,
    current_column: Option<ColumnExtremes>,
}

#[derive(Clone, Copy)]
struct ColumnExtremes {
    lowest: Point,
    highest: Point,
}

impl PointThinner {
    pub(super) fn new(last_age: f64) -> Self {
        Self {
            last_age,
            points: Vec::new(),
            current_column: None,
        }
    }

    /// Adds a point. Points must be added in order of age.
    pub(super) fn add(&mut self, point: Point) {
        // The last point is always kept, so that the line reaches the end of the axis.
        let is_last = point.age >= self.last_age;
        if !is_last
            && let Some(column) = &mut self.current_column
            && column_of(column.lowest, self.last_age) == column_of(point, self.last_age)
        {
            if point.population < column.lowest.population {
                column.lowest = point;
            } else if point.population > column.highest.population {
                column.highest = point;
            }
            return;
        }

        self.finish_column();
        self.current_column = Some(ColumnExtremes {
            lowest: point,
            highest: point,
        });
    }

    /// Returns the points that were kept, in order of age.
    pub(super) fn into_points(mut self) -> Vec<Point> {
        self.finish_column();
        self.points
    }

    fn finish_column(&mut self) {
        let Some(ColumnExtremes { lowest, highest }) = self.current_column.take() else {
            return;
        };
        if lowest == highest {
            self.points.push(lowest);
        } else if lowest.age <= highest.age {
            self.points.extend([lowest, highest]);
        } else {
            self.points.extend([highest, lowest]);
        }
    }
}

/// The number of the column that `point` is in. Rounding up gives age 0 a column to itself, so the
/// first point is always kept.
fn column_of(point: Point, last_age: f64) -> f64 {
    (point.age / last_age * COLUMN_COUNT).ceil()
}
