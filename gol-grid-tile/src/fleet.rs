//! Spaceships that have left the pattern behind.
//!
//! Escaped gliders never sleep, and in a long run they are most of the work. So a small group of cells
//! that moves unchanged in one step is lifted off the tiles, provided that its path can never come
//! near the remaining cells or another lifted ship. If those cells later spread towards it, it is put back.
//! Nothing here knows a glider: ships are found by running them, under any rule.

use gol_core::{Coordinate, Error};
use gol_kernel::{Kernel, Span, Tile};

use crate::tiles::{SIDE, Tiles, including, tight_box};

/// The most that any pattern spreads in one step.
const REACH: i64 = Tile::MOST_GENERATIONS as i64;
/// A ship this size stays within one tile for a step.
const LARGEST: usize = Tile::SIDE - 2 * REACH as usize;
/// Each new ship is compared with all the others, so their number is kept modest.
const MOST_SHIPS: usize = 1 << 13;
const MOST_CELLS: u32 = 64;

/// A box of cells that moves by `velocity` each step.
#[derive(Clone, Copy, Debug)]
struct Course {
    corners: [Coordinate; 2],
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
    cleared: Option<[Coordinate; 2]>,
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
        self.ships.iter().map(|ship| (ship.course.after(self.behind).corners[0], &ship.rows[..]))
    }

    /// Follows one step of the tiles.
    pub(crate) fn step(&mut self, tiles: &mut Tiles) {
        self.behind += 1;
        if !self.ships.is_empty() && self.cleared != tiles.extent() {
            self.land_threatened(tiles);
        }
    }

    /// Takes up to 2^56 steps at once, while the tiles sleep.
    pub(crate) fn skip(&mut self, steps: i64) -> Result<(), Error> {
        self.catch_up();
        self.ships
            .iter()
            .flat_map(|ship| ship.course.after(steps).corners)
            .try_for_each(|c| c.within_range().map(drop))?;
        self.behind = steps;
        Ok(())
    }

    pub(crate) fn land_all(&mut self, tiles: &mut Tiles) {
        self.catch_up();
        self.ships.drain(..).for_each(|ship| ship.toggle(tiles));
    }

    /// Lifts every ship that is clear of the rest. Returns whether the fleet grew.
    pub(crate) fn lift(&mut self, tiles: &mut Tiles, kernel: &Kernel, span: Span) -> bool {
        self.catch_up();
        let before = self.ships.len();
        for place in tiles.awake_places() {
            let Some(ship) = Ship::around(place, tiles, kernel, span) else { continue };
            if self.ships.len() < MOST_SHIPS && !self.ships.iter().any(|other| other.course.meets(&ship.course)) {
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
        let cells_of = |[first, last]: [Coordinate; 2]| Course {
            corners: [
                Coordinate::new(first.x * SIDE, first.y * SIDE),
                Coordinate::new(last.x * SIDE + SIDE, last.y * SIDE + SIDE),
            ],
            velocity: Coordinate::default(),
        };
        let threatened = |ships: &[Ship], rest: Course| ships.iter().any(|ship| ship.course.meets(&rest));
        // The extent covers wherever cells can be until it next changes, so being clear of it lasts.
        self.cleared = tiles.extent();
        if !self.cleared.is_some_and(|extent| threatened(&self.ships, cells_of(extent))) {
            return;
        }
        // The tiles that a ship was just lifted from are empty but awake, so they still count in the
        // extent. The cells decide for now, and the next step must ask again.
        self.cleared = None;
        let place = |cell: Coordinate| Coordinate::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE));
        let mut occupied = tiles.occupied_extent();
        while let Some(rest) = occupied.map(cells_of).filter(|&rest| threatened(&self.ships, rest)) {
            for ship in self.ships.extract_if(.., |ship| ship.course.meets(&rest)) {
                ship.toggle(tiles);
                occupied =
                    ship.course.corners.iter().fold(occupied, |extent, &cell| Some(including(extent, place(cell))));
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
        let (corners, rows) = cropped(Coordinate::new(place.x * SIDE - REACH, place.y * SIDE - REACH), &view)?;

        let (mut alone, mut next) = (Tile::EMPTY, Tile::EMPTY);
        rows.iter().zip(REACH as usize..).for_each(|(row, y)| alone.toggle(y, row << REACH));
        kernel.advance_tile(std::array::from_fn(|at| if at == 4 { &alone } else { &Tile::EMPTY }), span, &mut next);
        let ([velocity, _], next) = cropped(Coordinate::new(-REACH, -REACH), &next.rows())?;
        (next == rows && velocity != Coordinate::default()).then(|| Self {
            rows,
            population: alone.population(),
            course: Course { corners, velocity },
        })
    }

    fn toggle(&self, tiles: &mut Tiles) {
        tiles.toggle(self.course.corners[0], &self.rows);
    }
}

/// The box around some cells and the cells within it, if they are no larger than a ship.
fn cropped(corner: Coordinate, rows: &[u64]) -> Option<([Coordinate; 2], [u64; LARGEST])> {
    let [first, last] = tight_box(corner, rows)?;
    let row = |y: usize| rows.get(y + (first.y - corner.y) as usize).map_or(0, |row| row >> (first.x - corner.x));
    ((last.x - first.x).max(last.y - first.y) < LARGEST as i64).then(|| ([first, last], std::array::from_fn(row)))
}

impl Course {
    fn after(self, steps: i64) -> Self {
        let moved =
            |cell: Coordinate| Coordinate::new(cell.x + self.velocity.x * steps, cell.y + self.velocity.y * steps);
        Self { corners: self.corners.map(moved), ..self }
    }

    /// Whether, at the start of this step or any later one, the two are near enough to touch within it.
    fn meets(&self, other: &Self) -> bool {
        let (mut earliest, mut latest) = (0, i128::MAX);
        for axis in [|cell: Coordinate| i128::from(cell.x), |cell: Coordinate| i128::from(cell.y)] {
            // They are near on this axis while `low <= closing * steps <= high`.
            let low = axis(other.corners[0]) - axis(self.corners[1]) - 2 * i128::from(REACH);
            let high = axis(other.corners[1]) - axis(self.corners[0]) + 2 * i128::from(REACH);
            let closing = axis(self.velocity) - axis(other.velocity);
            let (low, high, closing) = if closing < 0 { (-high, -low, -closing) } else { (low, high, closing) };
            if high < 0 || (closing == 0 && low > 0) {
                return false;
            }
            if closing > 0 {
                (earliest, latest) = (earliest.max(low / closing), latest.min(high / closing));
            }
        }
        earliest <= latest
    }
}
