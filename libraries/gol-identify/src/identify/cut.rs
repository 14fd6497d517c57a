//! Cuts a generation into clusters that never meet.
//!
//! Joining what is near, as a [`ClusterFinder`] does, suits ash and spaceships. It fails on a
//! collection of large oscillators, whose parts can be further from each other than from the next
//! oscillator. Those are told apart by their *envelope*: the cells that are alive in any of the
//! next generations.

use gol::{Control, Error, Pattern, Universe};
use gol_objects::cells::{Cells, sorted};
use gol_objects::cluster::Cluster;
use gol_objects::finder::ClusterFinder;
use gol_objects::meetings::{for_each_touching_pair, never_meet};
use gol_objects::memory::{BYTES_PER_CELL, require_room};
use gol_objects::near::touching;

use crate::run::Run;

/// Cell updates allowed for one object's phases, or for one try at joining what is near.
pub(super) const WORK: u64 = 1 << 22;
/// Cells that may be gone through for an envelope, in all its generations together, and that it may
/// have.
const MAX_PASSED: u64 = 1 << 25;
const MAX_IN_ENVELOPE: u32 = 1 << 22;

/// By joining what is near, within `work` cell updates. On a bounded grid the clusters may yet
/// meet.
pub(super) fn by_nearness(
    run: &Run,
    finder: &mut ClusterFinder,
    work: u64,
) -> Result<Option<Vec<Cluster>>, Error> {
    let Some(cells) = run.cells_off_the_edges()? else {
        return Ok(None);
    };
    match run.seed().topology().is_unbounded() {
        true => finder.clusters_that_never_meet(&cells, run.parity(), work, &run.room()),
        false => finder.clusters(&cells, run.parity(), work, &run.room()),
    }
}

pub(super) fn can_envelop(cells: u64, generations: u64) -> bool {
    cells.saturating_add(1000).saturating_mul(generations) <= MAX_PASSED
}

/// By the envelope of so many generations, on the unbounded plane.
pub(super) fn by_envelope(
    run: &Run,
    finder: &mut ClusterFinder,
    generations: u64,
) -> Result<Option<Vec<Cluster>>, Error> {
    let cells = run.cells()?;
    let room = run.room();
    let Some(cells) = cells.filter(|cells| can_envelop(cells.len() as u64, generations)) else {
        return Ok(None);
    };
    let Some(envelope) = envelope(&run.snapshot()?, generations, &room)? else {
        return Ok(None);
    };
    let mut joined = touching(&envelope);
    let mut sets = vec![Cells::new(); envelope.len()];
    cells.into_iter().for_each(|cell| {
        sets[joined.leader(envelope.partition_point(|&other| other < cell))].push(cell);
    });
    sets.retain(|set| !set.is_empty());
    // One failure ends the try, so the cheapest go first.
    sets.sort_by_key(Vec::len);
    let mut clusters = Vec::new();
    let mut bytes = 0;
    for set in sets {
        // What has not come back within these generations may not have all its parts yet.
        let work = WORK.min(4 * generations * (set.len() as u64 + 16));
        if work > WORK / 4 && !comes_back(&set, work / set.len() as u64, run, &room)? {
            return Ok(None);
        }
        let Some(cluster) = finder.cluster(set.into_iter(), run.parity(), work, &room)? else {
            return Ok(None);
        };
        bytes += cluster.shape.bytes_to_separate() / std::rc::Rc::strong_count(&cluster.shape);
        require_room(bytes, &room)?;
        clusters.push(cluster);
    }
    let mut are_apart = true;
    for_each_touching_pair(&clusters, |_, _| are_apart = false);
    Ok(Some(clusters).filter(|clusters| are_apart && never_meet(clusters)))
}

fn envelope(start: &Universe, generations: u64, control: &Control) -> Result<Option<Cells>, Error> {
    let mut run = Run::stepping(start, control)?;
    let mut envelope = start.pattern().clone();
    for age in 1..generations {
        envelope = envelope.union(run.go_to(age)?.snapshot()?.pattern(), control)?;
    }
    let Ok(count @ ..=MAX_IN_ENVELOPE) = u32::try_from(envelope.population()) else {
        return Ok(None);
    };
    require_room(count as usize * BYTES_PER_CELL, control)?;
    Ok(Some(sorted(envelope.cells()?)))
}

/// Whether some cells, left alone, are back in their place within so many generations. If a large
/// set is not, tiles find that far sooner than a list does.
fn comes_back(
    cells: &Cells,
    generations: u64,
    run: &Run,
    control: &Control,
) -> Result<bool, Error> {
    let start = run
        .snapshot()?
        .with_pattern(Pattern::from_cells(cells.iter().copied(), control)?)?;
    let repeat = gol::first_repeat(&start, generations, control)?;
    Ok(repeat.is_some_and(|repeat| {
        repeat.start == *start.generation() && repeat.shift == Default::default()
    }))
}
