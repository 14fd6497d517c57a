//! Conway's Game of Life: its four rules as code, and the types that all backends share.
//!
//! [`tick`] is the specification: the four rules, applied to every cell at once. Everything that
//! the rules leave unsaid, such as where the cells are kept, is behind [`Grid`].
//!
//! ```
//! use gol_core::{Backend, tick};
//! use gol_grid_set::SetGrid;
//!
//! let blinker = SetGrid::from_picture("OOO")?;
//! assert_eq!(tick(&blinker).to_string(), "O\nO\nO\n");
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | get a grid's next generation, as a new grid | [`Grid`], [`tick`], [`tick_under`] |
//! | build, read and show a grid | [`Backend`], [`impl_std_traits!`] |
//! | run far, under any [`Rule`] and [`Topology`] | [`Engine`], [`Control`] |
//! | turn, move, cut, combine and search patterns | [`Universe`], [`Orientation`] |
//! | pass cells between backends and files | [`Pattern`], [`Universe`] |
//! | hold cells that have more than two states | [`StatePattern`] |
//!
//! The specification is `tick.rs` and `grid.rs`. Rules come from the crate `gol-rules`, and
//! patterns from `gol-pattern`. This crate re-exports both.
//!
//! The `serde` feature lets the value types be serialised. A grid is stored as its [`Universe`].

mod grid;
mod tick;

mod backend;
mod builder;
mod engine;
mod other_rules;
mod std_traits;
mod stepper;
mod universe;

pub use grid::Grid;
pub use tick::{Generations, generations, tick, tick_cell};

pub use backend::Backend;
pub use builder::Builder;
pub use engine::Engine;
pub use other_rules::tick_under;
#[doc(hidden)]
pub use std_traits::debug_grid;
pub use stepper::Stepper;
pub use universe::{Setting, Universe};

pub use gol_pattern::*;
pub use gol_rules::*;
pub use num_bigint::{self, BigInt, BigUint};
