//! Which backend should have the pattern. This is arithmetic on measurements, and runs nothing.
//!
//! Tiles and the board *step*: their speed is known after a moment, and which is cheaper follows from how
//! much of the pattern is awake. HashLife may be a million times faster or ten times slower, and shows
//! which only once it has warmed up. So it is tried on an allowance, and keeps the pattern while it is faster.

use gol_core::Pattern;

use super::{blocks, roughly};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Tile,
    Dense,
    HashLife,
}

impl Choice {
    pub(super) fn name(self) -> &'static str {
        ["tile", "dense", "hashlife"][self as usize]
    }
}

/// A backend, and why.
pub(super) type Advice = (Choice, &'static str);

/// Work done, and the time that it took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slice {
    pub(super) generations: f64,
    pub(super) seconds: f64,
}

/// An awake tile costs as much as this many cells of a board.
const CELLS_PER_TILE: f64 = 4200.0;
/// A board with fewer tiles' worth of cells than this spends too much on its margin to beat tiles.
pub(super) const FEWEST_TILES_ON_A_BOARD: f64 = 1000.0;
const TILES_PER_BLOCK: f64 = 1.8;
/// Rough costs, for before anything is measured.
const SECONDS_PER_BLOCK_STEPPED: f64 = 40e-9;
const SECONDS_PER_BLOCK_MOVED: f64 = 2e-6;
const SHORTEST_SLICE: f64 = 0.002;

pub(super) fn board_is_cheaper(area: f64, awake_tiles: f64) -> bool {
    // The factor keeps a pattern on the border from going to and fro.
    1.5 * area < awake_tiles * CELLS_PER_TILE
}

/// Chaos is denser than this, so no closer look is needed. Moving costs as much as a few hundred generations.
pub(super) fn board_is_sparse(area: f64, population: f64, left: f64) -> bool {
    40.0 * population < area && left > 500.0
}

pub(super) fn tiles_are_cheaper(area: f64, changing_blocks: f64) -> bool {
    changing_blocks * TILES_PER_BLOCK * CELLS_PER_TILE < area
}

#[derive(Debug, Default)]
pub(super) struct Policy {
    /// Seconds spent stepping.
    stepped: f64,
    /// Seconds that HashLife has spent being no faster, hand-overs included.
    tried: f64,
    /// Seconds since the last hand-over.
    held: f64,
    /// The value of `stepped` when activity was last measured.
    measured_at: f64,
    /// The stepper to go back to, and its generations a second.
    stepper: Option<(Choice, f64)>,
    /// What a hand-over is expected to cost.
    moving_seconds: f64,
    generations: f64,
    /// Population and size, when either last fell by a twentieth, and the generation of that.
    low: ([f64; 2], f64),
    /// Whether repeats in the seed speak for HashLife.
    is_repetitive: bool,
    /// The backends that have met a limit.
    barred: [bool; 3],
}

impl Policy {
    pub(super) fn first(&mut self, pattern: &Pattern, left: f64) -> Advice {
        let blocks = blocks(pattern);
        self.is_repetitive = blocks > 3.0 * pattern.distinct_block_count() as f64 && blocks > 256.0;
        self.stepper = Some((Choice::Tile, 1.0 / (blocks * SECONDS_PER_BLOCK_STEPPED)));
        let area = pattern.bounds().map_or(0.0, |bounds| roughly(&(bounds.width() * bounds.height())));
        if self.is_repetitive {
            (Choice::HashLife, "the pattern is made of repeated parts")
        } else if blocks * TILES_PER_BLOCK > FEWEST_TILES_ON_A_BOARD
            && left > 16.0
            && roughly(&pattern.population()) > area / 16.0
        {
            (Choice::Dense, "the pattern is dense")
        } else {
            (Choice::Tile, "the pattern is sparse or small")
        }
    }

    /// Slices grow with the run, so that looking costs a small part of it.
    pub(super) fn slice_seconds(&self) -> f64 {
        (self.held / 4.0).max(self.moving_seconds / 2.0).clamp(SHORTEST_SLICE, 3600.0)
    }

    /// Whether enough has been stepped to pay for a close look at this many blocks.
    pub(super) fn may_measure(&mut self, blocks: f64) -> bool {
        let is_due = self.stepped - self.measured_at > 24.0 * blocks * SECONDS_PER_BLOCK_MOVED;
        if is_due {
            self.measured_at = self.stepped;
        }
        is_due
    }

    pub(super) fn handed_over(&mut self, to: Choice, blocks: f64, seconds: f64) {
        (self.held, self.moving_seconds) = (0.0, blocks * SECONDS_PER_BLOCK_MOVED);
        if to == Choice::HashLife {
            self.tried += 2.0 * seconds;
        }
    }

    /// `levels` are the population and the size of the stepper's work.
    pub(super) fn after_stepping(
        &mut self,
        stepper: Choice,
        slice: Slice,
        levels: [f64; 2],
        left: f64,
    ) -> Option<Advice> {
        self.stepped += slice.seconds;
        self.held += slice.seconds;
        self.generations += slice.generations;
        self.is_repetitive = false;
        let (low, since) = &mut self.low;
        if self.stepper.is_none_or(|(before, _)| before != stepper) || *since == 0.0 {
            (*low, *since) = (levels, self.generations);
        }
        if (0..2).any(|at| levels[at] < 0.95 * low[at]) {
            (*low, *since) = (levels, self.generations);
        }
        self.stepper = Some((stepper, slice.generations / slice.seconds));
        let is_worthwhile =
            self.allowance(left) - self.tried > (4.0 * self.moving_seconds).max(SHORTEST_SLICE).max(self.tried);
        self.allowed(is_worthwhile.then_some((Choice::HashLife, "the run is long enough to try it")))
    }

    pub(super) fn after_hashlife(&mut self, slice: Slice, left: f64) -> Option<Advice> {
        self.held += slice.seconds;
        self.generations += slice.generations;
        let ((stepper, stepper_rate), rate) = (self.stepper?, slice.generations / slice.seconds);
        if rate >= stepper_rate {
            return None;
        }
        self.tried += slice.seconds * (1.0 - rate / stepper_rate);
        let pays = self.horizon(left) * (1.0 / rate.max(1e-9) - 1.0 / stepper_rate) > 2.0 * self.moving_seconds;
        self.allowed((pays && self.tried > self.allowance(left)).then_some((stepper, "HashLife was slower")))
    }

    /// The seconds that HashLife may lose in all.
    fn allowance(&self, left: f64) -> f64 {
        let to_finish = self.stepper.map_or(0.0, |(_, rate)| self.horizon(left) / rate);
        // Chaos that is dying down is bad for HashLife, and will cost the stepper less than it seems now to.
        let is_cooling = self.generations < 2.0 * self.low.1;
        let patience = match (self.is_repetitive, is_cooling) {
            (true, _) => return (to_finish / 4.0).max(self.moving_seconds),
            (_, true) => self.stepped / 32.0,
            (_, false) => self.stepped * 8.0,
        };
        patience.min((self.stepped + to_finish) / 12.0)
    }

    /// A run made of short calls is expected to last as long again.
    fn horizon(&self, left: f64) -> f64 {
        left.max(self.generations / 2.0)
    }

    pub(super) fn allowed(&self, advice: Option<Advice>) -> Option<Advice> {
        advice.filter(|&(choice, _)| !self.barred[choice as usize])
    }

    /// Bars every other backend. Returns false if this one is barred itself.
    pub(super) fn stay(&mut self, held: Choice) -> bool {
        let was_barred = self.barred[held as usize];
        self.barred = std::array::from_fn(|at| !was_barred && at != held as usize);
        !was_barred
    }

    /// Bars a backend. When none is left, all may try again on the next call, whose limits may differ.
    pub(super) fn after_limit(&mut self, failed: Choice) -> Option<Advice> {
        self.barred[failed as usize] = true;
        let next = [Choice::Tile, Choice::HashLife].into_iter().find(|&choice| !self.barred[choice as usize]);
        if next.is_none() {
            self.barred = [false; 3];
        }
        next.map(|choice| (choice, "another backend met a limit"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Steps 1000 generations each hundredth of a second, until HashLife is advised. Returns the seconds taken.
    fn wait_for_trial(policy: &mut Policy, population: impl Fn(f64) -> f64, left: f64) -> Option<f64> {
        let slice = Slice { generations: 1000.0, seconds: 0.01 };
        (1..100)
            .map(f64::from)
            .find(|&n| policy.after_stepping(Choice::Tile, slice, [population(n), 50.0], left).is_some())
            .map(|n| n * 0.01)
    }

    #[test]
    fn a_steady_pattern_is_tried_on_hashlife_sooner_than_a_cooling_one() {
        let steady = wait_for_trial(&mut Policy::default(), |_| 500.0, 1e9);
        let cooling = wait_for_trial(&mut Policy::default(), |n| 500.0 / n, 1e9);
        assert!(steady.is_some() && steady < cooling, "{steady:?} {cooling:?}");
    }

    #[test]
    fn hashlife_keeps_the_pattern_only_while_it_is_faster() {
        let mut policy = Policy::default();
        wait_for_trial(&mut policy, |_| 500.0, 1e9);
        assert_eq!(policy.after_hashlife(Slice { generations: 1e7, seconds: 1.0 }, 1e9), None);
        let advice = policy.after_hashlife(Slice { generations: 1e3, seconds: 1.0 }, 1e9);
        assert_eq!(advice.map(|(choice, _)| choice), Some(Choice::Tile));
    }

    #[test]
    fn a_limit_leads_to_each_other_backend_once() {
        let mut policy = Policy::default();
        let next = [Choice::Dense, Choice::Tile, Choice::HashLife]
            .map(|failed| policy.after_limit(failed).map(|advice| advice.0));
        assert_eq!(next, [Some(Choice::Tile), Some(Choice::HashLife), None]);
    }
}
