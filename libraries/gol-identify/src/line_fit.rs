//! Fits a straight line to some points, by the method of least squares.

/// The line `y = slope * x + intercept`.
pub(crate) struct Line {
    pub(crate) slope: f64,
    intercept: f64,
}

impl Line {
    /// The line that best fits some `(x, y)` points.
    pub(crate) fn fit(points: &[(f64, f64)]) -> Self {
        let mean_x = mean_over(points, |x, _| x);
        let mean_y = mean_over(points, |_, y| y);
        let covariance = mean_over(points, |x, y| (x - mean_x) * (y - mean_y));
        let variance_of_x = mean_over(points, |x, _| (x - mean_x).powi(2));
        let slope = covariance / variance_of_x;
        Self {
            slope,
            intercept: mean_y - slope * mean_x,
        }
    }

    /// The value of `y` on the line at `x`.
    pub(crate) fn y_at(&self, x: f64) -> f64 {
        self.slope * x + self.intercept
    }
}

/// The mean of `value(x, y)` over all the points.
fn mean_over(points: &[(f64, f64)], value: impl Fn(f64, f64) -> f64) -> f64 {
    let sum: f64 = points.iter().map(|&(x, y)| value(x, y)).sum();
    sum / points.len() as f64
}
