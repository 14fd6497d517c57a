//! Spaceships that have left the pattern behind.
//!
//! Escaped gliders never sleep, and in a long run they are most of the work. So a small group of
//! cells that moves unchanged in a *cycle* of three steps is lifted off the tiles, provided that
//! its path can never come near the remaining cells or another lifted ship. If those cells later
//! spread towards it, it is put back. It is also put back near an edge of the grid. Nothing here
//! knows a glider: ships are found by running them, under any rule.

use gol_core::{Coordinate, Error, Rectangle};
use gol_kernel::{Kernel, Span};

use crate::places::{REACH, cells_of, including, place_of};
use crate::ship::{CYCLE, Course, Ship};
use crate::tiles::Tiles;

/// Each new ship is compared with all the others, so their number is kept modest.
const MAX_SHIPS: usize = 1 << 13;
/// Finding where the tiles' cells are takes a look at every tile, so it is done at most once in so
/// many steps.
const GRACE: i64 = 8;
/// In this many steps, a ship cannot get from within the range to the end of `i64`.
const LONGEST_SKIP: u64 = 1 << 56;

#[derive(Clone, Debug, Default)]
pub(crate) struct Fleet {
    ships: Vec<Ship>,
    /// Steps taken since the start of the cycle for which the ships' courses were updated.
    behind: i64,
    /// The tiles' extent, when no ship was last found to be heading for it.
    cleared: Option<Rectangle>,
    /// For how many more steps no ship is heading near the tiles' cells, whatever their extent.
    grace: i64,
    /// For how many more steps no ship is near an edge of the grid. `None` is for ever.
    steps_to_edge: Option<i64>,
}

impl Fleet {
    pub(crate) fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    pub(crate) fn population(&self) -> u64 {
        self.ships
            .iter()
            .map(|ship| u64::from(ship.shapes[self.step_of_cycle()].population))
            .sum()
    }

    /// Whether ships can be lifted now.
    pub(crate) fn is_between_cycles(&self) -> bool {
        self.ships.is_empty() || self.step_of_cycle() == 0
    }

    fn step_of_cycle(&self) -> usize {
        (self.behind % CYCLE) as usize
    }

    /// Each ship's rows, after the place of their first cell.
    pub(crate) fn ships(&self) -> impl Iterator<Item = (Coordinate, &[u64])> {
        self.ships.iter().map(|ship| ship.after(self.behind))
    }

    /// Follows some steps of the tiles.
    pub(crate) fn follow(&mut self, steps: i64, tiles: &mut Tiles) {
        (self.behind, self.grace) = (self.behind + steps, (self.grace - steps).max(0));
        self.steps_to_edge = self.steps_to_edge.map(|left| left - steps);
        if self.steps_to_edge == Some(0) {
            self.land_at_edges(tiles);
        }
        if !self.ships.is_empty() && self.grace == 0 && self.cleared != tiles.extent() {
            self.land_threatened(tiles);
        }
    }

    /// How many steps it can [follow](Self::follow) at once while the tiles sleep, up to `most`.
    pub(crate) fn room_for(&mut self, most: u64) -> Result<u64, Error> {
        self.catch_up();
        let mut steps = (most.min(LONGEST_SKIP) as i64).min(self.steps_to_edge.unwrap_or(i64::MAX));
        for ship in &self.ships {
            let within_range = |steps: i64| {
                let cells = ship.course.after((self.behind + steps) / CYCLE).cells;
                cells
                    .top_left
                    .within_range()
                    .and(cells.bottom_right.within_range())
            };
            while steps > 1 && within_range(steps).is_err() {
                steps /= 2;
            }
            within_range(steps)?;
        }
        Ok(steps as u64)
    }

    pub(crate) fn land_all(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        self.ships
            .drain(..)
            .for_each(|ship| ship.toggle(self.behind, tiles));
        self.steps_to_edge = None;
    }

    fn land_at_edges(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        let grid = tiles.rim.grid;
        self.grace = 0;
        for ship in self
            .ships
            .extract_if(.., |ship| ship.course.steps_to_edge(grid) == Some(0))
        {
            ship.toggle(self.behind, tiles);
        }
        self.steps_to_edge = self
            .ships
            .iter()
            .filter_map(|ship| ship.course.steps_to_edge(grid))
            .min();
    }

    /// Lifts every ship that is clear of the rest. It must be [between
    /// cycles](Self::is_between_cycles). Returns whether the fleet grew.
    pub(crate) fn lift(&mut self, tiles: &mut Tiles, kernel: &Kernel, span: Span) -> bool {
        self.catch_up();
        (self.behind, self.steps_to_edge) =
            (0, self.steps_to_edge.filter(|_| !self.ships.is_empty()));
        let before = self.ships.len();
        let mut found = Self::default();
        for place in tiles.awake_places() {
            if before + found.ships.len() < MAX_SHIPS
                && let Some(ship) = Ship::around(place, tiles, kernel, span)
                && ship.course.steps_to_edge(tiles.rim.grid) != Some(0)
            {
                ship.toggle(0, tiles);
                found.ships.push(ship);
            }
        }
        if found.is_empty() {
            return false;
        }
        // Comparing each ship with every other is slow, so it comes after the test that most fail.
        found.land_threatened(tiles);
        for ship in found.ships {
            if self
                .ships
                .iter()
                .any(|other| other.course.meets(&ship.course))
            {
                ship.toggle(0, tiles);
            } else {
                let steps_to_edge = ship.course.steps_to_edge(tiles.rim.grid);
                self.steps_to_edge = [self.steps_to_edge, steps_to_edge]
                    .into_iter()
                    .flatten()
                    .min();
                self.ships.push(ship);
            }
        }
        self.land_threatened(tiles);
        self.ships.len() > before
    }

    /// Puts back each ship that is heading near the tiles' cells, and then those heading near that
    /// ship.
    fn land_threatened(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        let at_rest = |cells| Course {
            cells,
            velocity: Coordinate::default(),
        };
        let threatened =
            |ships: &[Ship], rest: Course| ships.iter().any(|ship| ship.course.meets(&rest));
        // The extent covers wherever cells can be until it next changes, so being clear of it
        // lasts.
        (self.cleared, self.grace) = (tiles.extent(), 0);
        if !self
            .cleared
            .is_some_and(|extent| threatened(&self.ships, at_rest(extent)))
        {
            return;
        }
        // The tiles that a ship was just lifted from are empty but awake, so they still count in
        // the extent. The cells decide, for as long as they cannot have spread far.
        self.cleared = None;
        let mut occupied = tiles.occupied_extent();
        while let Some(rest) = occupied
            .map(|cells| at_rest(cells.grown(GRACE * REACH)))
            .filter(|&rest| threatened(&self.ships, rest))
        {
            for ship in self.ships.extract_if(.., |ship| ship.course.meets(&rest)) {
                ship.toggle(self.behind, tiles);
                let Rectangle {
                    top_left,
                    bottom_right,
                } = ship.course.cells;
                occupied = including(
                    occupied,
                    cells_of(place_of(top_left)).union(cells_of(place_of(bottom_right))),
                );
            }
        }
        // Cells that cross an edge may come out anywhere.
        if occupied.is_none_or(|cells| tiles.rim.grid.contains(cells.grown(GRACE * REACH))) {
            self.grace = GRACE;
        }
    }

    fn catch_up(&mut self) {
        let cycles = self.behind / CYCLE;
        self.ships
            .iter_mut()
            .for_each(|ship| ship.course = ship.course.after(cycles));
        self.behind %= CYCLE;
    }
}
