//! A *cluster* is a group of cells that repeats when left alone, together with its position.
//!
//! It is one object, such as a block or a glider, or several that are close together. Two clusters
//! *touch* if a cell of one ever shares a neighbour with a cell of the other.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gol::{Coordinate, Rectangle};

use crate::cells::{Cells, TOUCHING_DISTANCE, relative_to, scaled, shifted, sorted};
use crate::list_rule::ListRule;
use crate::orbit::Orbit;
use crate::{apgcode, separate};

/// A shape that repeats when left alone. Clusters of the same shape can share one of these.
#[derive(Debug)]
pub struct PeriodicShape {
    /// The phases that the shape goes through.
    pub orbit: Orbit,
    /// Every cell that is alive in at least one phase.
    pub envelope: Cells,
    /// The cached result of [`apgcodes`](Self::apgcodes).
    apgcodes: OnceCell<Vec<String>>,
}

/// A periodic shape at a position.
#[derive(Clone, Debug)]
pub struct Cluster {
    /// The shape, in coordinates of its own.
    pub shape: Rc<PeriodicShape>,
    /// The cluster's position, which is added to each of the shape's coordinates.
    pub position: Coordinate,
}

impl PeriodicShape {
    /// The shape that has this orbit.
    pub fn new(orbit: Orbit) -> Self {
        Self {
            envelope: sorted(orbit.phases.concat()),
            orbit,
            apgcodes: OnceCell::new(),
        }
    }

    /// The [`apgcode`] of each object that the shape [separates](separate) into.
    pub fn apgcodes(&self, rule: &ListRule) -> &[String] {
        self.apgcodes.get_or_init(|| self.find_apgcodes(rule))
    }

    fn find_apgcodes(&self, rule: &ListRule) -> Vec<String> {
        let objects = separate::objects(&self.orbit, rule);
        if objects.len() == 1 {
            return vec![apgcode::canonical(&self.orbit, rule)];
        }
        objects
            .iter()
            .map(|cells| self.apgcode_of_part(cells, rule))
            .collect()
    }

    /// The apgcode of one of the shape's several objects. The object is run alone, because its
    /// period may be shorter than that of the whole shape.
    fn apgcode_of_part(&self, cells: &[Coordinate], rule: &ListRule) -> String {
        let whole = &self.orbit;
        if let Some(orbit) = Orbit::find_within(cells, whole.first_parity, rule, u64::MAX) {
            return apgcode::canonical(&orbit, rule);
        }
        // The object does repeat, but a later phase was so large that the search gave up. Its own
        // period is unknown, so the whole shape's is used.
        let population = cells.len();
        apgcode::oversized(whole.period() as u64, whole.moves(), population)
    }

    /// An estimate of the memory that [`apgcodes`](Self::apgcodes) will need. It is 0 once the
    /// codes are cached.
    pub fn bytes_to_separate(&self) -> usize {
        const BYTES_PER_CELL_OF_A_PHASE: usize = 64;
        if self.apgcodes.get().is_some() {
            return 0;
        }
        let cell_count: usize = self.orbit.phases.iter().map(Vec::len).sum();
        cell_count * BYTES_PER_CELL_OF_A_PHASE
    }
}

impl Cluster {
    /// The cluster's cells `age` generations after its first phase. A negative age is before it.
    pub fn cells_at(&self, age: i64) -> impl Iterator<Item = Coordinate> {
        let cells = self.shape.orbit.cells_at(age);
        cells.map(|cell| shifted(cell, self.position))
    }

    /// Whether the cluster is made of spaceships.
    pub fn moves(&self) -> bool {
        self.shape.orbit.moves()
    }

    /// The rectangle around all the phases of the cluster's first period.
    pub fn extent(&self) -> Rectangle {
        self.shape.orbit.extent.shifted(self.position)
    }

    /// The [extent](Self::extent), stretched by one period's shift both forwards and backwards.
    ///
    /// A spaceship moves in jerks. The extra length lets this rectangle glide at the average
    /// velocity and always contain the ship, whichever phase the ship is in when the glide starts.
    pub(crate) fn gliding_extent(&self) -> Rectangle {
        let forwards = self.shape.orbit.shift;
        let backwards = Coordinate::new(-forwards.x, -forwards.y);
        let extent = self.extent();
        extent.shifted(forwards).union(extent.shifted(backwards))
    }

    /// The cluster moved back in time by whole periods, enough to cover at least `generations`.
    pub(crate) fn rewound(&self, generations: u64) -> Self {
        let orbit = &self.shape.orbit;
        let periods = generations.div_ceil(orbit.period() as u64) as i64;
        Self {
            shape: self.shape.clone(),
            position: shifted(self.position, scaled(orbit.shift, -periods)),
        }
    }

    /// Whether two clusters, which must have the same velocity, touch in any generation.
    pub(crate) fn touches(&self, other: &Self) -> bool {
        if !self.may_meet(other) {
            return false;
        }
        let own = &self.shape;
        let theirs = &other.shape;
        // Adding this offset takes a cell from the coordinates of `own` to those of `theirs`.
        let offset = relative_to(self.position, other.position);
        // A cluster that stays in place never leaves its envelope, so one test of the envelopes can
        // rule out every generation.
        if !self.moves() && !any_cell_touches(&own.envelope, offset, &theirs.envelope) {
            return false;
        }
        let common_period = num_integer::lcm(own.orbit.period(), theirs.orbit.period());
        (0..common_period).any(|age| {
            let own_cells: Cells = own.orbit.cells_at(age).collect();
            let their_cells: Cells = theirs.orbit.cells_at(age).collect();
            any_cell_touches(&own_cells, offset, &their_cells)
        })
    }

    /// Whether the [gliding extents](Self::gliding_extent) of two clusters ever touch. If they do
    /// not, then neither do the clusters.
    pub(crate) fn may_meet(&self, other: &Self) -> bool {
        let own_orbit = &self.shape.orbit;
        let their_orbit = &other.shape.orbit;
        let common_period = (own_orbit.period() * their_orbit.period()) as u64;
        let shift_per_common_period = own_orbit.shift_relative_to(their_orbit);
        let own_area = self.gliding_extent().grown(TOUCHING_DISTANCE);
        own_area.meets(
            other.gliding_extent(),
            shift_per_common_period,
            common_period,
        )
    }
}

/// The cells of all the clusters, `age` generations after their first phases. A negative age is
/// before them.
pub fn cells_at(clusters: &[Cluster], age: i64) -> Cells {
    sorted(clusters.iter().flat_map(|cluster| cluster.cells_at(age)))
}

/// Counts the objects in the clusters, by apgcode.
pub fn count_objects(clusters: &[Cluster], rule: &ListRule) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for cluster in clusters {
        for apgcode in cluster.shape.apgcodes(rule) {
            *counts.entry(apgcode.clone()).or_default() += 1;
        }
    }
    counts
}

/// Whether any of `cells`, moved by `offset`, touches any of `others`, which must be sorted.
fn any_cell_touches(cells: &[Coordinate], offset: Coordinate, others: &[Coordinate]) -> bool {
    cells
        .iter()
        .any(|&cell| cell_touches(shifted(cell, offset), others))
}

/// Whether `cell` touches any of `others`, which must be sorted.
fn cell_touches(cell: Coordinate, others: &[Coordinate]) -> bool {
    let start_of_near_rows = others.partition_point(|other| other.y < cell.y - TOUCHING_DISTANCE);
    others[start_of_near_rows..]
        .iter()
        .take_while(|other| other.y <= cell.y + TOUCHING_DISTANCE)
        .any(|other| (other.x - cell.x).abs() <= TOUCHING_DISTANCE)
}
