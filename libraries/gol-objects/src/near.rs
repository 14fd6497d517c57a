//! Gathers cells that are near each other into sets.

use gol::Coordinate;

use crate::cells::{TOUCHING, for_each_near_pair};
use crate::union_find::UnionFind;

/// The cells, in sets that do not touch now.
pub fn touching(cells: &[Coordinate]) -> UnionFind {
    let mut joined = UnionFind::new(cells.len());
    for_each_near_pair(cells, TOUCHING, |one, other| _ = joined.join(one, other));
    joined
}

/// Joins each aperiodic cell to all cells within `reach`. Returns whether any were apart.
pub fn join_near(
    joined: &mut UnionFind,
    cells: &[Coordinate],
    is_aperiodic: &[bool],
    reach: i64,
) -> bool {
    let mut grew = false;
    for_each_near_pair(cells, reach, |one, other| {
        grew |= (is_aperiodic[one] || is_aperiodic[other]) && joined.join(one, other);
    });
    grew
}
