//! Spaceships that have left the pattern behind.
//!
//! Escaped gliders never sleep, and in a long run they are most of the work. So a small group of cells
//! that moves unchanged in a *cycle* of three steps is lifted off the tiles, provided that its path can never come
//! near the remaining cells or another lifted ship. If those cells later spread towards it, it is put back.
//! It is also put back near an edge of the grid.
//! Nothing here knows a glider: ships are found by running them, under any rule.

use gol_core::{Coordinate, Error, Rectangle};
use gol_kernel::{Kernel, SmallTile, Span, Visit};

use crate::places::{REACH, SIDE, bounding_box, cells_of, corner_of, including, place_of};
use crate::tiles::{PHASES, Tiles};

/// A ship this size stays within one tile for a step.
const LARGEST: usize = SmallTile::SIDE - 2 * REACH as usize;
/// Each new ship is compared with all the others, so their number is kept modest.
const MOST_SHIPS: usize = 1 << 13;
/// A tile with more cells than this is taken to hold no lone ship.
const MOST_CELLS: u64 = 48;
/// Finding where the tiles' cells are takes a look at every tile, so it is done at most once in so many steps.
const GRACE: i64 = 8;
/// The steps after which a ship has its shape again.
const CYCLE: i64 = PHASES as i64;
/// In this many steps, a ship cannot get from within the range to the end of `i64`.
const LONGEST_SKIP: u64 = 1 << 56;

/// A rectangle of cells that moves by `velocity` each cycle.
#[derive(Clone, Copy, Debug)]
struct Course {
    cells: Rectangle,
    velocity: Coordinate,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shape {
    /// From the top left of the ship's course.
    corner: Coordinate,
    rows: [u64; LARGEST],
    population: u32,
}

#[derive(Clone, Debug)]
struct Ship {
    /// One for each step of a cycle.
    shapes: [Shape; PHASES],
    /// As it was at the fleet's last update. It covers the ship for the whole cycle.
    course: Course,
}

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
        self.ships.iter().map(|ship| u64::from(ship.shapes[self.step_of_cycle()].population)).sum()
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
                cells.top_left.within_range().and(cells.bottom_right.within_range())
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
        self.ships.drain(..).for_each(|ship| ship.toggle(self.behind, tiles));
        self.steps_to_edge = None;
    }

    fn land_at_edges(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        let grid = tiles.rim.grid;
        self.grace = 0;
        for ship in self.ships.extract_if(.., |ship| ship.course.steps_to_edge(grid) == Some(0)) {
            ship.toggle(self.behind, tiles);
        }
        self.steps_to_edge = self.ships.iter().filter_map(|ship| ship.course.steps_to_edge(grid)).min();
    }

    /// Lifts every ship that is clear of the rest. It must be [between cycles](Self::is_between_cycles).
    /// Returns whether the fleet grew.
    pub(crate) fn lift(&mut self, tiles: &mut Tiles, kernel: &Kernel, span: Span) -> bool {
        self.catch_up();
        (self.behind, self.steps_to_edge) = (0, self.steps_to_edge.filter(|_| !self.ships.is_empty()));
        let before = self.ships.len();
        let mut found = Self::default();
        for place in tiles.awake_places() {
            if before + found.ships.len() < MOST_SHIPS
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
            if self.ships.iter().any(|other| other.course.meets(&ship.course)) {
                ship.toggle(0, tiles);
            } else {
                let steps_to_edge = ship.course.steps_to_edge(tiles.rim.grid);
                self.steps_to_edge = [self.steps_to_edge, steps_to_edge].into_iter().flatten().min();
                self.ships.push(ship);
            }
        }
        self.land_threatened(tiles);
        self.ships.len() > before
    }

    /// Puts back each ship that is heading near the tiles' cells, and then those heading near that ship.
    fn land_threatened(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        let at_rest = |cells| Course { cells, velocity: Coordinate::default() };
        let threatened = |ships: &[Ship], rest: Course| ships.iter().any(|ship| ship.course.meets(&rest));
        // The extent covers wherever cells can be until it next changes, so being clear of it lasts.
        (self.cleared, self.grace) = (tiles.extent(), 0);
        if !self.cleared.is_some_and(|extent| threatened(&self.ships, at_rest(extent))) {
            return;
        }
        // The tiles that a ship was just lifted from are empty but awake, so they still count in the
        // extent. The cells decide, for as long as they cannot have spread far.
        self.cleared = None;
        let mut occupied = tiles.occupied_extent();
        while let Some(rest) =
            occupied.map(|cells| at_rest(cells.grown(GRACE * REACH))).filter(|&rest| threatened(&self.ships, rest))
        {
            for ship in self.ships.extract_if(.., |ship| ship.course.meets(&rest)) {
                ship.toggle(self.behind, tiles);
                let Rectangle { top_left, bottom_right } = ship.course.cells;
                occupied = including(occupied, cells_of(place_of(top_left)).union(cells_of(place_of(bottom_right))));
            }
        }
        // Cells that cross an edge may come out anywhere.
        if occupied.is_none_or(|cells| tiles.rim.grid.contains(cells.grown(GRACE * REACH))) {
            self.grace = GRACE;
        }
    }

    fn catch_up(&mut self) {
        let cycles = self.behind / CYCLE;
        self.ships.iter_mut().for_each(|ship| ship.course = ship.course.after(cycles));
        self.behind %= CYCLE;
    }
}

impl Ship {
    /// What a tile can see, if it is small and, left alone, moves unchanged in one cycle.
    fn around(place: Coordinate, tiles: &Tiles, kernel: &Kernel, span: Span) -> Option<Self> {
        let tile = tiles.get(place);
        if !(1..=MOST_CELLS).contains(&SmallTile::population(std::slice::from_ref(tile))) {
            return None;
        }
        cropped(corner_of(place), &tile.rows())?;
        let (mut view, reach) = ([0; SmallTile::SIDE + 2 * REACH as usize], REACH as usize);
        for (dy, from, to) in [(-1, SmallTile::SIDE - reach, 0), (0, 0, reach), (1, 0, SmallTile::SIDE + reach)] {
            let [west, middle, east] =
                [-1, 0, 1].map(|dx| tiles.get(Coordinate::new(place.x + dx, place.y + dy)).rows());
            for (row, y) in view[to..].iter_mut().zip(from..SmallTile::SIDE) {
                *row = (west[y] >> (SIDE - REACH) | middle[y] << REACH | east[y] << (SIDE + REACH)) as u32 as u64;
            }
        }
        let first = cropped(cells_of(place).grown(REACH).top_left, &view)?;
        let (mut shapes, mut latest, mut covered) = ([Shape::default(); PHASES], first, first.0);
        for shape in &mut shapes {
            let (cells, rows) = latest;
            *shape = Shape { corner: cells.top_left, rows, population: rows.iter().map(|row| row.count_ones()).sum() };
            covered = covered.union(cells);
            latest = cropped(cells.grown(REACH).top_left, &after_a_step(&rows, kernel, span))?;
        }
        let from = |start: Coordinate, end: Coordinate| Coordinate::new(end.x - start.x, end.y - start.y);
        shapes.iter_mut().for_each(|shape| shape.corner = from(covered.top_left, shape.corner));
        let course = Course { cells: covered, velocity: from(first.0.top_left, latest.0.top_left) };
        (latest.1 == first.1 && course.velocity != Coordinate::default()).then_some(Self { shapes, course })
    }

    /// Its rows after so many steps, and the place of their first cell.
    fn after(&self, steps: i64) -> (Coordinate, &[u64]) {
        let (start, shape) = (self.course.after(steps / CYCLE).cells.top_left, &self.shapes[(steps % CYCLE) as usize]);
        (Coordinate::new(start.x + shape.corner.x, start.y + shape.corner.y), &shape.rows)
    }

    fn toggle(&self, steps: i64, tiles: &mut Tiles) {
        let (corner, rows) = self.after(steps);
        tiles.toggle(corner, rows);
    }
}

/// What becomes of some lone cells, with a margin as wide as they can spread.
fn after_a_step(rows: &[u64; LARGEST], kernel: &Kernel, span: Span) -> [u64; SmallTile::SIDE] {
    let (mut tiles, mut later) = ([SmallTile::EMPTY; 2], [SmallTile::EMPTY]);
    rows.iter().zip(REACH as usize..).for_each(|(row, y)| tiles[1].toggle(y, row << REACH));
    kernel.advance_small_tiles(&tiles, &mut [Visit::new([0, 0, 0, 0, 1, 0, 0, 0, 0], 0)], span, &mut later);
    later[0].rows()
}

/// The rectangle around some cells and the cells within it, if they are no larger than a ship.
fn cropped(corner: Coordinate, rows: &[u64]) -> Option<(Rectangle, [u64; LARGEST])> {
    let cells @ Rectangle { top_left: first, bottom_right: last } = bounding_box(corner, rows)?;
    let row = |y: usize| rows.get(y + (first.y - corner.y) as usize).map_or(0, |row| row >> (first.x - corner.x));
    ((last.x - first.x).max(last.y - first.y) < LARGEST as i64).then(|| (cells, std::array::from_fn(row)))
}

impl Course {
    fn after(self, cycles: i64) -> Self {
        Self { cells: self.cells.shifted(Coordinate::new(self.velocity.x * cycles, self.velocity.y * cycles)), ..self }
    }

    /// Whether, in this cycle or any later one, the two are near enough to touch within a step.
    fn meets(&self, other: &Self) -> bool {
        let closing = Coordinate::new(self.velocity.x - other.velocity.x, self.velocity.y - other.velocity.y);
        let near = self.cells.grown(2 * REACH);
        if self.velocity == other.velocity {
            near.intersection(other.cells).is_some()
        } else {
            near.meets(other.cells, closing, 1)
        }
    }

    /// How many steps it can take from the start of its cycle before it could touch what lies past an edge.
    /// `None` is any number.
    fn steps_to_edge(&self, grid: Rectangle) -> Option<i64> {
        let reach = self.cells.grown(2 * REACH);
        if !grid.contains(reach) {
            return Some(0);
        }
        let axes = [|cell: Coordinate| cell.x, |cell: Coordinate| cell.y].map(|axis| {
            let speed = axis(self.velocity);
            let (edge, front) =
                if speed < 0 { (grid.top_left, reach.top_left) } else { (grid.bottom_right, reach.bottom_right) };
            let is_open = [i64::MIN, i64::MAX].contains(&axis(edge));
            (speed != 0 && !is_open).then(|| (axis(edge) - axis(front)) / speed * CYCLE)
        });
        axes.into_iter().flatten().min()
    }
}
