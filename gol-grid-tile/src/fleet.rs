//! Spaceships that have left the pattern behind.
//!
//! Escaped gliders never sleep, and in a long run they are most of the work. So a small group of cells
//! that moves unchanged in one step is lifted off the tiles, provided that its path can never come
//! near the remaining cells or another lifted ship. If those cells later spread towards it, it is put back.
//! So it is when it nears an edge of the grid.
//! Nothing here knows a glider: ships are found by running them, under any rule.

use gol_core::{Coordinate, Error, Rectangle};
use gol_kernel::{Kernel, Span, Tile};

use crate::places::{REACH, SIDE, bounding_box, cells_of, including, place_of};
use crate::tiles::Tiles;

/// A ship this size stays within one tile for a step.
const LARGEST: usize = Tile::SIDE - 2 * REACH as usize;
/// Each new ship is compared with all the others, so their number is kept modest.
const MOST_SHIPS: usize = 1 << 13;
/// A tile with more cells than this is taken to hold no lone ship.
const MOST_CELLS: u32 = 64;
/// In this many steps, a ship cannot get from within the range to the end of `i64`.
const LONGEST_SKIP: u64 = 1 << 56;

/// A rectangle of cells that moves by `velocity` each step.
#[derive(Clone, Copy, Debug)]
struct Course {
    cells: Rectangle,
    velocity: Coordinate,
}

#[derive(Clone, Debug)]
struct Ship {
    /// From the top left of its box.
    rows: [u64; LARGEST],
    population: u32,
    /// As it was at the fleet's last update.
    course: Course,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Fleet {
    ships: Vec<Ship>,
    /// Steps taken since the ships' boxes were updated.
    behind: i64,
    /// The tiles' extent, when no ship was last found to be heading for it.
    cleared: Option<Rectangle>,
    /// For how many more steps no ship is near an edge of the grid. `None` is for ever.
    steps_to_edge: Option<i64>,
}

impl Fleet {
    pub(crate) fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    pub(crate) fn population(&self) -> u64 {
        self.ships.iter().map(|ship| u64::from(ship.population)).sum()
    }

    /// Each ship's rows, after the place of their first cell.
    pub(crate) fn ships(&self) -> impl Iterator<Item = (Coordinate, &[u64])> {
        self.ships.iter().map(|ship| (ship.course.after(self.behind).cells.top_left, &ship.rows[..]))
    }

    /// Follows some steps of the tiles.
    pub(crate) fn follow(&mut self, steps: i64, tiles: &mut Tiles) {
        self.behind += steps;
        self.steps_to_edge = self.steps_to_edge.map(|left| left - steps);
        if self.steps_to_edge == Some(0) {
            self.land_at_edges(tiles);
        }
        if !self.ships.is_empty() && self.cleared != tiles.extent() {
            self.land_threatened(tiles);
        }
    }

    /// While the tiles sleep, takes up to `most` steps at once, and returns how many.
    pub(crate) fn skip(&mut self, most: u64, tiles: &mut Tiles) -> Result<u64, Error> {
        self.catch_up();
        let steps = (most.min(LONGEST_SKIP) as i64).min(self.steps_to_edge.unwrap_or(i64::MAX));
        for ship in &self.ships {
            let cells = ship.course.after(steps).cells;
            cells.top_left.within_range()?;
            cells.bottom_right.within_range()?;
        }
        self.follow(steps, tiles);
        Ok(steps as u64)
    }

    pub(crate) fn land_all(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        self.ships.drain(..).for_each(|ship| ship.toggle(tiles));
        self.steps_to_edge = None;
    }

    fn land_at_edges(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        let grid = tiles.rim.grid;
        for ship in self.ships.extract_if(.., |ship| ship.course.steps_to_edge(grid) == Some(0)) {
            ship.toggle(tiles);
        }
        self.steps_to_edge = self.ships.iter().filter_map(|ship| ship.course.steps_to_edge(grid)).min();
    }

    /// Lifts every ship that is clear of the rest. Returns whether the fleet grew.
    pub(crate) fn lift(&mut self, tiles: &mut Tiles, kernel: &Kernel, span: Span) -> bool {
        self.catch_up();
        let before = self.ships.len();
        for place in tiles.awake_places() {
            let Some(ship) = Ship::around(place, tiles, kernel, span) else { continue };
            let steps_to_edge = ship.course.steps_to_edge(tiles.rim.grid);
            if steps_to_edge != Some(0)
                && self.ships.len() < MOST_SHIPS
                && !self.ships.iter().any(|other| other.course.meets(&ship.course))
            {
                self.steps_to_edge = [self.steps_to_edge, steps_to_edge].into_iter().flatten().min();
                ship.toggle(tiles);
                self.ships.push(ship);
            }
        }
        if self.ships.len() > before {
            self.land_threatened(tiles);
        }
        self.ships.len() > before
    }

    /// Puts back each ship that is heading near the tiles' cells, and then those heading near that ship.
    fn land_threatened(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        let at_rest = |cells| Course { cells, velocity: Coordinate::default() };
        let threatened = |ships: &[Ship], rest: Course| ships.iter().any(|ship| ship.course.meets(&rest));
        // The extent covers wherever cells can be until it next changes, so being clear of it lasts.
        self.cleared = tiles.extent();
        if !self.cleared.is_some_and(|extent| threatened(&self.ships, at_rest(extent))) {
            return;
        }
        // The tiles that a ship was just lifted from are empty but awake, so they still count in the
        // extent. The cells decide for now, and the next step must ask again.
        self.cleared = None;
        let mut occupied = tiles.occupied_extent();
        while let Some(rest) = occupied.map(at_rest).filter(|&rest| threatened(&self.ships, rest)) {
            for ship in self.ships.extract_if(.., |ship| ship.course.meets(&rest)) {
                ship.toggle(tiles);
                let Rectangle { top_left, bottom_right } = ship.course.cells;
                occupied = including(occupied, cells_of(place_of(top_left)).union(cells_of(place_of(bottom_right))));
            }
        }
    }

    fn catch_up(&mut self) {
        let steps = std::mem::take(&mut self.behind);
        self.ships.iter_mut().for_each(|ship| ship.course = ship.course.after(steps));
    }
}

impl Ship {
    /// What a tile can see, if it is small and, left alone, moves unchanged in one step.
    fn around(place: Coordinate, tiles: &Tiles, kernel: &Kernel, span: Span) -> Option<Self> {
        if !(1..=MOST_CELLS).contains(&tiles.get(place).population()) {
            return None;
        }
        let mut view = [0; 64];
        for (dy, from, to) in
            [(-1, Tile::SIDE - REACH as usize, 0), (0, 0, REACH as usize), (1, 0, 64 - REACH as usize)]
        {
            let [west, middle, east] =
                [-1, 0, 1].map(|dx| tiles.get(Coordinate::new(place.x + dx, place.y + dy)).rows());
            for (row, y) in view[to..].iter_mut().zip(from..Tile::SIDE) {
                *row = west[y] >> (SIDE - REACH) | middle[y] << REACH | east[y] << (SIDE + REACH);
            }
        }
        let (cells, rows) = cropped(cells_of(place).grown(REACH).top_left, &view)?;

        let (mut alone, mut next) = (Tile::EMPTY, Tile::EMPTY);
        rows.iter().zip(REACH as usize..).for_each(|(row, y)| alone.toggle(y, row << REACH));
        kernel.advance_tile(std::array::from_fn(|at| if at == 4 { &alone } else { &Tile::EMPTY }), span, &mut next);
        let (moved, next) = cropped(Coordinate::new(-REACH, -REACH), &next.rows())?;
        let velocity = moved.top_left;
        (next == rows && velocity != Coordinate::default()).then(|| Self {
            rows,
            population: alone.population(),
            course: Course { cells, velocity },
        })
    }

    fn toggle(&self, tiles: &mut Tiles) {
        tiles.toggle(self.course.cells.top_left, &self.rows);
    }
}

/// The rectangle around some cells and the cells within it, if they are no larger than a ship.
fn cropped(corner: Coordinate, rows: &[u64]) -> Option<(Rectangle, [u64; LARGEST])> {
    let cells @ Rectangle { top_left: first, bottom_right: last } = bounding_box(corner, rows)?;
    let row = |y: usize| rows.get(y + (first.y - corner.y) as usize).map_or(0, |row| row >> (first.x - corner.x));
    ((last.x - first.x).max(last.y - first.y) < LARGEST as i64).then(|| (cells, std::array::from_fn(row)))
}

impl Course {
    fn after(self, steps: i64) -> Self {
        Self { cells: self.cells.translated(Coordinate::new(self.velocity.x * steps, self.velocity.y * steps)), ..self }
    }

    /// Whether, at the start of this step or any later one, the two are near enough to touch within it.
    fn meets(&self, other: &Self) -> bool {
        let closing = Coordinate::new(self.velocity.x - other.velocity.x, self.velocity.y - other.velocity.y);
        self.cells.grown(2 * REACH).meets(other.cells, closing, 1)
    }

    /// How many steps it can take before it could touch what lies past an edge. `None` is any number.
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
            (speed != 0 && !is_open).then(|| (axis(edge) - axis(front)) / speed)
        });
        axes.into_iter().flatten().min()
    }
}
