//! Runs one soup of a census, until `ash.rs` can show that it has settled.
//!
//! Every number here decides which soups count as unsettled, so a change needs a new census file version.

use gol::engines::TileEngine;
use gol::{Control, Engine, Error, Rule, Soup, Universe};

use crate::ash::ClusterFinder;
use crate::cells::sorted;
use crate::cluster::{Cluster, never_meet};
use crate::list_rule::ListRule;
use crate::tally::Tally;

const SIDE: u32 = 16;
/// A soup is given up at this generation or population.
const MOST_GENERATIONS: u64 = 120_000;
const MOST_CELLS: u64 = 20_000;
/// Generations between counts of the population. All but a few objects have a period that divides it.
const STRIDE: u64 = 24;
/// Cell updates allowed for the first try at cutting a generation into objects, and the most for any.
/// A try that needs more than the first is usually of a soup that is still alive.
const WORK: (u64, u64) = (1 << 13, 1 << 19);

pub(crate) struct SoupRunner {
    setting: Universe,
    engine: TileEngine,
    finder: ClusterFinder,
    populations: Vec<u64>,
}

impl SoupRunner {
    pub(crate) fn new(rule: &Rule) -> Result<Self, Error> {
        let (setting, finder) = (Universe::default().with_rule(rule.clone()), ClusterFinder::new(ListRule::new(rule)?));
        Ok(Self { setting, engine: TileEngine::new(), finder, populations: Vec::new() })
    }

    /// Adds what the soup with this seed leaves to the tally. After an error nothing is added.
    pub(crate) fn count(&mut self, seed: u64, tally: &mut Tally, control: &Control) -> Result<(), Error> {
        match self.run_until_settled(seed, control)? {
            Some(clusters) => {
                let apgcodes = clusters.iter().flat_map(|cluster| cluster.apgcodes(&self.finder.rule));
                apgcodes.for_each(|apgcode| tally.add(apgcode, 1, &[seed]));
            }
            None => _ = tally.unsettled.insert(seed),
        }
        Ok(())
    }

    /// What the soup with this seed leaves, unless it does not settle.
    fn run_until_settled(&mut self, seed: u64, control: &Control) -> Result<Option<Vec<Cluster>>, Error> {
        let soup = Soup::new(SIDE, SIDE).with_seed(seed).to_pattern(control)?;
        self.engine.load(&self.setting.with_pattern(soup)?, control)?;
        self.populations.clear();
        let (mut next_try, mut work) = (0, WORK.0);
        for generation in (STRIDE..=MOST_GENERATIONS).step_by(STRIDE as usize) {
            self.engine.advance(&STRIDE.into(), control)?;
            let population = u64::try_from(self.engine.population(control)?).unwrap_or(u64::MAX);
            if population > MOST_CELLS {
                break;
            }
            self.populations.push(population);
            if generation >= next_try && self.looks_periodic() {
                let cells = sorted(self.engine.snapshot(control)?.pattern().cells()?);
                let clusters = self.finder.clusters(&cells, generation, work, control)?;
                work = WORK.1.min(4 * work);
                // A ship that has yet to pass the rest will do so soon. Anything else is costly to try again.
                next_try = generation + generation / if clusters.is_some() { 32 } else { 8 };
                if let Some(clusters) = clusters.filter(|clusters| never_meet(clusters)) {
                    return Ok(Some(clusters));
                }
            }
        }
        Ok(None)
    }

    /// Whether the population has repeated for long enough to be worth a try. Longer periods are looked for less often.
    fn looks_periodic(&self) -> bool {
        let counts = &self.populations;
        let repeats = |lag: usize, times: usize| {
            counts.len() >= lag + times
                && (1..=times).all(|back| counts[counts.len() - back] == counts[counts.len() - back - lag])
        };
        repeats(1, 2)
            || repeats(5, 5)
            || (counts.len().is_multiple_of(64) && (2..counts.len() / 2).any(|lag| repeats(lag, 16)))
    }
}
