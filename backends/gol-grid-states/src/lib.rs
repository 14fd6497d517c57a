//! Sparse tiles for every rule: Generations, History, rule files and Larger than Life, as well as
//! two states.
//!
//! The plane is cut into square tiles. A tile is stored only if it has cells, and is visited only
//! if something that it can see has changed. What a tile holds, and how it is advanced, depends on
//! the rule:
//!
//! | Rule | A tile holds | A visit |
//! |---|---|---|
//! | two states, Generations, History | layers of bits | runs 8 generations of the SIMD circuit |
//! | any other of range 1 | a byte a cell | looks up only the cells beside a change, for 8 generations |
//! | Larger than Life | layers of bits | counts from running sums, in vectors, for one generation |
//!
//! ```
//! use gol_core::{Control, Engine, Universe};
//! use gol_grid_states::StatesEngine;
//!
//! let (mut engine, control) = (StatesEngine::new(), Control::new());
//! engine.load(&Universe::new("OO".parse()?).with_rule("Brian's Brain".parse()?)?, &control)?;
//! engine.advance(&1u32.into(), &control)?;
//! let populations = engine.snapshot(&control)?.states().populations();
//! assert_eq!([&populations[&1], &populations[&2]], [&4u32.into(), &2u32.into()]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod engine;
mod kinds;
mod view;

pub use engine::StatesEngine;
pub use gol_kernel::{InstructionSet, UnknownInstructionSet};
