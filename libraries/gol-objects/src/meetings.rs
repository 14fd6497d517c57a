//! Finds the [clusters](crate::cluster) that come close enough to affect each other, without
//! comparing every pair. A cluster is named by its index in a slice.
//!
//! Two clusters *touch* if a cell of one shares a neighbour with a cell of the other. Clusters with
//! the same velocity keep their distance, so it is known exactly whether they touch in some phase.
//!
//! Clusters with different velocities may *meet* later, as a glider meets a block in its path. That
//! is judged from the rectangles around them, so a near miss counts as a meeting.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use gol::{Coordinate, Rectangle};
use hashbrown::HashMap;

use crate::cells::TOUCHING_DISTANCE;
use crate::cluster::Cluster;

/// To find nearby clusters, the plane is divided into square *buckets* with sides of this many
/// cells. Larger buckets would mean more pairs to compare, and smaller ones more buckets for each
/// cluster.
const BUCKET_SIDE: i64 = 32;

/// Calls `visit` for each pair of clusters that have the same velocity and touch in some phase.
///
/// Pairs of still lifes are skipped. That is safe only if no two clusters touch in their first
/// phase, which the caller must ensure.
pub fn for_each_touching_pair(clusters: &[Cluster], mut visit: impl FnMut(usize, usize)) {
    let is_still = |index: usize| clusters[index].shape.orbit.period() == 1;
    for group in group_by_velocity(clusters) {
        let mut buckets: HashMap<Coordinate, Vec<usize>> = HashMap::new();
        for index in group {
            // Each area is grown by half of the touching distance. So if two clusters touch, their
            // areas overlap, and share a bucket.
            let area = clusters[index]
                .gliding_extent()
                .grown(TOUCHING_DISTANCE / 2);
            let mut candidates = Vec::new();
            for position in buckets_covering(area) {
                let bucket = buckets.entry(position).or_default();
                let may_touch = |&other: &usize| !(is_still(index) && is_still(other));
                candidates.extend(bucket.iter().copied().filter(may_touch));
                bucket.push(index);
            }
            candidates.sort_unstable();
            candidates.dedup();
            for other in candidates {
                if clusters[index].touches(&clusters[other]) {
                    visit(index, other);
                }
            }
        }
    }
}

/// The column and the row of each bucket that overlaps `area`.
fn buckets_covering(area: Rectangle) -> impl Iterator<Item = Coordinate> {
    let left = area.top_left.x.div_euclid(BUCKET_SIDE);
    let top = area.top_left.y.div_euclid(BUCKET_SIDE);
    let right = area.bottom_right.x.div_euclid(BUCKET_SIDE);
    let bottom = area.bottom_right.y.div_euclid(BUCKET_SIDE);
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Coordinate::new(x, y)))
}

/// The indices of the clusters, in one group for each velocity.
fn group_by_velocity(clusters: &[Cluster]) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, cluster) in clusters.iter().enumerate() {
        let velocity = cluster.shape.orbit.velocity();
        groups.entry(velocity).or_default().push(index);
    }
    groups.into_values().collect()
}

/// Whether no cluster ever meets another that has a different velocity.
pub fn never_meet(clusters: &[Cluster]) -> bool {
    let stop_at_first_meeting = |_, _| ControlFlow::Break(());
    for_each_meeting(clusters, stop_at_first_meeting).is_continue()
}

/// Like [`never_meet`], but also rules out any meeting in the recent past, back to
/// `generations_ago`.
pub fn never_meet_if_rewound(clusters: &[Cluster], generations_ago: u64) -> bool {
    let earlier_clusters: Vec<Cluster> = clusters
        .iter()
        .map(|cluster| cluster.rewound(generations_ago))
        .collect();
    never_meet(&earlier_clusters)
}

/// Calls `visit` for each pair of clusters that have different velocities and may meet, until it
/// returns `Break`.
pub(crate) fn for_each_meeting(
    clusters: &[Cluster],
    mut visit: impl FnMut(usize, usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let groups = group_by_velocity(clusters);
    for (group_index, group) in groups.iter().enumerate() {
        for earlier_group in &groups[..group_index] {
            for_each_meeting_between(clusters, [group, earlier_group], &mut visit)?;
        }
    }
    ControlFlow::Continue(())
}

/// The interval that a cluster covers on a line. Projections sort by their `start`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Projection {
    start: i128,
    end: i128,
    /// Which of the two groups the cluster is in: 0 or 1.
    group: usize,
    cluster_index: usize,
}

/// Calls `visit` for each cluster of one group that may meet a cluster of the other.
///
/// One group moves past the other in a fixed direction. Each cluster is projected onto a line at
/// right angles to that direction, and two clusters can meet only if their projections overlap.
/// Here A may meet B, but it cannot meet C:
///
/// ```text
/// |   AAA -->
/// |   AAA -->     BB
/// |               BB
/// |
/// |          CC
/// ```
fn for_each_meeting_between(
    clusters: &[Cluster],
    groups: [&[usize]; 2],
    visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let projections = sorted_projections(clusters, groups);

    // Sweep along the line. For each group, these are the projections that have started, and that
    // have not yet been seen to end.
    let mut open: [Vec<&Projection>; 2] = [Vec::new(), Vec::new()];
    for projection in &projections {
        open[projection.group].push(projection);
        let overlapping = &mut open[1 - projection.group];
        overlapping.retain(|other| other.end >= projection.start);
        for other in overlapping {
            if clusters[projection.cluster_index].may_meet(&clusters[other.cluster_index]) {
                visit(projection.cluster_index, other.cluster_index)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// Projects the clusters of two groups onto a line at right angles to their relative motion.
fn sorted_projections(clusters: &[Cluster], groups: [&[usize]; 2]) -> Vec<Projection> {
    // All the clusters of a group have the same velocity, so the first can stand for them all.
    let [first_orbit, second_orbit] = groups.map(|indices| &clusters[indices[0]].shape.orbit);
    let direction = first_orbit.shift_relative_to(second_orbit);

    let mut projections = Vec::with_capacity(groups[0].len() + groups[1].len());
    for (group, indices) in groups.into_iter().enumerate() {
        for &cluster_index in indices {
            let area = clusters[cluster_index]
                .gliding_extent()
                .grown(TOUCHING_DISTANCE);
            let mut positions = corners(area).map(|corner| cross_product(corner, direction));
            positions.sort_unstable();
            let [start, _, _, end] = positions;
            projections.push(Projection {
                start,
                end,
                group,
                cluster_index,
            });
        }
    }
    projections.sort_unstable();
    projections
}

fn corners(area: Rectangle) -> [Coordinate; 4] {
    let top_right = Coordinate::new(area.bottom_right.x, area.top_left.y);
    let bottom_left = Coordinate::new(area.top_left.x, area.bottom_right.y);
    [area.top_left, top_right, bottom_left, area.bottom_right]
}

/// How far `cell` is to one side of the line that runs through the origin along `direction`. The
/// distance is multiplied by the length of `direction`.
fn cross_product(cell: Coordinate, direction: Coordinate) -> i128 {
    i128::from(cell.x) * i128::from(direction.y) - i128::from(cell.y) * i128::from(direction.x)
}
