//! Divides cells into groups that touch, and tests which groups repeat when they are run alone.
//!
//! Two cells *touch* if they are near enough to share a neighbour. A group that repeats alone is a
//! *cluster*.

use gol::{Control, Error};
use gol_objects::cells::Cells;
use gol_objects::cluster::Cluster;
use gol_objects::finder::ClusterFinder;
use gol_objects::near::group_touching;
use gol_objects::union_find::UnionFind;

/// The groups of a sorted list of cells. Each cell is identified by its index in that list.
pub(super) struct TouchingGroups {
    pub(super) groups: UnionFind,
    /// For each group that repeats alone: the index of the group's first cell, and the cluster.
    pub(super) clusters: Vec<(usize, Cluster)>,
    /// For each cell, whether its group was not seen to repeat alone.
    pub(super) is_aperiodic: Vec<bool>,
}

impl TouchingGroups {
    /// Divides `cells` into groups, and tests the groups. The cells belong to a generation of the
    /// given `parity`: 0 if even, 1 if odd.
    ///
    /// A group counts as aperiodic if it has not repeated by the time that the populations of its
    /// generations add up to `max_cell_updates`.
    pub(super) fn find(
        cells: &Cells,
        parity: u64,
        max_cell_updates: u64,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut groups = group_touching(cells);
        let mut clusters = Vec::new();
        let mut is_aperiodic = vec![false; cells.len()];
        for indices in groups.group(0..cells.len()) {
            let group = indices.iter().map(|&index| cells[index]);
            if let Some(cluster) =
                finder.find_single_cluster(group, parity, max_cell_updates, control)?
            {
                clusters.push((indices[0], cluster));
            } else {
                for index in indices {
                    is_aperiodic[index] = true;
                }
            }
        }
        Ok(Self {
            groups,
            clusters,
            is_aperiodic,
        })
    }
}
