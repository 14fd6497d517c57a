//! Decides when to check whether a soup has settled, and makes the check.
//!
//! A *check* tries to cut the soup into clusters of cells that each repeat when left alone, and
//! that will never collide. That is a proof, but a costly one. So the soup's population is sampled
//! at regular intervals, and a check is made only when the samples look periodic.

use gol::{Control, Coordinate, Error};
use gol_objects::finder::ClusterFinder;
use gol_objects::meetings::never_meet;

use super::ash::Ash;

/// The cell updates that are allowed for a soup's first check. A soup that needs more is usually
/// still active.
const FIRST_CHECK_WORK: u64 = 1 << 13;
/// Each check is allowed this many times the work of the one before, up to [`MAX_CHECK_WORK`].
const WORK_GROWTH_FACTOR: u64 = 4;
/// The most cell updates that are allowed for any check.
pub(super) const MAX_CHECK_WORK: u64 = 1 << 19;

/// If a check finds some part still active, the wait until the next check is the soup's age divided
/// by this. Such checks are costly, so the wait is long.
const ACTIVE_WAIT_DIVISOR: u64 = 8;
/// If a check fails only because a spaceship is heading for other objects, the wait is the soup's
/// age divided by this. The ship will soon hit them or pass, so the wait is short.
const SPACESHIP_WAIT_DIVISOR: u64 = 32;

/// A period of up to this many samples is *short*. Short periods are looked for after every sample.
const MAX_SHORT_PERIOD: usize = 10;
/// To be believed, a short period other than 1 must hold for this many samples or for one whole
/// period, whichever is longer. With fewer samples, more checks would be wasted on chance repeats.
const MIN_SHORT_PERIOD_MATCHES: usize = 5;
/// The search for a *long* period tries every length, which is slow. So it runs only once in this
/// many samples.
const LONG_PERIOD_SEARCH_INTERVAL: usize = 16;
/// A long period is believed once it has held for this many samples.
const LONG_PERIOD_MATCHES: usize = 16;

/// Schedules and makes the checks for one soup.
pub(super) struct SettlingChecker {
    /// The soup's populations, at evenly spaced generations.
    samples: Vec<u64>,
    /// The cell updates that the next check is allowed.
    next_check_work: u64,
    /// No check is due before this generation.
    earliest_next_check: u64,
}

impl Default for SettlingChecker {
    fn default() -> Self {
        Self {
            samples: Vec::new(),
            next_check_work: FIRST_CHECK_WORK,
            earliest_next_check: 0,
        }
    }
}

impl SettlingChecker {
    pub(super) fn add_sample(&mut self, population: u64) {
        self.samples.push(population);
    }

    /// Discards the samples. This must be done whenever the interval between samples changes.
    pub(super) fn clear_samples(&mut self) {
        self.samples.clear();
    }

    /// Whether a check is worth making in this generation, given the samples so far.
    pub(super) fn is_check_due(&self, generation: u64) -> bool {
        generation >= self.earliest_next_check && self.samples_look_periodic()
    }

    fn samples_look_periodic(&self) -> bool {
        let last_three_are_equal = matches!(self.samples[..], [.., a, b, c] if a == b && b == c);
        last_three_are_equal || self.has_short_period() || self.has_long_period()
    }

    fn has_short_period(&self) -> bool {
        (2..=MAX_SHORT_PERIOD).any(|period| {
            let matches_needed = period.max(MIN_SHORT_PERIOD_MATCHES);
            self.last_samples_repeat(matches_needed, period)
        })
    }

    fn has_long_period(&self) -> bool {
        let sample_count = self.samples.len();
        if !sample_count.is_multiple_of(LONG_PERIOD_SEARCH_INTERVAL) {
            return false;
        }
        (2..sample_count).any(|period| self.last_samples_repeat(LONG_PERIOD_MATCHES, period))
    }

    /// Whether each of the last `count` samples equals the sample that is `period` before it.
    fn last_samples_repeat(&self, count: usize, period: usize) -> bool {
        let samples = &self.samples;
        if samples.len() < count + period {
            return false;
        }
        let last_indices = samples.len() - count..samples.len();
        last_indices
            .rev()
            .all(|index| samples[index] == samples[index - period])
    }

    /// Returns the soup's *ash*, the objects that it has left, if `cells` can be shown to have
    /// settled. Otherwise, the next check is put off for a while.
    pub(super) fn check(
        &mut self,
        cells: &[Coordinate],
        generation: u64,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Option<Ash>, Error> {
        let clusters = finder.find_clusters(cells, generation, self.next_check_work, control)?;
        self.next_check_work = (self.next_check_work * WORK_GROWTH_FACTOR).min(MAX_CHECK_WORK);

        let Some(clusters) = clusters else {
            self.earliest_next_check = generation + generation / ACTIVE_WAIT_DIVISOR;
            return Ok(None);
        };
        if !never_meet(&clusters) {
            self.earliest_next_check = generation + generation / SPACESHIP_WAIT_DIVISOR;
            return Ok(None);
        }
        Ok(Some(Ash::from_clusters(clusters, generation)))
    }
}

/// The timing of the checks affects only the speed of a census, so no test of its results would
/// notice a mistake here.
#[cfg(test)]
mod tests {
    use gol::{Pattern, Rule};
    use gol_objects::cells::sorted;
    use gol_objects::list_rule::ListRule;

    use super::*;

    /// Adds samples that have this period until a check is due, and returns how many that took.
    fn samples_until_due(checker: &mut SettlingChecker, period: u64) -> Option<u64> {
        for sample_count in 1..200 {
            checker.add_sample(sample_count % period);
            if checker.is_check_due(0) {
                return Some(sample_count);
            }
        }
        None
    }

    #[test]
    fn a_check_is_due_once_the_samples_have_repeated_for_long_enough() {
        for (period, expected_samples) in [
            // Three equal samples are enough.
            (1, Some(3)),
            // A short period needs one period of samples, and then matches for another period or
            // for five samples, whichever is longer.
            (2, Some(2 + 5)),
            (7, Some(7 + 7)),
            (10, Some(10 + 10)),
            // A long period needs 11 + 16 samples, and is looked for only at multiples of 16.
            (11, Some(32)),
            // This period is longer than the 200 samples that are tried.
            (999, None),
        ] {
            let mut checker = SettlingChecker::default();
            let samples = samples_until_due(&mut checker, period);
            assert_eq!(samples, expected_samples, "period {period}");

            checker.clear_samples();
            checker.add_sample(0);
            assert!(!checker.is_check_due(0));
        }
    }

    #[test]
    fn a_check_that_fails_puts_off_the_next() {
        // A cell that dies does not repeat, so it counts as active.
        let cell_that_dies = "O";
        let glider_heading_for_a_block = "\
            .O.........\n\
            ..O........\n\
            OOO........\n\
            ...........\n\
            ...........\n\
            ...........\n\
            ...........\n\
            ...........\n\
            .........OO\n\
            .........OO";
        let generation = 320;
        let mut finder = ClusterFinder::new(ListRule::new(&Rule::default()).unwrap());

        // The waits are an eighth and a thirty-second of 320 generations.
        for (picture, wait) in [(cell_that_dies, 40), (glider_heading_for_a_block, 10)] {
            let pattern: Pattern = picture.parse().unwrap();
            let cells = sorted(pattern.cells().unwrap());
            // The samples are equal, so only the wait can keep a check from being due.
            let mut checker = SettlingChecker {
                samples: vec![1; 3],
                ..SettlingChecker::default()
            };
            let ash = checker.check(&cells, generation, &mut finder, &Control::new());
            assert!(ash.unwrap().is_none(), "{picture}");

            let next_check = generation + wait;
            assert!(!checker.is_check_due(next_check - 1), "{picture}");
            assert!(checker.is_check_due(next_check), "{picture}");
        }
    }
}
