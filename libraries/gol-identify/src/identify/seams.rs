//! Cuts a torus open where it has no cells, so that they can be studied as if on the plane.

use std::cmp::Reverse;

use gol::{Axis, Coordinate, Edges, Topology};
use hashbrown::HashSet;

use gol_objects::cells::{Cells, moved, sorted};
use gol_objects::near::touching;

/// A pattern of more cells is cut only at a gap.
const MAX_COUNTED: u32 = 20_000;

/// The joined edges of a grid.
#[derive(Clone, Copy)]
pub(super) struct Seams(pub(super) Topology);

impl Seams {
    /// Where the axis's ends are joined, its length.
    fn length(self, axis: Axis) -> Option<i64> {
        let range = self.0.range(axis)?;
        (self.0.ends(axis) == Edges::Joined).then_some(range.end - range.start)
    }

    /// Where the axis's ends are joined, the place of the cell after the first of the widest gaps.
    fn after_widest_gap(self, axis: Axis, cells: impl Iterator<Item = Coordinate>) -> Option<i64> {
        let length = self.length(axis)?;
        let mut taken: Vec<i64> = cells.map(|cell| cell[axis]).collect();
        taken.sort_unstable();
        taken.dedup();
        let before = std::iter::once(taken.last()? - length).chain(taken.iter().copied());
        let (_, &after) = before
            .zip(&taken)
            .min_by_key(|&(from, &to)| Reverse(to - from))?;
        Some(after)
    }

    /// What moves these cells to where they are with the grid cut open at the widest gaps. A cell
    /// that comes before the cut is moved a whole turn on.
    pub(super) fn unrolling(
        self,
        cells: impl Iterator<Item = Coordinate> + Clone,
    ) -> impl Fn(Coordinate) -> Coordinate {
        let cut = Coordinate::from_fn(|axis| {
            self.after_widest_gap(axis, cells.clone())
                .zip(self.length(axis))
        });
        move |cell| {
            Coordinate::from_fn(|axis| match cut[axis] {
                Some((start, length)) if cell[axis] < start => cell[axis] + length,
                _ => cell[axis],
            })
        }
    }

    /// Moves each set of touching cells that lies across a cut so that it is in one piece, unless
    /// one goes all the way round. The cells are unrolled already.
    pub(super) fn mended(self, cells: Cells) -> Cells {
        let turns = |axis: Axis| [0].into_iter().chain(self.length(axis));
        let turns = Vec::from_iter(
            turns(Axis::X).flat_map(|x| turns(Axis::Y).map(move |y| Coordinate::new(x, y))),
        );
        if turns.len() == 1 || cells.len() > MAX_COUNTED as usize {
            return cells;
        }
        let copies = sorted(
            turns
                .iter()
                .flat_map(|&turn| cells.iter().map(move |&cell| moved(cell, turn, 1))),
        );
        let mut sets = touching(&copies).gather(copies.iter().copied());
        // A whole set has more cells than a part of it that the copies' own edge has cut off.
        sets.sort_by_key(|set| Reverse(set.len()));
        let mut taken = HashSet::new();
        sets.retain(|set| {
            !taken.contains(&self.0.wrapped(set[0]))
                && set.iter().all(|&cell| taken.insert(self.0.wrapped(cell)))
        });
        let mended = sorted(sets.concat());
        if mended.len() == cells.len() {
            mended
        } else {
            cells
        }
    }
}
