//! One spaceship that has been *lifted*: taken off a [`SoupBoard`], so that its position is
//! calculated and its cells need not be run.
//!
//! A lifted ship is *safe* for as long as no other cell can [touch](TOUCHING_DISTANCE) it, which
//! means come near enough to share a neighbour with it. Nothing spreads faster than one cell per
//! generation, so a ship with empty space around it is certain to be safe for a while.

use std::rc::Rc;

use gol::{Coordinate, Rectangle};
use gol_kernel::SoupBoard;
use gol_objects::cells::{Cells, TOUCHING_DISTANCE, scaled, set_bits, shifted};
use gol_objects::cluster::PeriodicShape;
use gol_objects::list_rule::ListRule;
use gol_objects::orbit::Orbit;

use super::ash::AshShape;

/// A ship stays lifted only if it is safe for at least this many generations. For any shorter time,
/// checking its safety would cost more than running it.
const MIN_SAFE_GENERATIONS: u64 = 2 * SoupBoard::GENERATIONS_PER_STEP;
/// The limit on cell updates for testing whether a shape is a spaceship. A ship that needs more
/// stays on the board, which is slower but still correct.
const MAX_RECOGNITION_WORK: u64 = 1 << 9;

/// Up to 8x8 cells. Each byte is a row, with the top row in the lowest byte, and with a row's
/// leftmost cell in its lowest bit.
pub(super) type Bitmap = u64;

/// A spaceship, with the place and the time at which it was lifted.
pub(super) struct Ship {
    shape: Rc<PeriodicShape>,
    /// The top left corner of the ship when it was lifted.
    corner: Coordinate,
    /// The generation in which the ship was lifted. It was then in its shape's first phase.
    lifted_at: u64,
    /// The generation in which the ship's safety must next be checked.
    pub(super) safe_until: u64,
}

impl Ship {
    /// A ship that is lifted in this generation, and whose safety has not been checked yet.
    #[inline]
    pub(super) fn new(shape: Rc<PeriodicShape>, corner: Coordinate, generation: u64) -> Self {
        Self {
            shape,
            corner,
            lifted_at: generation,
            safe_until: generation,
        }
    }

    /// The number of generations since the ship was lifted.
    #[inline]
    fn age_at(&self, generation: u64) -> i64 {
        (generation - self.lifted_at) as i64
    }

    #[inline]
    pub(super) fn cells_at(&self, generation: u64) -> impl Iterator<Item = Coordinate> {
        let cells = self.shape.orbit.cells_at(self.age_at(generation));
        cells.map(|cell| shifted(cell, self.corner))
    }

    #[inline]
    pub(super) fn population_at(&self, generation: u64) -> u64 {
        self.shape.orbit.phase_at(self.age_at(generation)).len() as u64
    }

    #[inline]
    pub(super) fn to_ash_shape(&self) -> AshShape {
        AshShape {
            shape: self.shape.clone(),
            first_phase_generation: self.lifted_at,
        }
    }

    /// The rectangle that the ship covers during one whole period: the period that includes
    /// `generation`.
    #[inline]
    fn extent_at(&self, generation: u64) -> Rectangle {
        let orbit = &self.shape.orbit;
        let whole_periods = self.age_at(generation) / orbit.period();
        let corner = shifted(self.corner, scaled(orbit.shift, whole_periods));
        orbit.extent.shifted(corner)
    }

    /// A rectangle around the ship and every cell that would touch it.
    ///
    /// A ship moves in jerks, but collisions are predicted for a rectangle that *glides* at the
    /// ship's average velocity. To keep the ship inside that rectangle, the margin is widened by
    /// the distance that the ship moves in a period.
    #[inline]
    fn gliding_extent(&self, generation: u64) -> Rectangle {
        let shift = self.shape.orbit.shift;
        let distance_per_period = shift.x.abs().max(shift.y.abs());
        self.extent_at(generation)
            .grown(TOUCHING_DISTANCE + distance_per_period)
    }

    /// Whether two ships may touch, in this generation or a later one.
    #[inline]
    pub(super) fn may_meet(&self, other: &Self, generation: u64) -> bool {
        let own_orbit = &self.shape.orbit;
        let their_orbit = &other.shape.orbit;
        // After this many generations, both ships have completed a whole number of periods.
        let common_period = (own_orbit.period() * their_orbit.period()) as u64;
        let shift_per_common_period = own_orbit.shift_relative_to(their_orbit);
        let own_extent = self.gliding_extent(generation);
        let their_extent = other.gliding_extent(generation);
        own_extent.meets(their_extent, shift_per_common_period, common_period)
    }

    /// Whether the ship may touch a fixed area, in this generation or a later one.
    #[inline]
    pub(super) fn may_reach(&self, area: Rectangle, generation: u64) -> bool {
        let orbit = &self.shape.orbit;
        let extent = self.gliding_extent(generation);
        extent.meets(area, orbit.shift, orbit.period() as u64)
    }

    /// The generation in which the ship must next be checked. No cell of the board can touch it
    /// before then. Returns `None`
    /// unless the ship is safe for at least [`MIN_SAFE_GENERATIONS`].
    ///
    /// The ship must be off the board, and `board_bounds` must contain all the board's cells.
    #[inline]
    pub(super) fn find_safe_until(
        &self,
        board: &SoupBoard,
        board_bounds: Rectangle,
        generation: u64,
    ) -> Option<u64> {
        let extent = self.extent_at(generation);

        // At worst, the ship and the board's cells each close the gap by one cell per generation.
        let max_closing_speed = 2;
        let spare_distance =
            (distance_between(extent, board_bounds) - TOUCHING_DISTANCE).max(0) as u64;
        let safe_steps = spare_distance / max_closing_speed / SoupBoard::GENERATIONS_PER_STEP;
        let safe_generations = safe_steps * SoupBoard::GENERATIONS_PER_STEP;
        if safe_generations >= MIN_SAFE_GENERATIONS {
            return Some(generation + safe_generations);
        }

        // The ship is inside `board_bounds` or near them, so look at the actual cells around it.
        // The current generation counts as the first of the safe generations.
        let generations_ahead = MIN_SAFE_GENERATIONS - 1;
        let path = extent.union(self.extent_at(generation + generations_ahead));
        // Meanwhile, other cells may spread this far towards the ship's path.
        let max_spread = generations_ahead as i64;
        let surroundings = path.grown(max_spread + TOUCHING_DISTANCE);
        if board.is_area_empty(surroundings) {
            Some(generation + MIN_SAFE_GENERATIONS)
        } else {
            None
        }
    }

    /// Whether the ship is inside the part of a board where cells can be toggled.
    #[inline]
    pub(super) fn fits_on_board(&self, generation: u64) -> bool {
        SoupBoard::WRITABLE_AREA.contains(self.extent_at(generation))
    }

    /// Flips the ship's cells on the board, which either takes it off or puts it back. The ship
    /// must [fit on the board](Self::fits_on_board).
    #[inline]
    pub(super) fn toggle(&self, board: &mut SoupBoard, generation: u64) {
        for cell in self.cells_at(generation) {
            toggle_cell(board, cell);
        }
    }
}

#[inline]
fn toggle_cell(board: &mut SoupBoard, cell: Coordinate) {
    // The board flips a row of cells, with one bit for each, starting at `cell`.
    board.toggle(cell, 0b1);
}

/// The distance between two rectangles, along the axis on which it is greater. It is 0 or negative
/// if they overlap.
#[inline]
fn distance_between(a: Rectangle, b: Rectangle) -> i64 {
    let horizontal = (b.top_left.x - a.bottom_right.x).max(a.top_left.x - b.bottom_right.x);
    let vertical = (b.top_left.y - a.bottom_right.y).max(a.top_left.y - b.bottom_right.y);
    horizontal.max(vertical)
}

/// Runs some cells alone, and returns their shape if they are a spaceship.
pub(super) fn recognise_spaceship(bitmap: Bitmap, rule: &ListRule) -> Option<Rc<PeriodicShape>> {
    let cells: Cells = set_bits(bitmap)
        .map(|bit| Coordinate::new(bit % 8, bit / 8))
        .collect();
    let first_parity = 0;
    let orbit = Orbit::find_within(&cells, first_parity, rule, MAX_RECOGNITION_WORK)?;
    if !orbit.moves() {
        return None;
    }
    Some(Rc::new(PeriodicShape::new(orbit)))
}

#[cfg(test)]
impl Ship {
    /// A glider that heads south-east from this corner at generation 0.
    pub(super) fn glider(x: i64, y: i64) -> Self {
        #[rustfmt::skip]
        let picture = [
            ".O.",
            "..O",
            "OOO",
        ];
        Self::from_picture(&picture, Coordinate::new(x, y))
    }

    /// A lightweight spaceship that heads west from this corner at generation 0.
    pub(super) fn lightweight(x: i64, y: i64) -> Self {
        #[rustfmt::skip]
        let picture = [
            ".O..O",
            "O....",
            "O...O",
            "OOOO.",
        ];
        Self::from_picture(&picture, Coordinate::new(x, y))
    }

    fn from_picture(rows: &[&str], corner: Coordinate) -> Self {
        let mut bitmap = 0;
        for (y, row) in rows.iter().enumerate() {
            for (x, _) in row.match_indices('O') {
                bitmap |= 1 << (8 * y + x);
            }
        }
        let conway = ListRule::new(&gol::Rule::default()).unwrap();
        let shape = recognise_spaceship(bitmap, &conway).unwrap();
        let generation = 0;
        Self::new(shape, corner, generation)
    }
}

/// These test the safety margins directly. A soup seldom comes near enough to a lifted ship to
/// reveal a margin that is too small, and no soup can reveal one that is too large.
#[cfg(test)]
mod tests {
    use super::*;

    /// The distance from `target` to the ship's nearest cell, in moves of a chess king.
    fn distance_to(ship: &Ship, generation: u64, target: Coordinate) -> i64 {
        ship.cells_at(generation)
            .map(|cell| (cell.x - target.x).abs().max((cell.y - target.y).abs()))
            .min()
            .unwrap()
    }

    /// The least distance between two ships in their first 400 generations.
    fn closest_approach(a: &Ship, b: &Ship) -> i64 {
        let mut closest = i64::MAX;
        for generation in 0..400 {
            for cell in b.cells_at(generation) {
                closest = closest.min(distance_to(a, generation, cell));
            }
        }
        closest
    }

    #[test]
    fn a_distant_ship_is_safe_for_half_of_the_spare_distance_in_whole_steps() {
        // With any smaller gap, the distance alone does not show that the ship is safe.
        let min_gap = TOUCHING_DISTANCE + 2 * MIN_SAFE_GENERATIONS as i64;
        for gap in min_gap..60 {
            let ship = Ship::lightweight(0, 0);
            let cell_ahead = Coordinate::new(ship.extent_at(0).top_left.x - gap, 0);
            let board_bounds = Rectangle::with_corners(cell_ahead, cell_ahead);

            let half_of_spare_distance = (gap - TOUCHING_DISTANCE) as u64 / 2;
            let in_whole_steps = half_of_spare_distance / SoupBoard::GENERATIONS_PER_STEP
                * SoupBoard::GENERATIONS_PER_STEP;
            let safe_until = ship.find_safe_until(&SoupBoard::new(), board_bounds, 0);
            assert_eq!(safe_until, Some(in_whole_steps), "gap {gap}");
        }
    }

    #[test]
    fn among_other_cells_a_ship_is_safe_only_if_none_could_spread_to_it() {
        let square_around_ship =
            (-30..=30).flat_map(|y| (-30..=30).map(move |x| Coordinate::new(x, y)));

        // Find how near a spreading cell can get to the ship before `safe_until`, over all starting
        // cells.
        let mut smallest_margin = i64::MAX;
        for cell in square_around_ship.step_by(3) {
            let ship = Ship::lightweight(0, 0);
            let mut board = SoupBoard::new();
            toggle_cell(&mut board, cell);
            // These bounds include the ship, so the actual cells must be examined.
            let board_bounds = SoupBoard::WRITABLE_AREA;
            let Some(safe_until) = ship.find_safe_until(&board, board_bounds, 0) else {
                continue;
            };
            for generation in 0..safe_until {
                let max_spread = generation as i64;
                let margin = distance_to(&ship, generation, cell) - max_spread;
                smallest_margin = smallest_margin.min(margin);
            }
        }
        assert!(
            smallest_margin > TOUCHING_DISTANCE,
            "unsafe: {smallest_margin}"
        );
        let too_generous = TOUCHING_DISTANCE + 4;
        assert!(
            smallest_margin < too_generous,
            "wasteful: {smallest_margin}"
        );
    }

    #[test]
    fn two_ships_may_meet_if_they_ever_touch_and_not_if_they_stay_far_apart() {
        let glider = Ship::glider(0, 0);
        // The prediction is cautious, so ships that pass closer than this may be said to meet.
        let clear_miss = 16;
        // The lightweight ship crosses the glider's diagonal path on each of these rows in turn.
        for y in -10..110 {
            let lightweight = Ship::lightweight(120, y);
            let distance = closest_approach(&glider, &lightweight);
            let may_meet = [
                glider.may_meet(&lightweight, 0),
                lightweight.may_meet(&glider, 0),
            ];
            if distance <= TOUCHING_DISTANCE {
                assert_eq!(may_meet, [true, true], "row {y}");
            }
            if distance >= clear_miss {
                assert_eq!(may_meet, [false, false], "row {y}");
            }
        }
    }

    #[test]
    fn a_gliding_extent_has_room_for_one_more_period_and_for_touching() {
        let lowest_row_in_first_period = 3;
        let shift_per_period = 1;
        assert_eq!(
            Ship::glider(0, 0).gliding_extent(0).bottom_right.y,
            lowest_row_in_first_period + shift_per_period + TOUCHING_DISTANCE
        );
    }
}
