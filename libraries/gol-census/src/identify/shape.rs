//! What the grid makes of the current generation: its shape wherever it is, how far that has moved, and whether the
//! edges matter to it.

use std::ops::Range;

use gol::{BigInt, Coordinate, Edges, Error, Pattern, Rectangle, StatePattern, Universe};

use super::replay::Replay;
use super::seams::Seams;
use crate::objects::cells::{Cells, sorted};
use crate::objects::cluster::Cluster;

/// Of a torus's equally wide gaps along one axis, so many are tried.
const MOST_CUTS: usize = 4;

/// A pattern moved to the origin, along each axis on which the grid is the same everywhere.
pub(super) struct Shape {
    pub(super) pattern: StatePattern,
    /// Where it was.
    pub(super) corner: Coordinate<BigInt>,
}

impl Replay<'_> {
    fn edges(&self) -> [Edges; 2] {
        [self.seed().topology().left_and_right(), self.seed().topology().top_and_bottom()]
    }

    pub(super) fn shape(&self) -> Result<Shape, Error> {
        let universe = self.snapshot()?;
        let [across, down] = self.sliding_seams().starts(universe.pattern())?;
        self.shape_from(&universe, [across.first().copied(), down.first().copied()])
    }

    /// How far the current generation is from an earlier one, if it has the same shape. Where a torus allows several
    /// answers, this is the least. One that could as well be the other way is no move.
    pub(super) fn displacement_from(&self, earlier: &Shape) -> Result<Option<Coordinate>, Error> {
        let (universe, seams) = (self.snapshot()?, self.sliding_seams());
        let before = [&earlier.corner.x, &earlier.corner.y];
        let distance =
            |axis: usize, at: &BigInt| seams.shortest(axis, (at - before[axis]).try_into().unwrap_or(i64::MAX));
        let starts = seams.starts(universe.pattern())?;
        let [across, down] = [0, 1].map(|axis| {
            let mut nearest = Vec::from_iter(starts[axis].iter().copied().map(Some));
            nearest.sort_by_key(|start| start.map(|start| distance(axis, &start.into()).abs()));
            nearest.resize(nearest.len().clamp(1, MOST_CUTS), None);
            nearest
        });
        let mut found = Vec::new();
        for start in across.iter().flat_map(|&x| down.iter().map(move |&y| [x, y])) {
            let Shape { pattern, corner } = self.shape_from(&universe, start)?;
            if pattern == earlier.pattern {
                found.push(Coordinate::new(distance(0, &corner.x), distance(1, &corner.y)));
            }
        }
        let goes_both_ways =
            |one: &Coordinate| *one != Coordinate::default() && found.contains(&(-one.x, -one.y).into());
        Ok(found.first().copied().filter(|least| !goes_both_ways(least)))
    }

    /// A skewed grid is not the same everywhere, even along an axis whose ends are joined straight.
    fn sliding_seams(&self) -> Seams {
        Seams::of(Some(self.seed().topology()).filter(|topology| !topology.is_skewed()).unwrap_or_default())
    }

    /// `start` is where each axis whose ends are joined is cut open.
    fn shape_from(&self, universe: &Universe, start: [Option<i64>; 2]) -> Result<Shape, Error> {
        let first = universe.pattern().bounds().map(|bounds| bounds.top_left.clone()).unwrap_or_default();
        let is_uniform = self
            .edges()
            .map(|edges| matches!(edges, Edges::Open | Edges::Joined) && !self.seed().topology().is_skewed());
        let along = |axis: usize, at| if is_uniform[axis] { at } else { BigInt::ZERO };
        let uncut = Coordinate::new(along(0, first.x), along(1, first.y));
        let cut = |axis: usize, uncut: &BigInt| start[axis].map_or_else(|| uncut.clone(), BigInt::from);
        let (corner, seams) = (Coordinate::new(cut(0, &uncut.x), cut(1, &uncut.y)), self.sliding_seams());
        let room = &self.room();
        let moved = |layer: &Pattern| {
            let layer = match corner == uncut {
                true => layer.clone(),
                false => Pattern::from_cells(layer.cells()?.map(|cell| seams.unrolled(cell, start)), room)?,
            };
            layer.shifted(-&corner.x, -&corner.y, room)
        };
        let pattern = universe.states().map_layers(moved, room)?;
        Ok(Shape { pattern, corner })
    }

    pub(super) fn seams(&self) -> Seams {
        Seams::of(self.seed().topology())
    }

    /// The cells, with each pair of joined edges cut open again at the widest gap between them.
    pub(super) fn cells_off_the_edges(&self) -> Result<Option<Cells>, Error> {
        let unrolled = |cells: Cells| sorted(cells.iter().copied().map(self.seams().unrolling(cells.iter().copied())));
        Ok(self.cells()?.map(|cells| self.seams().mended(unrolled(cells))))
    }

    /// Whether these clusters, found as if on the plane, keep clear of every edge that would change them.
    pub(super) fn is_like_the_plane_for(&self, clusters: &[Cluster]) -> bool {
        let topology = self.seed().topology();
        let is_clear = |range: Option<Range<i64>>, edges, [first, last]: [i64; 2], moves: bool| match (range, edges) {
            (Some(range), Edges::Joined) => last - first + 2 < range.end - range.start,
            (Some(range), Edges::Dead) => !moves && range.start <= first && last < range.end,
            (Some(range), _) => !moves && range.start < first && last + 1 < range.end,
            (None, _) => true,
        };
        clusters.iter().all(|cluster| {
            let Rectangle { top_left: first, bottom_right: last } = cluster.extent();
            is_clear(topology.columns(), self.edges()[0], [first.x, last.x], cluster.moves())
                && is_clear(topology.rows(), self.edges()[1], [first.y, last.y], cluster.moves())
        })
    }
}
