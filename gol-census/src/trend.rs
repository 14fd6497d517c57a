//! `Trend`: whether a population is growing steadily, ever faster, or neither.

use std::fmt;

/// What the population did in the last three quarters of the longest run that was made. It proves nothing.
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
    /// From ages in order, each with the population then. It goes by the slope in each of four stretches, of which
    /// the last starts at about three times the age that the first does.
    pub(crate) fn of(samples: &[(u64, i128)]) -> Self {
        let Some(&(end, _)) = samples.last() else { return Self::Irregular };
        let at = |share: f64| samples[samples.partition_point(|&(age, _)| age as f64 <= share * end as f64).max(1) - 1];
        let ends = [0.25, 0.4, 0.5, 0.75, 1.0].map(at);
        let slope = |[early, late]: &[(u64, i128); 2]| (late.1 - early.1) as f64 / (late.0 - early.0) as f64;
        let slopes = Vec::from_iter(ends.array_windows().map(slope));
        // A large oscillator's population can rise by chance, but not by much.
        let has_grown = slopes.iter().all(|&slope| slope > 0.0) && ends[4].1 - ends[0].1 > ends[0].1 / 4;
        match slopes[3] / slopes[0] {
            0.7..1.5 if has_grown => Self::SteadyGrowth,
            1.5.. if has_grown => Self::FasterGrowth,
            _ => Self::Irregular,
        }
    }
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
