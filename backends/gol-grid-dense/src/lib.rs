//! Every cell as one bit of one board, stepped with SIMD on every core.
//!
//! It runs every bounded grid. Along an infinite axis it keeps a margin around the pattern, and
//! moves to a new board when that runs out. Its cost follows the area and not the activity, so on
//! the plane it suits soups while they are hot.
//!
//! ```
//! use gol_core::{Backend, Topology, generations};
//! use gol_grid_dense::DenseGrid;
//!
//! let glider = DenseGrid::builder().picture(".O.\n..O\nOOO").topology(Topology::torus(8, 8)?).build()?;
//! assert_eq!(generations(glider.clone()).nth(32), Some(glider));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod engine;
mod grid;
mod layout;
mod pass;

pub use engine::DenseEngine;
pub use gol_kernel::{InstructionSet, UnknownInstructionSet};
pub use grid::DenseGrid;
