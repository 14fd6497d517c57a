//! HashLife: a quadtree in which equal squares are stored once, and each square's future is
//! remembered.
//!
//! The more a pattern repeats itself, in space or in time, the further each step can leap. It suits
//! engineered patterns and very long runs. Coordinates, generations and populations are big
//! integers. A long leap uses every core, and streams of spaceships that pass each other are run
//! apart. It runs every rule of range 1, in any number of states.
//!
//! ```
//! use gol_core::{BigUint, Control, Engine, Universe};
//! use gol_grid_hashlife::HashLifeEngine;
//!
//! let (mut engine, control) = (HashLifeEngine::new(), Control::new());
//! engine.load(&Universe::new(".O.\n..O\nOOO".parse()?), &control)?;
//! let googol = BigUint::from(10u32).pow(100);
//! engine.advance(&googol, &control)?;
//! assert_eq!(engine.bounds(&control)?.unwrap().top_left.x, (googol / 4u32).into());
//! # Ok::<(), gol_core::Error>(())
//! ```

mod base;
mod engine;
mod grid;
mod leap;
mod seams;
mod store;
mod streams;

pub use engine::HashLifeEngine;
pub use gol_kernel::{InstructionSet, UnknownInstructionSet};
pub use grid::HashLifeGrid;
