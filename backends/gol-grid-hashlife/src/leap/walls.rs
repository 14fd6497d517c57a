//! The recursion for squares that lie across a dead edge of a bounded plane.
//!
//! Such a square's future depends on where the edge crosses it, so that is remembered with its
//! result. An edge crosses the squares of one level in only a few ways. These squares are few, and
//! are taken one at a time.

use std::ops::Range;

use gol_core::{BigInt, BigUint, Coordinate, Edges, Error, Rectangle, Topology};

use super::worker::Worker;
use crate::store::{BLOCK_LEVEL, EMPTY, Id, Overhang, Step};

/// The smaller squares that are advanced for one: nine, and then four. Taken alone, it costs about
/// that many.
const PARTS: usize = 13;

/// Where the dead edges cross a square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Walls(Overhang);

impl Walls {
    pub(super) fn of_root(level: u32, magnification: u32, topology: Topology) -> Self {
        let half = BigInt::from(1) << (level - magnification - 1);
        let overhang = |edges, range: Option<Range<i64>>, centre: i64| match range {
            Some(range) if edges == Edges::Dead => {
                [&half + (range.start - centre), &half - (range.end - centre)]
                    .map(|cells| BigUint::try_from(cells << magnification).unwrap_or_default())
            }
            _ => Default::default(),
        };
        // A root's south-east quadrant starts at (0, 1).
        let [left, right] = overhang(topology.left_and_right(), topology.columns(), 0);
        let [top, bottom] = overhang(topology.top_and_bottom(), topology.rows(), 1);
        Self([left, top, right, bottom])
    }

    /// Those of the half-size square that starts `x` and `y` eighths of the way into a square of
    /// this level.
    fn of_part(&self, level: u32, x: usize, y: usize) -> Self {
        let gaps = [x, y, 4 - x, 4 - y].map(|eighths| BigUint::from(eighths) << (level - 3));
        Self(std::array::from_fn(|side| {
            (&self.0[side]).max(&gaps[side]) - &gaps[side]
        }))
    }

    /// The cells of a block that are on the grid.
    fn inside_block(&self) -> Rectangle {
        let [left, top, right, bottom] = self
            .0
            .each_ref()
            .map(|cells| i64::try_from(cells).unwrap_or(64));
        Rectangle::with_corners(
            Coordinate::new(left, top),
            Coordinate::new(63 - right, 63 - bottom),
        )
    }
}

impl Worker<'_> {
    /// The result of one square, in which no cell past the walls comes alive.
    pub(super) fn advance_within(
        &mut self,
        at: usize,
        square: Id,
        walls: &Walls,
        step: Step,
    ) -> Result<Id, Error> {
        if square == EMPTY {
            return Ok(EMPTY);
        }
        if step == Step::Still || *walls == Walls::default() {
            return self.advance_one(at, square, step);
        }
        if let Some(&result) =
            self.leader()
                .memos
                .at(at)
                .walled_results
                .get(&(square, walls.0.clone(), step))
        {
            return Ok(result);
        }
        let held = self.leader().held.len();
        self.leader().held.push((BLOCK_LEVEL + at as u32, square));
        self.count_work(at, PARTS)?;
        let square = self.leader().held[held].1;
        let result = match at {
            0 => self.run_walled_block(square, walls, step)?,
            _ => self.run_walled_branch(at, square, walls, step)?,
        };
        let leader = self.leader();
        leader
            .memos
            .at(at)
            .walled_results
            .insert((leader.held[held].1, walls.0.clone(), step), result);
        leader.held.truncate(held);
        Ok(result)
    }

    fn run_walled_block(&mut self, square: Id, walls: &Walls, step: Step) -> Result<Id, Error> {
        let leaves = self
            .tables
            .open_one(0, square)?
            .map(|leaf| bytemuck::cast(self.tables.leaf(leaf)));
        self.tables.intern_leaf(self.team.base.advance_within(
            &leaves,
            self.team.plan.span(step),
            walls.inside_block(),
        ))
    }

    /// Sixteen small squares become nine, and then four, as in the diagram in
    /// [`recursion`](super::recursion).
    fn run_walled_branch(
        &mut self,
        at: usize,
        square: Id,
        walls: &Walls,
        step: Step,
    ) -> Result<Id, Error> {
        let level = BLOCK_LEVEL + at as u32;
        let (first_half, second_half) = self.team.plan.halves(at, step);
        let quadrants = self.tables.open_one(at, square)?;
        let mut parts = Vec::new();
        self.tables.open(at - 1, &quadrants, &mut parts)?;
        let mut first = self.leader().held.len();
        let mut done = 0;
        for (x, y) in places(4) {
            self.leader()
                .held
                .push((level - 2, parts[y / 2 * 2 + x / 2].0[y % 2 * 2 + x % 2]));
        }
        for (across, half) in [(4, first_half), (3, second_half)] {
            for (x, y) in places(across - 1) {
                let held = &self.leader().held[first + y * across + x..];
                let quadrants = [0, 1, across, across + 1].map(|offset| held[offset].1);
                let part = self.tables.intern_branch(at - 1, quadrants)?;
                let inset = 4 - across;
                self.note_share(at, done as f32 / PARTS as f32, 1.0 / PARTS as f32);
                done += 1;
                let result = self.advance_within(
                    at - 1,
                    part,
                    &walls.of_part(level, 2 * x + inset, 2 * y + inset),
                    half,
                )?;
                self.leader().held.push((level - 2, result));
            }
            first += across * across;
        }
        let quadrants = std::array::from_fn(|corner| self.leader().held[first + corner].1);
        self.tables.intern_branch(at - 1, quadrants)
    }
}

/// The columns and rows of a square array, in reading order.
fn places(across: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..across * across).map(move |at| (at % across, at / across))
}
