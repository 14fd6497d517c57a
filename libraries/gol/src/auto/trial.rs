//! The budget for trials: how much time `auto` may lose, against plain stepping, on a backend such
//! as HashLife.
//!
//! Such a backend is slow until it has remembered enough, so its speed cannot be foreseen. It keeps
//! the pattern for as long as it is faster than the stepper. The policy ends a trial when the
//! budget is spent.

use gol_core::{Rule, Universe};

use super::workload::{Workload, blocks};

/// Trials that fail may add this share to the whole run. With half of it, HashLife is dropped from
/// some large guns just before it pulls ahead.
const SHARE_OF_THE_RUN: f64 = 1.0 / 6.0;
/// On a seed of repeated parts, a trial is likely to succeed, so more is risked on it.
const SHARE_IF_REPETITIVE: f64 = 1.0 / 4.0;
/// A run that looks long may soon end, if the pattern settles. So the budget is also held to a
/// multiple of the time stepped so far. With this one, a steady pattern goes to HashLife for good
/// after a handful of hand-overs.
const TIMES_STEPPED: f64 = 8.0;
/// Chaos that is dying down is HashLife's worst case, and gets cheaper to step by the moment. It is
/// tried only enough that a wrong diagnosis ends.
const TIMES_STEPPED_IF_COOLING: f64 = 1.0 / 32.0;
/// A pattern is cooling when its population or its activity falls to this share. Oscillators and
/// guns seldom swing so far below their last low.
const FALL: f64 = 0.95;
/// A seed is repetitive if its average block occurs this often. Chance gives almost no repeats,
/// even in ash.
const REPEATS: f64 = 3.0;
/// With fewer blocks than this, stepping is so cheap that a first slice of it loses nothing.
const MIN_REPETITIVE_BLOCKS: f64 = 256.0;

#[derive(Debug, Default)]
pub(super) struct Budget {
    /// Whether the seed is made of repeated parts, and has not been stepped yet.
    is_repetitive: bool,
    seconds_stepped: f64,
    /// The population and the awake tiles, each when it last fell.
    lows: [Option<f64>; 2],
    /// How many generations had been run at the later of those falls.
    last_fall: f64,
}

impl Budget {
    pub(super) fn for_seed(seed: &Universe) -> Self {
        let blocks = blocks(seed.pattern());
        let repeats = is_for_machines(seed.rule())
            || blocks > REPEATS * seed.pattern().distinct_block_count() as f64;
        Self {
            is_repetitive: blocks > MIN_REPETITIVE_BLOCKS && repeats,
            ..Self::default()
        }
    }

    pub(super) fn is_repetitive(&self) -> bool {
        self.is_repetitive
    }

    pub(super) fn seconds_stepped(&self) -> f64 {
        self.seconds_stepped
    }

    /// Takes note of some stepping, after which `generations` have been run in all.
    pub(super) fn add_stepping(&mut self, seconds: f64, workload: &Workload, generations: f64) {
        self.is_repetitive = false;
        self.seconds_stepped += seconds;
        let now = [workload.population, workload.awake_tiles];
        for (low, now) in self.lows.iter_mut().zip(now) {
            if low.is_none_or(|low| now < FALL * low) {
                (*low, self.last_fall) = (Some(now), generations);
            }
        }
    }

    /// The seconds that trials may lose in all, if stepping to the end would take
    /// `seconds_to_finish`.
    pub(super) fn seconds(&self, seconds_to_finish: f64, generations: f64) -> f64 {
        if self.is_repetitive {
            return SHARE_IF_REPETITIVE * seconds_to_finish;
        }
        // It is cooling if it fell in the later half of the run so far.
        let times = if self.last_fall > generations / 2.0 {
            TIMES_STEPPED_IF_COOLING
        } else {
            TIMES_STEPPED
        };
        (times * self.seconds_stepped)
            .min(SHARE_OF_THE_RUN * (self.seconds_stepped + seconds_to_finish))
    }
}

/// Whether a large seed is likely to be wires and tapes, which repeat in pieces far smaller than a
/// block. If it is a soup, that soon shows.
fn is_for_machines(rule: &Rule) -> bool {
    let has_a_fast_stepper = rule.as_generations().is_some() || rule.as_history().is_some();
    rule.number_of_states() > 2 && rule.as_larger_than_life().is_none() && !has_a_fast_stepper
}
