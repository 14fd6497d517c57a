//! A run of a pattern that can be put at any generation. To go back, it starts again.

use std::cell::Cell;
use std::ops::Range;

use gol::engines::AutoEngine;
use gol::{BigInt, BigUint, Control, Coordinate, Edges, Engine, Error, Pattern, Rectangle, StatePattern, Universe};

use crate::objects::ash::{BYTES_PER_CELL, require_room};
use crate::objects::cells::{Cells, sorted};
use crate::objects::cluster::Cluster;

/// More cells than this, or cells further apart, are not listed.
const MOST_CELLS: u32 = 1 << 20;
const MOST_COORDINATE_BITS: u64 = 48;

pub(super) struct Replay<'a> {
    seed: Universe,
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
        let mut replay =
            Self { seed: seed.clone(), engine: AutoEngine::new(), age: 0, control, largest_shape: Cell::new(0) };
        replay.engine.load(seed, control)?;
        if seed.topology().is_unbounded() {
            replay.seed = seed.with_states(replay.shape()?.pattern)?;
            replay.engine.load(&replay.seed, control)?;
        }
        Ok(replay)
    }

    /// The bytes of the patterns outside the engine: the seed as it was given and as it was moved, and the two
    /// shapes that callers keep at most.
    fn memory_held(&self) -> u64 {
        2 * (self.seed.states().memory_used() + self.largest_shape.get())
    }

    /// The control for work on the current generation's cells. The engine leaves it half of the memory limit.
    pub(super) fn room(&self) -> Control {
        self.control.with_memory_held(self.memory_held() + self.engine.memory_used())
    }

    pub(super) fn fills_empty_space(&self) -> bool {
        self.seed.rule().fills_empty_space()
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
            self.engine.load(&self.seed, self.control)?;
            self.age = 0;
        }
        let control = self.control.with_memory_held(self.memory_held().max(self.control.memory_limit() / 2));
        self.engine.advance(&(age - std::mem::replace(&mut self.age, age)).into(), &control)
    }

    pub(super) fn population(&self) -> Result<BigUint, Error> {
        self.engine.population(self.control)
    }

    fn edges(&self) -> [Edges; 2] {
        [self.seed.topology().left_and_right(), self.seed.topology().top_and_bottom()]
    }

    pub(super) fn shape(&self) -> Result<Shape, Error> {
        let universe = self.engine.snapshot(&self.room())?;
        let first = universe.pattern().bounds().map(|bounds| bounds.top_left().clone()).unwrap_or_default();
        let is_uniform =
            self.edges().map(|edges| matches!(edges, Edges::Open | Edges::Joined) && !self.seed.topology().is_skewed());
        let along = |axis: usize, at| if is_uniform[axis] { at } else { BigInt::ZERO };
        let corner = Coordinate::new(along(0, first.x), along(1, first.y));
        let room = self.room().with_memory_held(universe.states().memory_used());
        let moved = |layer: &Pattern, room: &Control| layer.translated(&-&corner.x, &-&corner.y, room);
        let pattern = universe.states().map_layers(moved, &room)?;
        self.largest_shape.update(|bytes| bytes.max(pattern.memory_used()));
        Ok(Shape { pattern, corner })
    }

    /// The cells, unless they are too many or too far out.
    pub(super) fn cells(&self) -> Result<Option<Cells>, Error> {
        let universe = self.engine.snapshot(&self.room())?;
        let pattern = universe.pattern();
        let is_near = u64::from(gol::Quadtree::level(pattern)) <= MOST_COORDINATE_BITS;
        let Some(count) = u32::try_from(pattern.population()).ok().filter(|&count| is_near && count <= MOST_CELLS)
        else {
            return Ok(None);
        };
        require_room(count as usize * BYTES_PER_CELL + pattern.memory_used() as usize, &self.room())?;
        Ok(Some(sorted(pattern.cells()?)))
    }

    /// The cells, with each pair of joined edges cut open again at the widest gap between them.
    pub(super) fn cells_off_the_edges(&self) -> Result<Option<Cells>, Error> {
        let Some(cells) = self.cells()? else { return Ok(None) };
        let topology = self.seed.topology();
        let unroll = |range: Option<Range<i64>>, edges, axis: fn(&Coordinate) -> i64| {
            let length = range.filter(|_| edges == Edges::Joined).map_or(0, |range| range.end - range.start);
            let mut taken: Vec<i64> = cells.iter().map(axis).collect();
            taken.sort_unstable();
            if let Some(&first) = taken.first() {
                taken.push(first + length);
            }
            let cut = taken.windows(2).max_by_key(|pair| pair[1] - pair[0]).map_or(0, |pair| pair[1]);
            move |cell: &Coordinate| {
                axis(cell) + if axis(cell) < cut { length } else { 0 }
                    - if taken.last() == Some(&cut) { length } else { 0 }
            }
        };
        let (x, y) = (
            unroll(topology.columns(), self.edges()[0], |cell| cell.x),
            unroll(topology.rows(), self.edges()[1], |cell| cell.y),
        );
        Ok(Some(sorted(cells.iter().map(|cell| Coordinate::new(x(cell), y(cell))))))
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
