//! A run of a pattern that can be put at any generation. To go back, it starts again, or from a bookmark.

use std::cell::Cell;
use std::ops::Range;

use gol::engines::AutoEngine;
use gol::{BigInt, BigUint, Control, Coordinate, Edges, Engine, Error, Pattern, Rectangle, StatePattern, Universe};

use super::seams::Seams;
use crate::measures::Phase;
use crate::memory::{BYTES_PER_CELL, require_room};
use crate::objects::cells::{Cells, sorted};
use crate::objects::cluster::Cluster;

/// More cells than this, or cells further apart, are not listed.
const MOST_CELLS: u32 = 1 << 20;
const MOST_COORDINATE_BITS: u64 = 48;
/// Of a torus's equally wide gaps along one axis, so many are tried.
const MOST_CUTS: usize = 4;

pub(super) struct Replay<'a> {
    seed: Universe,
    /// An age, with the pattern then, from which to start again for any later one.
    bookmark: Option<(u64, Universe)>,
    engine: AutoEngine,
    age: u64,
    control: &'a Control,
    /// The bytes of the largest shape that has been handed out.
    largest_shape: Cell<u64>,
}

/// A pattern moved to the origin, along each axis on which the grid is the same everywhere.
pub(super) struct Shape {
    pub(super) pattern: StatePattern,
    /// Where it was.
    pub(super) corner: Coordinate<BigInt>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(seed: &Universe, control: &'a Control) -> Result<Self, Error> {
        let mut replay = Self {
            seed: seed.clone(),
            bookmark: None,
            engine: AutoEngine::new(),
            age: 0,
            control,
            largest_shape: Cell::new(0),
        };
        replay.engine.load(seed, control)?;
        if seed.topology().is_unbounded() {
            replay.seed = seed.with_states(replay.shape()?.pattern)?;
            replay.engine.load(&replay.seed, control)?;
        }
        Ok(replay)
    }

    /// The bytes of the patterns outside the engine: the seed as it was given and as it was moved, the bookmark,
    /// and the two shapes that callers keep at most.
    fn memory_held(&self) -> u64 {
        let bookmark = self.bookmark.as_ref().map_or(0, |(_, universe)| universe.states().memory_used());
        2 * (self.seed.states().memory_used() + self.largest_shape.get()) + bookmark
    }

    /// The control for work on the current generation's cells. The engine leaves it half of the memory limit.
    pub(super) fn room(&self) -> Control {
        self.control.with_memory_held(self.memory_held() + self.engine.memory_used())
    }

    /// On the unbounded plane it has been moved to the origin.
    pub(super) fn seed(&self) -> &Universe {
        &self.seed
    }

    pub(super) fn age(&self) -> u64 {
        self.age
    }

    /// The current generation's last bit.
    pub(super) fn parity(&self) -> u64 {
        self.engine.generation().bit(0).into()
    }

    pub(super) fn go_to(&mut self, age: u64) -> Result<(), Error> {
        if age < self.age {
            let bookmark = self.bookmark.as_ref().filter(|(start, _)| *start <= age);
            let (start, universe) = bookmark.map_or((0, &self.seed), |(start, universe)| (*start, universe));
            self.engine.load(universe, self.control)?;
            self.age = start;
        }
        let control = self.control.with_memory_held(self.memory_held().max(self.control.memory_limit() / 2));
        self.engine.advance(&(age - std::mem::replace(&mut self.age, age)).into(), &control)
    }

    /// The least age up to `high` at which `holds`, which is true from some age on. It is called with the replay at
    /// that age.
    pub(super) fn first_age(
        &mut self,
        mut high: u64,
        mut holds: impl FnMut(&mut Self) -> Result<bool, Error>,
    ) -> Result<u64, Error> {
        let mut low = 0;
        while low < high {
            let middle = low.midpoint(high);
            self.go_to(middle)?;
            let then = self.snapshot()?;
            if holds(self)? { high = middle } else { (low, self.bookmark) = (middle + 1, Some((middle, then))) }
        }
        Ok(high)
    }

    pub(super) fn population(&self) -> Result<BigUint, Error> {
        self.engine.population(self.control)
    }

    fn edges(&self) -> [Edges; 2] {
        [self.seed.topology().left_and_right(), self.seed.topology().top_and_bottom()]
    }

    pub(super) fn snapshot(&self) -> Result<Universe, Error> {
        self.engine.snapshot(&self.room())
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
        Seams::of(Some(self.seed.topology()).filter(|topology| !topology.is_skewed()).unwrap_or_default())
    }

    /// `start` is where each axis whose ends are joined is cut open.
    fn shape_from(&self, universe: &Universe, start: [Option<i64>; 2]) -> Result<Shape, Error> {
        let first = universe.pattern().bounds().map(|bounds| bounds.top_left().clone()).unwrap_or_default();
        let is_uniform =
            self.edges().map(|edges| matches!(edges, Edges::Open | Edges::Joined) && !self.seed.topology().is_skewed());
        let along = |axis: usize, at| if is_uniform[axis] { at } else { BigInt::ZERO };
        let uncut = Coordinate::new(along(0, first.x), along(1, first.y));
        let cut = |axis: usize, uncut: &BigInt| start[axis].map_or_else(|| uncut.clone(), BigInt::from);
        let (corner, seams) = (Coordinate::new(cut(0, &uncut.x), cut(1, &uncut.y)), self.sliding_seams());
        let moved = |layer: &Pattern, room: &Control| {
            let layer = match corner == uncut {
                true => layer.clone(),
                false => Pattern::from_cells(layer.cells()?.map(|cell| seams.unrolled(cell, start)), room)?,
            };
            layer.translated(&-&corner.x, &-&corner.y, room)
        };
        let pattern =
            universe.states().map_layers(moved, &self.room().with_memory_held(universe.states().memory_used()))?;
        self.largest_shape.update(|bytes| bytes.max(pattern.memory_used()));
        Ok(Shape { pattern, corner })
    }

    /// The cells and their states, unless they are too many or too far out.
    pub(super) fn phase(&self) -> Result<Option<Phase>, Error> {
        let universe = self.snapshot()?;
        let pattern = universe.pattern();
        let is_near = u64::from(gol::Quadtree::level(pattern)) <= MOST_COORDINATE_BITS;
        let Some(count) = u32::try_from(pattern.population()).ok().filter(|&count| is_near && count <= MOST_CELLS)
        else {
            return Ok(None);
        };
        require_room(count as usize * BYTES_PER_CELL + pattern.memory_used() as usize, &self.room())?;
        let mut phase: Phase = sorted(pattern.cells()?).into_iter().map(|cell| (cell, 1)).collect();
        for (bit, layer) in universe.states().layers().skip(1).enumerate() {
            for cell in layer.cells::<Coordinate>()? {
                let at = phase.partition_point(|&(other, _)| other < cell);
                phase[at].1 += 1 << bit;
            }
        }
        Ok(Some(phase))
    }

    /// The same without their states.
    pub(super) fn cells(&self) -> Result<Option<Cells>, Error> {
        Ok(self.phase()?.map(|phase| phase.into_iter().map(|(cell, _)| cell).collect()))
    }

    pub(super) fn seams(&self) -> Seams {
        Seams::of(self.seed.topology())
    }

    /// The cells, with each pair of joined edges cut open again at the widest gap between them.
    pub(super) fn cells_off_the_edges(&self) -> Result<Option<Cells>, Error> {
        let unrolled = |cells: Cells| sorted(cells.iter().copied().map(self.seams().unrolling(cells.iter().copied())));
        Ok(self.cells()?.map(|cells| self.seams().mended(unrolled(cells))))
    }

    /// Whether these clusters, found as if on the plane, keep clear of every edge that would change them.
    pub(super) fn is_like_the_plane_for(&self, clusters: &[Cluster]) -> bool {
        let topology = self.seed.topology();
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
