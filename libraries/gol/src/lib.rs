//! Conway's Game of Life in one dependency: every backend, an automatic choice of the fastest one,
//! and pattern files.
//!
//! ```
//! let mut acorn = gol::Simulation::open("acorn")?;
//! acorn.advance(5206)?;
//! assert_eq!(acorn.population()?, 633u32.into());
//! # Ok::<(), gol::FileError>(())
//! ```
//!
//! A *backend* is a way to store cells and compute their next generation. There are two kinds. A
//! *grid* is one generation as a value, and [`tick`] returns the next. An *engine* changes in
//! place, and runs many generations in one call.
//!
//! | To | Use |
//! |---|---|
//! | load, run and save a pattern | [`Simulation`] |
//! | build a pattern from others, or search one | [`Universe`], [`Finder`] |
//! | step a grid | [`tick`], on any of the [`grids`] |
//! | read a file into a grid | [`open_grid`] |
//! | choose an engine | [`engines`], or by name from [`backends`] |
//! | read and write files in other ways | [`Reader`], [`Writer`] |
//!
//! This crate also re-exports everything in `gol-core` and `gol-formats`.
//!
//! # Features
//!
//! - `fast`, on by default, adds the `tile`, `dense`, `hashlife`, `states` and `auto` backends,
//!   [`Finder`] and [`first_repeat`].
//! - `formats`, on by default, adds pattern files and the built-in patterns. Together with `fast`,
//!   it also adds [`Simulation`].
//! - `gpu` adds the `gpu` backend.
//! - `serde` adds `Serialize` and `Deserialize` for the value types.

#[cfg(feature = "fast")]
mod auto;
#[cfg(feature = "formats")]
mod built_in;
#[cfg(feature = "formats")]
mod common_names;
#[cfg(feature = "fast")]
mod find;
#[cfg(feature = "formats")]
mod load;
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
pub use registry::{GridVisitor, RegisteredBackend, backend, backends, visit_grids};
#[cfg(feature = "formats")]
pub use {
    built_in::{BuiltIn, built_ins},
    common_names::name_of_apgcode,
    gol_formats::*,
    load::{display_name, load},
    opened::{OpenedGrid, open_grid},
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

/// The grid types. Each implements [`Backend`], and is a value that [`tick`] can step.
pub mod grids {
    pub use gol_grid_bigint::BigIntGrid;
    pub use gol_grid_focused::{Boundary, FocusedGrid, ShapeError, conway_step};
    pub use gol_grid_list::ListGrid;
    pub use gol_grid_set::SetGrid;
    #[cfg(feature = "fast")]
    pub use {gol_grid_dense::DenseGrid, gol_grid_hashlife::HashLifeGrid, gol_grid_tile::TileGrid};
}

/// The purpose-built [`Engine`] types. [`Stepper`] also turns any grid into an engine.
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

// This makes `cargo test` run the examples in two pages of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
