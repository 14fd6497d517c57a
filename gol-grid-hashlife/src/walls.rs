//! The recursion for squares that lie across a dead edge of a bounded plane.
//!
//! Such a square's future depends on where the edge crosses it, so that is remembered with its result. An edge
//! crosses the squares of one level in only a few ways. These squares are few, and are taken one at a time.

use std::ops::Range;

use gol_core::{BigInt, BigUint, Coordinate, Edges, Error, Quadtree, Rectangle, Topology};
use gol_kernel::Leaf;

use crate::level::{Overhang, Step};
use crate::recursion::Recursion;
use crate::store::BLOCK_LEVEL;
use crate::table::{EMPTY, Id};

/// The smaller squares that are advanced for one: nine, and then four. Taken alone, it costs about that many.
const PARTS: usize = 13;

/// Where the dead edges cross a square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Walls(Overhang);

impl Walls {
    pub(crate) fn of_root(level: u32, topology: Topology) -> Self {
        let half = BigInt::from(1) << (level - 1);
        let overhang = |edges, range: Option<Range<i64>>, centre: i64| match range {
            Some(range) if edges == Edges::Dead => [&half + (range.start - centre), &half - (range.end - centre)]
                .map(|cells| BigUint::try_from(cells).unwrap_or_default()),
            _ => Default::default(),
        };
        // A root's south-east quadrant starts at (0, 1).
        let [left, right] = overhang(topology.left_and_right(), topology.columns(), 0);
        let [top, bottom] = overhang(topology.top_and_bottom(), topology.rows(), 1);
        Self([left, top, right, bottom])
    }

    /// Those of the half-size square that starts `x` and `y` eighths of the way into a square of this level.
    fn of_part(&self, level: u32, x: usize, y: usize) -> Self {
        let gaps = [x, y, 4 - x, 4 - y].map(|eighths| BigUint::from(eighths) << (level - 3));
        Self(std::array::from_fn(|side| (&self.0[side]).max(&gaps[side]) - &gaps[side]))
    }

    /// The cells of a block that are on the grid.
    fn inside_block(&self) -> Rectangle {
        let [left, top, right, bottom] = self.0.each_ref().map(|cells| i64::try_from(cells).unwrap_or(64));
        Rectangle::new(Coordinate::new(left, top), Coordinate::new(63 - right, 63 - bottom))
    }
}

impl Recursion<'_> {
    /// The result of one square, in which no cell past the walls comes alive.
    pub(crate) fn advance_within(&mut self, at: usize, square: Id, walls: &Walls, step: Step) -> Result<Id, Error> {
        if square == EMPTY {
            return Ok(EMPTY);
        }
        if step == Step::Still || *walls == Walls::default() {
            return self.advance_one(at, square, step);
        }
        if let Some(&result) = self.store.levels[at].walled_results.get(&(square, walls.0.clone(), step)) {
            return Ok(result);
        }
        let level = BLOCK_LEVEL + at as u32;
        let held = self.store.held.len();
        self.store.held.push((level, square));
        self.count_work(at, PARTS)?;
        let square = self.store.held[held].1;
        let result = match at {
            0 => self.run_walled_block(square, walls, step)?,
            _ => self.run_walled_branch(at, square, walls, step)?,
        };
        let square = self.store.held[held].1;
        self.store.held.truncate(held);
        self.store.levels[at].walled_results.insert((square, walls.0.clone(), step), result);
        Ok(result)
    }

    fn run_walled_block(&mut self, square: Id, walls: &Walls, step: Step) -> Result<Id, Error> {
        let mut cells = self.store.block(square);
        self.kernel.advance_block(&mut cells, self.plan.span(step), walls.inside_block());
        let middle: Leaf = std::array::from_fn(|y| (cells[16 + y] >> 16) as u32);
        self.store.leaves.intern(middle)
    }

    /// Sixteen small squares become nine, and then four, as in the diagram in [`recursion`](crate::recursion).
    fn run_walled_branch(&mut self, at: usize, square: Id, walls: &Walls, step: Step) -> Result<Id, Error> {
        let (level, (first_half, second_half)) = (BLOCK_LEVEL + at as u32, self.plan.halves(at, step));
        let parts = self.store.parts(level, square).map(|quadrant| self.store.parts(level - 1, quadrant));
        let (mut first, mut done) = (self.store.held.len(), 0);
        for (x, y) in places(4) {
            self.store.held.push((level - 2, parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]));
        }
        for (across, half) in [(4, first_half), (3, second_half)] {
            for (x, y) in places(across - 1) {
                let quadrants =
                    [0, 1, across, across + 1].map(|offset| self.store.held[first + y * across + x + offset].1);
                let part = self.store.branch(level - 1, quadrants)?;
                let inset = 4 - across;
                self.store.levels[at].frame.share = (done as f32 / PARTS as f32, 1.0 / PARTS as f32);
                done += 1;
                let result =
                    self.advance_within(at - 1, part, &walls.of_part(level, 2 * x + inset, 2 * y + inset), half)?;
                self.store.held.push((level - 2, result));
            }
            first += across * across;
        }
        self.store.branch(level - 1, std::array::from_fn(|at| self.store.held[first + at].1))
    }
}

/// The columns and rows of a square array, in reading order.
fn places(across: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..across * across).map(move |at| (at % across, at / across))
}
