//! Finds the clusters that meet, without comparing every pair.

use std::collections::BTreeMap;

use gol::{Coordinate, Rectangle};
use hashbrown::HashMap;

use crate::cells::TOUCHING;
use crate::cluster::Cluster;

/// Clusters are filed under each square of this many cells that they reach.
const SQUARE: i64 = 32;

/// The clusters' numbers, in sets that keep their distance.
fn by_velocity(clusters: &[Cluster]) -> Vec<Vec<usize>> {
    let mut sets = BTreeMap::<_, Vec<usize>>::new();
    clusters
        .iter()
        .enumerate()
        .for_each(|(at, one)| sets.entry(one.shape.orbit.velocity()).or_default().push(at));
    sets.into_values().collect()
}

/// Pairs with the same velocity that touch in some phase. No two may touch in their first.
pub fn for_each_touching_pair(clusters: &[Cluster], mut visit: impl FnMut(usize, usize)) {
    let is_still = |at: usize| clusters[at].shape.orbit.period() == 1;
    for set in by_velocity(clusters) {
        let mut filed = HashMap::<(i64, i64), Vec<usize>>::new();
        for one in set {
            let Rectangle {
                top_left: first,
                bottom_right: last,
            } = clusters[one].gliding_extent().grown(TOUCHING / 2);
            let mut near = Vec::new();
            for y in first.y.div_euclid(SQUARE)..=last.y.div_euclid(SQUARE) {
                for x in first.x.div_euclid(SQUARE)..=last.x.div_euclid(SQUARE) {
                    let square = filed.entry((x, y)).or_default();
                    near.extend(
                        square
                            .iter()
                            .filter(|&&other| !(is_still(one) && is_still(other))),
                    );
                    square.push(one);
                }
            }
            near.sort_unstable();
            near.dedup();
            near.into_iter()
                .filter(|&other| clusters[one].touches(&clusters[other]))
                .for_each(|other| visit(one, other));
        }
    }
}

/// Whether no cluster ever comes near another that has a different velocity.
pub fn never_meet(clusters: &[Cluster]) -> bool {
    all_meetings(clusters, |_, _| false)
}

/// The same, starting from so many generations ago.
pub fn never_meet_since(clusters: &[Cluster], generations: u64) -> bool {
    never_meet(&Vec::from_iter(
        clusters.iter().map(|cluster| cluster.rewound(generations)),
    ))
}

/// Whether `holds` for each pair that may come near each other, of those with different velocities.
pub(super) fn all_meetings(
    clusters: &[Cluster],
    mut holds: impl FnMut(usize, usize) -> bool,
) -> bool {
    let sets = by_velocity(clusters);
    let mut pairs = sets
        .iter()
        .enumerate()
        .flat_map(|(at, set)| sets[..at].iter().map(move |other| [&set[..], other]));
    pairs.all(|pair| all_between(clusters, pair, &mut holds))
}

/// Seen along the direction in which one set moves past the other, each cluster is a range. Only
/// those whose ranges overlap are in each other's way.
fn all_between(
    clusters: &[Cluster],
    sets: [&[usize]; 2],
    holds: &mut impl FnMut(usize, usize) -> bool,
) -> bool {
    let course = clusters[sets[0][0]]
        .shape
        .orbit
        .shift_relative_to(&clusters[sets[1][0]].shape.orbit);
    let across = |cell: Coordinate| {
        i128::from(cell.x) * i128::from(course.y) - i128::from(cell.y) * i128::from(course.x)
    };
    let range_of = |cluster: &Cluster| {
        let Rectangle {
            top_left: first,
            bottom_right: last,
        } = cluster.gliding_extent().grown(TOUCHING);
        let mut corners = [
            first,
            last,
            (first.x, last.y).into(),
            (last.x, first.y).into(),
        ]
        .map(across);
        corners.sort_unstable();
        (corners[0], corners[3])
    };
    let ranges = (0..2).flat_map(|side| {
        sets[side]
            .iter()
            .map(move |&at| (range_of(&clusters[at]), side, at))
    });
    let mut ranges = Vec::from_iter(ranges);
    ranges.sort_unstable();
    let mut open: [Vec<(i128, usize)>; 2] = Default::default();
    ranges.into_iter().all(|((start, end), side, at)| {
        open[side].push((end, at));
        open[1 - side].retain(|&(end, _)| end >= start);
        open[1 - side]
            .iter()
            .all(|&(_, other)| !clusters[at].comes_near(&clusters[other]) || holds(at, other))
    })
}
