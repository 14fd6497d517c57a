//! Spaceships that are lifted off a field, where they would keep a window awake for as long as they
//! fly.
//!
//! Nothing spreads by more than a cell in a generation. So a ship with empty space around it is
//! safe for a while, and is looked at again when that is over. If something has come near, it is
//! put back on the field, where it would be.

use std::rc::Rc;

use gol::{Coordinate, Rectangle};
use gol_kernel::Field;
use hashbrown::HashMap;

use gol_objects::cells::{Cells, TOUCHING, moved, set_bits};
use gol_objects::cluster::PeriodicShape;
use gol_objects::list_rule::ListRule;
use gol_objects::orbit::Orbit;

/// The fewest generations for which a ship must be safe. Fewer would cost more in checks than it
/// saves.
const MIN_SAFE: u64 = 2 * Field::STEP;
/// Cell updates allowed for finding whether a shape is a ship.
const WORK: u64 = 1 << 9;
/// So many shapes are remembered, and then all are forgotten.
const MAX_KNOWN: usize = 1 << 12;
const THREE_BY_THREE: u64 = 0x07_07_07;

#[derive(Default)]
pub(super) struct Ships {
    lifted: Vec<Ship>,
    /// The generation of the first check that is due. It may be early.
    next_check: u64,
    /// The field's isolated shapes at the last search, and at this one. A shape is studied only if
    /// it is in both, or is the size of a glider.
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
        self.shape
            .orbit
            .at(self.age_at(generation))
            .map(|cell| moved(cell, self.corner, 1))
    }

    /// The rectangle around the period that this generation is in.
    fn extent_at(&self, generation: u64) -> Rectangle {
        let orbit = &self.shape.orbit;
        orbit.extent.shifted(moved(
            self.corner,
            orbit.shift,
            self.age_at(generation) / orbit.period(),
        ))
    }

    /// A rectangle that holds it, and the cells that touch it, if it glides smoothly on from this
    /// generation.
    fn track_from(&self, generation: u64) -> Rectangle {
        let Coordinate { x, y } = self.shape.orbit.shift;
        self.extent_at(generation)
            .grown(TOUCHING + x.abs().max(y.abs()))
    }

    fn may_meet(&self, other: &Self, generation: u64) -> bool {
        let own = &self.shape.orbit;
        let theirs = &other.shape.orbit;
        let periods = (own.period() * theirs.period()) as u64;
        self.track_from(generation).meets(
            other.track_from(generation),
            own.shift_relative_to(theirs),
            periods,
        )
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
        self.safe_until = generation + generations.max(MIN_SAFE);
        let last = MIN_SAFE - 1;
        generations >= MIN_SAFE
            || field.is_clear(
                own.union(self.extent_at(generation + last))
                    .grown(last as i64 + TOUCHING),
            )
    }

    /// Returns whether it is within the field's reach.
    fn toggle(&self, field: &mut Field, generation: u64) -> bool {
        let is_within_reach = Field::REACH.contains(self.extent_at(generation));
        if is_within_reach {
            self.cells_at(generation)
                .for_each(|cell| field.toggle(cell, 1));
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
        let mut at = 0;
        let mut next_check = u64::MAX;
        let mut extent = field.extent();
        while let Some(ship) = self.lifted.get_mut(at) {
            if ship.safe_until > generation || ship.check(field, extent, generation) {
                (at, next_check) = (at + 1, next_check.min(ship.safe_until));
            } else if self.lifted.swap_remove(at).toggle(field, generation) {
                // The others were found safe from a field that did not have it.
                self.lifted
                    .iter_mut()
                    .for_each(|ship| ship.safe_until = generation);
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
            (cells & !THREE_BY_THREE == 0 && cells.count_ones() == 5)
                || before.iter().any(|&(_, seen)| seen == cells)
        };
        for &(corner, cells) in now.iter().filter(|&&(_, cells)| may_fly(cells)) {
            if self.known.len() >= MAX_KNOWN {
                self.known.clear();
            }
            let Some(shape) = self
                .known
                .entry(cells)
                .or_insert_with(|| ship_of(cells, rule))
            else {
                continue;
            };
            let mut ship = Ship {
                shape: shape.clone(),
                corner,
                lifted_at: generation,
                safe_until: generation,
            };
            // An isolated shape that comes twice meets itself.
            if self
                .lifted
                .iter()
                .any(|other| ship.may_meet(other, generation))
                || !ship.toggle(field, generation)
            {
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
            ship.track_from(generation).meets(
                extent,
                ship.shape.orbit.shift,
                ship.shape.orbit.period() as u64,
            )
        };
        !self.lifted.iter().any(returns)
    }

    pub(super) fn population_at(&self, generation: u64) -> u64 {
        self.lifted
            .iter()
            .map(|ship| ship.shape.orbit.phase(ship.age_at(generation)).len() as u64)
            .sum()
    }

    pub(super) fn cells_at(&self, generation: u64) -> impl Iterator<Item = Coordinate> {
        self.lifted
            .iter()
            .flat_map(move |ship| ship.cells_at(generation))
    }

    /// Each, with a generation at which it was in its first phase.
    pub(super) fn shapes(&self) -> impl Iterator<Item = (Rc<PeriodicShape>, u64)> {
        self.lifted
            .iter()
            .map(|ship| (ship.shape.clone(), ship.lifted_at))
    }
}

/// `cells` is eight rows of eight.
fn ship_of(cells: u64, rule: &ListRule) -> Option<Rc<PeriodicShape>> {
    let cells: Cells = set_bits(cells)
        .map(|at| Coordinate::new(at % 8, at / 8))
        .collect();
    let orbit = Orbit::find(&cells, 0, rule, &mut { WORK }, |_| Ok(()))
        .ok()
        .filter(Orbit::moves)?;
    Some(Rc::new(PeriodicShape::new(orbit)))
}

/// Soups seldom come near enough to a lifted ship to show a margin that is too small, and never
/// show one too large.
#[cfg(test)]
mod tests {
    use super::*;

    const GLIDER: u64 = 0x07_04_02;
    /// It flies west.
    const LIGHTWEIGHT: u64 = 0x0F_11_01_12;

    fn rule() -> ListRule {
        ListRule::new(&Default::default()).unwrap()
    }

    fn ship(cells: u64, x: i64, y: i64) -> Ship {
        Ship {
            shape: ship_of(cells, &rule()).unwrap(),
            corner: Coordinate::new(x, y),
            lifted_at: 0,
            safe_until: 0,
        }
    }

    fn distance(ship: &Ship, generation: u64, to: Coordinate) -> i64 {
        ship.cells_at(generation)
            .map(|cell| (cell.x - to.x).abs().max((cell.y - to.y).abs()))
            .min()
            .unwrap()
    }

    #[test]
    fn a_ship_is_safe_for_half_its_distance_from_the_rest_beyond_touching() {
        for gap in 18..60 {
            let mut ship = ship(LIGHTWEIGHT, 0, 0);
            let nearest = Coordinate::new(ship.extent_at(0).top_left.x - gap, 0);
            assert!(ship.check(&Field::new(), Rectangle::with_corners(nearest, nearest), 0));
            assert_eq!(ship.safe_until, (gap as u64 - 2) / 8 * 4, "{gap}");
        }
    }

    #[test]
    fn among_other_cells_a_ship_is_safe_only_if_none_could_spread_to_it() {
        let mut nearest_safe = i64::MAX;
        for place in (0..61 * 61)
            .map(|at| Coordinate::new(at % 61 - 30, at / 61 - 30))
            .step_by(3)
        {
            let mut ship = ship(LIGHTWEIGHT, 0, 0);
            let mut field = Field::new();
            field.toggle(place, 1);
            if ship.check(&field, Field::REACH, 0) {
                let margins = (0..ship.safe_until)
                    .map(|generation| distance(&ship, generation, place) - generation as i64);
                nearest_safe = nearest_safe.min(margins.min().unwrap());
            }
        }
        assert!(
            (TOUCHING + 1..TOUCHING + 4).contains(&nearest_safe),
            "{nearest_safe}"
        );
    }

    #[test]
    fn two_ships_may_meet_if_they_ever_touch_and_not_if_they_stay_far_apart() {
        let glider = ship(GLIDER, 0, 0);
        for y in -10..110 {
            let other = ship(LIGHTWEIGHT, 120, y);
            let apart = |generation| {
                other
                    .cells_at(generation)
                    .map(|cell| distance(&glider, generation, cell))
                    .min()
            };
            let nearest = (0..400).filter_map(apart).min().unwrap();
            let may_meet = [glider.may_meet(&other, 0), other.may_meet(&glider, 0)];
            assert!(nearest > TOUCHING || may_meet == [true; 2], "{y}");
            assert!(nearest < 16 || may_meet == [false; 2], "{y}");
        }
        // In its first period, it reaches 3 cells down. Its track has room for one more period, and
        // for touching.
        assert_eq!(glider.track_from(0).bottom_right.y, 3 + 1 + TOUCHING);
    }

    #[test]
    fn a_glider_is_lifted_when_it_is_first_seen_and_a_larger_ship_when_it_is_seen_again() {
        let mut ships = Ships::default();
        let mut field = Field::new();
        ships.clear();
        assert!(
            ship(GLIDER, 100, 100).toggle(&mut field, 0)
                && ship(LIGHTWEIGHT, 8, 4).toggle(&mut field, 0)
        );
        for (generation, lifted) in [(4, 5), (8, 14)] {
            assert_eq!(
                gol_kernel::Kernel::default().advance_field(&mut field, 1),
                1
            );
            ships.lift(&mut field, generation, &rule());
            assert_eq!(
                (ships.population_at(generation), field.population()),
                (lifted, 14 - lifted)
            );
        }
    }
}
