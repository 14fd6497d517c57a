//! A backend that stores the cells in tiles of 24x24, and has tiles only where there are cells.
//!
//! It runs on every kind of grid, with SIMD instructions on every core. Two shortcuts save work:
//!
//! - A tile is computed only if cells in it or near it have changed. So the still lifes and common
//!   oscillators that a pattern leaves behind cost nothing.
//! - Spaceships that have left the rest of the pattern behind are moved by arithmetic alone.
//!
//! The backend suits chaotic patterns, such as *soups* (patches of random cells) and *methuselahs*
//! (small patterns that take a long time to settle).
//!
//! ```
//! use gol_core::{Backend, tick};
//! use gol_grid_tile::TileGrid;
//!
//! let glider = TileGrid::from_picture(".O.\n..O\nOOO")?;
//! assert_eq!(tick(&glider).to_string(), "O.O\n.OO\n.O.\n");
//! # Ok::<(), gol_core::Error>(())
//! ```

mod boundary;
mod engine;
mod fleet;
mod geometry;
mod grid;
mod ship;
mod spans;
mod tiles;
mod trajectory;

pub use engine::TileEngine;
pub use gol_kernel::{InstructionSet, UnknownInstructionSet};
pub use grid::TileGrid;
