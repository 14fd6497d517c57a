//! Finds the objects in a growing pattern that have nothing to do with its growth.
//!
//! A *source* is a part of a pattern that repeats and keeps making objects, such as a glider gun. A
//! *cluster* is a group of cells that repeats when it is run alone. A cluster is *unrelated* to the
//! growth if it is neither made by a source nor part of one.
//!
//! Raising the limits below would find more objects, but take longer.

use std::collections::VecDeque;

use gol::{Control, Coordinate, Error, Pattern, Universe};
use gol_objects::cells::{Cells, TOUCHING_DISTANCE, sorted};
use gol_objects::cluster::{Cluster, cells_at, count_objects};
use gol_objects::finder::ClusterFinder;
use gol_objects::near::{group_touching, join_marked_to_nearby};

use super::snapshot_pair::SnapshotPair;
use super::touching_groups::TouchingGroups;
use super::types::Source;
use crate::Motion;
use crate::geometry::has_shifted_copy;
use crate::identity::ObjectCounts;
use crate::run::{advanced, parity};

/// The limit on the work of showing that one group of cells repeats. Each generation costs as many
/// updates as the group has cells.
const MAX_CELL_UPDATES_PER_GROUP: u64 = 1 << 15;
/// The greatest distance, in cells, across which the pieces of one object are joined.
const MAX_JOIN_DISTANCE: i64 = 2 * TOUCHING_DISTANCE;
/// A *trial* runs the pattern without some of its clusters. There are at most this many trials.
const MAX_TRIALS: usize = 64;
/// The limit on (population x number of trials). It gives a large pattern fewer trials.
const MAX_CELLS_IN_ALL_TRIALS: usize = 1 << 18;

/// Counts the objects that are unrelated to the `sources`.
///
/// `steady` is the pattern once its growth has become steady. `common_period` must be a
/// multiple of the period of every part of `steady`.
pub(super) fn count(
    steady: &Universe,
    common_period: u64,
    sources: &[Source],
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<ObjectCounts, Error> {
    let cells = sorted(steady.pattern().cells()?);
    let snapshots = SnapshotPair {
        earlier: steady.clone(),
        later: advanced(steady, common_period, control)?,
        generations: common_period,
    };
    let later_cells = sorted(snapshots.later.pattern().cells()?);
    let source_shifts: Vec<Coordinate> = sources
        .iter()
        .map(|source| source.motion.shift_after(common_period))
        .collect();

    let mut unrelated = Vec::new();
    let mut moving_with_source = Vec::new();
    for cluster in find_clusters(&cells, parity(steady.generation()), finder, control)? {
        let orbit = &cluster.shape.orbit;
        let own_shift = Motion::new(orbit.period() as u64, orbit.shift).shift_after(common_period);
        // If a puffer leaves a block every 10 cells, each block later has a copy 10 cells further
        // on. So a cluster was made by a source if it has a later copy at that source's shift. But
        // if the cluster itself moves by that shift, the copy is only the cluster.
        let is_made_by_source = source_shifts
            .iter()
            .any(|&shift| shift != own_shift && has_shifted_copy(&cluster, shift, &later_cells));
        if is_made_by_source {
            continue;
        }
        if source_shifts.contains(&own_shift) {
            moving_with_source.push(cluster);
        } else {
            unrelated.push(cluster);
        }
    }

    let affordable_trials = MAX_CELLS_IN_ALL_TRIALS / cells.len().max(1);
    let max_trials = affordable_trials.clamp(1, MAX_TRIALS);
    let removable = find_removable(&moving_with_source, &snapshots, max_trials, control)?;
    unrelated.extend(removable);
    Ok(count_objects(&unrelated, &finder.rule))
}

/// The groups of `cells` that would repeat if they were alone. `parity` is 0 in an even generation,
/// and 1 in an odd one.
fn find_clusters(
    cells: &Cells,
    parity: u64,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<Vec<Cluster>, Error> {
    let found = TouchingGroups::find(cells, parity, MAX_CELL_UPDATES_PER_GROUP, finder, control)?;
    let mut clusters: Vec<_> = found
        .clusters
        .into_iter()
        .map(|(_, cluster)| cluster)
        .collect();

    // A group that does not repeat alone may be a detached piece of something that does. So the
    // cells that are left over are grouped again, across a greater distance.
    let leftover: Cells = (0..cells.len())
        .filter(|&index| found.is_aperiodic[index])
        .map(|index| cells[index])
        .collect();
    let mut grouping = group_touching(&leftover);
    let all_marked = vec![true; leftover.len()];
    join_marked_to_nearby(&mut grouping, &leftover, &all_marked, MAX_JOIN_DISTANCE);
    for group in grouping.group(leftover.iter().copied()) {
        let group = group.into_iter();
        if let Some(cluster) =
            finder.find_single_cluster(group, parity, MAX_CELL_UPDATES_PER_GROUP, control)?
        {
            clusters.push(cluster);
        }
    }
    Ok(clusters)
}

/// Finds which of the `clusters` can be removed without changing what the rest of the pattern does.
/// Those are not part of a source, even though they move with one.
///
/// The first trial removes them all. Each batch that cannot be removed is halved, and tried again.
fn find_removable(
    clusters: &[Cluster],
    snapshots: &SnapshotPair,
    max_trials: usize,
    control: &Control,
) -> Result<Vec<Cluster>, Error> {
    let mut removable = Vec::new();
    if clusters.is_empty() {
        return Ok(removable);
    }
    let mut batches = VecDeque::from([clusters]);
    for _ in 0..max_trials {
        let Some(batch) = batches.pop_front() else {
            break;
        };
        if can_be_removed(batch, snapshots, control)? {
            removable.extend_from_slice(batch);
        } else if batch.len() > 1 {
            let (first_half, second_half) = batch.split_at(batch.len() / 2);
            batches.push_back(second_half);
            batches.push_back(first_half);
        }
    }
    Ok(removable)
}

/// Whether removing `clusters` and then running the pattern gives the same cells as running it and
/// then removing them.
fn can_be_removed(
    clusters: &[Cluster],
    snapshots: &SnapshotPair,
    control: &Control,
) -> Result<bool, Error> {
    let earlier_cluster_cells = cells_at(clusters, 0);
    let rest = without_cells(&snapshots.earlier, earlier_cluster_cells, control)?;
    let actual = advanced(&rest, snapshots.generations, control)?;
    let later_cluster_cells = cells_at(clusters, snapshots.generations as i64);
    let expected = without_cells(&snapshots.later, later_cluster_cells, control)?;
    Ok(actual.pattern() == expected.pattern())
}

fn without_cells(universe: &Universe, cells: Cells, control: &Control) -> Result<Universe, Error> {
    let removed = Pattern::from_cells(cells, control)?;
    let rest = universe.pattern().difference(&removed, control)?;
    universe.with_pattern(rest)
}
