//! A backend that stores every cell, dead or alive, as one bit of a rectangular *board*.
//!
//! It runs on every kind of grid, with SIMD instructions on every core. On a finite grid, the board
//! is the whole grid. Along an infinite axis, the board covers the pattern and an empty margin, and
//! the pattern is moved to a new board when the margin runs out.
//!
//! The cost of a generation depends on the board's area, and not on how many cells change. So on
//! the infinite plane this backend suits *soups* (patches of random cells) until they settle down.
//!
//! ```
//! use gol_core::{Backend, Topology, generations};
//! use gol_grid_dense::DenseGrid;
//!
//! let glider = DenseGrid::builder()
//!     .picture(".O.\n..O\nOOO")
//!     .topology(Topology::torus(8, 8)?)
//!     .build()?;
//! // The glider goes once round the torus in 32 generations.
//! assert_eq!(generations(glider.clone()).nth(32), Some(glider));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod board;
mod engine;
mod grid;
mod halo;
mod layout;
mod margin;
mod pass;
mod run;
mod skewed_edges;

pub use engine::DenseEngine;
pub use gol_kernel::{InstructionSet, UnknownInstructionSet};
pub use grid::DenseGrid;
