//! The list of backends by name. An entry here makes a backend available to the `gol` command, to
//! Python and to the benchmarks.
//!
//! To add a backend:
//!
//! 1. Make it a crate `backends/gol-grid-NAME`, which `cargo test` then covers, and test it with
//!    `conformance!`. If it is a fast engine, also list it in
//!    `gol-conformance/tests/suite/engines.rs`.
//! 2. Name the crate in the workspace's `Cargo.toml` and in this crate's, and export its types from
//!    `lib.rs`. A fast backend goes behind the feature `fast`, as `tile` does.
//! 3. Give it an entry below. An entry in `auto/candidates.rs` also lets `auto` choose it.
//! 4. Add it to the tables in `docs/backends.md`.

use gol_core::{Backend, CellState, Engine, Stepper};

#[cfg(feature = "gpu")]
use crate::engines::{Adapter, GpuEngine};
#[cfg(feature = "fast")]
use crate::engines::{AutoEngine, DenseEngine, HashLifeEngine, StatesEngine, TileEngine};
use crate::grids::{BigIntGrid, FocusedGrid, ListGrid, SetGrid};
#[cfg(feature = "fast")]
use crate::grids::{DenseGrid, HashLifeGrid, TileGrid};

/// A backend that can be chosen at run time.
///
/// ```
/// let engine = gol::backend("hashlife").map(gol::RegisteredBackend::engine);
/// assert!(engine.is_some());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RegisteredBackend {
    name: &'static str,
    summary: &'static str,
    new_engine: fn() -> Box<dyn Engine>,
    describe_device: Option<fn() -> String>,
}

impl RegisteredBackend {
    /// The backend's name, as `gol run --backend` takes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line that says how the backend works and what it is good for.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Names the device that the backend would use, such as a graphics card, or says why no such
    /// device is available. Returns `None` for a backend that runs on the processor.
    pub fn device(&self) -> Option<String> {
        self.describe_device.map(|describe| describe())
    }

    /// A new engine, with nothing loaded.
    pub fn engine(&self) -> Box<dyn Engine> {
        (self.new_engine)()
    }
}

/// Code that is generic over the type of grid. [`visit_grids`] runs it once for each type.
pub trait GridVisitor {
    /// Does the work for the grid type `G`, which belongs to the backend called `name`.
    fn visit<G: Backend + 'static>(&mut self, name: &'static str);
}

/// Expands to `Some(value)`, or to `None` if it is given nothing.
macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

/// Defines [`backends`] and [`visit_grids`] from one list, so that the two cannot disagree. In an
/// entry, the `#[cfg]` attribute, `grid` and `describe_device` are optional.
macro_rules! registry {
    ($(
        $(#[$cfg:meta])?
        $name:literal => {
            engine: $engine:ty,
            $(grid: $grid:ty,)?
            $(describe_device: $describe_device:path,)?
            summary: $summary:literal,
        }
    )*) => {
        /// Every backend in this build. With the `fast` feature the first is `auto`, the default.
        pub fn backends() -> &'static [RegisteredBackend] {
            const ALL: &[RegisteredBackend] = &[$(
                $(#[$cfg])?
                RegisteredBackend {
                    name: $name,
                    summary: $summary,
                    new_engine: || Box::new(<$engine>::new()),
                    // `Some(function)` if the entry has `describe_device`, and otherwise `None`.
                    describe_device: optional!($($describe_device)?),
                },
            )*];
            ALL
        }

        /// Calls `visitor` for each backend that has a [`Grid`](gol_core::Grid) type.
        pub fn visit_grids(visitor: &mut impl GridVisitor) {
            $(
                $(#[$cfg])?
                {
                    $(visitor.visit::<$grid>($name);)?
                }
            )*
        }
    };
}

registry! {
    #[cfg(feature = "fast")]
    "auto" => {
        engine: AutoEngine,
        summary: "moves between tile, dense, states and hashlife, by what it measures",
    }
    "set" => {
        engine: Stepper<SetGrid>,
        grid: SetGrid,
        summary: "a hash set of the alive cells: the one to read first",
    }
    "list" => {
        engine: Stepper<ListGrid>,
        grid: ListGrid,
        summary: "a persistent linked list of the alive cells",
    }
    "bigint" => {
        engine: Stepper<BigIntGrid>,
        grid: BigIntGrid,
        summary: "a set of big-integer coordinates: a truly infinite grid",
    }
    "focused" => {
        engine: Stepper<FocusedGrid<CellState>>,
        grid: FocusedGrid<CellState>,
        summary: "one cell in focus (a comonad): for study, on a torus or a bounded plane",
    }
    #[cfg(feature = "fast")]
    "tile" => {
        engine: TileEngine,
        grid: TileGrid,
        summary: "sparse SIMD tiles that sleep: for soups, methuselahs and sparse patterns",
    }
    #[cfg(feature = "fast")]
    "dense" => {
        engine: DenseEngine,
        grid: DenseGrid,
        summary: "one SIMD bit board: for large soups that are changing all over",
    }
    #[cfg(feature = "fast")]
    "hashlife" => {
        engine: HashLifeEngine,
        grid: HashLifeGrid,
        summary: "a memoised quadtree: for regular patterns, run very far",
    }
    #[cfg(feature = "fast")]
    "states" => {
        engine: StatesEngine,
        summary: "sparse tiles for every rule: Generations, History, rule files, Larger than Life",
    }
    #[cfg(feature = "gpu")]
    "gpu" => {
        engine: GpuEngine,
        describe_device: describe_graphics_card,
        summary: "a bit board on a graphics card: for large soups that are changing all over",
    }
}

#[cfg(feature = "gpu")]
fn describe_graphics_card() -> String {
    match Adapter::find() {
        Ok(adapter) => adapter.to_string(),
        Err(error) => error.to_string(),
    }
}

/// The backend with this name, if it is in this build.
pub fn backend(name: &str) -> Option<&'static RegisteredBackend> {
    backends().iter().find(|backend| backend.name == name)
}
