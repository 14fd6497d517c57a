//! Runs a soup on the general-purpose [`AutoEngine`], with none of the fast runner's shortcuts,
//! until it is shown to have settled or it reaches a limit. A soup has *settled* once it is only
//! still lifes, oscillators and spaceships that will never collide. Those objects are its [`Ash`].

use gol::engines::AutoEngine;
use gol::{BigUint, Control, Error, Rewindable, Universe};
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
/// The populations are counted ahead in batches, which lets HashLife take long steps. A batch is
/// the soup's age divided by this, which limits the generations that are run in vain.
const BATCHES_PER_AGE: u64 = 8;
/// A soup that passes [`MAX_POPULATION`] gets up to this many *chaos checks*. Each check runs the
/// soup on for a quarter of its age at the limit, so four checks double that age.
const MAX_CHAOS_CHECKS: u64 = 4;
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

/// Runs `soup`, which must be at generation 0.
pub(super) fn run(
    soup: &Universe,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<SoupOutcome, Error> {
    let mut run = Rewindable::new(Box::new(AutoEngine::new()), soup, control)?;
    let mut checker = SettlingChecker::default();
    let mut generation = 0;
    while generation < MAX_GENERATIONS {
        for population in sample_next_batch(&mut run, generation)? {
            generation += SAMPLE_INTERVAL;
            if population > MAX_POPULATION {
                return classify_large_soup(&mut run, generation, population);
            }
            checker.add_sample(population);
            if checker.is_check_due(generation) {
                let cells = sorted(run.snapshot_at(&generation.into())?.pattern().cells()?);
                if let Some(ash) = checker.check(&cells, generation, finder, control)? {
                    return Ok(SoupOutcome::Settled(ash));
                }
            }
        }
    }
    Ok(SoupOutcome::StillActive(
        run.snapshot_at(&generation.into())?,
    ))
}

/// The next few samples of the population, after the one at `generation`.
fn sample_next_batch(run: &mut Rewindable, generation: u64) -> Result<Vec<u64>, Error> {
    let length = (generation / BATCHES_PER_AGE + 1)
        .next_multiple_of(SAMPLE_INTERVAL)
        .min(MAX_GENERATIONS - generation);
    // A check goes back to a generation within the batch, so its start is saved.
    let start = run.snapshot_at(&generation.into())?;
    run.add_checkpoint(start);

    let mut populations = Vec::new();
    run.append_populations_after(&generation.into(), length, &mut populations)?;
    let intervals = populations.chunks(SAMPLE_INTERVAL as usize);
    let samples = intervals.filter_map(<[BigUint]>::last);
    Ok(samples
        .map(|sample| u64::try_from(sample).unwrap_or(u64::MAX))
        .collect())
}

/// Decides whether a soup that has just passed [`MAX_POPULATION`] is chaotic.
///
/// Most such soups are chaotic, and running them a little further is the quickest way to show it. A
/// soup that is not shown to be chaotic is returned as it was at the limit.
fn classify_large_soup(
    run: &mut Rewindable,
    generation: u64,
    population: u64,
) -> Result<SoupOutcome, Error> {
    let at_the_limit = run.snapshot_at(&generation.into())?;
    let quarter_of_age = generation.div_ceil(4);
    let mut previous_population = BigUint::from(population);
    for check in 1..=MAX_CHAOS_CHECKS {
        let later = generation + check * quarter_of_age;
        let pattern = run.snapshot_at(&later.into())?.pattern().clone();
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
