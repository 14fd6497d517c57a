//! Groups cells that are near each other into sets.
//!
//! The cells are given as a sorted list, and the sets hold indices into that list.

use gol::Coordinate;

use crate::cells::{TOUCHING_DISTANCE, for_each_near_pair};
use crate::union_find::UnionFind;

/// Groups the sorted cells so that any two that [touch](TOUCHING_DISTANCE) are in the same set. Two
/// cells touch if they are near enough to share a neighbour.
pub fn group_touching(cells: &[Coordinate]) -> UnionFind {
    let mut sets = UnionFind::new(cells.len());
    for_each_near_pair(cells, TOUCHING_DISTANCE, |a, b| {
        sets.join(a, b);
    });
    sets
}

/// Joins the sets of any two cells that are at most `max_distance` apart, if either cell is marked.
/// `cells` must be sorted, and `is_marked` has a flag for each. Returns whether any two different
/// sets were joined.
pub fn join_marked_to_nearby(
    sets: &mut UnionFind,
    cells: &[Coordinate],
    is_marked: &[bool],
    max_distance: i64,
) -> bool {
    let mut has_joined = false;
    for_each_near_pair(cells, max_distance, |a, b| {
        if is_marked[a] || is_marked[b] {
            has_joined |= sets.join(a, b);
        }
    });
    has_joined
}
