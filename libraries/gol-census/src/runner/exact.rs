//! Runs a soup on the general-purpose [`TileEngine`], with no shortcuts, until it is shown to have
//! settled or it reaches a limit. A soup has *settled* once it is only still lifes, oscillators and
//! spaceships that will never collide. Those objects are its [`Ash`].

use gol::engines::TileEngine;
use gol::{BigUint, Control, Engine, Error, Universe};
use gol_identify::{is_chaotic, is_disordered};
use gol_objects::cells::sorted;
use gol_objects::finder::ClusterFinder;

use super::ash::Ash;
use super::settling::SettlingChecker;

/// The runner gives up on a soup that has not settled by this generation.
pub(super) const MAX_GENERATIONS: u64 = 120_000;
/// The runner gives up on a soup that has more cells than this.
pub(super) const MAX_POPULATION: u64 = 20_000;
/// The generations between samples of the population. The period of nearly every object divides
/// this number, so the samples of a settled soup are usually all equal.
const SAMPLE_INTERVAL: u64 = 24;
/// A soup that passes [`MAX_POPULATION`] gets up to this many *chaos checks*. Each check runs the
/// soup on for a quarter of its age at the limit, so four checks double that age.
const MAX_CHAOS_CHECKS: u32 = 4;
/// A disordered soup is chaotic if one chaos check adds more than this percentage to its cells.
///
/// Chaos fills an area, so its population grows with the square of time. A quarter more time then
/// adds 56%, since 1.25² = 1.56. Growth along a line, such as a gun's, adds only 25%. The threshold
/// is about halfway between the two.
const CHAOTIC_GROWTH_PERCENT: u32 = 40;

/// What became of a soup.
pub(super) enum SoupOutcome {
    /// The soup became objects that repeat for ever.
    Settled(Ash),
    /// The soup as it was when it reached a limit. It may be growing in a regular way.
    StillActive(Universe),
    /// The soup spreads chaotically, so it has no objects to count.
    Chaotic,
}

/// Runs one soup after another on the same engine.
#[derive(Default)]
pub(super) struct ExactRunner {
    pub(super) engine: TileEngine,
}

impl ExactRunner {
    pub(super) fn run(
        &mut self,
        soup: &Universe,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<SoupOutcome, Error> {
        self.engine.load(soup, control)?;
        let mut checker = SettlingChecker::default();
        for generation in (SAMPLE_INTERVAL..=MAX_GENERATIONS).step_by(SAMPLE_INTERVAL as usize) {
            self.engine.advance(&SAMPLE_INTERVAL.into(), control)?;
            let population = u64::try_from(self.engine.population(control)?).unwrap_or(u64::MAX);
            if population > MAX_POPULATION {
                return self.classify_large_soup(generation, population, control);
            }
            checker.add_sample(population);
            if checker.is_check_due(generation) {
                let cells = sorted(self.engine.snapshot(control)?.pattern().cells()?);
                if let Some(ash) = checker.check(&cells, generation, finder, control)? {
                    return Ok(SoupOutcome::Settled(ash));
                }
            }
        }
        Ok(SoupOutcome::StillActive(self.engine.snapshot(control)?))
    }

    /// Decides whether a soup that has just passed [`MAX_POPULATION`] is chaotic.
    ///
    /// Most such soups are chaotic, and running them a little further is the quickest way to show
    /// it. A soup that is not shown to be chaotic is returned as it was at the limit.
    fn classify_large_soup(
        &mut self,
        generation: u64,
        population: u64,
        control: &Control,
    ) -> Result<SoupOutcome, Error> {
        let at_the_limit = self.engine.snapshot(control)?;
        let quarter_of_age = BigUint::from(generation.div_ceil(4));
        let mut previous_population = BigUint::from(population);
        for _ in 0..MAX_CHAOS_CHECKS {
            self.engine.advance(&quarter_of_age, control)?;
            let pattern = self.engine.snapshot(control)?.pattern().clone();
            let looks_disordered = is_disordered(&pattern)?;
            if !looks_disordered {
                break;
            }
            let threshold = previous_population * (100 + CHAOTIC_GROWTH_PERCENT) / 100u32;
            let is_filling_an_area = pattern.population() > threshold;
            // However slowly the soup grows, `is_chaotic` is true once it is both large and
            // disordered.
            if is_filling_an_area || is_chaotic(&pattern)? {
                return Ok(SoupOutcome::Chaotic);
            }
            previous_population = pattern.population();
        }
        Ok(SoupOutcome::StillActive(at_the_limit))
    }
}
