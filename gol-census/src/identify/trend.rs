//! Follows a pattern's population, and says whether it is growing steadily, ever faster, or neither.

use gol::BigUint;
use hashbrown::HashSet;

use crate::Trend;

#[derive(Default)]
pub(super) struct Populations {
    /// Each age, with the population then.
    samples: Vec<(f64, f64)>,
    seen: HashSet<BigUint>,
}

impl Populations {
    /// Returns whether this population has been seen before.
    pub(super) fn record(&mut self, age: u64, population: &BigUint) -> bool {
        self.samples.push((age as f64, u64::try_from(population).map_or(f64::MAX, |count| count as f64)));
        !self.seen.insert(population.clone())
    }

    /// Each sample is in a list and a table, either of which may just have doubled.
    pub(super) fn bytes(&self) -> usize {
        self.samples.len() * 128
    }

    /// By the slope in each of the last four eighths of the run.
    pub(super) fn trend(&self) -> Trend {
        let ends = Vec::from_iter(self.samples.iter().rev().step_by((self.samples.len() / 8).max(1)).take(5));
        let slopes = Vec::from_iter(ends.array_windows().map(|[late, early]| (late.1 - early.1) / (late.0 - early.0)));
        let [last, .., first] = slopes[..] else { return Trend::Irregular };
        match (slopes.iter().all(|&slope| slope > 0.0), last / first) {
            (true, 0.75..1.3) => Trend::SteadyGrowth,
            (true, 1.3..) => Trend::FasterGrowth,
            _ => Trend::Irregular,
        }
    }
}
