//! Spaceships that are lifted off a field, where they would keep a window awake for as long as they fly.
//!
//! Nothing spreads by more than a cell in a generation. So a ship with empty space around it is safe for a while, and
//! is looked at again when that is over. If something has come near, it is put back on the field, where it would be.

use std::rc::Rc;

use gol::{Coordinate, Rectangle};
use gol_kernel::Field;
use hashbrown::HashMap;

use crate::objects::cells::{Cells, moved, set_bits};
use crate::objects::cluster::{PeriodicShape, TOUCHING};
use crate::objects::list_rule::ListRule;
use crate::objects::orbit::Orbit;

/// The fewest generations for which a ship must be safe. Fewer would cost more in checks than it saves.
const LEAST_SAFE: u64 = 2 * Field::STEP;
/// Cell updates allowed for finding whether a shape is a ship.
const WORK: u64 = 1 << 9;
/// So many shapes are remembered, and then all are forgotten.
const MOST_KNOWN: usize = 1 << 12;
const THREE_BY_THREE: u64 = 0x07_07_07;

#[derive(Default)]
pub(super) struct Ships {
    lifted: Vec<Ship>,
    /// The generation of the first check that is due. It may be early.
    next_check: u64,
    /// The field's isolated shapes at the last search, and at this one. A shape is studied only if it is in both, or is the size
    /// of a glider.
    isolated_shapes: [Vec<(Coordinate, u64)>; 2],
    /// The ship that an isolated shape is, if it is one.
    known: HashMap<u64, Option<Rc<PeriodicShape>>>,
}

struct Ship {
    shape: Rc<PeriodicShape>,
    /// Where and when it was lifted, in its first phase.
    corner: Coordinate,
    lifted_at: u64,
    safe_until: u64,
}

impl Ship {
    fn age_at(&self, generation: u64) -> i64 {
        (generation - self.lifted_at) as i64
    }

    fn cells_at(&self, generation: u64) -> impl Iterator<Item = Coordinate> {
        self.shape.orbit.at(self.age_at(generation)).map(|cell| moved(cell, self.corner, 1))
    }

    /// The rectangle around the period that this generation is in.
    fn extent_at(&self, generation: u64) -> Rectangle {
        let orbit = &self.shape.orbit;
        orbit.extent.shifted(moved(self.corner, orbit.shift, self.age_at(generation) / orbit.period()))
    }

    /// A rectangle that holds it, and the cells that touch it, if it glides smoothly on from this generation.
    fn track_from(&self, generation: u64) -> Rectangle {
        let Coordinate { x, y } = self.shape.orbit.shift;
        self.extent_at(generation).grown(TOUCHING + x.abs().max(y.abs()))
    }

    fn may_meet(&self, other: &Self, generation: u64) -> bool {
        let (own, theirs) = (&self.shape.orbit, &other.shape.orbit);
        let periods = (own.period() * theirs.period()) as u64;
        self.track_from(generation).meets(other.track_from(generation), own.shift_relative_to(theirs), periods)
    }

    /// Returns whether it is safe for a while. `others` is the field's extent.
    fn check(&mut self, field: &Field, others: Rectangle, generation: u64) -> bool {
        let own = self.extent_at(generation);
        let gap_after = |one: Rectangle, next: Rectangle| {
            (next.top_left.x - one.bottom_right.x).max(next.top_left.y - one.bottom_right.y)
        };
        // At worst, it and the field's cells both close the gap at full speed.
        let gap = gap_after(own, others).max(gap_after(others, own));
        let generations = (gap - TOUCHING).max(0) as u64 / 2 / Field::STEP * Field::STEP;
        self.safe_until = generation + generations.max(LEAST_SAFE);
        let last = LEAST_SAFE - 1;
        generations >= LEAST_SAFE
            || field.is_clear(own.union(self.extent_at(generation + last)).grown(last as i64 + TOUCHING))
    }

    /// Returns whether it is within the field's reach.
    fn toggle(&self, field: &mut Field, generation: u64) -> bool {
        let is_within_reach = Field::REACH.contains(self.extent_at(generation));
        if is_within_reach {
            self.cells_at(generation).for_each(|cell| field.toggle(cell, 1));
        }
        is_within_reach
    }
}

impl Ships {
    pub(super) fn clear(&mut self) {
        self.lifted.clear();
        self.isolated_shapes[1].clear();
        self.next_check = u64::MAX;
    }

    pub(super) fn next_check(&self) -> u64 {
        self.next_check
    }

    /// Puts back the ships that are no longer safe. Returns whether there was room for them.
    pub(super) fn check(&mut self, field: &mut Field, generation: u64) -> bool {
        let (mut at, mut next_check, mut extent) = (0, u64::MAX, field.extent());
        while let Some(ship) = self.lifted.get_mut(at) {
            if ship.safe_until > generation || ship.check(field, extent, generation) {
                (at, next_check) = (at + 1, next_check.min(ship.safe_until));
            } else if self.lifted.swap_remove(at).toggle(field, generation) {
                // The others were found safe from a field that did not have it.
                self.lifted.iter_mut().for_each(|ship| ship.safe_until = generation);
                (at, next_check, extent) = (0, u64::MAX, field.extent());
            } else {
                return false;
            }
        }
        self.next_check = next_check;
        true
    }

    /// Lifts the field's ships that are safe, and that will meet none that is lifted.
    pub(super) fn lift(&mut self, field: &mut Field, generation: u64, rule: &ListRule) {
        self.isolated_shapes.swap(0, 1);
        let [before, now] = &mut self.isolated_shapes;
        now.clear();
        now.extend(field.isolated_shapes());
        let may_fly = |cells: u64| {
            (cells & !THREE_BY_THREE == 0 && cells.count_ones() == 5) || before.iter().any(|&(_, seen)| seen == cells)
        };
        for &(corner, cells) in now.iter().filter(|&&(_, cells)| may_fly(cells)) {
            if self.known.len() >= MOST_KNOWN {
                self.known.clear();
            }
            let Some(shape) = self.known.entry(cells).or_insert_with(|| ship_of(cells, rule)) else { continue };
            let mut ship = Ship { shape: shape.clone(), corner, lifted_at: generation, safe_until: generation };
            // An isolated shape that comes twice meets itself.
            if self.lifted.iter().any(|other| ship.may_meet(other, generation)) || !ship.toggle(field, generation) {
                continue;
            }
            if ship.check(field, field.extent(), generation) {
                self.next_check = self.next_check.min(ship.safe_until);
                self.lifted.push(ship);
            } else {
                ship.toggle(field, generation);
            }
        }
    }

    /// Whether no ship will ever come near this rectangle.
    pub(super) fn have_left(&self, extent: Rectangle, generation: u64) -> bool {
        let returns = |ship: &Ship| {
            ship.track_from(generation).meets(extent, ship.shape.orbit.shift, ship.shape.orbit.period() as u64)
        };
        !self.lifted.iter().any(returns)
    }

    pub(super) fn population_at(&self, generation: u64) -> u64 {
        self.lifted.iter().map(|ship| ship.shape.orbit.phase(ship.age_at(generation)).len() as u64).sum()
    }

    pub(super) fn cells_at(&self, generation: u64) -> impl Iterator<Item = Coordinate> {
        self.lifted.iter().flat_map(move |ship| ship.cells_at(generation))
    }

    /// Each, with a generation at which it was in its first phase.
    pub(super) fn shapes(&self) -> impl Iterator<Item = (Rc<PeriodicShape>, u64)> {
        self.lifted.iter().map(|ship| (ship.shape.clone(), ship.lifted_at))
    }
}

/// `cells` is eight rows of eight.
fn ship_of(cells: u64, rule: &ListRule) -> Option<Rc<PeriodicShape>> {
    let cells: Cells = set_bits(cells).map(|at| Coordinate::new(at % 8, at / 8)).collect();
    let orbit = Orbit::find(&cells, 0, rule, &mut { WORK }, |_| Ok(())).ok().filter(Orbit::moves)?;
    Some(Rc::new(PeriodicShape::new(orbit)))
}
