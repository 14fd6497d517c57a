//! Tries at showing that a soup has settled. They are costly, so its population decides when one is
//! made.

use gol::{Control, Coordinate, Error};
use gol_objects::finder::ClusterFinder;
use gol_objects::meetings::never_meet;

use super::ash::Ash;

/// Cell updates allowed for the first try at cutting a generation into objects, and the most for
/// any. A try that needs more than the first is usually of a soup that is still alive.
const FIRST_WORK: u64 = 1 << 13;
pub(super) const MAX_WORK: u64 = 1 << 19;

/// For one soup.
#[derive(Default)]
pub(super) struct Tries {
    /// Evenly spaced.
    populations: Vec<u64>,
    made: u32,
    not_before: u64,
}

impl Tries {
    pub(super) fn is_due(&mut self, generation: u64, population: u64) -> bool {
        self.populations.push(population);
        generation >= self.not_before && self.looks_periodic()
    }

    /// For when the counts are to be spaced differently.
    pub(super) fn forget_populations(&mut self) {
        self.populations.clear();
    }

    /// Longer periods are looked for less often.
    fn looks_periodic(&self) -> bool {
        let counts = &self.populations;
        let repeats = |lag: usize, times: usize| {
            counts.len() >= lag + times
                && (1..=times)
                    .all(|back| counts[counts.len() - back] == counts[counts.len() - back - lag])
        };
        repeats(1, 2)
            || (2..=10).any(|lag| repeats(lag, lag.max(5)))
            || (counts.len().is_multiple_of(16) && (2..counts.len()).any(|lag| repeats(lag, 16)))
    }

    pub(super) fn make(
        &mut self,
        cells: &[Coordinate],
        generation: u64,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Option<Ash>, Error> {
        let work = MAX_WORK.min(FIRST_WORK << (2 * self.made.min(8)));
        let clusters = finder.clusters(cells, generation, work, control)?;
        self.made += 1;
        // A ship that has yet to pass the rest will do so soon. Anything else is costly to try
        // again.
        self.not_before = generation + generation / if clusters.is_some() { 32 } else { 8 };
        Ok(clusters
            .filter(|clusters| never_meet(clusters))
            .map(|clusters| Ash::of(clusters, generation)))
    }
}

/// When a try is made changes only the speed of a census.
#[cfg(test)]
mod tests {
    use super::*;
    use gol_objects::list_rule::ListRule;

    #[test]
    fn a_try_is_due_once_the_populations_have_repeated_for_long_enough() {
        for (period, counts) in [
            (1, Some(3)),
            (2, Some(7)),
            (7, Some(14)),
            (10, Some(20)),
            (11, Some(32)),
            (999, None),
        ] {
            let mut tries = Tries::default();
            assert_eq!(
                (1..200).find(|count| tries.is_due(0, count % period)),
                counts,
                "{period}"
            );
            tries.forget_populations();
            assert!(!tries.is_due(0, 0));
        }
    }

    #[test]
    fn a_try_that_fails_puts_the_next_off() {
        let mut finder = ClusterFinder::new(ListRule::new(&Default::default()).unwrap());
        // One cell dies, so it is no cluster. The glider is one, and will hit the block.
        for (picture, next) in [
            ("O", 360),
            (".O.\n..O\nOOO\n\n\n\n\n\n.........OO\n.........OO", 330),
        ] {
            let cells = Vec::from_iter(picture.parse::<gol::Pattern>().unwrap().cells().unwrap());
            let mut tries = Tries {
                populations: vec![1; 3],
                ..Default::default()
            };
            let ash = tries.make(
                &gol_objects::cells::sorted(cells),
                320,
                &mut finder,
                &Control::new(),
            );
            assert!(
                ash.unwrap().is_none() && !tries.is_due(next - 1, 1) && tries.is_due(next, 1),
                "{picture}"
            );
        }
    }
}
