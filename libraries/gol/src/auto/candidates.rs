//! The *candidates*: the backends that the `auto` backend chooses from, and what each costs.
//!
//! To add a candidate, add one entry to [`CANDIDATES`]. `docs/backends.md` describes the backends.
//! Three terms are used here:
//!
//! - A *board* is the rectangle of cells that `dense` updates.
//! - An *awake tile* is a square of cells that is changing, so that `tile` must update it.
//! - *Skewed* edges are joined with a shift or a twist, as on a Klein bottle.

use gol_core::{Engine, Universe};
use gol_grid_dense::DenseEngine;
use gol_grid_hashlife::HashLifeEngine;
use gol_grid_states::StatesEngine;
use gol_grid_tile::TileEngine;

use super::workload::Workload;

/// A backend that `auto` may choose.
pub(super) struct Candidate {
    /// The backend's name in the registry.
    pub(super) name: &'static str,
    /// Whether the backend supports a universe's rule and grid.
    pub(super) can_run: fn(&Universe) -> bool,
    pub(super) cost: Cost,
    /// Why the backend is chosen, as it is reported in a [`Switch`](super::Switch).
    pub(super) reason: &'static str,
    pub(super) new_engine: fn() -> Box<dyn MeasuredEngine>,
}

/// What one generation is expected to cost.
#[derive(Clone, Copy)]
pub(super) enum Cost {
    /// A *stepping* backend computes every generation, so its cost is a function of the pattern.
    /// The unit is the time that `dense` takes to update one cell.
    Stepping(fn(&Workload) -> f64),
    /// The backend caches results. It may be a million times faster than stepping or ten times
    /// slower, and only a trial run shows which.
    Unknown,
}

/// When a backend reaches a limit on memory or size, the others are tried in this order.
pub(super) const CANDIDATES: &[Candidate] = &[
    Candidate {
        name: "tile",
        can_run: has_two_state_3x3_rule,
        cost: Cost::Stepping(tile_cost),
        reason: "the pattern is small, sparse or mostly at rest",
        new_engine: || {
            with_statistics(TileEngine::new(), |engine| Statistics {
                awake_tiles: Some(engine.awake_tiles() as f64),
                cache_bytes: None,
            })
        },
    },
    Candidate {
        name: "hashlife",
        can_run: hashlife_can_run,
        cost: Cost::Unknown,
        reason: "the run is long enough to be worth a trial",
        new_engine: || {
            with_statistics(HashLifeEngine::new(), |engine| Statistics {
                awake_tiles: None,
                cache_bytes: Some(engine.memory_used()),
            })
        },
    },
    Candidate {
        name: "dense",
        can_run: has_two_state_3x3_rule,
        cost: Cost::Stepping(dense_cost),
        reason: "most of the pattern is changing",
        new_engine: || with_statistics(DenseEngine::new(), |_| Statistics::default()),
    },
    Candidate {
        name: "states",
        can_run: |universe| !has_two_state_3x3_rule(universe),
        // No other stepping backend runs the same rules, so this cost is never compared.
        cost: Cost::Stepping(|_| 1.0),
        reason: "the rule has more states or a longer range",
        new_engine: || {
            with_statistics(StatesEngine::new(), |engine| Statistics {
                awake_tiles: Some(engine.awake_tiles() as f64),
                cache_bytes: None,
            })
        },
    },
];

/// Whether the rule has two states, and looks only at a cell and its eight nearest neighbours.
pub(super) fn has_two_state_3x3_rule(universe: &Universe) -> bool {
    universe.rule().as_table().is_some()
}

/// An engine that starts quickly, for running a small pattern a generation at a time.
pub(super) fn new_stepping_engine(universe: &Universe) -> Box<dyn Engine> {
    if has_two_state_3x3_rule(universe) {
        Box::new(TileEngine::new())
    } else {
        Box::new(StatesEngine::new())
    }
}

/// HashLife runs rules with any number of states, if they look only at a cell and its eight nearest
/// neighbours. The exception is a rule that creates cells in empty space, all of which would have
/// to be stored.
fn hashlife_can_run(universe: &Universe) -> bool {
    let rule = universe.rule();
    let is_3x3_rule = rule.as_transition().is_some();
    is_3x3_rule && !rule.fills_empty_space()
}

// A cost of 1 is the time that `dense` takes to update one cell. The constants in the next two
// functions come from timing both backends on active random patterns of 8x8 to 2048x2048 cells.

fn tile_cost(workload: &Workload) -> f64 {
    /// The cost of updating 32x32 cells: the tile itself and a border around it.
    const COST_PER_AWAKE_TILE: f64 = 1800.0;
    /// Normally a tile runs four generations each time that it is loaded from memory. On a grid
    /// with skewed edges it runs only one.
    const SKEWED_GRID_SLOWDOWN: f64 = 2.0;
    /// The further slowdown of a tile that touches a skewed edge. Such a tile must look up the
    /// cells across the edge one by one.
    const EDGE_TILE_SLOWDOWN: f64 = 28.0;
    /// On a board with a side of n cells, the fraction of tiles that are at an edge is about this
    /// number divided by n.
    const EDGE_BAND_CELLS: f64 = 100.0;

    let slowdown = if workload.topology.is_skewed() {
        let shorter_side = workload.board_width.min(workload.board_height);
        let edge_tile_fraction = (EDGE_BAND_CELLS / shorter_side).min(1.0);
        SKEWED_GRID_SLOWDOWN + edge_tile_fraction * EDGE_TILE_SLOWDOWN
    } else {
        1.0
    };
    // The `+ 1.0` stands for the overhead of a generation, which is paid even if no tile is awake.
    (workload.awake_tiles + 1.0) * COST_PER_AWAKE_TILE * slowdown
}

fn dense_cost(workload: &Workload) -> f64 {
    /// The overhead of one generation. `dense` cuts even the smallest board into horizontal bands,
    /// and copies the rows at their edges from each band to its neighbours.
    const FIXED_COST: f64 = 40_000.0;
    /// Each cell just past a skewed edge is copied on its own.
    const COST_PER_SKEWED_EDGE_CELL: f64 = 200.0;

    let edge_cost = if workload.topology.is_skewed() {
        let perimeter = 2.0 * (workload.board_width + workload.board_height);
        perimeter * COST_PER_SKEWED_EDGE_CELL
    } else {
        0.0
    };
    FIXED_COST + workload.board_area() + edge_cost
}

/// What an engine can report about its own work without computing anything.
#[derive(Clone, Copy, Default)]
pub(super) struct Statistics {
    /// The number of awake tiles, or `None` for an engine that has no tiles.
    pub(super) awake_tiles: Option<f64>,
    /// The size of the cached results, which the engine would reuse if it got the pattern again.
    /// This is `None` for an engine that has no cache.
    pub(super) cache_bytes: Option<u64>,
}

/// An engine of any type, together with a way to get its [`Statistics`].
pub(super) trait MeasuredEngine: Send {
    fn engine(&self) -> &dyn Engine;
    fn engine_mut(&mut self) -> &mut dyn Engine;
    fn statistics(&self) -> Statistics;
}

/// Makes a [`MeasuredEngine`] from an engine and a function that reads its statistics.
pub(super) fn with_statistics<E: Engine + 'static>(
    engine: E,
    read_statistics: fn(&E) -> Statistics,
) -> Box<dyn MeasuredEngine> {
    Box::new(WithStatistics {
        engine,
        read_statistics,
    })
}

struct WithStatistics<E> {
    engine: E,
    read_statistics: fn(&E) -> Statistics,
}

impl<E: Engine> MeasuredEngine for WithStatistics<E> {
    fn engine(&self) -> &dyn Engine {
        &self.engine
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        &mut self.engine
    }

    fn statistics(&self) -> Statistics {
        (self.read_statistics)(&self.engine)
    }
}

/// An engine that knows which candidate it was made from.
pub(super) struct CandidateEngine {
    /// The index into the table of candidates.
    pub(super) candidate: usize,
    measured: Box<dyn MeasuredEngine>,
}

impl CandidateEngine {
    /// A new engine for `candidates[candidate]`, with nothing loaded.
    pub(super) fn new(candidates: &[Candidate], candidate: usize) -> Self {
        Self {
            candidate,
            measured: (candidates[candidate].new_engine)(),
        }
    }

    pub(super) fn engine(&self) -> &dyn Engine {
        self.measured.engine()
    }

    pub(super) fn engine_mut(&mut self) -> &mut dyn Engine {
        self.measured.engine_mut()
    }

    pub(super) fn statistics(&self) -> Statistics {
        self.measured.statistics()
    }
}
