//! Sparse tiles of 24x24 cells, on any grid, stepped with SIMD on every core.
//!
//! A tile is visited only when something that it can see has changed, so ash costs nothing, and
//! spaceships that have left the pattern behind are moved by arithmetic. It suits chaos: soups and
//! methuselahs.
//!
//! ```
//! use gol_core::{Backend, tick};
//! use gol_grid_tile::TileGrid;
//!
//! let glider = TileGrid::from_picture(".O.\n..O\nOOO")?;
//! assert_eq!(tick(&glider).to_string(), "O.O\n.OO\n.O.\n");
//! # Ok::<(), gol_core::Error>(())
//! ```

mod engine;
mod fleet;
mod grid;
mod places;
mod rim;
mod ship;
mod tiles;

pub use engine::TileEngine;
pub use gol_kernel::{InstructionSet, UnknownInstructionSet};
pub use grid::TileGrid;
