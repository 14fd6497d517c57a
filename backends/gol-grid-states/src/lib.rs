//! A backend for every rule, including those with more than two states or distant neighbours.
//!
//! The plane is cut into square tiles. A tile is stored only if it has cells that are not in state
//! 0, and is computed only if cells in it or near it have changed. What a tile holds, and how it is
//! advanced, depends on the family of the rule. `docs/rules.md` describes the families.
//!
//! | Rule | A tile holds | Generations per step | Method |
//! |---|---|---|---|
//! | two states, Generations, History | layers of bits | 8 | SIMD logic gates |
//! | any other rule of range 1 | a byte per cell | 8 | looking up the cells near a change |
//! | Larger than Life | layers of bits | 1 | counting neighbours from running sums |
//!
//! A rule's *range* is how far away a cell's neighbours can be. A *layer* holds one bit of each
//! cell's state, as in a [`StatePattern`](gol_core::StatePattern).
//!
//! Tiles of bytes are slow if only a few cells change, as with Langton's ant. On the infinite
//! plane, such a pattern moves from its tiles to a list of the cells that may change.
//!
//! ```
//! use gol_core::{Control, Engine, Universe};
//! use gol_grid_states::StatesEngine;
//!
//! let seed = Universe::new("OO".parse()?).with_rule("Brian's Brain".parse()?)?;
//! let control = Control::new();
//! let mut engine = StatesEngine::new();
//! engine.load(&seed, &control)?;
//! engine.advance(&1u32.into(), &control)?;
//!
//! // Four cells have been born in state 1, and the two original cells have gone to state 2.
//! let cells_by_state = engine.snapshot(&control)?.states().populations();
//! assert_eq!(cells_by_state[&1], 4u32.into());
//! assert_eq!(cells_by_state[&2], 2u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod engine;
mod geometry;
mod kinds;
mod window;

pub use engine::StatesEngine;
pub use gol_kernel::{InstructionSet, UnknownInstructionSet};
