//! Takes spaceships off a [`SoupBoard`], and puts them back before anything can reach them.
//!
//! A board does no work where nothing changes, but a spaceship would keep it busy for as long as it
//! flew. So a ship with empty space around it is *lifted*: its cells are erased, and its position
//! is calculated from then on.
//!
//! A lifted ship is *safe* while it is out of reach of other cells. Each ship is known to be safe
//! until some generation, and is then checked again. If anything has come near, the ship is put
//! back on the board at its current position.

use std::rc::Rc;

use gol::{Coordinate, Rectangle};
use gol_kernel::SoupBoard;
use gol_objects::cluster::PeriodicShape;
use gol_objects::list_rule::ListRule;
use hashbrown::HashMap;

use super::ash::AshShape;
use super::ship::{Bitmap, Ship, recognise_spaceship};

/// The cache of shapes is emptied when it has this many. A larger cache would take more memory, and
/// a smaller one would miss more often.
const MAX_CACHED_SHAPES: usize = 1 << 12;

/// The spaceships that have been lifted off one board. No two of them will ever meet.
pub(super) struct LiftedShips {
    ships: Vec<Ship>,
    /// The earliest generation in which the safety of some ship has to be checked, or
    /// `u64::MAX` if there are no ships.
    next_safety_check: u64,
    /// The top left corner and the cells of each small, isolated shape in the latest search.
    isolated_shapes: Vec<(Coordinate, Bitmap)>,
    /// The isolated shapes of the search before the latest.
    previous_isolated_shapes: Vec<(Coordinate, Bitmap)>,
    /// For each shape that has been tested: the spaceship, or `None` if the shape is not one.
    cache: HashMap<Bitmap, Option<Rc<PeriodicShape>>>,
}

impl Default for LiftedShips {
    fn default() -> Self {
        Self {
            ships: Vec::new(),
            next_safety_check: u64::MAX,
            isolated_shapes: Vec::new(),
            previous_isolated_shapes: Vec::new(),
            cache: HashMap::new(),
        }
    }
}

impl LiftedShips {
    /// Prepares for a new soup. The cache is kept.
    pub(super) fn clear(&mut self) {
        self.ships.clear();
        self.isolated_shapes.clear();
        self.next_safety_check = u64::MAX;
    }

    /// The generation in which [`put_back_unsafe`](Self::put_back_unsafe) must next be called.
    #[inline]
    pub(super) fn next_safety_check(&self) -> u64 {
        self.next_safety_check
    }

    /// Searches the board for spaceships. Lifts each ship that is safe and can never meet
    /// another lifted ship.
    pub(super) fn lift_from(&mut self, board: &mut SoupBoard, generation: u64, rule: &ListRule) {
        std::mem::swap(
            &mut self.isolated_shapes,
            &mut self.previous_isolated_shapes,
        );
        self.isolated_shapes.clear();
        self.isolated_shapes.extend(board.isolated_shapes());

        for &(corner, bitmap) in &self.isolated_shapes {
            if !is_likely_ship(bitmap, &self.previous_isolated_shapes) {
                continue;
            }
            if self.cache.len() >= MAX_CACHED_SHAPES {
                self.cache.clear();
            }
            let entry = self.cache.entry(bitmap);
            let Some(shape) = entry.or_insert_with(|| recognise_spaceship(bitmap, rule)) else {
                continue;
            };

            let mut ship = Ship::new(shape.clone(), corner, generation);
            // If the board lists a ship twice, the second copy "meets" the first and is skipped.
            let may_meet_another = self
                .ships
                .iter()
                .any(|other| ship.may_meet(other, generation));
            if may_meet_another || !ship.fits_on_board(generation) {
                continue;
            }

            // Take the ship off, to see what else is near it. Put it back if it is not safe.
            ship.toggle(board, generation);
            if let Some(safe_until) =
                ship.find_safe_until(board, board.touched_bounds(), generation)
            {
                ship.safe_until = safe_until;
                self.next_safety_check = self.next_safety_check.min(safe_until);
                self.ships.push(ship);
            } else {
                ship.toggle(board, generation);
            }
        }
    }

    /// Puts back on the board each ship that is no longer safe. Returns `false` if such a ship has
    /// flown beyond the board's edge, so that it cannot be put back.
    pub(super) fn put_back_unsafe(&mut self, board: &mut SoupBoard, generation: u64) -> bool {
        while let Some(index) = self.find_unsafe_ship(board, generation) {
            let ship = self.ships.swap_remove(index);
            if !ship.fits_on_board(generation) {
                return false;
            }
            ship.toggle(board, generation);
            // The other ships were found safe without these cells, so they must be checked again.
            for other in &mut self.ships {
                other.safe_until = generation;
            }
        }
        let earliest = self.ships.iter().map(|ship| ship.safe_until).min();
        self.next_safety_check = earliest.unwrap_or(u64::MAX);
        true
    }

    /// Checks each ship that has reached its `safe_until`, and extends that if it is still safe.
    /// Stops at the first ship that is not safe, and returns its index.
    fn find_unsafe_ship(&mut self, board: &SoupBoard, generation: u64) -> Option<usize> {
        let board_bounds = board.touched_bounds();
        for (index, ship) in self.ships.iter_mut().enumerate() {
            if ship.safe_until > generation {
                continue;
            }
            match ship.find_safe_until(board, board_bounds, generation) {
                Some(safe_until) => ship.safe_until = safe_until,
                None => return Some(index),
            }
        }
        None
    }

    /// Whether any ship may come near enough to affect this area, in this generation or later.
    pub(super) fn may_reach(&self, area: Rectangle, generation: u64) -> bool {
        self.ships
            .iter()
            .any(|ship| ship.may_reach(area, generation))
    }

    pub(super) fn population_at(&self, generation: u64) -> u64 {
        self.ships
            .iter()
            .map(|ship| ship.population_at(generation))
            .sum()
    }

    pub(super) fn cells_at(&self, generation: u64) -> impl Iterator<Item = Coordinate> {
        self.ships
            .iter()
            .flat_map(move |ship| ship.cells_at(generation))
    }

    /// The ships, as part of what a settled soup has left.
    pub(super) fn ash_shapes(&self) -> impl Iterator<Item = AshShape> {
        self.ships.iter().map(Ship::to_ash_shape)
    }
}

/// Whether a shape is worth running alone, to see if it is a spaceship. Most shapes are short-lived
/// debris, so a shape is run only if it has a glider's size or was also in the previous search.
fn is_likely_ship(bitmap: Bitmap, previous_shapes: &[(Coordinate, Bitmap)]) -> bool {
    // Each byte of a bitmap is one row, with its leftmost cell in the lowest bit.
    const TOP_LEFT_3X3: Bitmap = Bitmap::from_le_bytes([0b111, 0b111, 0b111, 0, 0, 0, 0, 0]);
    const GLIDER_POPULATION: u32 = 5;

    let fits_in_3x3 = (bitmap & !TOP_LEFT_3X3) == 0;
    let has_size_of_glider = fits_in_3x3 && bitmap.count_ones() == GLIDER_POPULATION;
    has_size_of_glider || previous_shapes.iter().any(|&(_, seen)| seen == bitmap)
}

#[cfg(test)]
mod tests {
    use gol::Rule;
    use gol_kernel::Kernel;

    use super::*;

    /// Four generations are one step of the board.
    fn advance_four_generations(board: &mut SoupBoard) {
        let steps_taken = Kernel::default().advance_soup_board(board, 1);
        assert_eq!(steps_taken, 1);
    }

    #[test]
    fn a_glider_is_lifted_when_it_is_first_seen_and_a_larger_ship_when_it_is_seen_again() {
        const GLIDER_CELLS: u64 = 5;
        const LIGHTWEIGHT_CELLS: u64 = 9;
        let conway = ListRule::new(&Rule::default()).unwrap();
        let mut board = SoupBoard::new();
        for ship in [Ship::glider(100, 100), Ship::lightweight(8, 4)] {
            assert!(ship.fits_on_board(0));
            ship.toggle(&mut board, 0);
        }
        let mut lifted = LiftedShips::default();

        advance_four_generations(&mut board);
        lifted.lift_from(&mut board, 4, &conway);
        assert_eq!(lifted.population_at(4), GLIDER_CELLS);
        assert_eq!(board.population(), LIGHTWEIGHT_CELLS);

        advance_four_generations(&mut board);
        lifted.lift_from(&mut board, 8, &conway);
        assert_eq!(lifted.population_at(8), GLIDER_CELLS + LIGHTWEIGHT_CELLS);
        assert_eq!(board.population(), 0);
    }
}
