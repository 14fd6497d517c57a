//! Conway's Game of Life in one dependency: every backend, one that chooses for itself, and pattern files.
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
//! | step a grid, as a value | [`tick`], on any of [`grids`] |
//! | choose an engine | [`engines`], or by name from [`backends`] |
//! | read and write files in other ways | [`Reader`], [`Writer`] |
//!
//! All of `gol-core` and `gol-formats` is here too. The `gpu` feature adds the `gpu` backend.

mod auto;
mod built_in;
mod registry;
mod simulation;

pub use built_in::{BuiltIn, built_ins, load};
pub use gol_core::*;
pub use gol_formats::*;
pub use registry::{GridVisitor, Registered, backend, backends, visit_grids};
pub use simulation::Simulation;

/// Every [`Backend`]: values that [`tick`] steps.
pub mod grids {
    pub use gol_grid_bigint::BigIntGrid;
    pub use gol_grid_dense::DenseGrid;
    pub use gol_grid_focused::{Boundary, FocusedGrid, ShapeError, conway_step};
    pub use gol_grid_hashlife::HashLifeGrid;
    pub use gol_grid_list::ListGrid;
    pub use gol_grid_set::SetGrid;
    pub use gol_grid_tile::TileGrid;
}

/// Every [`Engine`] of its own. [`Stepper`] makes one of any grid.
pub mod engines {
    #[cfg(feature = "gpu")]
    pub use gol_gpu::{Adapter, GpuEngine};
    pub use gol_grid_dense::DenseEngine;
    pub use gol_grid_hashlife::HashLifeEngine;
    pub use gol_grid_tile::{InstructionSet, TileEngine, UnknownInstructionSet};

    pub use crate::auto::{AutoEngine, Switch};
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/backends.md")]
struct Manual;
