//! One spaceship that is off the tiles: how it is recognised, and where it is going.

use gol_core::{Axis, Coordinate, Rectangle};
use gol_kernel::{Kernel, SmallTile, Span, Visit};

use crate::places::{REACH, SIDE, bounding_box, cells_of, corner_of};
use crate::tiles::{PHASES, Tiles};

/// A ship this size stays within one tile for a step.
const LARGEST: usize = SmallTile::SIDE - 2 * REACH as usize;
/// A tile with more cells than this is taken to hold no lone ship.
const MAX_CELLS: u64 = 48;
/// The steps after which a ship has its shape again.
pub(crate) const CYCLE: i64 = PHASES as i64;

/// A rectangle of cells that moves by `velocity` each cycle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub(crate) cells: Rectangle,
    pub(crate) velocity: Coordinate,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    /// From the top left of the ship's course.
    corner: Coordinate,
    rows: [u64; LARGEST],
    pub(crate) population: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Ship {
    /// One for each step of a cycle.
    pub(crate) shapes: [Shape; PHASES],
    /// As it was at the fleet's last update. It covers the ship for the whole cycle.
    pub(crate) course: Course,
}

impl Ship {
    /// What a tile can see, if it is small and, left alone, moves unchanged in one cycle.
    pub(crate) fn around(
        place: Coordinate,
        tiles: &Tiles,
        kernel: &Kernel,
        span: Span,
    ) -> Option<Self> {
        let tile = tiles.get(place);
        if !(1..=MAX_CELLS).contains(&SmallTile::population(std::slice::from_ref(tile))) {
            return None;
        }
        cropped(corner_of(place), &tile.rows())?;
        let mut view = [0; SmallTile::SIDE + 2 * REACH as usize];
        let reach = REACH as usize;
        for (dy, from, to) in [
            (-1, SmallTile::SIDE - reach, 0),
            (0, 0, reach),
            (1, 0, SmallTile::SIDE + reach),
        ] {
            let [west, middle, east] = [-1, 0, 1].map(|dx| {
                tiles
                    .get(Coordinate::new(place.x + dx, place.y + dy))
                    .rows()
            });
            for (row, y) in view[to..].iter_mut().zip(from..SmallTile::SIDE) {
                *row = ((west[y] >> (SIDE - REACH))
                    | (middle[y] << REACH)
                    | (east[y] << (SIDE + REACH))) as u32 as u64;
            }
        }
        let first = cropped(cells_of(place).grown(REACH).top_left, &view)?;
        let mut shapes = [Shape::default(); PHASES];
        let mut latest = first;
        let mut covered = first.0;
        for shape in &mut shapes {
            let (cells, rows) = latest;
            *shape = Shape {
                corner: cells.top_left,
                rows,
                population: rows.iter().map(|row| row.count_ones()).sum(),
            };
            covered = covered.union(cells);
            latest = cropped(
                cells.grown(REACH).top_left,
                &after_a_step(&rows, kernel, span),
            )?;
        }
        let from =
            |start: Coordinate, end: Coordinate| Coordinate::new(end.x - start.x, end.y - start.y);
        shapes
            .iter_mut()
            .for_each(|shape| shape.corner = from(covered.top_left, shape.corner));
        let course = Course {
            cells: covered,
            velocity: from(first.0.top_left, latest.0.top_left),
        };
        (latest.1 == first.1 && course.velocity != Coordinate::default())
            .then_some(Self { shapes, course })
    }

    /// Its rows after so many steps, and the place of their first cell.
    pub(crate) fn after(&self, steps: i64) -> (Coordinate, &[u64]) {
        let start = self.course.after(steps / CYCLE).cells.top_left;
        let shape = &self.shapes[(steps % CYCLE) as usize];
        (
            Coordinate::new(start.x + shape.corner.x, start.y + shape.corner.y),
            &shape.rows,
        )
    }

    pub(crate) fn toggle(&self, steps: i64, tiles: &mut Tiles) {
        let (corner, rows) = self.after(steps);
        tiles.toggle(corner, rows);
    }
}

/// What becomes of some lone cells, with a margin as wide as they can spread.
fn after_a_step(rows: &[u64; LARGEST], kernel: &Kernel, span: Span) -> [u64; SmallTile::SIDE] {
    let mut tiles = [SmallTile::EMPTY; 2];
    let mut later = [SmallTile::EMPTY];
    rows.iter()
        .zip(REACH as usize..)
        .for_each(|(row, y)| tiles[1].toggle(y, row << REACH));
    kernel.advance_small_tiles(
        &tiles,
        &mut [Visit::new([0, 0, 0, 0, 1, 0, 0, 0, 0], 0)],
        span,
        &mut later,
    );
    later[0].rows()
}

/// The rectangle around some cells and the cells within it, if they are no larger than a ship.
fn cropped(corner: Coordinate, rows: &[u64]) -> Option<(Rectangle, [u64; LARGEST])> {
    let cells @ Rectangle {
        top_left: first,
        bottom_right: last,
    } = bounding_box(corner, rows)?;
    let row = |y: usize| {
        rows.get(y + (first.y - corner.y) as usize)
            .map_or(0, |row| row >> (first.x - corner.x))
    };
    ((last.x - first.x).max(last.y - first.y) < LARGEST as i64)
        .then(|| (cells, std::array::from_fn(row)))
}

impl Course {
    pub(crate) fn after(self, cycles: i64) -> Self {
        Self {
            cells: self.cells.shifted(Coordinate::new(
                self.velocity.x * cycles,
                self.velocity.y * cycles,
            )),
            ..self
        }
    }

    /// Whether, in this cycle or any later one, the two are near enough to touch within a step.
    pub(crate) fn meets(&self, other: &Self) -> bool {
        let closing = Coordinate::new(
            self.velocity.x - other.velocity.x,
            self.velocity.y - other.velocity.y,
        );
        let near = self.cells.grown(2 * REACH);
        if self.velocity == other.velocity {
            near.intersection(other.cells).is_some()
        } else {
            near.meets(other.cells, closing, 1)
        }
    }

    /// How many steps it can take from the start of its cycle before it could touch what lies past
    /// an edge. `None` is any number.
    pub(crate) fn steps_to_edge(&self, grid: Rectangle) -> Option<i64> {
        let reach = self.cells.grown(2 * REACH);
        if !grid.contains(reach) {
            return Some(0);
        }
        let axes = Axis::BOTH.map(|axis| {
            let speed = self.velocity[axis];
            let (edge, front) = if speed < 0 {
                (grid.top_left, reach.top_left)
            } else {
                (grid.bottom_right, reach.bottom_right)
            };
            let is_open = [i64::MIN, i64::MAX].contains(&edge[axis]);
            (speed != 0 && !is_open).then(|| (edge[axis] - front[axis]) / speed * CYCLE)
        });
        axes.into_iter().flatten().min()
    }
}
