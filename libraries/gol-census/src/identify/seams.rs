//! Cuts a torus open where it has no cells, so that a pattern has the same shape wherever it is.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use gol::{Coordinate, Edges, Error, Pattern, Topology};
use hashbrown::HashSet;

use crate::objects::cells::{Cells, moved, set_bits, sorted};
use crate::objects::near::touching;

/// A pattern of more cells is cut only at a gap.
const MOST_COUNTED: u32 = 20_000;

/// For columns and for rows, the grid's range of them if its ends are joined.
#[derive(Clone)]
pub(super) struct Seams([Option<Range<i64>>; 2]);

impl Seams {
    pub(super) fn of(topology: Topology) -> Self {
        let joined = |range: Option<Range<i64>>, edges| range.filter(|_| edges == Edges::Joined);
        Self([
            joined(topology.columns(), topology.left_and_right()),
            joined(topology.rows(), topology.top_and_bottom()),
        ])
    }

    /// Where the axis's ends are joined, its length.
    pub(super) fn length(&self, axis: usize) -> Option<i64> {
        self.0[axis].as_ref().map(|range| range.end - range.start)
    }

    /// For each axis whose ends are joined, the first cell's place after each of the widest gaps. One with no gap has
    /// its emptiest columns or rows, or only its start if the pattern is large.
    pub(super) fn starts(&self, pattern: &Pattern) -> Result<[Vec<i64>; 2], Error> {
        let mut taken = [BTreeMap::<i64, u64>::new(), BTreeMap::new()];
        if self.0.iter().any(Option::is_some) {
            for (corner, block) in pattern.blocks::<Coordinate>()? {
                *taken[0].entry(corner.x).or_default() |= block.iter().fold(0, |columns, row| columns | row);
                *taken[1].entry(corner.y).or_default() |=
                    block.iter().rfold(0, |rows, &row| rows << 1 | u64::from(row != 0));
            }
        }
        let mut starts = [0, 1].map(|axis| {
            let places = taken[axis].iter().flat_map(|(&start, &bits)| set_bits(bits).map(move |at| start + at));
            self.after_widest_gaps(axis, places.collect())
        });
        let is_full = |axis: usize| {
            Some(taken[axis].values().map(|bits| i64::from(bits.count_ones())).sum()) == self.length(axis)
        };
        for axis in (0..2).filter(|&axis| is_full(axis) && pattern.population() <= MOST_COUNTED.into()) {
            let mut counts = BTreeMap::<i64, u32>::new();
            pattern.cells::<Coordinate>()?.for_each(|cell| *counts.entry([cell.x, cell.y][axis]).or_default() += 1);
            let fewest = counts.values().min().copied();
            starts[axis] = counts.into_iter().filter(|&(_, count)| Some(count) == fewest).map(|(at, _)| at).collect();
        }
        Ok(starts)
    }

    /// `taken` is sorted.
    fn after_widest_gaps(&self, axis: usize, taken: Vec<i64>) -> Vec<i64> {
        let (Some(length), Some(&last)) = (self.length(axis), taken.last()) else { return Vec::new() };
        let gaps =
            std::iter::once(last - length).chain(taken.iter().copied()).zip(&taken).map(|(from, &to)| (to - from, to));
        let widest = gaps.clone().map(|(gap, _)| gap).max().unwrap_or(1);
        gaps.filter(|&(gap, _)| gap == widest)
            .map(|(_, after)| after)
            .take(if widest == 1 { 1 } else { usize::MAX })
            .collect()
    }

    /// A cell that comes before the cut is moved a whole turn on.
    pub(super) fn unrolled(&self, cell: Coordinate, start: [Option<i64>; 2]) -> Coordinate {
        let along = |axis: usize, at: i64| at + self.length(axis).filter(|_| Some(at) < start[axis]).unwrap_or(0);
        Coordinate::new(along(0, cell.x), along(1, cell.y))
    }

    /// What moves these cells to where they are with the grid cut open at the first of the widest gaps.
    pub(super) fn unrolling(
        &self,
        cells: impl Iterator<Item = Coordinate> + Clone,
    ) -> impl Fn(Coordinate) -> Coordinate {
        let start = [0, 1].map(|axis| {
            let mut taken =
                Vec::from_iter(self.length(axis).iter().flat_map(|_| cells.clone().map(|cell| [cell.x, cell.y][axis])));
            taken.sort_unstable();
            taken.dedup();
            self.after_widest_gaps(axis, taken).first().copied()
        });
        let seams = self.clone();
        move |cell| seams.unrolled(cell, start)
    }

    /// Moves each set of touching cells that lies across a cut so that it is in one piece, unless one goes all the way
    /// round. The cells are unrolled already.
    pub(super) fn mended(&self, cells: Cells) -> Cells {
        let turns = |axis: usize| [0].into_iter().chain(self.length(axis));
        let turns = Vec::from_iter(turns(0).flat_map(|x| turns(1).map(move |y| Coordinate::new(x, y))));
        if turns.len() == 1 || cells.len() > MOST_COUNTED as usize {
            return cells;
        }
        let copies = sorted(turns.iter().flat_map(|&turn| cells.iter().map(move |&cell| moved(cell, turn, 1))));
        let mut sets = touching(&copies).gather(copies.iter().copied());
        // A whole set has more cells than a part of it that the copies' own edge has cut off.
        sets.sort_by_key(|set| Reverse(set.len()));
        let mut taken = HashSet::new();
        sets.retain(|set| {
            !taken.contains(&self.wrapped(set[0])) && set.iter().all(|&cell| taken.insert(self.wrapped(cell)))
        });
        let mended = sorted(sets.concat());
        if mended.len() == cells.len() { mended } else { cells }
    }

    /// The shortest way to go this far along an axis.
    pub(super) fn shortest(&self, axis: usize, distance: i64) -> i64 {
        self.length(axis).map_or(distance, |length| (distance + length / 2).rem_euclid(length) - length / 2)
    }

    /// Where a cell is on the grid, however far past the joined edges it has been carried.
    pub(super) fn wrapped(&self, cell: Coordinate) -> Coordinate {
        let along = |axis: usize, at: i64| {
            self.0[axis]
                .as_ref()
                .map_or(at, |range| range.start + (at - range.start).rem_euclid(range.end - range.start))
        };
        Coordinate::new(along(0, cell.x), along(1, cell.y))
    }
}
