//! The backends by name. A line here puts one in the command, in Python and in the benchmarks.
//!
//! To add a backend:
//!
//! 1. Make it a crate `backends/gol-grid-NAME`, which `cargo test` then covers, and prove it with
//!    `conformance!`. A fast engine gets a line in `gol-conformance/tests/suite/engines.rs`.
//! 2. Name the crate in the workspace's `Cargo.toml` and in this crate's, and export its types from
//!    `lib.rs`. A fast backend goes behind the feature `fast`, as `tile` does.
//! 3. Give it a line below. An entry in `auto/candidates.rs` also lets `auto` choose it.
//! 4. Add it to the tables in `docs/backends.md`.

use gol_core::{Backend, CellState, Engine, Stepper};

#[cfg(any(feature = "fast", feature = "gpu"))]
use crate::engines::*;
use crate::grids::*;

/// A backend that can be chosen at run time.
///
/// ```
/// let engine = gol::backend("hashlife").map(gol::Registered::engine);
/// assert!(engine.is_some());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Registered {
    name: &'static str,
    summary: &'static str,
    engine: fn() -> Box<dyn Engine>,
    device: Option<fn() -> String>,
}

impl Registered {
    /// Its name, as `gol run --backend` takes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is and what it suits, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// For a backend that does not run on the processor, the device that it would use, or why there
    /// is none.
    pub fn device(&self) -> Option<String> {
        self.device.map(|describe| describe())
    }

    /// A new engine, with nothing loaded.
    pub fn engine(&self) -> Box<dyn Engine> {
        (self.engine)()
    }
}

/// Code that is generic over a grid, to be run on each by [`visit_grids`].
pub trait GridVisitor {
    /// Called with a backend's grid type and its name.
    fn visit<G: Backend + 'static>(&mut self, name: &'static str);
}

macro_rules! registry {
    ($($(#[$condition:meta])? $name:literal, $engine:ty, $(grid $grid:ty,)? $(device $device:path,)? $summary:literal;)*) => {
        /// Every backend in this build. With the `fast` feature the first is `auto`, the default.
        pub fn backends() -> &'static [Registered] {
            const ALL: &[Registered] = &[$($(#[$condition])? Registered {
                name: $name,
                summary: $summary,
                engine: || Box::new(<$engine>::new()),
                device: [$(Some($device as fn() -> String),)? None][0],
            }),*];
            ALL
        }

        /// Visits each backend that is a [`Grid`](gol_core::Grid) as well as an engine.
        pub fn visit_grids(visitor: &mut impl GridVisitor) {
            $($(#[$condition])? { $(visitor.visit::<$grid>($name);)? })*
        }
    };
}

registry! {
    #[cfg(feature = "fast")]
    "auto", AutoEngine, "moves between tile, dense, states and hashlife, by what it measures";
    "set", Stepper<SetGrid>, grid SetGrid, "a hash set of the alive cells: the one to read first";
    "list", Stepper<ListGrid>, grid ListGrid, "a persistent linked list of the alive cells";
    "bigint", Stepper<BigIntGrid>, grid BigIntGrid, "a set of big-integer coordinates: a truly infinite grid";
    "focused", Stepper<FocusedGrid<CellState>>, grid FocusedGrid<CellState>, "a comonad, on a torus or a bounded plane";
    #[cfg(feature = "fast")]
    "tile", TileEngine, grid TileGrid, "sparse SIMD tiles that sleep: for soups, methuselahs and sparse patterns";
    #[cfg(feature = "fast")]
    "dense", DenseEngine, grid DenseGrid, "one SIMD bit board: for large soups that are changing all over";
    #[cfg(feature = "fast")]
    "hashlife", HashLifeEngine, grid HashLifeGrid, "a memoised quadtree: for regular patterns, run very far";
    #[cfg(feature = "fast")]
    "states", StatesEngine, "sparse tiles for every rule: Generations, History, rule files, Larger than Life";
    #[cfg(feature = "gpu")]
    "gpu", GpuEngine, device adapter, "a bit board on a graphics card: for large hot boards";
}

#[cfg(feature = "gpu")]
fn adapter() -> String {
    Adapter::find().map_or_else(|error| error.to_string(), |adapter| adapter.to_string())
}

/// The backend of this name, if it is in this build.
pub fn backend(name: &str) -> Option<&'static Registered> {
    backends().iter().find(|backend| backend.name == name)
}
