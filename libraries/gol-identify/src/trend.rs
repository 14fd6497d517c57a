//! [`Trend`]: whether a population is growing steadily, ever faster, or neither.
//!
//! An *age* is a number of generations since the start of a run. The *gain* is how much the
//! population has risen since the start. If the gain is proportional to `age^k`, then a plot of
//! `ln(gain)` against `ln(age)` is a straight line with slope `k`. So fitting that line to some
//! samples gives `k`, the *growth exponent*.

use std::fmt;

use crate::line_fit::Line;

/// A trend is judged on the samples from `last_age / TREND_AGE_RATIO` to `last_age`. Earlier
/// samples would show how the pattern starts, and not how it goes on.
const TREND_AGE_RATIO: u64 = 16;
/// Any two points fit a line, so a fit means nothing with fewer samples than this.
const MIN_SAMPLES: usize = 3;

/// How the population changed in the longest run that was made, ignoring the first sixteenth of
/// that run. A trend is an observation, and proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trend {
    /// The population rose at a roughly constant rate, as that of a glider gun does.
    SteadyGrowth,
    /// The population rose at an increasing rate, as that of a pattern that makes guns does.
    FasterGrowth,
    /// The population showed neither kind of growth.
    Irregular,
}

/// The population of a pattern at one age.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    pub(crate) age: u64,
    /// The population is signed so that populations can be subtracted.
    pub(crate) population: i128,
}

impl Trend {
    /// The trend of some samples, which must be in order of age and start at age 0.
    pub(crate) fn of(samples: &[Sample]) -> Self {
        // Linear growth has the exponent 1. Anything from 1 / 1.25 to 1.25 counts as linear.
        match growth_exponent(samples, TREND_AGE_RATIO) {
            Some(0.8..1.25) => Self::SteadyGrowth,
            Some(1.25..) => Self::FasterGrowth,
            _ => Self::Irregular,
        }
    }
}

/// The growth exponent that best fits the samples from `last_age / age_ratio` to `last_age`.
///
/// Returns `None` if the population has not doubled since the first sample, or if the fit is poor:
/// some sample's gain is off by a factor of two or more.
pub(crate) fn growth_exponent(samples: &[Sample], age_ratio: u64) -> Option<f64> {
    let first = samples.first()?;
    let last = samples.last()?;
    let has_doubled = last.population / 2 >= first.population;
    if !has_doubled {
        return None;
    }

    let mut points = Vec::new();
    for sample in samples {
        if sample.age > 0 && sample.age >= last.age / age_ratio {
            // A gain of 0 or less has no finite logarithm, so no line will fit it.
            let gain = sample.population - first.population;
            let log_age = (sample.age as f64).ln();
            let log_gain = (gain as f64).ln();
            points.push((log_age, log_gain));
        }
    }
    if points.len() < MIN_SAMPLES {
        return None;
    }

    let line = Line::fit(&points);
    let max_error = f64::ln(2.0);
    let fits_every_point = points
        .iter()
        .all(|&(log_age, log_gain)| (line.y_at(log_age) - log_gain).abs() < max_error);
    fits_every_point.then_some(line.slope)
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
