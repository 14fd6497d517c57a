//! The measurements of a pattern from which the `auto` backend estimates each backend's cost.
//!
//! - The `dense` backend updates every cell of one rectangle, its *board*. So its cost depends on
//!   the area of the board.
//! - The `tile` backend cuts the plane into squares, its *tiles*, and updates only those in which
//!   something is changing, which are *awake*. So its cost depends on the number of awake tiles.
//!
//! Both numbers are needed even while another backend is running the pattern, so they are often
//! estimates.

use gol_core::{BigUint, Block, Bounds, Control, Coordinate, Engine, Error, Topology, Universe};
use gol_kernel::SmallTile;
use num_traits::ToPrimitive;

const TILE_SIDE: f64 = SmallTile::SIDE as f64;
const CELLS_PER_TILE: f64 = TILE_SIDE * TILE_SIDE;

/// A tile counts as awake if its cells differ from what they were this many generations earlier. So
/// a tile that only oscillates with period 2, 3, 4 or 6 is not awake.
const TILE_COMPARISON_GENERATIONS: u32 = 12;

/// A [`Block`] is 64x64 cells, so a quadrant of one is 32x32. A tile, together with the border of
/// cells that it reads, is the same size. So the number of quadrants that change is a good guide to
/// the number of awake tiles.
const QUADRANT_SIDE: usize = 32;
const TILES_PER_QUADRANT: f64 = (QUADRANT_SIDE * QUADRANT_SIDE) as f64 / CELLS_PER_TILE;

/// About the lowest population that a chaotic tile has, since a chaotic region seldom has fewer
/// than one cell in 16 alive.
const POPULATION_PER_CHAOTIC_TILE: f64 = CELLS_PER_TILE / 16.0;

/// Along an infinite axis, a board has a margin on each side of the pattern. The margin is this
/// fraction of the pattern's length, plus [`MARGIN_CELLS`].
const MARGIN_FRACTION: f64 = 1.0 / 32.0;
/// The fixed part of a board's margin: 32 cells that the board always has, and about 100 that
/// escaping gliders add while a random pattern is still active.
const MARGIN_CELLS: f64 = 128.0;

/// What is known of the pattern's size and activity.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Workload {
    pub(super) topology: Topology,
    pub(super) population: f64,
    /// The width in cells of a board that would hold the pattern.
    pub(super) board_width: f64,
    /// The height in cells of a board that would hold the pattern.
    pub(super) board_height: f64,
    /// The number of awake tiles, which was either counted or estimated.
    pub(super) awake_tiles: f64,
    last_tile_count: Option<TileCount>,
}

/// A real count of the awake tiles, on which later estimates are based.
#[derive(Clone, Copy, Debug)]
struct TileCount {
    awake_tiles: f64,
    /// The population at the time of the count. It is at least 1, so that it can be divided by.
    population: f64,
}

impl Workload {
    /// The estimate for a pattern that has not been run yet.
    pub(super) fn of_seed(seed: &Universe) -> Self {
        let mut workload = Self {
            topology: seed.topology(),
            ..Self::default()
        };
        workload.set_size(&seed.pattern().population(), seed.pattern().bounds());
        workload
    }

    /// Measures the pattern again. Without `counted_awake_tiles`, the awake tiles are estimated.
    pub(super) fn update(
        &mut self,
        engine: &dyn Engine,
        counted_awake_tiles: Option<f64>,
        control: &Control,
    ) -> Result<(), Error> {
        // On a finite grid the board is the whole grid, so the bounds are not needed.
        let bounds = if self.topology.is_finite() {
            None
        } else {
            engine.bounds(control)?
        };
        self.set_size(&engine.population(control)?, bounds);
        if let Some(awake_tiles) = counted_awake_tiles {
            self.awake_tiles = awake_tiles;
            self.last_tile_count = Some(TileCount {
                awake_tiles,
                population: self.population.max(1.0),
            });
        }
        Ok(())
    }

    fn set_size(&mut self, population: &BigUint, bounds: Option<Bounds>) {
        let (pattern_width, pattern_height) = match bounds {
            Some(bounds) => (approximate(&bounds.width()), approximate(&bounds.height())),
            None => (0.0, 0.0),
        };
        self.board_width = match self.topology.columns() {
            Some(columns) => (columns.end - columns.start) as f64,
            None => with_margins(pattern_width),
        };
        self.board_height = match self.topology.rows() {
            Some(rows) => (rows.end - rows.start) as f64,
            None => with_margins(pattern_height),
        };
        self.population = approximate(population);
        let max_awake_tiles = self.tiles_on_board();
        self.awake_tiles = self.awake_tiles_by_population().min(max_awake_tiles);
    }

    fn tiles_on_board(&self) -> f64 {
        (self.board_width / TILE_SIDE).ceil() * (self.board_height / TILE_SIDE).ceil()
    }

    /// Estimates the number of awake tiles from the population.
    fn awake_tiles_by_population(&self) -> f64 {
        let if_all_chaotic = self.population / POPULATION_PER_CHAOTIC_TILE;
        let Some(count) = self.last_tile_count else {
            return if_all_chaotic;
        };
        // Activity usually rises and falls in proportion to the population.
        let in_proportion = count.awake_tiles * self.population / count.population;
        // The exception is a young random pattern. Its density falls from a half to about a tenth
        // while all its tiles stay awake. So the estimate stays at the last count for as long as
        // there are enough cells to keep that many tiles chaotic.
        let if_only_thinned = if_all_chaotic.min(count.awake_tiles);
        in_proportion.max(if_only_thinned)
    }

    pub(super) fn has_tile_count(&self) -> bool {
        self.last_tile_count.is_some()
    }

    /// Counts the tiles that would be awake, on an engine that has no tiles.
    ///
    /// This copies the pattern, runs a few generations with `advance`, and compares the result with
    /// the copy. It returns `None` if it would need to run more than `max_generations`.
    pub(super) fn count_awake_tiles(
        &self,
        engine: &mut dyn Engine,
        advance: impl FnOnce(&mut dyn Engine, &BigUint, &Control) -> Result<(), Error>,
        max_generations: f64,
        control: &Control,
    ) -> Result<Option<f64>, Error> {
        // Near an edge that is joined with a shift or a twist, the `tile` backend advances only one
        // generation at a time.
        let generations = if self.topology.is_skewed() {
            1
        } else {
            TILE_COMPARISON_GENERATIONS
        };
        if max_generations < generations.into() {
            return Ok(None);
        }
        // Both copies of the pattern must fit in memory beside the engine.
        let before = engine.snapshot(&control.with_memory_held(engine.memory_used()))?;
        advance(engine, &generations.into(), control)?;
        let control = &control.with_memory_held(engine.memory_used());
        let after = engine.snapshot(control)?;

        let changed_cells = before
            .pattern()
            .symmetric_difference(after.pattern(), control)?;
        let changed_quadrants: u64 = changed_cells
            .blocks::<Coordinate>()?
            .map(|(_, block)| count_occupied_quadrants(&block))
            .sum();
        Ok(Some(changed_quadrants as f64 * TILES_PER_QUADRANT))
    }

    /// The number of cells on the board.
    pub(super) fn board_area(&self) -> f64 {
        self.board_width * self.board_height
    }
}

/// The length of a board along an infinite axis, for a pattern of this length.
fn with_margins(pattern_length: f64) -> f64 {
    let margin = pattern_length * MARGIN_FRACTION + MARGIN_CELLS;
    pattern_length + 2.0 * margin
}

/// How many of a block's four quadrants have a cell in them.
fn count_occupied_quadrants(block: &Block) -> u64 {
    // Each row of a block is a `u64`, whose lowest bit is the leftmost cell.
    const LEFT_COLUMNS: u64 = (1 << QUADRANT_SIDE) - 1;
    const RIGHT_COLUMNS: u64 = !LEFT_COLUMNS;

    let mut count = 0;
    for rows in block.chunks(QUADRANT_SIDE) {
        let occupied_columns = rows.iter().fold(0, |columns, row| columns | row);
        if occupied_columns & LEFT_COLUMNS != 0 {
            count += 1;
        }
        if occupied_columns & RIGHT_COLUMNS != 0 {
            count += 1;
        }
    }
    count
}

/// Converts a number for use in an estimate. The result is capped, so that a product of a few such
/// numbers is still finite.
pub(super) fn approximate(number: &BigUint) -> f64 {
    const MAX_ESTIMATE: f64 = 1e90;
    number.to_f64().unwrap_or(f64::MAX).min(MAX_ESTIMATE)
}
