//! Divides a generation into *clusters*: sets of cells that each repeat when they are run alone.
//!
//! There are two methods. [`by_proximity`] groups cells that are near each other now, which suits
//! small objects and spaceships. It fails on a collection of large oscillators, because the gaps
//! within one oscillator can be wider than the gaps between them. [`by_envelope`] tells such
//! oscillators apart by their *envelope*: the cells that are alive in any of the next generations.
//!
//! Two cells *touch* if they are near enough to share a neighbour. A *cell update* is the work of
//! advancing one alive cell by one generation.
//!
//! The constants below limit the work. Raising them would let larger patterns be separated, but
//! would waste more time on patterns that have not settled.

use std::rc::Rc;

use gol::{Control, Coordinate, Error, Pattern, Universe};
use gol_objects::cells::{Cells, sorted};
use gol_objects::cluster::Cluster;
use gol_objects::finder::ClusterFinder;
use gol_objects::meetings::{for_each_touching_pair, never_meet};
use gol_objects::memory::{BYTES_PER_CELL, check_memory};
use gol_objects::near::group_touching;

use super::listing;
use crate::run::PatternRun;

/// The usual limit on cell updates for finding one object's period, or for one call of
/// [`by_proximity`].
pub(super) const MAX_CELL_UPDATES: u64 = 1 << 22;
/// The limit on cell updates for computing an envelope.
const MAX_ENVELOPE_CELL_UPDATES: u64 = 1 << 25;
/// The fixed cost of adding one generation to an envelope, in cell updates.
const CELL_UPDATES_PER_ENVELOPE_GENERATION: u64 = 1000;
/// An envelope with more cells than this is not used.
const MAX_ENVELOPE_CELLS: u32 = 1 << 22;
/// A group of cells whose budget of cell updates is larger than this is first tested on a fast
/// engine, because the finder would be slow to reject it.
const MAX_UPDATES_OF_CHEAP_GROUP: u64 = MAX_CELL_UPDATES / 4;
/// A group's budget allows for later phases that have this many times as many cells.
const GROWTH_ALLOWANCE: u64 = 4;
/// For its budget, a group counts as having this many extra cells, which matters if it is small.
const EXTRA_CELLS_PER_GROUP: u64 = 16;

/// Finds clusters in the run's current generation by grouping nearby cells. Returns `None` if that
/// fails, or takes more than `max_cell_updates`.
///
/// On the unbounded plane the clusters will never meet. On a bounded grid they still may.
pub(super) fn by_proximity(
    run: &PatternRun,
    finder: &mut ClusterFinder,
    max_cell_updates: u64,
) -> Result<Option<Vec<Cluster>>, Error> {
    let Some(cells) = listing::unrolled_cells(run)? else {
        return Ok(None);
    };
    let control = run.remaining_control();
    if run.seed().topology().is_unbounded() {
        finder.clusters_that_never_meet(&cells, run.parity(), max_cell_updates, &control)
    } else {
        finder.find_clusters(&cells, run.parity(), max_cell_updates, &control)
    }
}

/// Whether the envelope of a pattern over `generations` is cheap enough to compute.
pub(super) fn is_envelope_affordable(population: u64, generations: u64) -> bool {
    let updates_per_generation = population.saturating_add(CELL_UPDATES_PER_ENVELOPE_GENERATION);
    updates_per_generation.saturating_mul(generations) <= MAX_ENVELOPE_CELL_UPDATES
}

/// Finds clusters that never meet. It computes the envelope of the next `generations`, and groups
/// the cells that lie in the same connected piece of it. Returns `None` if that fails. The run must
/// be on the unbounded plane.
pub(super) fn by_envelope(
    run: &PatternRun,
    finder: &mut ClusterFinder,
    generations: u64,
) -> Result<Option<Vec<Cluster>>, Error> {
    let Some(cells) = listing::cells(run)? else {
        return Ok(None);
    };
    if !is_envelope_affordable(cells.len() as u64, generations) {
        return Ok(None);
    }
    let control = run.remaining_control();
    let Some(envelope) = envelope_of(&run.snapshot()?, generations, &control)? else {
        return Ok(None);
    };
    let mut groups = group_by_envelope(cells, &envelope);
    // One group that does not repeat ends the attempt, so the cheapest groups go first.
    groups.sort_by_key(Vec::len);

    let mut clusters = Vec::new();
    let mut total_bytes = 0;
    for group in groups {
        let Some(cluster) = as_cluster(group, generations, run, finder, &control)? else {
            return Ok(None);
        };
        // Naming a shape's objects will need memory later. Equal clusters share one shape, so as a
        // rough estimate, each cluster adds a smaller fraction of that memory than the one before.
        let references_so_far = Rc::strong_count(&cluster.shape);
        total_bytes += cluster.shape.bytes_to_separate() / references_so_far;
        check_memory(total_bytes, &control)?;
        clusters.push(cluster);
    }
    Ok(are_independent(&clusters).then_some(clusters))
}

/// The cells that are alive in any of the first `generations`, or `None` if there are too many such
/// cells.
fn envelope_of(
    start: &Universe,
    generations: u64,
    control: &Control,
) -> Result<Option<Cells>, Error> {
    let mut run = PatternRun::for_short_steps(start, control)?;
    let mut envelope = start.pattern().clone();
    for age in 1..generations {
        let snapshot = run.go_to(age)?.snapshot()?;
        envelope = envelope.union(snapshot.pattern(), control)?;
    }
    let cell_count = u32::try_from(envelope.population()).unwrap_or(u32::MAX);
    if cell_count > MAX_ENVELOPE_CELLS {
        return Ok(None);
    }
    check_memory(cell_count as usize * BYTES_PER_CELL, control)?;
    Ok(Some(sorted(envelope.cells()?)))
}

/// Groups `cells` by the connected piece of the sorted `envelope` that each one lies in.
fn group_by_envelope(cells: Cells, envelope: &Cells) -> Vec<Cells> {
    let mut pieces = group_touching(envelope);
    let mut groups = vec![Cells::new(); envelope.len()];
    for cell in cells {
        // The envelope includes the current generation, so this search always finds the cell.
        let index_in_envelope = envelope.partition_point(|&other| other < cell);
        // A piece is identified by the index of one of its cells, which is called its root.
        let piece = pieces.root(index_in_envelope);
        groups[piece].push(cell);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// Returns `group` as a cluster, or `None` if it is not seen to repeat alone.
fn as_cluster(
    group: Cells,
    envelope_generations: u64,
    run: &PatternRun,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<Option<Cluster>, Error> {
    let population = group.len() as u64;
    let updates_per_generation = GROWTH_ALLOWANCE * (population + EXTRA_CELLS_PER_GROUP);
    // The budget is sized for the generations in the envelope. A longer period is not worth
    // finding, because the envelope may lack some of its cells.
    let max_updates = (envelope_generations * updates_per_generation).min(MAX_CELL_UPDATES);

    let is_costly = max_updates > MAX_UPDATES_OF_CHEAP_GROUP;
    if is_costly {
        let max_generations = max_updates / population;
        if !repeats_in_place(&group, max_generations, run, control)? {
            return Ok(None);
        }
    }
    finder.find_single_cluster(group.into_iter(), run.parity(), max_updates, control)
}

/// Whether `cells`, run alone, return to the same place within `max_generations`. The rule and the
/// generation number are taken from `run`.
fn repeats_in_place(
    cells: &Cells,
    max_generations: u64,
    run: &PatternRun,
    control: &Control,
) -> Result<bool, Error> {
    let alone = run
        .snapshot()?
        .with_pattern(Pattern::from_cells(cells.iter().copied(), control)?)?;
    let Some(repeat) = gol::first_repeat(&alone, max_generations, control)? else {
        return Ok(false);
    };
    let is_periodic_from_start = repeat.start == *alone.generation();
    let stays_in_place = repeat.shift == Coordinate::default();
    Ok(is_periodic_from_start && stays_in_place)
}

/// Whether no two of the clusters ever touch, whether they have the same velocity or not.
fn are_independent(clusters: &[Cluster]) -> bool {
    let mut touch_at_same_velocity = false;
    for_each_touching_pair(clusters, |_, _| touch_at_same_velocity = true);
    if touch_at_same_velocity {
        return false;
    }
    // Only the pairs with different velocities are left to check.
    never_meet(clusters)
}
