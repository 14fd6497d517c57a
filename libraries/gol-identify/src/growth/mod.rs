//! Tells how a pattern grows, by running it far ahead.
//!
//! `far` samples its population up to about generation 10^12, which gives the order of growth. If
//! that is linear, `period` finds the period of the population, and `sources` the guns, puffers and
//! rakes, by their `landmarks`. `products` names what each one makes, and `bystanders` what else is
//! there. `codes` has Catagolue's names for things that grow, and `ash` finds those things among
//! what a soup leaves.
//!
//! Each step has a budget of work, not of time, so with 512 MiB an answer is the same on every
//! machine.

mod ash;
mod bystanders;
mod chaos;
mod codes;
mod far;
mod landmarks;
mod period;
mod products;
mod source;
mod sources;

use std::collections::BTreeMap;

use gol::{BigUint, Control, Error, Universe};
use gol_objects::finder::ClusterFinder;
use gol_objects::memory::within_memory;

use crate::Trend;
pub use ash::objects_of_growing_soup;
pub use chaos::{is_chaos, is_mess};
use far::FarRun;
use period::PeriodSearch;
pub use source::{Source, SourceKind};
use sources::Sources;

/// A population can have a period that the cells do not, so this many are tried.
const MAX_PERIODS: usize = 4;

/// Regular growth. It is observed, and not proved: something could yet end it after
/// `observed_until`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// The population gains the same in each period, exactly, at every generation that was sampled.
    #[non_exhaustive]
    Linear {
        /// Never empty, and the largest first. What moves at one velocity is one source.
        sources: Vec<Source>,
        /// The objects that were found to be neither part of a source nor made by one, by apgcode.
        other_objects: BTreeMap<String, u64>,
        /// Catagolue's name for the growth, which starts with `yl`. It has none for a period of
        /// 4,800 or more.
        apgcode: Option<String>,
        /// The last generation that was sampled.
        observed_until: u64,
    },
    /// Over the last six doublings of time, the population went as a power of it between 1.95 and
    /// 2.05.
    #[non_exhaustive]
    Quadratic {
        /// The last generation that was sampled.
        observed_until: u64,
    },
}

impl Growth {
    /// The last generation at which it was seen, counted from the pattern's own.
    pub fn observed_until(&self) -> u64 {
        let (Self::Linear { observed_until, .. } | Self::Quadratic { observed_until }) = self;
        *observed_until
    }
}

/// What was seen far ahead.
pub(crate) struct Outlook {
    pub(crate) growth: Option<Growth>,
    pub(crate) trend: Trend,
    /// The last age, and the population then.
    pub(crate) reached: u64,
    population: i128,
}

impl Outlook {
    /// Whether it still stands, given the population at some age. Past its own last, only regular
    /// growth can.
    pub(crate) fn agrees_with(&self, age: u64, population: &BigUint) -> bool {
        let power = if matches!(self.growth, Some(Growth::Quadratic { .. })) {
            2
        } else {
            1
        };
        let expected = self.population as f64 * (age as f64 / self.reached as f64).powi(power);
        let ratio =
            u128::try_from(population).map_or(f64::MAX, |population| population as f64) / expected;
        age <= self.reached || (self.growth.is_some() && (0.5..2.0).contains(&ratio))
    }
}

/// The seed is near the origin of the unbounded plane. Only a two-state rule of range 1 has a
/// `finder`.
pub(crate) fn look_ahead(
    seed: &Universe,
    finder: Option<&mut ClusterFinder>,
    control: &Control,
) -> Result<Outlook, Error> {
    let far = FarRun::of(seed, control)?;
    let trend = Trend::of(&far.samples);
    let reached = far.reached();
    let growth = match trend {
        Trend::FasterGrowth if far.is_quadratic() => Some(Growth::Quadratic {
            observed_until: reached,
        }),
        Trend::SteadyGrowth if far.is_far_enough() => within_memory(linear(&far, finder, control))?,
        _ => None,
    };
    Ok(Outlook {
        growth,
        trend,
        reached,
        population: far.samples.last().map_or(0, |&(_, population)| population),
    })
}

fn linear(
    far: &FarRun,
    mut finder: Option<&mut ClusterFinder>,
    control: &Control,
) -> Result<Option<Growth>, Error> {
    for start in far.starts() {
        let mut search = PeriodSearch::new(far, start, control)?;
        for _ in 0..MAX_PERIODS {
            let Some((steady, period)) = search.next()? else {
                break;
            };
            if let Some(Sources {
                sources,
                lap,
                growing,
            }) = sources::of(&steady, period, finder.as_deref_mut(), control)?
            {
                let apgcode = if finder.is_some() {
                    codes::linear_with_lap(&growing, period, lap, control)?
                } else {
                    None
                };
                let bystanders = finder.map(|finder| {
                    within_memory(bystanders::of(&steady, lap, &sources, finder, control).map(Some))
                });
                let other_objects = bystanders.transpose()?.flatten().unwrap_or_default();
                return Ok(Some(Growth::Linear {
                    sources,
                    other_objects,
                    apgcode,
                    observed_until: far.reached(),
                }));
            }
        }
    }
    Ok(None)
}
