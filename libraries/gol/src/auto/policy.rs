//! Decides which candidate should have the pattern. This is arithmetic on measurements, and runs
//! nothing.
//!
//! Of the steppers, it wants the one that is expected to cost least. The others are given trials,
//! within a [`Budget`], against the speed that was measured of that stepper.

use gol_core::Universe;

use super::candidates::{Candidate, Cost, has_a_table};
use super::trial::Budget;
use super::workload::{Workload, blocks};

/// Stepping one block of 64x64 cells one generation, on a core of today. It stands in until a slice
/// is timed.
const SECONDS_PER_BLOCK_STEPPED: f64 = 40e-9;
/// Copying one block out of one backend and into another.
const SECONDS_PER_BLOCK_MOVED: f64 = 2e-6;
/// With more states or a longer range, both of those take about so many times as long.
const SLOWNESS_OF_OTHER_RULES: f64 = 10.0;
/// Engines look at their [`Control`](gol_core::Control) about once a millisecond, so a slice cannot
/// be much shorter.
const SHORTEST_SLICE: f64 = 0.002;
/// A slice is this share of the time since the last hand-over. The looks between slices then cost
/// next to nothing, and a change in the pattern is noticed before it has added more than this
/// share.
const SLICE_SHARE: f64 = 1.0 / 4.0;
/// Expected costs are good to about a fifth. A pattern on the border between two steppers stays
/// where it is.
const CLEARLY_CHEAPER: f64 = 1.2;
/// Counting awake tiles costs about as much as one hand-over. This keeps it to a twenty-fourth of
/// the stepping.
const MOVES_BETWEEN_COUNTS: f64 = 24.0;
/// A soup cools fastest at its start. So the first count comes after this many, and the gaps double
/// from there.
const MOVES_BEFORE_FIRST_COUNT: f64 = 6.0;
/// Tiles that have just been loaded are all awake, until they have a past to be compared with. That
/// takes so many generations.
const WARM_UP: f64 = 20.0;
/// A trial takes two hand-overs, and is not worth them unless it can run for as long again.
const MOVES_PER_TRIAL: f64 = 4.0;
/// When the cheapest stepper has met a limit, one that costs more than this many times as much is
/// not tried. A board under a sparse pattern would all but hang, where an error says what to do.
const HOPELESS: f64 = 4.0;

/// A candidate, by its place in the table, and why it should have the pattern.
#[derive(Clone, Copy, Debug)]
pub(super) struct Advice {
    pub(super) candidate: usize,
    pub(super) reason: &'static str,
}

/// A stretch of running between two looks at the pattern.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slice {
    pub(super) generations: f64,
    pub(super) seconds: f64,
}

/// What has been learnt of one candidate.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    is_suitable: bool,
    has_met_a_limit: bool,
    /// Against the stepper, in its trials.
    seconds_lost: f64,
}

/// The speed of a stepper, and the population that it had then.
#[derive(Clone, Copy, Debug)]
struct Pace {
    seconds_per_generation: f64,
    population: f64,
}

/// The number of blocks of two states that would cost as much as the pattern.
fn weight(seed: &Universe) -> f64 {
    blocks(seed.pattern())
        * if has_a_table(seed) {
            1.0
        } else {
            SLOWNESS_OF_OTHER_RULES
        }
}

pub(super) struct Policy {
    candidates: &'static [Candidate],
    records: Vec<Record>,
    pub(super) workload: Workload,
    budget: Budget,
    pace: Pace,
    generations_run: f64,
    generations_since_hand_over: f64,
    seconds_since_hand_over: f64,
    seconds_per_hand_over: f64,
    /// How long had been spent stepping when awake tiles were last counted.
    last_count: f64,
}

impl Policy {
    pub(super) fn new(candidates: &'static [Candidate], seed: &Universe) -> Self {
        let record = |candidate: &Candidate| Record {
            is_suitable: (candidate.runs)(seed),
            ..Record::default()
        };
        let workload = Workload::of_seed(seed);
        let blocks = weight(seed);
        Self {
            candidates,
            records: candidates.iter().map(record).collect(),
            workload,
            budget: Budget::for_seed(seed),
            pace: Pace {
                seconds_per_generation: blocks * SECONDS_PER_BLOCK_STEPPED,
                population: workload.population,
            },
            generations_run: 0.0,
            generations_since_hand_over: 0.0,
            seconds_since_hand_over: 0.0,
            seconds_per_hand_over: 0.0,
            last_count: 0.0,
        }
    }

    /// Who should have a pattern that nobody holds.
    pub(super) fn first(&mut self) -> Option<Advice> {
        self.forget_limits();
        let trial = self.next_on_trial().map(|candidate| self.advice(candidate));
        match trial {
            Some(trial) if self.budget.is_repetitive() => Some(Advice {
                reason: "the pattern is made of repeated parts",
                ..trial
            }),
            _ => self
                .cheapest_stepper()
                .map(|(stepper, _)| self.advice(stepper))
                .or(trial),
        }
    }

    pub(super) fn slice_seconds(&self) -> f64 {
        // Half a hand-over's time, so that a large pattern gets far enough to be judged.
        (SLICE_SHARE * self.seconds_since_hand_over)
            .max(self.seconds_per_hand_over / 2.0)
            .max(SHORTEST_SLICE)
    }

    pub(super) fn is_stepper(&self, candidate: usize) -> bool {
        self.cost_of(candidate).is_some()
    }

    /// Whether it is time to count the awake tiles of a stepper that does not know them.
    pub(super) fn may_count_tiles(&mut self, left: f64) -> bool {
        // A wrong count costs a slice on the wrong stepper.
        let seconds_to_count = (self.workload.area() / (64.0 * 64.0) * SECONDS_PER_BLOCK_MOVED)
            .max(SHORTEST_SLICE / 2.0);
        // The first choice was a guess from the seed, so the time still to come may pay for
        // checking it.
        let to_come = if self.workload.has_been_counted() {
            0.0
        } else {
            left * self.pace.seconds_per_generation
        };
        let [least, most] =
            [MOVES_BEFORE_FIRST_COUNT, MOVES_BETWEEN_COUNTS].map(|moves| moves * seconds_to_count);
        let is_due = self.budget.seconds_stepped() - self.last_count
            > self.last_count.clamp(least, most)
            || to_come > most;
        if is_due {
            self.last_count = self.budget.seconds_stepped();
        }
        is_due
    }

    /// Whether a slice beat the stepper as it was last measured. The workload is then of no
    /// interest.
    pub(super) fn beats_the_stepper(&self, slice: Slice) -> bool {
        slice.seconds <= slice.generations * self.pace.seconds_per_generation
    }

    pub(super) fn handed_over(&mut self, to: usize, seed: &Universe, seconds_loading: f64) {
        (
            self.generations_since_hand_over,
            self.seconds_since_hand_over,
        ) = (0.0, 0.0);
        self.seconds_per_hand_over = weight(seed) * SECONDS_PER_BLOCK_MOVED;
        if !self.is_stepper(to) {
            // A copy came before this loading, and both are needed again on the way back.
            self.records[to].seconds_lost += 4.0 * seconds_loading;
        }
    }

    /// Takes note of a slice, and returns whether `holder` has run for long enough to be judged by
    /// it.
    pub(super) fn add_slice(&mut self, holder: usize, slice: Slice) -> bool {
        self.seconds_since_hand_over += slice.seconds;
        self.generations_since_hand_over += slice.generations;
        self.generations_run += slice.generations;
        !self.is_stepper(holder) || self.generations_since_hand_over >= WARM_UP
    }

    /// Who should take over from `holder` after this slice, with `left` generations asked for and
    /// not yet run.
    pub(super) fn after_slice(&mut self, holder: usize, slice: Slice, left: f64) -> Option<Advice> {
        // A run that is made of short calls is expected to go on for half as long again.
        let horizon = left.max(self.generations_run / 2.0);
        match self.cost_of(holder) {
            Some(cost) => self.after_stepping(cost, slice, horizon),
            None => self.after_trial(holder, slice, horizon),
        }
    }

    fn after_stepping(&mut self, cost: f64, slice: Slice, horizon: f64) -> Option<Advice> {
        self.budget
            .add_stepping(slice.seconds, &self.workload, self.generations_run);
        if slice.generations == 0.0 {
            return None;
        }
        self.pace = Pace {
            seconds_per_generation: slice.seconds / slice.generations,
            population: self.workload.population,
        };
        let to_finish = horizon * self.pace.seconds_per_generation;
        if let Some(candidate) = self.next_on_trial() {
            let lost = self.records[candidate].seconds_lost;
            // Each trial is at least as long as all those before it together, so there are few.
            let least = (MOVES_PER_TRIAL * self.seconds_per_hand_over)
                .max(SHORTEST_SLICE)
                .max(lost);
            if self.budget.seconds(to_finish, self.generations_run) - lost > least {
                return Some(self.advice(candidate));
            }
        }
        let (stepper, its_cost) = self.cheapest_stepper()?;
        let saving = to_finish * (1.0 - its_cost / cost);
        (CLEARLY_CHEAPER * its_cost < cost && saving > self.seconds_per_hand_over)
            .then(|| self.advice(stepper))
    }

    fn after_trial(&mut self, holder: usize, slice: Slice, horizon: f64) -> Option<Advice> {
        // If the pattern has grown since the stepper had it, the stepper has slowed.
        let growth = (self.workload.population / self.pace.population.max(1.0)).max(1.0);
        let stepper_pace = growth * self.pace.seconds_per_generation;
        let lost = slice.seconds - slice.generations * stepper_pace;
        if lost <= 0.0 {
            return None;
        }
        self.records[holder].seconds_lost += lost;
        let budget = self
            .budget
            .seconds(horizon * stepper_pace, self.generations_run);
        let is_spent = self.records[holder].seconds_lost > budget.max(self.seconds_per_hand_over);
        // What is still to be lost at this rate, against a hand-over there and perhaps back.
        let pays_to_leave = horizon * lost > slice.generations * 2.0 * self.seconds_per_hand_over;
        let (stepper, _) = self.cheapest_stepper()?;
        (is_spent && pays_to_leave).then_some(Advice {
            candidate: stepper,
            reason: "stepping was faster",
        })
    }

    /// Who is left to try. When nobody is, all may try again on the next call, whose limits may
    /// differ.
    pub(super) fn after_limit(&mut self, failed: usize) -> Option<Advice> {
        self.records[failed].has_met_a_limit = true;
        let next = self.allowed().next();
        if next.is_none() {
            self.forget_limits();
        }
        Some(Advice {
            candidate: next?,
            reason: "another backend met a limit",
        })
    }

    /// For when there is no room to copy the pattern out of `holder`. Returns whether it can go on
    /// there.
    pub(super) fn stay_with(&mut self, holder: usize) -> bool {
        let can_stay = !self.records[holder].has_met_a_limit;
        for (candidate, record) in self.records.iter_mut().enumerate() {
            record.has_met_a_limit = can_stay && candidate != holder;
        }
        can_stay
    }

    fn forget_limits(&mut self) {
        self.records
            .iter_mut()
            .for_each(|record| record.has_met_a_limit = false);
    }

    /// The candidates that may be given the pattern, in the order of the table.
    fn allowed(&self) -> impl Iterator<Item = usize> {
        let suitable =
            || (0..self.records.len()).filter(|&candidate| self.records[candidate].is_suitable);
        let cheapest = suitable()
            .filter_map(|candidate| self.cost_of(candidate))
            .fold(f64::INFINITY, f64::min);
        let has_hope = move |candidate| {
            self.cost_of(candidate)
                .is_none_or(|cost| cost <= HOPELESS * cheapest)
        };
        suitable().filter(move |&candidate| {
            !self.records[candidate].has_met_a_limit && has_hope(candidate)
        })
    }

    fn cost_of(&self, candidate: usize) -> Option<f64> {
        match self.candidates[candidate].cost {
            Cost::Stepping(cost) => Some(cost(&self.workload)),
            Cost::Unknown => None,
        }
    }

    fn cheapest_stepper(&self) -> Option<(usize, f64)> {
        let costs = self
            .allowed()
            .filter_map(|candidate| Some((candidate, self.cost_of(candidate)?)));
        costs.min_by(|(_, one), (_, other)| one.total_cmp(other))
    }

    /// Of the candidates whose cost is unknown, the one that has lost least.
    fn next_on_trial(&self) -> Option<usize> {
        let on_trial = self
            .allowed()
            .filter(|&candidate| !self.is_stepper(candidate));
        on_trial.min_by(|&one, &other| {
            self.records[one]
                .seconds_lost
                .total_cmp(&self.records[other].seconds_lost)
        })
    }

    fn advice(&self, candidate: usize) -> Advice {
        Advice {
            candidate,
            reason: self.candidates[candidate].suits,
        }
    }
}
