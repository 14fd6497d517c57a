//! The few numbers about a pattern from which `auto` works out what each backend would cost.

use gol_core::{BigUint, Bounds, Control, Coordinate, Engine, Error, Pattern, Topology, Universe};

const TILE_SIDE: f64 = gol_kernel::SmallTile::SIDE as f64;
const CELLS_PER_TILE: f64 = TILE_SIDE * TILE_SIDE;
/// A tile sees 32x32 cells, which is a quarter of a block.
const TILES_PER_QUARTER: f64 = 32.0 * 32.0 / CELLS_PER_TILE;
/// Chaos seldom has fewer than one cell in 16 alive, so this many cells of it keep at least one
/// tile awake.
const CELLS_PER_AWAKE_TILE: f64 = CELLS_PER_TILE / 16.0;
/// A tile stays awake if it changes over this many generations.
const TILE_STEP: u32 = 12;
/// Along an infinite axis, a board has a margin of this share of the pattern on each side.
const MARGIN_SHARE: f64 = 1.0 / 32.0;
/// And this many cells more: 32 of its own, and about 100 that escaping gliders add while a soup is
/// hot.
const MARGIN_CELLS: f64 = 128.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Workload {
    pub(super) topology: Topology,
    pub(super) population: f64,
    /// The columns and rows of a board that would hold the pattern.
    pub(super) board: [f64; 2],
    /// How many tiles are changing.
    pub(super) awake_tiles: f64,
    /// The awake tiles and the population, when the tiles were last counted and not estimated.
    last_count: Option<(f64, f64)>,
}

impl Workload {
    /// For a pattern that has not been run.
    pub(super) fn of_seed(seed: &Universe) -> Self {
        let mut workload = Self {
            topology: seed.topology(),
            ..Self::default()
        };
        workload.set_size(&seed.pattern().population(), seed.pattern().bounds());
        workload
    }

    /// Looks at the pattern again. An engine that knows how many tiles are awake says so.
    pub(super) fn update(
        &mut self,
        engine: &dyn Engine,
        awake_tiles: Option<f64>,
        control: &Control,
    ) -> Result<(), Error> {
        let bounds = if self.topology.is_finite() {
            None
        } else {
            engine.bounds(control)?
        };
        self.set_size(&engine.population(control)?, bounds);
        if let Some(counted) = awake_tiles {
            (self.awake_tiles, self.last_count) =
                (counted, Some((counted, self.population.max(1.0))));
        }
        Ok(())
    }

    fn set_size(&mut self, population: &BigUint, bounds: Option<Bounds>) {
        let own = bounds.map_or([0.0; 2], |bounds| {
            [roughly(&bounds.width()), roughly(&bounds.height())]
        });
        let ranges = [self.topology.columns(), self.topology.rows()];
        self.board = [0, 1].map(|axis| match &ranges[axis] {
            Some(range) => (range.end - range.start) as f64,
            None => own[axis] + 2.0 * (own[axis] * MARGIN_SHARE + MARGIN_CELLS),
        });
        self.population = roughly(population);
        let most = (self.board[0] / TILE_SIDE).ceil() * (self.board[1] / TILE_SIDE).ceil();
        let in_chaos = self.population / CELLS_PER_AWAKE_TILE;
        self.awake_tiles = most.min(match self.last_count {
            None => in_chaos,
            // Activity follows the population. But a soup that thins from a half to a tenth is
            // still all awake.
            Some((counted, then)) => (counted * self.population / then).max(in_chaos.min(counted)),
        });
    }

    pub(super) fn has_been_counted(&self) -> bool {
        self.last_count.is_some()
    }

    /// Counts the tiles that would be awake, on any engine. It runs a few generations, and copies
    /// the pattern twice.
    pub(super) fn count_awake_tiles(
        &self,
        engine: &mut dyn Engine,
        advance: impl FnOnce(&mut dyn Engine, &BigUint, &Control) -> Result<(), Error>,
        left: f64,
        control: &Control,
    ) -> Result<Option<f64>, Error> {
        let step = if self.topology.is_skewed() {
            1
        } else {
            TILE_STEP
        };
        if left < step.into() {
            return Ok(None);
        }
        let before = engine.snapshot(&control.with_memory_held(engine.memory_used()))?;
        advance(engine, &step.into(), control)?;
        let control = &control.with_memory_held(engine.memory_used());
        let after = engine.snapshot(control)?;
        let changes = before
            .pattern()
            .symmetric_difference(after.pattern(), control)?;
        let quarters = changes.blocks::<Coordinate>()?.map(|(_, block)| {
            let halves = block
                .chunks(32)
                .map(|rows| rows.iter().fold(0, |columns, row| columns | row));
            halves
                .map(|columns| u64::from(columns << 32 != 0) + u64::from(columns >> 32 != 0))
                .sum::<u64>()
        });
        Ok(Some(quarters.sum::<u64>() as f64 * TILES_PER_QUARTER))
    }

    pub(super) fn area(&self) -> f64 {
        self.board[0] * self.board[1]
    }
}

/// The number of a pattern's blocks.
pub(super) fn blocks(pattern: &Pattern) -> f64 {
    roughly(&pattern.block_count())
}

/// Near enough for an estimate, and small enough that a product of a few is finite.
pub(super) fn roughly(number: &BigUint) -> f64 {
    num_traits::ToPrimitive::to_f64(number)
        .unwrap_or(f64::MAX)
        .min(1e90)
}
