//! Proves that a generation has settled, by cutting it into groups that repeat alone and never touch.

use std::cell::OnceCell;
use std::rc::Rc;

use gol::Coordinate;
use hashbrown::HashMap;

use crate::law::{Cells, Groups, Law, corners, for_each_near_pair, plus, sorted};
use crate::orbit::{Lost, Orbit};
use crate::{apgcode, separate};

/// Cells this close share a neighbour.
const TOUCHING: i64 = 2;
/// Cells remembered, in shapes and their phases, before all are forgotten. It keeps a long census's memory flat.
const MOST_REMEMBERED: usize = 1 << 18;

/// A shape that repeats alone.
#[derive(Debug)]
struct Known {
    orbit: Orbit,
    /// Every cell that is alive in some phase.
    envelope: Cells,
    apgcodes: OnceCell<Vec<String>>,
}

/// A known shape, at a place.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    known: Rc<Known>,
    corner: Coordinate,
}

/// Whether a shape repeats alone, and the work that it took to find out. That is charged again at each
/// use, so that what is remembered never changes a result.
type Answer = (Option<Rc<Known>>, u64);

/// A rule, and the shapes that have been tried under it.
#[derive(Debug)]
pub(crate) struct Sieve {
    pub(crate) law: Law,
    /// For even generations and for odd.
    shapes: [HashMap<Cells, Answer>; 2],
    remembered: usize,
}

impl Sieve {
    pub(crate) fn new(law: Law) -> Self {
        Self { law, shapes: Default::default(), remembered: 0 }
    }

    /// Groups that each repeat alone, and of which no two that keep their distance ever touch. `None`
    /// if there are none such, or if finding them takes more than `work` cell updates.
    pub(crate) fn groups(&mut self, cells: &[Coordinate], generation: u64, mut work: u64) -> Option<Vec<Group>> {
        let mut joined = Groups::new(cells.len());
        for_each_near_pair(cells, TOUCHING, |one, other| _ = joined.join(one, other));
        let mut reach = TOUCHING;
        loop {
            let sets = joined.gather(0..cells.len());
            let mut groups = Vec::with_capacity(sets.len());
            let mut is_restless = vec![false; cells.len()];
            for set in &sets {
                match self.look_up(set.iter().map(|&at| cells[at]), generation, &mut work) {
                    Ok(group) => groups.push(group),
                    Err(Lost::Changes) => set.iter().for_each(|&at| is_restless[at] = true),
                    Err(Lost::Unfinished) => return None,
                }
            }
            let mut grew = false;
            if groups.len() == sets.len() {
                for_each_touching_pair(&groups, |one, other| grew |= joined.join(sets[one][0], sets[other][0]));
                if !grew {
                    return Some(groups);
                }
            }
            // What does not repeat alone may be part of something that does. Look further and further for the rest.
            while !grew {
                reach = Some(reach + reach / 2).filter(|&reach| reach <= 256 && sets.len() > 1)?;
                for_each_near_pair(cells, reach, |one, other| {
                    grew |= (is_restless[one] || is_restless[other]) && joined.join(one, other)
                });
            }
            work = work.checked_sub(cells.len() as u64)?;
        }
    }

    fn look_up(
        &mut self,
        cells: impl Iterator<Item = Coordinate> + Clone,
        generation: u64,
        work: &mut u64,
    ) -> Result<Group, Lost> {
        let [corner, _] = corners(cells.clone());
        let shape: Cells = cells.map(|cell| plus(cell, corner, -1)).collect();
        let start = u64::from(self.law.is_odd(generation));
        if let Some((known, cost)) = self.shapes[start as usize].get(&shape) {
            *work = work.checked_sub(*cost).ok_or(Lost::Unfinished)?;
            return known.clone().map(|known| Group { known, corner }).ok_or(Lost::Changes);
        }
        let before = *work;
        let known = match Orbit::find(&shape, start, &self.law, work) {
            Ok(orbit) => {
                Some(Rc::new(Known { envelope: sorted(orbit.phases.concat()), orbit, apgcodes: OnceCell::new() }))
            }
            Err(Lost::Changes) => None,
            Err(Lost::Unfinished) => return Err(Lost::Unfinished),
        };
        if self.remembered > MOST_REMEMBERED {
            (self.shapes, self.remembered) = Default::default();
        }
        self.remembered += 16 + shape.len() * known.as_ref().map_or(1, |known| 2 + known.orbit.phases.len());
        self.shapes[start as usize].insert(shape, (known.clone(), before - *work));
        known.map(|known| Group { known, corner }).ok_or(Lost::Changes)
    }
}

/// Pairs with the same velocity that may touch.
fn for_each_touching_pair(groups: &[Group], mut visit: impl FnMut(usize, usize)) {
    for (one, first) in groups.iter().enumerate().filter(|(_, group)| group.known.orbit.period() > 1) {
        for (other, second) in groups.iter().enumerate().filter(|&(other, _)| other != one) {
            if first.closing_speed(second) == [0, 0] && first.touches(second) {
                visit(one, other);
            }
        }
    }
}

/// Whether no group ever comes near another that has a different velocity.
pub(crate) fn never_meet(groups: &[Group]) -> bool {
    let mut ships = groups.iter().filter(|group| group.moves());
    ships.all(|ship| groups.iter().all(|other| ship.closing_speed(other) == [0, 0] || !ship.comes_near(other)))
}

impl Group {
    /// Its objects.
    pub(crate) fn apgcodes(&self, law: &Law) -> &[String] {
        let orbit = &self.known.orbit;
        self.known.apgcodes.get_or_init(|| {
            let code = |cells: Cells| match Orbit::find(&cells, orbit.start, law, &mut { u64::MAX }) {
                Ok(own) => apgcode::canonical(&own, law),
                Err(_) => apgcode::oversized(orbit.period() as u64, orbit.moves(), &cells.len()),
            };
            separate::objects(orbit, law).into_iter().map(code).collect()
        })
    }

    /// Its cells some generations later, or earlier.
    pub(crate) fn at(&self, age: i64) -> impl Iterator<Item = Coordinate> {
        self.known.orbit.at(age).map(|cell| plus(cell, self.corner, 1))
    }

    pub(crate) fn moves(&self) -> bool {
        self.known.orbit.moves()
    }

    /// The top left and bottom right of its first period.
    pub(crate) fn corners(&self) -> [Coordinate; 2] {
        self.known.orbit.corners.map(|corner| plus(corner, self.corner, 1))
    }

    /// In cells for the product of the two periods.
    fn closing_speed(&self, other: &Self) -> [i128; 2] {
        let (own, other) = (&self.known.orbit, &other.known.orbit);
        let speed = |one: i64, two: i64| {
            i128::from(one) * i128::from(other.period()) - i128::from(two) * i128::from(own.period())
        };
        [speed(own.shift.x, other.shift.x), speed(own.shift.y, other.shift.y)]
    }

    /// For two that keep their distance.
    fn touches(&self, other: &Self) -> bool {
        let is_near = |one: Coordinate, two: Coordinate| (one.x - two.x).abs().max((one.y - two.y).abs()) <= TOUCHING;
        let offset = plus(other.corner, self.corner, -1);
        let pair = |one: &[Coordinate], two: &[Coordinate]| {
            one.iter().any(|&one| two.iter().any(|&two| is_near(one, plus(two, offset, 1))))
        };
        let (own, theirs) = (&self.known, &other.known);
        self.comes_near(other)
            && (self.moves() || pair(&own.envelope, &theirs.envelope))
            && (0..num_integer::lcm(own.orbit.period(), theirs.orbit.period()))
                .any(|age| pair(&Vec::from_iter(own.orbit.at(age)), &Vec::from_iter(theirs.orbit.at(age))))
    }

    /// Whether boxes that glide along with the two, each wide enough for a whole period, ever touch.
    fn comes_near(&self, other: &Self) -> bool {
        let gliding = |group: &Self| {
            let [first, last] = group.corners();
            if group.moves() {
                corners([first, last].into_iter().flat_map(|at| [at, plus(at, group.known.orbit.shift, -1)]))
            } else {
                [first, last]
            }
        };
        let ([first, last], [their_first, their_last]) = (gliding(self), gliding(other));
        let gaps = [[their_first.x - last.x, their_last.x - first.x], [their_first.y - last.y, their_last.y - first.y]];
        let (mut earliest, mut latest) = (0, i128::MAX);
        let periods = i128::from(self.known.orbit.period()) * i128::from(other.known.orbit.period());
        for ([low, high], speed) in gaps.into_iter().zip(self.closing_speed(other)) {
            // They are near on this axis while `low <= speed * generations <= high`.
            let (low, high) = (i128::from(low - TOUCHING) * periods, i128::from(high + TOUCHING) * periods);
            let (low, high, speed) = if speed < 0 { (-high, -low, -speed) } else { (low, high, speed) };
            if high < 0 || (speed == 0 && low > 0) {
                return false;
            }
            if speed > 0 {
                (earliest, latest) = (earliest.max(low / speed), latest.min(high / speed));
            }
        }
        earliest <= latest
    }
}
