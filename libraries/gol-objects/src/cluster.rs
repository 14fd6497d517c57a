//! A cluster: an orbit at some place. Two clusters touch if their cells ever come near enough to
//! share a neighbour.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gol::{Coordinate, Rectangle};

use crate::cells::{Cells, TOUCHING, moved, sorted};
use crate::list_rule::ListRule;
use crate::orbit::Orbit;
use crate::{apgcode, separate};

/// A shape that repeats alone.
#[derive(Debug)]
pub struct PeriodicShape {
    /// Its phases.
    pub orbit: Orbit,
    /// Every cell that is alive in some phase.
    pub envelope: Cells,
    apgcodes: OnceCell<Vec<String>>,
}

/// A periodic shape, at a place. It is one object, or several that are close together.
#[derive(Clone, Debug)]
pub struct Cluster {
    /// What is there.
    pub shape: Rc<PeriodicShape>,
    /// Where the origin of the shape's first phase is.
    pub corner: Coordinate,
}

impl PeriodicShape {
    /// The shape that has these phases.
    pub fn new(orbit: Orbit) -> Self {
        Self {
            envelope: sorted(orbit.phases.concat()),
            orbit,
            apgcodes: OnceCell::new(),
        }
    }

    /// Its objects.
    pub fn apgcodes(&self, rule: &ListRule) -> &[String] {
        let orbit = &self.orbit;
        self.apgcodes.get_or_init(|| {
            let code = |cells: Cells| match Orbit::find(
                &cells,
                orbit.start,
                rule,
                &mut { u64::MAX },
                |_| Ok(()),
            ) {
                Ok(own) => apgcode::canonical(&own, rule),
                Err(_) => apgcode::oversized(orbit.period() as u64, orbit.moves(), &cells.len()),
            };
            match separate::objects(orbit, rule) {
                objects if objects.len() == 1 => vec![apgcode::canonical(orbit, rule)],
                objects => objects.into_iter().map(code).collect(),
            }
        })
    }

    /// What finding its [objects](Self::apgcodes) takes, unless they are known.
    pub fn bytes_to_separate(&self) -> usize {
        const BYTES_PER_CELL: usize = 64;
        let cells = || self.orbit.phases.iter().map(Vec::len).sum::<usize>();
        if self.apgcodes.get().is_some() {
            0
        } else {
            cells() * BYTES_PER_CELL
        }
    }
}

impl Cluster {
    /// Its cells some generations later, or earlier.
    pub fn at(&self, age: i64) -> impl Iterator<Item = Coordinate> {
        self.shape
            .orbit
            .at(age)
            .map(|cell| moved(cell, self.corner, 1))
    }

    /// Whether it is a spaceship, or several.
    pub fn moves(&self) -> bool {
        self.shape.orbit.moves()
    }

    /// The rectangle around its first period.
    pub fn extent(&self) -> Rectangle {
        self.shape.orbit.extent.shifted(self.corner)
    }

    /// A rectangle that holds it if it glides along, smoothly, at the cluster's speed. It does so
    /// from any generation of the first period.
    pub(super) fn gliding_extent(&self) -> Rectangle {
        let a_period_back = moved(Coordinate::default(), self.shape.orbit.shift, -1);
        self.extent()
            .shifted(self.shape.orbit.shift)
            .union(self.extent().shifted(a_period_back))
    }

    /// The same cluster, in the period that it was in so many generations ago.
    pub(super) fn rewound(&self, generations: u64) -> Self {
        let laps = generations.div_ceil(self.shape.orbit.period() as u64) as i64;
        Self {
            shape: self.shape.clone(),
            corner: moved(self.corner, self.shape.orbit.shift, -laps),
        }
    }

    /// For two that keep their distance.
    pub(super) fn touches(&self, other: &Self) -> bool {
        let offset = moved(self.corner, other.corner, -1);
        let pair = |one: &[Coordinate], two: &[Coordinate]| {
            one.iter().any(|&one| is_near(moved(one, offset, 1), two))
        };
        let own = &self.shape;
        let theirs = &other.shape;
        self.comes_near(other)
            && (self.moves() || pair(&own.envelope, &theirs.envelope))
            && (0..num_integer::lcm(own.orbit.period(), theirs.orbit.period())).any(|age| {
                pair(
                    &Vec::from_iter(own.orbit.at(age)),
                    &Vec::from_iter(theirs.orbit.at(age)),
                )
            })
    }

    /// Whether rectangles that glide along with the two, each wide enough for a whole period, ever
    /// touch.
    pub(super) fn comes_near(&self, other: &Self) -> bool {
        let periods = self.shape.orbit.period() * other.shape.orbit.period();
        let own = self.gliding_extent().grown(TOUCHING);
        own.meets(
            other.gliding_extent(),
            self.shape.orbit.shift_relative_to(&other.shape.orbit),
            periods as u64,
        )
    }
}

/// The cells of some clusters, some generations later or earlier.
pub fn cells_at(clusters: &[Cluster], age: i64) -> Cells {
    sorted(clusters.iter().flat_map(|cluster| cluster.at(age)))
}

/// How many there are of each object in some clusters.
pub fn count_objects(clusters: &[Cluster], rule: &ListRule) -> BTreeMap<String, u64> {
    let mut objects = BTreeMap::new();
    for apgcode in clusters
        .iter()
        .flat_map(|cluster| cluster.shape.apgcodes(rule))
    {
        *objects.entry(apgcode.clone()).or_default() += 1;
    }
    objects
}

/// Whether a cell touches any of some sorted cells.
fn is_near(cell: Coordinate, cells: &[Coordinate]) -> bool {
    let rows = &cells[cells.partition_point(|other| other.y < cell.y - TOUCHING)..];
    rows.iter()
        .take_while(|other| other.y <= cell.y + TOUCHING)
        .any(|other| (other.x - cell.x).abs() <= TOUCHING)
}
