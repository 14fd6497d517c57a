//! Keeps track of which backends the `auto` backend may choose in one run.
//!
//! The backends are called *candidates*, and are named by their index in a table. A *stepping*
//! backend computes every generation, so its cost can be estimated. Any other is given *trials*.

use gol_core::Universe;

use super::candidates::{Candidate, Cost};
use super::workload::Workload;

/// When one backend reaches a limit, a stepping backend is not tried in its place if it costs more
/// than this many times the cheapest. For example, `dense` would seem to hang on a sparse pattern,
/// and it is better to report the limit.
const MAX_FALLBACK_COST_RATIO: f64 = 4.0;

/// The backend that should have the pattern next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// The index into the table of candidates.
    pub(super) candidate: usize,
    /// Why the backend was chosen, for a person to read.
    pub(super) reason: &'static str,
}

/// What is known about one candidate in this run.
#[derive(Clone, Copy, Debug)]
pub(super) struct CandidateStatus {
    /// True if the backend supports the pattern's rule and grid.
    can_run: bool,
    /// True if the backend is ruled out by a limit on memory or size.
    has_reached_limit: bool,
    /// How much longer the backend's trials have taken than stepping would have.
    pub(super) seconds_lost: f64,
}

/// The candidates, and what is known about each.
pub(super) struct Roster {
    candidates: &'static [Candidate],
    /// There is one entry for each of `candidates`.
    pub(super) statuses: Vec<CandidateStatus>,
}

impl Roster {
    pub(super) fn new(candidates: &'static [Candidate], seed: &Universe) -> Self {
        let statuses = candidates.iter().map(|candidate| CandidateStatus {
            can_run: (candidate.can_run)(seed),
            has_reached_limit: false,
            seconds_lost: 0.0,
        });
        Self {
            candidates,
            statuses: statuses.collect(),
        }
    }

    pub(super) fn is_stepping_backend(&self, candidate: usize) -> bool {
        matches!(self.candidates[candidate].cost, Cost::Stepping(_))
    }

    /// Chooses the next backend to try after `failed` has reached a limit on memory or size.
    /// Returns `None` if all have been tried.
    pub(super) fn choice_after_limit(
        &mut self,
        failed: usize,
        workload: &Workload,
    ) -> Option<Choice> {
        self.statuses[failed].has_reached_limit = true;
        let Some(candidate) = self.allowed_candidates(workload).next() else {
            // The caller's next call may have a higher limit, so every backend gets another chance.
            self.forget_limits();
            return None;
        };
        let reason = "another backend reached a limit";
        Some(Choice { candidate, reason })
    }

    pub(super) fn has_reached_limit(&self, candidate: usize) -> bool {
        self.statuses[candidate].has_reached_limit
    }

    /// Treats every other backend as having reached a limit. This is for when there is no memory
    /// to copy the pattern out of `current`.
    pub(super) fn rule_out_all_except(&mut self, current: usize) {
        for (candidate, status) in self.statuses.iter_mut().enumerate() {
            status.has_reached_limit = candidate != current;
        }
    }

    /// Allows the backends that have reached a limit to be chosen again.
    pub(super) fn forget_limits(&mut self) {
        for status in &mut self.statuses {
            status.has_reached_limit = false;
        }
    }

    /// The candidates that support the pattern's rule and grid, in the order of the table.
    fn capable_candidates(&self) -> impl Iterator<Item = usize> {
        (0..self.statuses.len()).filter(|&candidate| self.statuses[candidate].can_run)
    }

    /// The capable candidates that have not reached a limit, and are not far too slow.
    fn allowed_candidates(&self, workload: &Workload) -> impl Iterator<Item = usize> {
        let lowest_cost = self
            .capable_candidates()
            .filter_map(|candidate| self.stepping_cost(candidate, workload))
            .fold(f64::INFINITY, f64::min);
        let max_cost = MAX_FALLBACK_COST_RATIO * lowest_cost;
        self.capable_candidates()
            .filter(|&candidate| !self.has_reached_limit(candidate))
            .filter(move |&candidate| {
                self.stepping_cost(candidate, workload)
                    .is_none_or(|cost| cost <= max_cost)
            })
    }

    /// The estimated cost of a generation, or `None` if this is not a stepping backend.
    pub(super) fn stepping_cost(&self, candidate: usize, workload: &Workload) -> Option<f64> {
        match self.candidates[candidate].cost {
            Cost::Stepping(estimate) => Some(estimate(workload)),
            Cost::Unknown => None,
        }
    }

    /// The cheapest of the allowed stepping backends, and its cost.
    pub(super) fn cheapest_stepping_candidate(&self, workload: &Workload) -> Option<(usize, f64)> {
        self.allowed_candidates(workload)
            .filter_map(|candidate| {
                let cost = self.stepping_cost(candidate, workload)?;
                Some((candidate, cost))
            })
            .min_by(|(_, cost), (_, other_cost)| cost.total_cmp(other_cost))
    }

    /// The backend to try next: of the allowed ones whose cost is unknown, whichever has lost the
    /// least time.
    pub(super) fn next_trial_candidate(&self, workload: &Workload) -> Option<usize> {
        let seconds_lost = |candidate: usize| self.statuses[candidate].seconds_lost;
        self.allowed_candidates(workload)
            .filter(|&candidate| !self.is_stepping_backend(candidate))
            .min_by(|&a, &b| seconds_lost(a).total_cmp(&seconds_lost(b)))
    }

    /// The choice of `candidate`, with the reason that the table gives for it.
    pub(super) fn choice_of(&self, candidate: usize) -> Choice {
        Choice {
            candidate,
            reason: self.candidates[candidate].reason,
        }
    }
}
