//! Limits the time that the `auto` backend may lose by trying HashLife.
//!
//! A *stepping* backend computes every generation, at a speed that can be predicted. HashLife is
//! slow until it has cached enough results, and may then be far faster. The only way to find out is
//! a *trial*, in which it runs the pattern for a while. Any time that it takes beyond what stepping
//! would have taken is *lost*, and the trial ends when the losses exceed the budget.
//!
//! The *seed* is the pattern that was loaded.

use gol_core::Universe;

use super::seed_traits::SeedTraits;
use super::slice::Slice;
use super::workload::Workload;

/// Failed trials may add this fraction to the time of the whole run. If the value were halved, the
/// trials on some large glider guns would end just before HashLife overtook stepping.
const MAX_LOSS_FRACTION: f64 = 1.0 / 6.0;
/// On a seed that looks like a *machine*, a trial is likely to succeed, so more is risked on it.
/// HashLife overtakes stepping on Golly's guns and circuits after a fifth to a half of the time.
const MAX_LOSS_FRACTION_FOR_MACHINE: f64 = 1.0 / 2.0;

/// A caller that asks for fewer generations than this at a time keeps HashLife from taking long
/// steps. A trial is then unlikely to succeed, so little is risked on it.
const MIN_LONG_REQUEST_GENERATIONS: f64 = 16.0;
const MAX_LOSS_FRACTION_FOR_SHORT_REQUESTS: f64 = 1.0 / 24.0;

/// Except for a machine, the budget is also at most this many seconds for each second of stepping
/// so far. That is because a run that looks long may end soon, if the pattern settles. With this
/// value, a steady pattern stays on HashLife after a handful of switches between backends.
const MAX_LOSS_PER_SECOND_STEPPED: f64 = 8.0;
/// This replaces the value above under a Life-like rule, where stepping is fastest and so hardest
/// to beat. With the value above, methuselahs take up to twice as long as on tiles alone.
const MAX_LOSS_PER_SECOND_STEPPED_IF_LIFE_LIKE: f64 = 1.0 / 2.0;
/// This replaces both values while a chaotic pattern is dying down. HashLife is at its slowest
/// on such a pattern, and stepping gets ever cheaper. Trials still get a little time, in case the
/// pattern only seems to be dying down.
const MAX_LOSS_PER_SECOND_STEPPED_IF_DYING_DOWN: f64 = 1.0 / 32.0;

/// However little has been stepped, a run that looks very long may lose this much at once. It is
/// enough for HashLife to learn a small gun.
const MAX_HEAD_START_SECONDS: f64 = 0.001;
/// That head start is at most this fraction of the time of the whole run.
const HEAD_START_FRACTION: f64 = 1.0 / 64.0;

/// A pattern reaches a *new low* when its population, or its number of changing tiles, falls below
/// this fraction of the last low. Oscillators and guns seldom swing that far.
const NEW_LOW_FRACTION: f64 = 0.95;

/// The time of a generation reaches a new low when it falls below this fraction of the last one.
/// It falls while the caches warm up, too. Timings are noisy, so the fall must be a large one.
const NEW_LOW_FRACTION_OF_TIME: f64 = 0.7;

/// The facts about a run that decide how much time trials may lose.
#[derive(Debug, Default)]
pub(super) struct TrialBudget {
    seed: SeedTraits,
    /// Whether the caller asks for only a few generations at a time.
    has_short_requests: bool,
    seconds_stepped: f64,
    /// The population at its last new low.
    population_low: Option<f64>,
    /// The number of awake (changing) tiles, when that number last reached a new low.
    awake_tiles_low: Option<f64>,
    /// The seconds that a generation took, at their last new low.
    time_low: Option<f64>,
    generations_stepped: f64,
    /// How many generations had been stepped at the latest of those three lows.
    generations_at_last_low: f64,
}

impl TrialBudget {
    pub(super) fn for_seed(seed: &Universe, population: f64) -> Self {
        let traits = SeedTraits::of(seed, population);
        Self {
            seed: traits,
            // Any other seed is taken to be dying down, until it has shown that it is not.
            population_low: traits.is_machine.then_some(population),
            ..Self::default()
        }
    }

    /// Whether a run of this length should start with a trial, before any stepping.
    pub(super) fn starts_with_trial(&self, generations: f64) -> bool {
        let has_stepped = self.generations_stepped > 0.0;
        !has_stepped
            && self
                .seed
                .min_generations_for_hashlife
                .is_some_and(|min| generations >= min)
    }

    /// Records how many generations the caller has asked for, before it looks at the pattern again.
    pub(super) fn record_request(&mut self, generations: f64) {
        self.has_short_requests = generations < MIN_LONG_REQUEST_GENERATIONS;
    }

    pub(super) fn seconds_stepped(&self) -> f64 {
        self.seconds_stepped
    }

    /// Records a slice of stepping, and the pattern's measurements after it.
    pub(super) fn add_stepping(&mut self, slice: Slice, workload: &Workload) {
        self.seconds_stepped += slice.seconds;
        self.generations_stepped += slice.generations;
        let mut has_new_low = record_low(
            &mut self.population_low,
            workload.population,
            NEW_LOW_FRACTION,
        );
        // A machine's activity swings widely, so only its population shows that it is dying down.
        if !self.seed.is_machine {
            let time = slice.seconds / slice.generations;
            has_new_low |= record_low(
                &mut self.awake_tiles_low,
                workload.awake_tiles,
                NEW_LOW_FRACTION,
            );
            has_new_low |= record_low(&mut self.time_low, time, NEW_LOW_FRACTION_OF_TIME);
        }
        if has_new_low {
            self.generations_at_last_low = self.generations_stepped;
        }
    }

    /// The seconds that all trials together may lose, if stepping through the rest of the run would
    /// take `seconds_to_finish`.
    pub(super) fn max_seconds_lost(&self, seconds_to_finish: f64) -> f64 {
        let whole_run_seconds = self.seconds_stepped + seconds_to_finish;
        if self.has_short_requests && !self.seed.is_repetitive {
            return MAX_LOSS_FRACTION_FOR_SHORT_REQUESTS * whole_run_seconds;
        }
        // A pattern is dying down if it reached a new low in the second half of its stepping.
        let is_dying_down = self.generations_at_last_low > self.generations_stepped / 2.0;
        if self.seed.is_machine && !is_dying_down {
            return MAX_LOSS_FRACTION_FOR_MACHINE * whole_run_seconds;
        }
        let loss_per_second_stepped = if is_dying_down {
            MAX_LOSS_PER_SECOND_STEPPED_IF_DYING_DOWN
        } else if self.seed.is_life_like {
            MAX_LOSS_PER_SECOND_STEPPED_IF_LIFE_LIKE
        } else {
            MAX_LOSS_PER_SECOND_STEPPED
        };
        let limit_by_time_so_far = loss_per_second_stepped * self.seconds_stepped;
        let head_start = MAX_HEAD_START_SECONDS.min(HEAD_START_FRACTION * whole_run_seconds);
        limit_by_time_so_far
            .max(head_start)
            .min(MAX_LOSS_FRACTION * whole_run_seconds)
    }
}

/// If `value` is below `fraction` of `low`, makes it the new low and returns true.
fn record_low(low: &mut Option<f64>, value: f64, fraction: f64) -> bool {
    let is_new_low = low.is_none_or(|low| value < fraction * low);
    if is_new_low {
        *low = Some(value);
    }
    is_new_low
}
