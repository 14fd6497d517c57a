//! [`LookAhead`]: runs a pattern far into the future, and describes its growth if that is regular.
//!
//! An *age* is a number of generations since the start of the run. A *source* is a part of a
//! pattern that repeats and keeps making objects, such as a glider gun.
//!
//! Objects can only be named under a rule of two states with a 3x3 neighbourhood. Under other
//! rules, each `Option<&mut ClusterFinder>` here is `None`.

use gol::{BigUint, Control, Error, Universe};
use gol_objects::finder::ClusterFinder;
use gol_objects::memory::none_at_memory_limit;

use super::long_run::LongRun;
use super::period::PeriodSearch;
use super::sources::{self, FoundSources};
use super::types::Growth;
use super::{codes, other_objects};
use crate::Trend;
use crate::identity::ObjectCounts;
use crate::trend::Sample;

/// The period of the cells can be longer than the period of the population's gains. So up to this
/// many periods are tried, each longer than the last. The number is a guess, and each further
/// period costs a longer run.
const MAX_PERIODS_TO_TRY: usize = 4;

/// What was observed by running a pattern far ahead.
pub(crate) struct LookAhead {
    /// How the pattern grows, if its growth is regular.
    pub(crate) growth: Option<Growth>,
    pub(crate) trend: Trend,
    last_sample: Sample,
}

impl LookAhead {
    /// Runs `seed` ahead. It must be on the unbounded plane, and near the origin.
    pub(crate) fn run(
        seed: &Universe,
        finder: Option<&mut ClusterFinder>,
        control: &Control,
    ) -> Result<Self, Error> {
        let long_run = LongRun::new(seed, control)?;
        let trend = long_run.trend();
        let last_sample = long_run.last_sample();
        let growth = match trend {
            Trend::FasterGrowth if long_run.is_quadratic() => Some(Growth::Quadratic {
                observed_until: last_sample.age,
            }),
            Trend::SteadyGrowth if long_run.is_long_enough() => {
                // At the memory limit, `none_at_memory_limit` gives `None` in place of an error.
                none_at_memory_limit(find_linear_growth(&long_run, finder, control))?
            }
            _ => None,
        };
        Ok(Self {
            growth,
            trend,
            last_sample,
        })
    }

    /// Whether the pattern was still growing at an age that is more than twice `age`.
    pub(crate) fn shows_growth_long_after(&self, age: u64) -> bool {
        let was_growing = matches!(self.trend, Trend::SteadyGrowth | Trend::FasterGrowth);
        was_growing && self.last_sample.age / 2 > age
    }

    /// Whether these observations still hold, given that the pattern has `population` at `age`.
    ///
    /// If `age` is beyond the last sample, they hold only if the growth was regular and predicts
    /// `population` to within a factor of two.
    pub(crate) fn is_consistent_with(&self, age: u64, population: &BigUint) -> bool {
        if age <= self.last_sample.age {
            return true;
        }
        let exponent = match self.growth {
            Some(Growth::Linear { .. }) => 1,
            Some(Growth::Quadratic { .. }) => 2,
            None => return false,
        };
        let age_ratio = age as f64 / self.last_sample.age as f64;
        let predicted = self.last_sample.population as f64 * age_ratio.powi(exponent);
        let actual = match u128::try_from(population) {
            Ok(population) => population as f64,
            Err(_) => f64::MAX,
        };
        (0.5..2.0).contains(&(actual / predicted))
    }
}

/// Tries each period that fits the population's gains, until one of them reveals the sources.
fn find_linear_growth(
    long_run: &LongRun,
    mut finder: Option<&mut ClusterFinder>,
    control: &Control,
) -> Result<Option<Growth>, Error> {
    let observed_until = long_run.last_sample().age;
    for checkpoint in long_run.checkpoints_to_study() {
        let mut search = PeriodSearch::new(long_run, checkpoint, control)?;
        for _ in 0..MAX_PERIODS_TO_TRY {
            let Some(period) = search.next_period()? else {
                break;
            };
            let steady = search.snapshot()?;
            let finder = finder.as_deref_mut();
            let growth = describe_linear_growth(&steady, period, observed_until, finder, control)?;
            if growth.is_some() {
                return Ok(growth);
            }
        }
    }
    Ok(None)
}

/// Describes `steady`, a pattern that gains the same number of cells in each `population_period`.
/// Returns `None` if no source is found.
fn describe_linear_growth(
    steady: &Universe,
    population_period: u64,
    observed_until: u64,
    mut finder: Option<&mut ClusterFinder>,
    control: &Control,
) -> Result<Option<Growth>, Error> {
    let Some(found) = sources::find(steady, population_period, finder.as_deref_mut(), control)?
    else {
        return Ok(None);
    };
    let FoundSources {
        sources,
        common_period,
        growing_part,
    } = found;

    let mut apgcode = None;
    let mut other_objects = ObjectCounts::new();
    if let Some(finder) = finder {
        apgcode =
            codes::yl_code_of_pattern(&growing_part, population_period, common_period, control)?;
        match other_objects::count(steady, common_period, &sources, finder, control) {
            Ok(counts) => other_objects = counts,
            // The growth is still worth reporting without the other objects.
            Err(Error::MemoryLimit { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Some(Growth::Linear {
        sources,
        other_objects,
        apgcode,
        observed_until,
    }))
}
