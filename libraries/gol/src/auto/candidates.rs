//! The table of backends that `auto` chooses from. A new candidate is one entry in [`CANDIDATES`].

use gol_core::{Engine, Universe};
use gol_grid_dense::DenseEngine;
use gol_grid_hashlife::HashLifeEngine;
use gol_grid_states::StatesEngine;
use gol_grid_tile::TileEngine;

use super::workload::Workload;

pub(super) struct Candidate {
    /// Its name in the registry.
    pub(super) name: &'static str,
    /// Whether it runs this rule on this grid.
    pub(super) runs: fn(&Universe) -> bool,
    pub(super) cost: Cost,
    /// What is true of a pattern for which it is chosen.
    pub(super) suits: &'static str,
    /// Makes an engine, and says what can be read from it.
    pub(super) new: fn() -> Box<dyn Measured>,
}

/// What a generation is expected to cost.
#[derive(Clone, Copy)]
pub(super) enum Cost {
    /// A *stepper* works out every generation, so its cost follows from the pattern. The unit is
    /// one update of one cell of a dense board.
    Stepping(fn(&Workload) -> f64),
    /// It remembers results. It may be a million times faster than a stepper or ten times slower,
    /// and only a trial shows which.
    Unknown,
}

/// What an engine knows of its own work, at no cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Readings {
    pub(super) awake_tiles: Option<f64>,
    /// The memory taken by results that it would use again on its next turn.
    pub(super) remembered_bytes: Option<u64>,
}

/// After a backend meets a limit, the others are tried in this order.
pub(super) const CANDIDATES: &[Candidate] = &[
    Candidate {
        name: "tile",
        runs: has_a_table,
        cost: Cost::Stepping(cost_on_tiles),
        suits: "the pattern is small, sparse or mostly at rest",
        new: || {
            measured(TileEngine::new(), |tiles| Readings {
                awake_tiles: Some(tiles.awake_tiles() as f64),
                ..Readings::default()
            })
        },
    },
    Candidate {
        name: "hashlife",
        runs: |seed| seed.rule().as_transition().is_some() && !seed.rule().fills_empty_space(),
        cost: Cost::Unknown,
        suits: "the run is long enough to try it",
        new: || {
            measured(HashLifeEngine::new(), |tree| Readings {
                remembered_bytes: Some(tree.memory_used()),
                ..Readings::default()
            })
        },
    },
    Candidate {
        name: "dense",
        runs: has_a_table,
        cost: Cost::Stepping(cost_on_a_board),
        suits: "most of the pattern is changing",
        new: || measured(DenseEngine::new(), |_| Readings::default()),
    },
    Candidate {
        name: "states",
        runs: |seed| !has_a_table(seed),
        // It is the only stepper for its rules, so its cost is compared with no other.
        cost: Cost::Stepping(|_| 1.0),
        suits: "the rule has more states or a longer range",
        new: || {
            measured(StatesEngine::new(), |tiles| Readings {
                awake_tiles: Some(tiles.awake_tiles() as f64),
                ..Readings::default()
            })
        },
    },
];

pub(super) fn has_a_table(universe: &Universe) -> bool {
    universe.rule().as_table().is_some()
}

// The costs below are ratios between the two backends' times on hot soups, of 8x8 to 2048x2048
// cells.

fn cost_on_tiles(workload: &Workload) -> f64 {
    /// A visit works on 32x32 cells.
    const AWAKE_TILE: f64 = 1800.0;
    /// Near a skewed edge, every tile is loaded and stored for each generation, and not once for
    /// four.
    const SINGLE_GENERATIONS: f64 = 2.0;
    /// A tile at a skewed edge also looks up 32 cells one by one. About 100 / side of all tiles are
    /// there.
    const AT_SKEWED_EDGES: f64 = 28.0 * 100.0;
    let narrowest = workload.board[0].min(workload.board[1]).max(100.0);
    let slowness = if workload.topology.is_skewed() {
        SINGLE_GENERATIONS + AT_SKEWED_EDGES / narrowest
    } else {
        1.0
    };
    // One more, because a step costs something however few tiles it visits.
    (workload.awake_tiles + 1.0) * AWAKE_TILE * slowness
}

fn cost_on_a_board(workload: &Workload) -> f64 {
    /// Copying rows between the bands of even the smallest board.
    const ANY_BOARD: f64 = 40_000.0;
    /// Looking up one cell past a skewed edge.
    const SKEWED_EDGE_CELL: f64 = 2000.0;
    let perimeter = 2.0 * (workload.board[0] + workload.board[1]);
    ANY_BOARD
        + workload.area()
        + if workload.topology.is_skewed() {
            perimeter * SKEWED_EDGE_CELL
        } else {
            0.0
        }
}

/// An engine of any type, with its way of giving [`Readings`].
pub(super) trait Measured: Send {
    fn engine(&self) -> &dyn Engine;
    fn engine_mut(&mut self) -> &mut dyn Engine;
    fn readings(&self) -> Readings;
}

pub(super) fn measured<E: Engine + 'static>(
    engine: E,
    read: fn(&E) -> Readings,
) -> Box<dyn Measured> {
    Box::new((engine, read))
}

impl<E: Engine> Measured for (E, fn(&E) -> Readings) {
    fn engine(&self) -> &dyn Engine {
        &self.0
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        &mut self.0
    }

    fn readings(&self) -> Readings {
        (self.1)(&self.0)
    }
}
