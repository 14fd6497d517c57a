//! Finds a lifespan: once a pattern is known to be periodic, the first generation from which it was. Also the
//! peak of its population until then.

use gol::Error;

use super::replay::Replay;
use crate::Peak;
use crate::objects::cluster::{Cluster, cells_at};
use crate::objects::meetings::never_meet_since;
use crate::run::Run;

/// The whole pattern comes back after `lap` generations from `known` on.
pub(super) fn of_cycle(replay: &mut Replay<'_>, known: u64, lap: u64) -> Result<u64, Error> {
    replay.first_age(known, |replay| {
        let shape = replay.shape()?;
        replay.go_to(replay.age() + lap)?;
        Ok(replay.displacement_from(&shape)?.is_some())
    })
}

/// The current generation is these clusters. Run backwards, they say what a settled generation must be.
pub(super) fn of_clusters(replay: &mut Replay<'_>, clusters: &[Cluster]) -> Result<u64, Error> {
    let known = replay.age();
    let is_settled = |replay: &mut Replay<'_>| {
        let expected = cells_at(clusters, replay.age() as i64 - known as i64);
        Ok(replay.population()? == expected.len().into() && replay.cells()? == Some(expected))
    };
    let first = replay.first_age(known, is_settled)?;
    // Run backwards, clusters can pass through each other. Until they are clear, one match does not imply the next.
    let are_clear = |&age: &u64| never_meet_since(clusters, known - age);
    let ages = std::iter::successors(Some(0), |later| Some(2 * later + 16)).map(|later| first + later);
    let clear = ages.take_while(|&age| age < known).find(are_clear).unwrap_or(known);
    (first..clear).try_fold(first, |lifespan, age| {
        replay.go_to(age)?;
        Ok(if is_settled(replay)? { lifespan } else { age + 1 })
    })
}

/// The greatest population of the first generations, up to `lifespan`.
pub(super) fn peak(replay: &Replay<'_>, lifespan: u64) -> Result<Option<Peak>, Error> {
    /// Cells that may be counted, in all generations together, and what one generation costs at least.
    const MOST_CELLS: i128 = 1 << 28;
    const LEAST_CELLS: i128 = 200;
    const BATCH: u64 = 64;
    let (room, ends) = (replay.room(), replay.population()?.min(replay.seed().pattern().population()));
    if ends.max((LEAST_CELLS as u64).into()) * lifespan > (MOST_CELLS as u64).into() {
        return Ok(None);
    }
    let (mut run, mut best, mut cells_left) = (Run::stepping(replay.seed(), &room)?, (0, 0), MOST_CELLS);
    for first in (0..=lifespan).step_by(BATCH as usize) {
        // Each batch ends with the first generation of the next.
        for (population, generation) in run.populations(BATCH.min(lifespan - first) + 1)?.into_iter().zip(first..) {
            best = if population > best.0 { (population, generation) } else { best };
            cells_left -= if generation > first || first == 0 { population } else { 0 };
        }
        if cells_left < 0 {
            return Ok(None);
        }
    }
    Ok(Some(Peak { population: best.0.unsigned_abs().into(), generation: best.1 }))
}
