//! Keeps the points of a chart that can be seen, so that memory does not grow with their number.

/// The run is cut into this many columns: at least one for each pixel of the widest chart.
const COLUMNS: f64 = 16384.0;

/// An age, and the population then.
type Point = (f64, f64);

/// Of the points in one column, only the lowest and the highest are kept. A line through those
/// covers the same pixels.
pub(super) struct Points {
    last_age: f64,
    kept: Vec<Point>,
    /// The lowest and the highest point of the latest column.
    extremes: Option<[Point; 2]>,
}

impl Points {
    pub(super) fn new(last_age: f64) -> Self {
        Self {
            last_age,
            kept: Vec::new(),
            extremes: None,
        }
    }

    /// They come in order of age.
    pub(super) fn add(&mut self, age: f64, population: f64) {
        let column_of = |age: f64| (age / self.last_age * COLUMNS).ceil();
        let point = (age, population);
        match &mut self.extremes {
            // The last point is always kept, so that the line reaches the end of the axis.
            Some([lowest, highest])
                if column_of(lowest.0) == column_of(age) && age < self.last_age =>
            {
                if population < lowest.1 {
                    *lowest = point;
                } else if population > highest.1 {
                    *highest = point;
                }
            }
            _ => {
                self.end_column();
                self.extremes = Some([point; 2]);
            }
        }
    }

    pub(super) fn into_vec(mut self) -> Vec<Point> {
        self.end_column();
        self.kept
    }

    fn end_column(&mut self) {
        let Some(mut extremes) = self.extremes.take() else {
            return;
        };
        extremes.sort_by(|one, other| one.0.total_cmp(&other.0));
        let [first, second] = extremes;
        self.kept.push(first);
        if second != first {
            self.kept.push(second);
        }
    }
}
