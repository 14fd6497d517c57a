//! Finds a lifespan: once a pattern is known to be periodic, the first generation from which it
//! was. Also the peak of its population until then.

use gol::Error;
use gol_objects::cluster::{Cluster, cells_at};
use gol_objects::meetings::never_meet_since;

use crate::Peak;
use crate::run::Run;

/// The current generation is these clusters. Run backwards, they say what a settled generation must
/// be.
pub(super) fn of_clusters(run: &mut Run, clusters: &[Cluster]) -> Result<u64, Error> {
    let known = run.age();
    let is_settled = |run: &Run| {
        let expected = cells_at(clusters, run.age() as i64 - known as i64);
        Ok(run.exact_population()? == expected.len().into() && run.cells()? == Some(expected))
    };
    let first = run.first_age(known, is_settled)?;
    // Run backwards, clusters can pass through each other. Until they are clear, one match does not
    // imply the next.
    let are_clear = |&age: &u64| never_meet_since(clusters, known - age);
    let ages =
        std::iter::successors(Some(0), |later| Some(2 * later + 16)).map(|later| first + later);
    let clear = ages
        .take_while(|&age| age < known)
        .find(are_clear)
        .unwrap_or(known);
    (first..clear).try_fold(first, |lifespan, age| {
        run.go_to(age)?;
        Ok(if is_settled(run)? { lifespan } else { age + 1 })
    })
}

/// The greatest population of the first generations, up to `lifespan`.
pub(super) fn peak(run: &Run, lifespan: u64) -> Result<Option<Peak>, Error> {
    /// Cells that may be counted, in all generations together, and what one generation costs at
    /// least.
    const MAX_CELLS: i128 = 1 << 28;
    const MIN_CELLS: i128 = 200;
    const BATCH: u64 = 64;
    let room = run.room();
    let ends = run
        .exact_population()?
        .min(run.seed().pattern().population());
    if ends.max((MIN_CELLS as u64).into()) * lifespan > (MAX_CELLS as u64).into() {
        return Ok(None);
    }
    let mut again = Run::stepping(run.seed(), &room)?;
    let mut best = (0, 0);
    let mut cells_left = MAX_CELLS;
    for first in (0..=lifespan).step_by(BATCH as usize) {
        // Each batch ends with the first generation of the next.
        for (population, generation) in again
            .populations(BATCH.min(lifespan - first) + 1)?
            .into_iter()
            .zip(first..)
        {
            best = if population > best.0 {
                (population, generation)
            } else {
                best
            };
            cells_left -= if generation > first || first == 0 {
                population
            } else {
                0
            };
        }
        if cells_left < 0 {
            return Ok(None);
        }
    }
    Ok(Some(Peak {
        population: best.0.unsigned_abs().into(),
        generation: best.1,
    }))
}
