//! Conway's Game of Life in one dependency: every backend, one that chooses for itself, and pattern
//! files.
//!
//! ```
//! let mut acorn = gol::Simulation::open("acorn")?;
//! acorn.advance(5206)?;
//! assert_eq!(acorn.population()?, 633u32.into());
//! # Ok::<(), gol::FileError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | load, run and save a pattern | [`Simulation`] |
//! | build one from others, or search it | [`Universe`], [`Finder`] |
//! | step a grid, as a value | [`tick`], on any of [`grids`], which [`open_grid`] fills from a file |
//! | choose an engine | [`engines`], or by name from [`backends`] |
//! | read and write files in other ways | [`Reader`], [`Writer`] |
//!
//! All of `gol-core` and `gol-formats` is here too.
//!
//! | Feature | Adds |
//! |---|---|
//! | `fast`, a default | the `tile`, `dense`, `hashlife`, `states` and `auto` backends; [`Finder`], [`first_repeat`] |
//! | `formats`, a default | pattern files and the built-in patterns; with `fast`, [`Simulation`] |
//! | `gpu` | the `gpu` backend |
//! | `serde` | `Serialize` and `Deserialize` for the value types |

#[cfg(feature = "fast")]
mod auto;
#[cfg(feature = "formats")]
mod built_in;
#[cfg(feature = "fast")]
mod find;
#[cfg(feature = "formats")]
mod load;
#[cfg(feature = "formats")]
mod named;
#[cfg(feature = "formats")]
mod opened;
mod registry;
#[cfg(feature = "fast")]
mod repeats;
#[cfg(feature = "fast")]
mod rewindable;
#[cfg(all(feature = "fast", feature = "formats"))]
mod simulation;
#[cfg(all(feature = "fast", feature = "formats"))]
mod stated_period;
pub mod text;
#[cfg(feature = "fast")]
mod until;

pub use gol_core::*;
pub use registry::{GridVisitor, Registered, backend, backends, visit_grids};
#[cfg(feature = "formats")]
pub use {
    built_in::{BuiltIn, built_ins},
    gol_formats::*,
    load::{load, name_of},
    named::name_of_apgcode,
    opened::{Opened, open_grid},
};
#[cfg(feature = "fast")]
pub use {
    find::{Finder, Matches, list_matches},
    repeats::{Repeat, RepeatSearch, shift_between},
    rewindable::{Rewindable, bisect},
    until::{Condition, first_repeat},
};
#[cfg(all(feature = "fast", feature = "formats"))]
pub use {simulation::Simulation, stated_period::check_period};

/// Every [`Backend`]: values that [`tick`] steps.
pub mod grids {
    pub use gol_grid_bigint::BigIntGrid;
    pub use gol_grid_focused::{Boundary, FocusedGrid, ShapeError, conway_step};
    pub use gol_grid_list::ListGrid;
    pub use gol_grid_set::SetGrid;
    #[cfg(feature = "fast")]
    pub use {gol_grid_dense::DenseGrid, gol_grid_hashlife::HashLifeGrid, gol_grid_tile::TileGrid};
}

/// Every [`Engine`] of its own. [`Stepper`] makes one of any grid.
pub mod engines {
    #[cfg(feature = "gpu")]
    pub use gol_gpu::{Adapter, GpuEngine};
    #[cfg(feature = "fast")]
    pub use {
        crate::auto::{AutoEngine, Switch},
        gol_grid_dense::DenseEngine,
        gol_grid_hashlife::HashLifeEngine,
        gol_grid_states::StatesEngine,
        gol_grid_tile::{InstructionSet, TileEngine, UnknownInstructionSet},
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
