//! Conway's Game of Life, transcribed.
//!
//! [`tick`] is the specification: the four rules, applied to every cell at once. Everything that the
//! rules leave unsaid, such as where the cells are kept, is behind [`Grid`].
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
//! | step a grid, as a value | [`Grid`], [`tick`] |
//! | build, list and show a grid | [`Backend`] |
//! | run far, under any [`Rule`] and [`Topology`] | [`Engine`], [`Control`] |
//! | pass cells between backends and files | [`Pattern`], [`Universe`] |

mod backend;
mod builder;
mod cell;
mod control;
mod coordinate;
mod engine;
mod error;
mod grid;
mod memory;
mod pattern;
mod picture;
mod raster;
mod rule;
mod soup;
mod stepper;
mod tick;
mod topology;
mod universe;

pub use backend::Backend;
pub use builder::Builder;
pub use cell::CellState;
pub use control::Control;
pub use coordinate::{Bounds, Coordinate, Position};
pub use engine::Engine;
pub use error::Error;
pub use grid::Grid;
pub use num_bigint::{self, BigInt, BigUint};
pub use pattern::{Block, Canvas, Pattern, Quadtree};
pub use picture::Picture;
pub use raster::{Raster, Viewport};
pub use rule::{LifeLike, ParseRuleError, Rule, RuleString, RuleTable};
pub use soup::Soup;
pub use stepper::Stepper;
pub use tick::{Generations, generations, tick};
pub use topology::{Edges, Topology};
pub use universe::Universe;
