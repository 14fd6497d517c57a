//! Names the objects that a source makes. A *source* is a part of a pattern that repeats and keeps
//! making objects, such as a glider gun.
//!
//! The pattern is taken at two times, a whole number of periods apart. At each time its cells are
//! divided into groups, and the copies of each shape of group are counted. The source's own shapes
//! are equally common at both times. A shape that has become more common, and that repeats when run
//! alone, is a product.
//!
//! Any other change in the counts is *unexplained*, and may mean that an object has been divided
//! into several groups. So the groups with such a shape are joined to their neighbours, and the
//! counting starts again.

use gol::{Control, Error, Universe};
use gol_objects::cells::{Cells, TOUCHING_DISTANCE, bounding_box, relative_to, sorted};
use gol_objects::finder::ClusterFinder;
use gol_objects::near::{group_touching, join_marked_to_nearby};
use gol_objects::union_find::UnionFind;
use hashbrown::HashMap;

use super::snapshot_pair::SnapshotPair;
use crate::identity::ObjectCounts;
use crate::run::parity;

/// The limit on the work of showing that one shape repeats. Each generation costs its population. A
/// larger limit would recognise larger products, and take longer to reject other shapes.
const MAX_CELL_UPDATES_PER_SHAPE: u64 = 1 << 18;
/// The greatest distance, in cells, across which the pieces of one object are joined. The distance
/// starts small, and grows by half in each round.
const MAX_JOIN_DISTANCE: i64 = 64;

/// A group of cells, as indices into [`GroupedCells::cells`].
type Group = Vec<usize>;

/// The cells of the pattern at one time, divided into groups.
struct GroupedCells {
    cells: Cells,
    groups: UnionFind,
    /// For each cell, whether its group has a shape whose count has changed without explanation.
    is_unexplained: Vec<bool>,
}

/// The groups that have one shape, at each of the two times.
#[derive(Default)]
struct Copies {
    earlier: Vec<Group>,
    later: Vec<Group>,
}

/// Counts the objects that are made in each `source_period`. Returns `None` if they cannot be
/// separated.
pub(super) fn count(
    snapshots: &SnapshotPair,
    source_period: u64,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<Option<ObjectCounts>, Error> {
    let mut earlier = GroupedCells::new(&snapshots.earlier)?;
    let mut later = GroupedCells::new(&snapshots.later)?;
    let parity = parity(snapshots.earlier.generation());
    let mut join_distance = TOUCHING_DISTANCE;
    while join_distance <= MAX_JOIN_DISTANCE {
        let products = compare_groups(&mut earlier, &mut later, parity, finder, control)?;
        if earlier.is_all_explained() && later.is_all_explained() {
            let periods = snapshots.generations / source_period;
            return Ok(divide_exactly(products, periods));
        }

        join_distance += join_distance / 2;
        earlier.join_unexplained(join_distance);
        later.join_unexplained(join_distance);
    }
    Ok(None)
}

/// Counts how many more of each product `later` has than `earlier`, and marks every other
/// difference as unexplained. `parity` is 0 if `earlier` is an even generation, and 1 if it is odd.
fn compare_groups(
    earlier: &mut GroupedCells,
    later: &mut GroupedCells,
    parity: u64,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<ObjectCounts, Error> {
    let mut products = ObjectCounts::new();
    for (shape, copies) in copies_by_shape(earlier, later) {
        let earlier_count = copies.earlier.len() as u64;
        let later_count = copies.later.len() as u64;
        if later_count == earlier_count {
            continue;
        }
        if later_count > earlier_count {
            let cells = shape.into_iter();
            let periodic =
                finder.find_single_cluster(cells, parity, MAX_CELL_UPDATES_PER_SHAPE, control)?;
            if let Some(cluster) = periodic {
                // One shape can be several objects that are close together.
                for apgcode in cluster.shape.apgcodes(&finder.rule) {
                    *products.entry(apgcode.clone()).or_default() += later_count - earlier_count;
                }
                continue;
            }
        }
        earlier.mark_unexplained(&copies.earlier);
        later.mark_unexplained(&copies.later);
    }
    Ok(products)
}

fn copies_by_shape(earlier: &mut GroupedCells, later: &mut GroupedCells) -> HashMap<Cells, Copies> {
    let mut copies: HashMap<Cells, Copies> = HashMap::new();
    for group in earlier.list_groups() {
        let shape = earlier.shape_of(&group);
        copies.entry(shape).or_default().earlier.push(group);
    }
    for group in later.list_groups() {
        let shape = later.shape_of(&group);
        copies.entry(shape).or_default().later.push(group);
    }
    copies
}

/// Divides each count by `divisor`, or returns `None` if that leaves a remainder.
fn divide_exactly(mut counts: ObjectCounts, divisor: u64) -> Option<ObjectCounts> {
    for count in counts.values_mut() {
        if !count.is_multiple_of(divisor) {
            return None;
        }
        *count /= divisor;
    }
    Some(counts)
}

impl GroupedCells {
    /// Groups the cells that are near enough to share a neighbour.
    fn new(universe: &Universe) -> Result<Self, Error> {
        let cells = sorted(universe.pattern().cells()?);
        Ok(Self {
            groups: group_touching(&cells),
            is_unexplained: vec![false; cells.len()],
            cells,
        })
    }

    fn list_groups(&mut self) -> Vec<Group> {
        self.groups.group(0..self.cells.len())
    }

    /// The cells of `group`, relative to the top left corner of its bounding box.
    fn shape_of(&self, group: &Group) -> Cells {
        let cells = group.iter().map(|&index| self.cells[index]);
        let corner = bounding_box(cells.clone()).top_left;
        cells.map(|cell| relative_to(cell, corner)).collect()
    }

    fn mark_unexplained(&mut self, groups: &[Group]) {
        for &index in groups.iter().flatten() {
            self.is_unexplained[index] = true;
        }
    }

    fn is_all_explained(&self) -> bool {
        !self.is_unexplained.contains(&true)
    }

    /// Joins each unexplained cell to all the cells within `distance`, and clears the marks.
    fn join_unexplained(&mut self, distance: i64) {
        join_marked_to_nearby(
            &mut self.groups,
            &self.cells,
            &self.is_unexplained,
            distance,
        );
        self.is_unexplained.fill(false);
    }
}
