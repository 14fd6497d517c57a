//! Decides which backend should run the pattern for the `auto` backend. This module only does
//! arithmetic on measurements, and runs nothing itself.
//!
//! The backends are called *candidates*, and are named by their index in a table. They are of two
//! kinds:
//!
//! - A *stepping* backend computes every generation, so its cost can be estimated from the
//!   [`Workload`]. The cheapest of these is the default.
//! - The cost of HashLife is unknown, so it is given *trials*. The time that it takes beyond what
//!   stepping would have taken is *lost*, and a [`TrialBudget`] limits that.
//!
//! A decision is made after each *slice*, which is a short period of running. A *switch* moves the
//! pattern to another backend. A *block* is a square of 64x64 cells.
//!
//! The constants are rough estimates. They affect only the speed of a run, and never its result.

use gol_core::Universe;

use super::candidates::{Candidate, has_two_state_3x3_rule};
use super::roster::{Choice, Roster};
use super::slice::Slice;
use super::trial_budget::TrialBudget;
use super::workload::{Workload, approximate};

const CELLS_PER_BLOCK: f64 = 64.0 * 64.0;
// Until a slice has been timed, stepping by one generation is taken to cost this much for each
// block, and this much more for each cell.
const SECONDS_PER_BLOCK_STEPPED: f64 = 100e-9;
const SECONDS_PER_CELL_STEPPED: f64 = 2e-9;
/// About how long it takes to copy one block out of one backend and into another.
const SECONDS_PER_BLOCK_COPIED: f64 = 2e-6;
/// Under a rule with more states or a longer range, stepping and copying are about this much
/// slower.
const COMPLEX_RULE_SLOWDOWN: f64 = 10.0;

/// An engine checks its deadline about ten times in a millisecond, so a slice cannot be much
/// shorter.
const MIN_SLICE_SECONDS: f64 = 0.000_15;

/// A slice lasts this fraction of the time since the last switch. The measurements between slices
/// then cost almost nothing, and noticing a change late adds at most this fraction to the time.
const SLICE_FRACTION: f64 = 1.0 / 4.0;

/// The same, for HashLife. Stopping it costs more, since it must find its way back into its step.
const TRIAL_SLICE_FRACTION: f64 = 1.0;
/// While HashLife has the pattern, stepping is taken to get slower only once the population has
/// grown by more than this factor. Much of what a pattern adds is at rest, or flies away, and
/// stepping does not compute those cells.
const MAX_GROWTH_AT_NO_COST: f64 = 8.0;

/// To take over, a stepping backend must be cheaper than the current one by this factor. Estimates
/// are only good to about a fifth, and a pattern on the borderline should stay where it is.
const MIN_COST_RATIO_TO_SWITCH: f64 = 1.2;

/// A *tile count* can mislead, which wastes a slice on the wrong backend. So every count is taken
/// to cost at least this much.
const MIN_SECONDS_PER_TILE_COUNT: f64 = 0.001;
/// The shortest interval between two *tile counts*, as a multiple of the time that one count takes.
///
/// While `dense` has the pattern, a tile count finds how many tiles are changing, or *awake*. That
/// shows whether `tile` would be cheaper. The first interval is short because a random pattern
/// calms down fastest at its start. The intervals then double.
const MIN_STEPPING_PER_TILE_COUNT: f64 = 6.0;
/// The longest interval between two tile counts, in the same unit. At this interval,
/// counting adds about 4% to the time of stepping.
const MAX_STEPPING_PER_TILE_COUNT: f64 = 24.0;

/// A stepping backend is not judged until it has run this many generations. Tiles that have just
/// been loaded are all awake, because they have no earlier generation to be compared with.
const WARM_UP_GENERATIONS: f64 = 20.0;

/// A trial starts only if the budget can pay for this many switches. Two of them move the pattern
/// in and out. The time of the other two is the shortest run that makes those moves worthwhile.
const MIN_TRIAL_LENGTH_IN_SWITCHES: f64 = 4.0;

/// A trial copies the pattern this many times: out of the old backend, into the new one, and then
/// both again on the way back. Only the load into the new backend is timed, so its time is
/// multiplied by this number.
const TRIAL_OVERHEAD_IN_LOADS: f64 = 4.0;

/// The last measurement of a stepping backend's speed.
#[derive(Clone, Copy, Debug)]
struct SteppingSpeed {
    seconds_per_generation: f64,
    /// The population when the speed was measured.
    population: f64,
}

/// How the time of a run stands.
#[derive(Clone, Copy)]
pub(super) struct RunTimes {
    pub(super) seconds_so_far: f64,
    /// The time that the rest of the run would take at its present speed.
    pub(super) seconds_left: f64,
    /// The time that a stepping backend takes for one generation of the whole pattern.
    pub(super) seconds_per_generation: f64,
    /// The population when it was last measured.
    pub(super) population: f64,
}

/// The measurements of one run, and the decisions that follow from them.
pub(super) struct Policy {
    pub(super) roster: Roster,
    pub(super) workload: Workload,
    pub(super) budget: TrialBudget,
    stepping_speed: SteppingSpeed,
    generations_run: f64,
    seconds_run: f64,
    /// The speed of the last slice that got anywhere, on any backend.
    seconds_per_generation: f64,
    generations_since_switch: f64,
    seconds_since_switch: f64,
    /// How long a switch is expected to take, judging by the pattern's size at the last switch.
    seconds_per_switch: f64,
    /// What is left of the current trial's budget. It is infinite while the trial is winning.
    seconds_to_lose: f64,
    seconds_stepped_at_last_tile_count: f64,
}

impl Policy {
    pub(super) fn new(candidates: &'static [Candidate], seed: &Universe) -> Self {
        let workload = Workload::of_seed(seed);
        Self {
            roster: Roster::new(candidates, seed),
            workload,
            budget: TrialBudget::for_seed(seed, workload.population),
            stepping_speed: SteppingSpeed {
                seconds_per_generation: weighted_block_count(seed) * SECONDS_PER_BLOCK_STEPPED
                    + workload.population * SECONDS_PER_CELL_STEPPED,
                population: workload.population,
            },
            generations_run: 0.0,
            seconds_run: 0.0,
            seconds_per_generation: 0.0,
            generations_since_switch: 0.0,
            seconds_since_switch: 0.0,
            seconds_per_switch: 0.0,
            seconds_to_lose: 0.0,
            seconds_stepped_at_last_tile_count: 0.0,
        }
    }

    /// Chooses the backend for a pattern that no backend has loaded yet.
    pub(super) fn first_choice(&mut self, remaining_generations: f64) -> Option<Choice> {
        self.roster.forget_limits();
        let trial_candidate = self.roster.next_trial_candidate(&self.workload);
        if self.budget.starts_with_trial(remaining_generations)
            && let Some(candidate) = trial_candidate
        {
            let reason = "the pattern seems to be made of repeated parts";
            return Some(Choice { candidate, reason });
        }
        let candidate = match self.roster.cheapest_stepping_candidate(&self.workload) {
            Some((cheapest, _)) => cheapest,
            None => trial_candidate?,
        };
        Some(self.roster.choice_of(candidate))
    }

    /// How long the current slice should last, if it is run by `current`.
    pub(super) fn slice_seconds(&self, current: usize) -> f64 {
        // A large pattern needs a long slice to get far enough to be judged. The time of a switch
        // serves as a measure of the pattern's size.
        let min_seconds = (self.seconds_per_switch / 2.0).max(MIN_SLICE_SECONDS);
        if self.roster.is_stepping_backend(current) {
            return min_seconds.max(SLICE_FRACTION * self.seconds_since_switch);
        }
        // A trial that is losing time is stopped when its budget runs out.
        let seconds = (TRIAL_SLICE_FRACTION * self.seconds_since_switch).min(self.seconds_to_lose);
        min_seconds
            .max(seconds)
            .max(SLICE_FRACTION * self.seconds_since_switch)
    }

    /// Whether `current` has run too few generations for its speed to mean anything.
    pub(super) fn is_warming_up(&self, current: usize) -> bool {
        self.roster.is_stepping_backend(current)
            && self.generations_since_switch < WARM_UP_GENERATIONS
    }

    /// Whether it is time to count the tiles that would be awake under `tile`. This is for a
    /// stepping backend that has no tiles of its own.
    pub(super) fn is_tile_count_due(&self, remaining_generations: f64) -> bool {
        // A count copies the board, so it takes about as long as a switch.
        let board_blocks = self.workload.board_area() / CELLS_PER_BLOCK;
        let count_seconds =
            (board_blocks * SECONDS_PER_BLOCK_COPIED).max(MIN_SECONDS_PER_TILE_COUNT);
        let min_interval = MIN_STEPPING_PER_TILE_COUNT * count_seconds;
        let max_interval = MAX_STEPPING_PER_TILE_COUNT * count_seconds;

        // The first choice of backend was a guess, so in a long run it is checked at once.
        let seconds_to_finish = remaining_generations * self.seconds_per_generation;
        if !self.workload.has_tile_count() && seconds_to_finish > max_interval {
            return true;
        }

        // Each interval is as long as all the stepping before it, so the intervals double.
        let seconds_before_count = self.seconds_stepped_at_last_tile_count;
        let interval = seconds_before_count.clamp(min_interval, max_interval);
        let seconds_since_count = self.budget.seconds_stepped() - seconds_before_count;
        seconds_since_count > interval
    }

    /// Starts the interval until the next count of the awake tiles.
    pub(super) fn record_tile_count(&mut self) {
        self.seconds_stepped_at_last_tile_count = self.budget.seconds_stepped();
    }

    /// Whether a slice was at least as fast as stepping was when it was last measured.
    pub(super) fn was_faster_than_stepping(&self, slice: Slice) -> bool {
        slice.seconds <= slice.generations * self.stepping_speed.seconds_per_generation
    }

    /// Records that `universe` has been loaded into `candidate`.
    pub(super) fn record_switch(
        &mut self,
        candidate: usize,
        universe: &Universe,
        seconds_loading: f64,
    ) {
        self.generations_since_switch = 0.0;
        self.seconds_since_switch = 0.0;
        self.seconds_per_switch = weighted_block_count(universe) * SECONDS_PER_BLOCK_COPIED;
        if !self.roster.is_stepping_backend(candidate) {
            self.roster.statuses[candidate].seconds_lost +=
                TRIAL_OVERHEAD_IN_LOADS * seconds_loading;
        }
    }

    pub(super) fn add_slice(&mut self, slice: Slice) {
        self.seconds_since_switch += slice.seconds;
        self.generations_since_switch += slice.generations;
        self.generations_run += slice.generations;
        self.seconds_run += slice.seconds;
        if slice.generations > 0.0 {
            self.seconds_per_generation = slice.seconds / slice.generations;
        }
    }

    pub(super) fn run_times(&self, remaining_generations: f64) -> RunTimes {
        RunTimes {
            seconds_so_far: self.seconds_run,
            population: self.workload.population,
            seconds_left: remaining_generations * self.seconds_per_generation,
            seconds_per_generation: self.stepping_speed.seconds_per_generation,
        }
    }

    /// Chooses the backend that should take over after `current` has run `slice`. Returns `None` if
    /// the pattern should stay where it is.
    pub(super) fn choice_after_slice(
        &mut self,
        current: usize,
        slice: Slice,
        remaining_generations: f64,
    ) -> Option<Choice> {
        // A caller may advance in many short requests, so the run may outlast
        // `remaining_generations`. The run is assumed to go on for at least half as many
        // generations as it has run so far.
        let expected_generations = remaining_generations.max(self.generations_run / 2.0);
        match self.roster.stepping_cost(current, &self.workload) {
            Some(cost) => self.choice_after_stepping(cost, slice, expected_generations),
            None => self.choice_after_trial(current, slice, expected_generations),
        }
    }

    /// Starts a trial if the budget allows one, or else moves to a cheaper stepping backend.
    fn choice_after_stepping(
        &mut self,
        current_cost: f64,
        slice: Slice,
        expected_generations: f64,
    ) -> Option<Choice> {
        self.budget.add_stepping(slice, &self.workload);
        if slice.generations == 0.0 {
            // The slice did not finish a generation, so it gives no speed.
            return None;
        }
        self.stepping_speed = SteppingSpeed {
            seconds_per_generation: slice.seconds / slice.generations,
            population: self.workload.population,
        };
        let seconds_to_finish = expected_generations * self.stepping_speed.seconds_per_generation;

        if let Some(candidate) = self.roster.next_trial_candidate(&self.workload)
            && self.can_afford_trial(candidate, seconds_to_finish)
        {
            return Some(self.roster.choice_of(candidate));
        }

        let (cheapest, cheapest_cost) = self.roster.cheapest_stepping_candidate(&self.workload)?;
        let is_clearly_cheaper = MIN_COST_RATIO_TO_SWITCH * cheapest_cost < current_cost;
        let seconds_saved = seconds_to_finish * (1.0 - cheapest_cost / current_cost);
        if is_clearly_cheaper && seconds_saved > self.seconds_per_switch {
            Some(self.roster.choice_of(cheapest))
        } else {
            None
        }
    }

    /// Whether enough of the budget is left for a trial that is long enough to be useful.
    fn can_afford_trial(&self, candidate: usize, seconds_to_finish: f64) -> bool {
        let seconds_lost = self.roster.statuses[candidate].seconds_lost;
        // A new trial waits until it can be as long as all the earlier ones together. So the trials
        // double in length, and there are few of them.
        let min_trial_seconds = (MIN_TRIAL_LENGTH_IN_SWITCHES * self.seconds_per_switch)
            .max(MIN_SLICE_SECONDS)
            .max(seconds_lost);
        let budget = self.budget.max_seconds_lost(seconds_to_finish);
        budget - seconds_lost > min_trial_seconds
    }

    /// Goes back to stepping if the backend on trial has lost too much time.
    fn choice_after_trial(
        &mut self,
        current: usize,
        slice: Slice,
        expected_generations: f64,
    ) -> Option<Choice> {
        // If the pattern has grown since it was last stepped, stepping may now be slower.
        let measured = self.stepping_speed;
        let growth = self.workload.population / measured.population.max(1.0);
        let slowdown = (growth / MAX_GROWTH_AT_NO_COST).max(1.0);
        let stepping_seconds_per_generation = slowdown * measured.seconds_per_generation;
        let lost_in_slice = slice.seconds - slice.generations * stepping_seconds_per_generation;
        // Leaving would lose the generations of the unfinished step. Gains can cancel that
        // loss and earlier ones, but are not saved up to pay for later losses.
        let unfinished_seconds = slice.unfinished_generations * stepping_seconds_per_generation;
        let seconds_lost = &mut self.roster.statuses[current].seconds_lost;
        *seconds_lost = (*seconds_lost + lost_in_slice).max(-unfinished_seconds);
        if lost_in_slice <= 0.0 {
            self.seconds_to_lose = f64::INFINITY;
            return None;
        }
        let lost_on_leaving = *seconds_lost + unfinished_seconds;
        let seconds_to_finish = expected_generations * stepping_seconds_per_generation;
        // Even with no budget, a trial may lose as much time as the switch back would take.
        let budget = self
            .budget
            .max_seconds_lost(seconds_to_finish)
            .max(self.seconds_per_switch);
        self.seconds_to_lose = budget - lost_on_leaving;

        // Leaving costs one switch, and perhaps another to come back. If the slice made no
        // progress, the time that staying would take is infinite.
        let seconds_if_leaving = seconds_to_finish + 2.0 * self.seconds_per_switch;
        let generations_if_staying = expected_generations - slice.unfinished_generations;
        let seconds_if_staying = generations_if_staying / slice.generations * slice.seconds;
        if self.seconds_to_lose >= 0.0 || seconds_if_staying <= seconds_if_leaving {
            return None;
        }
        self.roster.statuses[current].seconds_lost = lost_on_leaving;
        let (candidate, _) = self.roster.cheapest_stepping_candidate(&self.workload)?;
        let reason = "stepping was faster";
        Some(Choice { candidate, reason })
    }
}

/// The number of blocks in the pattern, scaled up if its rule makes each block slower to handle.
fn weighted_block_count(universe: &Universe) -> f64 {
    let block_count = approximate(&universe.pattern().block_count());
    if has_two_state_3x3_rule(universe) {
        block_count
    } else {
        block_count * COMPLEX_RULE_SLOWDOWN
    }
}
