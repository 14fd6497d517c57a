//! Runs a pattern, and samples its population for a chart.
//!
//! The *age* of a sample is its number of generations since the start of the run.

use gol::{BigUint, Error, Simulation, Soup};
use num_traits::ToPrimitive;

use super::points::{Point, PointThinner};
use crate::failure::{CommandResult, Context, Failure};

/// The most intervals that a run is cut into, unless `--every` is given. There is a sample at the
/// end of each interval, so a chart of the default size has several samples for each pixel.
const DEFAULT_MAX_INTERVALS: u32 = 8192;

/// A longer run than this gets fewer samples. It is likely to use HashLife, the backend that jumps
/// over many generations at once, and each sample then needs a costly jump of its own.
const LONG_RUN_GENERATIONS: u32 = 1 << 20;
const MAX_INTERVALS_IN_LONG_RUN: u32 = 1024;

/// The most intervals that `--every` may ask for.
const MAX_REQUESTED_INTERVALS: u32 = 1_000_000;

/// Evenly spaced samples would hide any oscillation whose period divides their spacing. So unless
/// `--every` is given, each sample is delayed by a random *jitter* of fewer generations than this.
///
/// The number is small because each jitter gives a jump of another length, for which HashLife
/// cannot reuse the results that it has cached.
const MAX_JITTER_CHOICES: u32 = 8;

/// The largest number on an axis. It leaves room in an `f64` for the arithmetic of the labels.
const MAX_AXIS_VALUE: f64 = 1e300;

/// The ages at which the population is sampled.
pub(super) struct SamplingPlan {
    last_age: BigUint,
    /// The generations between samples, before any jitter.
    interval: BigUint,
    /// Each sample is delayed by fewer generations than this, so 1 means no jitter.
    jitter_choices: u32,
}

impl SamplingPlan {
    /// A plan for a run of `generations`. `requested_interval` is the value of `--every`.
    pub(super) fn new(
        generations: &BigUint,
        requested_interval: Option<&BigUint>,
    ) -> CommandResult<Self> {
        // A run that is too long for the axis is refused before it starts.
        to_axis_value(generations).context("-g")?;
        let last_age = generations.clone();

        if let Some(interval) = requested_interval {
            if *generations > interval * MAX_REQUESTED_INTERVALS {
                return Err(Failure::usage(
                    "--every: the chart would have more than the limit of a million points",
                ));
            }
            return Ok(Self {
                last_age,
                interval: interval.clone(),
                jitter_choices: 1,
            });
        }

        let interval = default_interval(generations);
        // The jitter is less than the interval, so that the samples stay in order.
        let jitter_choices = u32::try_from(&interval)
            .unwrap_or(u32::MAX)
            .min(MAX_JITTER_CHOICES);
        Ok(Self {
            last_age,
            interval,
            jitter_choices,
        })
    }

    /// Advances `simulation` to the last age, and returns the points to draw.
    pub(super) fn sample(&self, mut simulation: Simulation) -> CommandResult<Vec<Point>> {
        let mut thinner = PointThinner::new(to_axis_value(&self.last_age)?);
        let mut age = BigUint::ZERO;
        for next_index in 1.. {
            thinner.add(Point {
                age: to_axis_value(&age)?,
                population: to_axis_value(&simulation.population()?)?,
            });
            if age == self.last_age {
                break;
            }
            let next_age = self.age_of_sample(next_index);
            simulation
                .advance_big(&(&next_age - age))
                .map_err(Failure::during_run)?;
            age = next_age;
        }
        Ok(thinner.into_points())
    }

    fn age_of_sample(&self, index: u64) -> BigUint {
        // `seed_in_series` serves here only as a source of random numbers. The series is fixed, so
        // the same command always draws the same chart.
        const SERIES: u64 = 0;
        let random_number = Soup::seed_in_series(SERIES, index);
        let jitter = random_number % u64::from(self.jitter_choices);
        let age = &self.interval * index + jitter;
        age.min(self.last_age.clone())
    }
}

/// The generations between samples if `--every` is not given. This is the smallest power of two
/// that keeps the number of intervals within its limit.
fn default_interval(generations: &BigUint) -> BigUint {
    let max_intervals = if *generations > BigUint::from(LONG_RUN_GENERATIONS) {
        MAX_INTERVALS_IN_LONG_RUN
    } else {
        DEFAULT_MAX_INTERVALS
    };
    let mut interval = BigUint::from(1u32);
    while &interval * max_intervals < *generations {
        interval *= 2u32;
    }
    interval
}

fn to_axis_value(number: &BigUint) -> Result<f64, Error> {
    match number.to_f64() {
        Some(value) if value <= MAX_AXIS_VALUE => Ok(value),
        _ => Err(Error::SizeLimit("a chart's axes end at 10^300".into())),
    }
}
