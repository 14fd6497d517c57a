//! Moves the spaceships that have left the rest of the pattern behind, without simulating them.
//!
//! A tile that a glider is crossing must be computed at every step, and in a long run such tiles
//! would be most of the work. So a small spaceship, or *ship*, is *lifted*: it is erased from the
//! tiles, and its position is calculated from its velocity. The lifted ships make up the *fleet*.
//!
//! A ship is lifted only if it can never come near the remaining cells or another lifted ship. To
//! *land* a ship is to draw it on the tiles again. That happens if the remaining cells later spread
//! towards its path, or if the ship comes near an edge of the grid.
//!
//! Time is counted in *steps* of four generations. A *cycle* is three steps, or 12 generations, and
//! only ships whose period divides 12 are lifted. A ship's *trajectory* says where the ship is in
//! each cycle. [`crate::ship`] finds ships by running them, so this works under any rule.

use gol_core::{Coordinate, Error, Rectangle};
use gol_kernel::{GenerationSpan, Kernel};

use crate::geometry::{REACH, TilePosition};
use crate::ship::Ship;
use crate::tiles::Tiles;
use crate::trajectory::{STEPS_PER_CYCLE, Trajectory};

/// The largest number of ships in the fleet. Any more stay on the tiles. The limit bounds the time
/// that lifting takes, since each new ship is compared with all the others.
const MAX_SHIPS: usize = 1 << 13;

/// A *collision check* compares the ships' paths with the alive cells on the tiles, and stays valid
/// for this many steps. The check reads every tile, so a smaller number costs time. With a larger
/// number the cells could spread further between checks, so more ships would have to land.
const STEPS_PER_COLLISION_CHECK: i64 = 8;

/// The furthest that the tiles' alive cells can spread between two collision checks, in cells.
const MAX_SPREAD_BETWEEN_CHECKS: i64 = STEPS_PER_COLLISION_CHECK * REACH;

/// The largest number of steps that are skipped at once. A ship that starts within the supported
/// range of coordinates (±2^62) cannot overflow `i64` in this many steps.
const MAX_STEPS_PER_SKIP: u64 = 1 << 56;

/// The ships that have been lifted off the tiles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fleet {
    ships: Vec<Ship>,
    /// The number of steps that the ships have taken from the positions in their trajectories. A
    /// step only adds to this number, so its cost does not depend on the number of ships.
    elapsed_steps: i64,
    /// A rectangle that no ship is heading for, if one is known. No collision check is needed while
    /// it equals the tiles' *extent*, which is the rectangle around all the tiles.
    safe_extent: Option<Rectangle>,
    /// The number of further steps that need no collision check, even if the tiles' extent changes.
    safe_steps: i64,
    /// The number of steps until a ship comes near an edge of the grid. `None` means never.
    steps_to_edge: Option<i64>,
}

impl Fleet {
    pub(crate) fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    pub(crate) fn population(&self) -> u64 {
        self.ships
            .iter()
            .map(|ship| ship.population_after(self.elapsed_steps))
            .sum()
    }

    /// The current cells of each ship: the position of the top left cell, and the rows.
    pub(crate) fn ship_rows(&self) -> impl Iterator<Item = (Coordinate, &[u64])> {
        self.ships
            .iter()
            .map(|ship| ship.rows_after(self.elapsed_steps))
    }

    /// Whether ships can be lifted now. All the ships must start their cycles at the same step.
    pub(crate) fn can_lift(&self) -> bool {
        self.ships.is_empty() || self.elapsed_steps % STEPS_PER_CYCLE == 0
    }

    /// Moves the ships by `steps` steps, which the tiles have just taken. Lands any ship that can
    /// no longer be moved safely.
    ///
    /// `steps` must be 1, or at most [`skippable_steps`](Self::skippable_steps), so that
    /// `steps_to_edge` cannot jump past zero.
    pub(crate) fn advance(&mut self, steps: i64, tiles: &mut Tiles) {
        self.elapsed_steps += steps;
        self.safe_steps = (self.safe_steps - steps).max(0);
        if let Some(steps_to_edge) = &mut self.steps_to_edge {
            *steps_to_edge -= steps;
        }
        if self.steps_to_edge == Some(0) {
            self.land_ships_at_edges(tiles);
        }
        let needs_collision_check =
            !self.ships.is_empty() && self.safe_steps <= 0 && self.safe_extent != tiles.extent();
        if needs_collision_check {
            self.land_ships_on_collision_course(tiles);
        }
    }

    /// The number of steps, up to `wanted_steps`, that the fleet can [advance](Self::advance) at
    /// once while the tiles' cells are not spreading.
    ///
    /// Fails if even one step would take a ship out of the supported range of coordinates.
    pub(crate) fn skippable_steps(&mut self, wanted_steps: u64) -> Result<u64, Error> {
        self.update_trajectories();
        let mut steps = wanted_steps.min(MAX_STEPS_PER_SKIP) as i64;
        if let Some(steps_to_edge) = self.steps_to_edge {
            steps = steps.min(steps_to_edge);
        }
        for ship in &self.ships {
            // Halve the skip until it keeps the ship in range. The caller then asks again, so the
            // ship gets as near to the limit as it can.
            let check_range = |steps| ship.require_in_range_after(self.elapsed_steps + steps);
            while steps > 1 && check_range(steps).is_err() {
                steps /= 2;
            }
            check_range(steps)?;
        }
        Ok(steps as u64)
    }

    /// Lifts every ship that is not heading for anything else, and returns whether the fleet grew.
    /// [`can_lift`](Self::can_lift) must be true. `span` gives the generations of one step.
    pub(crate) fn lift_ships(
        &mut self,
        tiles: &mut Tiles,
        kernel: &Kernel,
        span: GenerationSpan,
    ) -> bool {
        self.update_trajectories();
        // The new ships start a cycle now, so `elapsed_steps` must be 0. It already is if the fleet
        // has ships, because `can_lift` is true.
        if self.ships.is_empty() {
            self.elapsed_steps = 0;
            self.steps_to_edge = None;
        }
        let previous_count = self.ships.len();

        let max_new_ships = MAX_SHIPS - previous_count;
        let mut candidates = Self::lift_candidates(tiles, kernel, span, max_new_ships);
        if candidates.is_empty() {
            return false;
        }
        // Most candidates are heading for the remaining cells. Those candidates are landed first,
        // because it is slow to compare a candidate with every other ship.
        candidates.land_ships_on_collision_course(tiles);
        for ship in candidates.ships {
            if self.has_ship_that_comes_near(&ship.trajectory) {
                ship.draw_on(tiles, self.elapsed_steps);
            } else {
                self.add(ship, tiles.boundary.grid);
            }
        }
        // The candidates that were drawn again may be in the path of ships in the fleet.
        self.land_ships_on_collision_course(tiles);
        self.ships.len() > previous_count
    }

    pub(crate) fn land_all(&mut self, tiles: &mut Tiles) {
        self.update_trajectories();
        for ship in self.ships.drain(..) {
            ship.draw_on(tiles, self.elapsed_steps);
        }
        self.steps_to_edge = None;
    }

    /// Lifts up to `max_ships` ships into a new fleet, without checking them for collisions.
    fn lift_candidates(
        tiles: &mut Tiles,
        kernel: &Kernel,
        span: GenerationSpan,
        max_ships: usize,
    ) -> Self {
        let mut candidates = Self::default();
        for position in tiles.awake_positions() {
            if candidates.ships.len() >= max_ships {
                break;
            }
            if let Some(ship) = Ship::find_at(position, tiles, kernel, span)
                && !ship.trajectory.has_reached_edge(tiles.boundary.grid)
            {
                ship.erase_from(tiles);
                candidates.ships.push(ship);
            }
        }
        candidates
    }

    /// Adds a ship, and brings `steps_to_edge` forward if this ship is the first to reach an edge.
    fn add(&mut self, ship: Ship, grid: Rectangle) {
        if let Some(steps) = ship.trajectory.steps_to_edge(grid)
            && self.steps_to_edge.is_none_or(|soonest| steps < soonest)
        {
            self.steps_to_edge = Some(steps);
        }
        self.ships.push(ship);
    }

    fn land_ships_at_edges(&mut self, tiles: &mut Tiles) {
        self.update_trajectories();
        let grid = tiles.boundary.grid;
        // The ships that land may be in the path of others, so no further step is known to be safe.
        // `safe_extent` stays valid, because a ship that lands outside it changes the extent.
        self.safe_steps = 0;
        let is_at_edge = |ship: &mut Ship| ship.trajectory.has_reached_edge(grid);
        for ship in self.ships.extract_if(.., is_at_edge) {
            ship.draw_on(tiles, self.elapsed_steps);
        }
        self.steps_to_edge = self
            .ships
            .iter()
            .filter_map(|ship| ship.trajectory.steps_to_edge(grid))
            .min();
    }

    /// The collision check: lands each ship that is heading for the tiles' cells, and records for
    /// how long the other ships are safe.
    fn land_ships_on_collision_course(&mut self, tiles: &mut Tiles) {
        self.update_trajectories();
        self.safe_steps = 0;

        // The tiles' cells cannot leave the extent without changing it. So if every ship misses the
        // extent, the fleet is safe until the extent changes.
        let is_extent_in_the_way = tiles
            .extent()
            .is_some_and(|extent| self.has_ship_that_comes_near(&Trajectory::stationary(extent)));
        if !is_extent_in_the_way {
            self.safe_extent = tiles.extent();
            return;
        }
        self.safe_extent = None;

        // The extent also covers empty tiles, such as those that a ship has just been lifted from.
        // A more exact check uses only the tiles with alive cells, but is valid for only a few
        // steps.
        let Some(occupied) = tiles.occupied_extent() else {
            self.safe_steps = STEPS_PER_COLLISION_CHECK;
            return;
        };
        let occupied = self.land_ships_heading_for(occupied, tiles);

        // Cells that cross an edge of the grid may come out anywhere, so then no step is safe.
        let reachable = occupied.grown(MAX_SPREAD_BETWEEN_CHECKS);
        if tiles.boundary.grid.contains(reachable) {
            self.safe_steps = STEPS_PER_COLLISION_CHECK;
        }
    }

    /// Lands each ship that is heading for `occupied`, or for anywhere that the cells in it can
    /// reach before the next collision check. A ship that lands enlarges `occupied`, which may make
    /// more ships land. Returns the enlarged rectangle.
    fn land_ships_heading_for(&mut self, mut occupied: Rectangle, tiles: &mut Tiles) -> Rectangle {
        loop {
            let obstacle = Trajectory::stationary(occupied.grown(MAX_SPREAD_BETWEEN_CHECKS));
            if !self.has_ship_that_comes_near(&obstacle) {
                return occupied;
            }
            let must_land = |ship: &mut Ship| ship.trajectory.comes_near(&obstacle);
            for ship in self.ships.extract_if(.., must_land) {
                ship.draw_on(tiles, self.elapsed_steps);
                // `occupied` is made of whole tiles, so it takes in the tiles under the ship.
                let first_tile = TilePosition::containing(ship.trajectory.bounds.top_left);
                let last_tile = TilePosition::containing(ship.trajectory.bounds.bottom_right);
                occupied = occupied.union(first_tile.cells()).union(last_tile.cells());
            }
        }
    }

    fn has_ship_that_comes_near(&self, other: &Trajectory) -> bool {
        self.ships
            .iter()
            .any(|ship| ship.trajectory.comes_near(other))
    }

    /// Moves the ships' trajectories on by the whole cycles that have elapsed, and subtracts those
    /// cycles from `elapsed_steps`. The ships' cells do not change.
    fn update_trajectories(&mut self) {
        let cycles = self.elapsed_steps / STEPS_PER_CYCLE;
        for ship in &mut self.ships {
            ship.trajectory = ship.trajectory.after_cycles(cycles);
        }
        self.elapsed_steps %= STEPS_PER_CYCLE;
    }
}
