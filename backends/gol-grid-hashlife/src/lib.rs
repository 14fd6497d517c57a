//! HashLife: a quadtree in which equal squares of cells are stored once, and the future of each
//! square is cached.
//!
//! The more a pattern repeats itself, in space or in time, the more generations HashLife can skip
//! at once. So it suits engineered patterns and very long runs.
//!
//! - Coordinates, generations and populations are big integers.
//! - HashLife's worst case is two streams of spaceships that pass each other. Under Life-like
//!   rules, such streams are detected, and each is moved on its own.
//! - It runs every rule of range 1, with any number of states. In such a rule, a cell's next state
//!   depends only on the cell and its eight neighbours.
//!
//! A glider moves one cell to the right every four generations, even after 10^100 of them:
//!
//! ```
//! use gol_core::{BigUint, Control, Engine, Universe};
//! use gol_grid_hashlife::HashLifeEngine;
//!
//! let control = Control::new();
//! let glider = Universe::new(".O.\n..O\nOOO".parse()?);
//! let mut engine = HashLifeEngine::new();
//! engine.load(&glider, &control)?;
//!
//! let googol = BigUint::from(10u32).pow(100);
//! engine.advance(&googol, &control)?;
//! let bounds = engine.bounds(&control)?.unwrap();
//! assert_eq!(bounds.top_left.x, (googol / 4u32).into());
//! # Ok::<(), gol_core::Error>(())
//! ```

mod base_case;
mod engine;
mod grid;
mod leaf;
mod leap;
mod seams;
mod store;
mod streams;
mod stride;

pub use engine::HashLifeEngine;
pub use gol_kernel::{InstructionSet, UnknownInstructionSet};
pub use grid::HashLifeGrid;
