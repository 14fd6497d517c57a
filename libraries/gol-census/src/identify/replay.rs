//! A run of a pattern that can be put at any generation. To go back, it starts again, or from a bookmark.

use std::cell::Cell;

use gol::engines::AutoEngine;
use gol::{BigUint, Control, Coordinate, Engine, Error, Universe};

use crate::measures::Phase;
use crate::memory::{BYTES_PER_CELL, require_room};
use crate::objects::cells::{Cells, sorted};

/// More cells than this, or cells further apart, are not listed.
const MOST_CELLS: u32 = 1 << 20;
const MOST_COORDINATE_BITS: u64 = 48;

pub(super) struct Replay<'a> {
    seed: Universe,
    /// An age, with the pattern then, from which to start again for any later one.
    bookmark: Option<(u64, Universe)>,
    engine: AutoEngine,
    age: u64,
    control: &'a Control,
    /// The bytes of the largest shape that has been handed out.
    pub(super) largest_shape: Cell<u64>,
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

    pub(super) fn snapshot(&self) -> Result<Universe, Error> {
        self.engine.snapshot(&self.room())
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
}
