//! `Trend`: whether a population is growing steadily, ever faster, or neither.

use std::fmt;

/// What the population did in all but the first sixteenth of the longest run that was made. It
/// proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trend {
    /// It rose by about the same in each stretch, as a gun's or a puffer's does.
    SteadyGrowth,
    /// It rose by more in each stretch, as a breeder's does.
    FasterGrowth,
    /// It showed neither.
    Irregular,
}

impl Trend {
    /// From ages in order, starting at 0, each with the population then.
    pub(crate) fn of(samples: &[(u64, i128)]) -> Self {
        match power_of_growth(samples, 16) {
            Some(0.8..1.25) => Self::SteadyGrowth,
            Some(1.25..) => Self::FasterGrowth,
            _ => Self::Irregular,
        }
    }
}

/// The power of the age that best fits the cells gained, over the last so many-fold of the age.
/// `None` unless the population has doubled, and each sample is within a factor of two of the fit.
pub(crate) fn power_of_growth(samples: &[(u64, i128)], span: u64) -> Option<f64> {
    let &(_, start) = samples.first()?;
    let &(end, last) = samples.last()?;
    let recent = samples
        .iter()
        .filter(|&&(age, _)| age > 0 && age >= end / span);
    let points = Vec::from_iter(
        recent.map(|&(age, population)| ((age as f64).ln(), ((population - start) as f64).ln())),
    );
    let (slope, offset) = best_line(&points);
    let is_close = |&(x, y): &(f64, f64)| (slope * x + offset - y).abs() < 2f64.ln();
    (last / 2 >= start && points.len() >= 3 && points.iter().all(is_close)).then_some(slope)
}

/// The slope and the offset of the line with the least squares of errors.
pub(crate) fn best_line(points: &[(f64, f64)]) -> (f64, f64) {
    let mean = |value: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| value(x, y)).sum::<f64>() / points.len() as f64
    };
    let mean_x = mean(&|x, _| x);
    let mean_y = mean(&|_, y| y);
    let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
    (slope, mean_y - slope * mean_x)
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SteadyGrowth => "steady growth",
            Self::FasterGrowth => "ever faster growth",
            Self::Irregular => "no steady growth",
        })
    }
}
