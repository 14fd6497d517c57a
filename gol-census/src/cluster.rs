//! A cluster: an orbit at some place. Two clusters touch if their cells ever come near enough to share a neighbour.

use std::cell::OnceCell;
use std::rc::Rc;

use gol::{Coordinate, Rectangle};

use crate::cells::{Cells, moved, sorted};
use crate::list_rule::ListRule;
use crate::orbit::Orbit;
use crate::{apgcode, separate};

/// Cells this close share a neighbour.
pub(crate) const TOUCHING: i64 = 2;

/// A shape that repeats alone.
#[derive(Debug)]
pub(crate) struct PeriodicShape {
    pub(crate) orbit: Orbit,
    /// Every cell that is alive in some phase.
    envelope: Cells,
    apgcodes: OnceCell<Vec<String>>,
}

/// A periodic shape, at a place. It is one object, or several that are close together.
#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub(crate) shape: Rc<PeriodicShape>,
    pub(crate) corner: Coordinate,
}

impl PeriodicShape {
    pub(crate) fn new(orbit: Orbit) -> Self {
        Self { envelope: sorted(orbit.phases.concat()), orbit, apgcodes: OnceCell::new() }
    }
}

/// Pairs with the same velocity that may touch.
pub(crate) fn for_each_touching_pair(clusters: &[Cluster], mut visit: impl FnMut(usize, usize)) {
    for (one, first) in clusters.iter().enumerate().filter(|(_, cluster)| cluster.shape.orbit.period() > 1) {
        for (other, second) in clusters.iter().enumerate().filter(|&(other, _)| other != one) {
            if first.keeps_its_distance_from(second) && first.touches(second) {
                visit(one, other);
            }
        }
    }
}

/// Whether no cluster ever comes near another that has a different velocity.
pub(crate) fn never_meet(clusters: &[Cluster]) -> bool {
    let mut ships = clusters.iter().filter(|cluster| cluster.moves());
    ships.all(|ship| clusters.iter().all(|other| ship.keeps_its_distance_from(other) || !ship.comes_near(other)))
}

impl Cluster {
    /// Its objects.
    pub(crate) fn apgcodes(&self, rule: &ListRule) -> &[String] {
        let orbit = &self.shape.orbit;
        self.shape.apgcodes.get_or_init(|| {
            let code = |cells: Cells| match Orbit::find(&cells, orbit.start, rule, &mut { u64::MAX }, |_| Ok(())) {
                Ok(own) => apgcode::canonical(&own, rule),
                Err(_) => apgcode::oversized(orbit.period() as u64, orbit.moves(), &cells.len()),
            };
            separate::objects(orbit, rule).into_iter().map(code).collect()
        })
    }

    /// What finding its [objects](Self::apgcodes) takes, unless they are known.
    pub(crate) fn bytes_to_separate(&self) -> usize {
        const BYTES_PER_CELL: usize = 160;
        let phases = &self.shape.orbit.phases;
        if self.shape.apgcodes.get().is_some() {
            0
        } else {
            phases.iter().map(Vec::len).sum::<usize>() * BYTES_PER_CELL
        }
    }

    /// Its cells some generations later, or earlier.
    pub(crate) fn at(&self, age: i64) -> impl Iterator<Item = Coordinate> {
        self.shape.orbit.at(age).map(|cell| moved(cell, self.corner, 1))
    }

    pub(crate) fn moves(&self) -> bool {
        self.shape.orbit.moves()
    }

    /// The rectangle around its first period.
    pub(crate) fn extent(&self) -> Rectangle {
        self.shape.orbit.extent.translated(self.corner)
    }

    /// How far it moves relative to `other`, in the product of their periods.
    fn shift_relative_to(&self, other: &Self) -> Coordinate {
        let (own, theirs) = (&self.shape.orbit, &other.shape.orbit);
        moved(moved(Coordinate::default(), own.shift, theirs.period()), theirs.shift, -own.period())
    }

    fn keeps_its_distance_from(&self, other: &Self) -> bool {
        self.shift_relative_to(other) == Coordinate::default()
    }

    /// For two that keep their distance.
    fn touches(&self, other: &Self) -> bool {
        let is_near = |one: Coordinate, two: Coordinate| (one.x - two.x).abs().max((one.y - two.y).abs()) <= TOUCHING;
        let offset = moved(other.corner, self.corner, -1);
        let pair = |one: &[Coordinate], two: &[Coordinate]| {
            one.iter().any(|&one| two.iter().any(|&two| is_near(one, moved(two, offset, 1))))
        };
        let (own, theirs) = (&self.shape, &other.shape);
        self.comes_near(other)
            && (self.moves() || pair(&own.envelope, &theirs.envelope))
            && (0..num_integer::lcm(own.orbit.period(), theirs.orbit.period()))
                .any(|age| pair(&Vec::from_iter(own.orbit.at(age)), &Vec::from_iter(theirs.orbit.at(age))))
    }

    /// Whether rectangles that glide along with the two, each wide enough for a whole period, ever touch.
    fn comes_near(&self, other: &Self) -> bool {
        let gliding = |cluster: &Self| {
            let a_period_back = moved(Coordinate::default(), cluster.shape.orbit.shift, -1);
            cluster.extent().union(cluster.extent().translated(a_period_back))
        };
        let periods = self.shape.orbit.period() * other.shape.orbit.period();
        gliding(self).grown(TOUCHING).meets(gliding(other), self.shift_relative_to(other), periods as u64)
    }
}
