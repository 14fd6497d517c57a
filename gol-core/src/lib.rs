//! Conway's Game of Life: its four rules as code, and the types that all backends share.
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
//! | step a grid, as a value | [`Grid`], [`tick`], [`tick_under`] |
//! | build, read and show a grid | [`Backend`] |
//! | run far, under any [`Rule`] and [`Topology`] | [`Engine`], [`Control`] |
//! | turn, move, cut, combine and search patterns | [`Universe`], [`Orientation`] |
//! | pass cells between backends and files | [`Pattern`], [`Universe`]; with more than two states, [`StatePattern`] |
//!
//! The source has three layers. The specification is the three files beside this one: `tick.rs`, `grid.rs` and
//! `cell.rs`. They use nothing else. `exchange/` has what backends pass to each other, and `running/` has what
//! a long run needs.
//!
//! The `serde` feature lets the value types be serialised. A grid is stored as its [`Universe`].

mod cell;
mod grid;
mod tick;

mod exchange;
mod running;

pub use cell::CellState;
pub use grid::Grid;
pub use tick::{Generations, generations, tick};

pub use exchange::backend::Backend;
pub use exchange::block::Block;
pub use exchange::bounds::Bounds;
pub use exchange::builder::Builder;
pub use exchange::coordinate::Coordinate;
pub use exchange::error::Error;
pub use exchange::orientation::{Orientation, UnknownOrientation};
pub use exchange::other_rules::tick_under;
pub use exchange::pattern::{Canvas, Pattern, StatePattern, StateRaster};
pub use exchange::picture::Picture;
pub use exchange::position::Position;
pub use exchange::quadtree::Quadtree;
pub use exchange::raster::Raster;
pub use exchange::rectangle::Rectangle;
pub use exchange::rule::{LargerThanLife, LifeLike, ParseRuleError, Rule, RuleTable, Transition};
pub use exchange::rule_string::RuleString;
pub use exchange::soup::Soup;
pub use exchange::summable::Summable;
pub use exchange::topology::{Edges, Topology};
pub use exchange::universe::Universe;
pub use exchange::viewport::Viewport;
pub use num_bigint::{self, BigInt, BigUint};

pub use running::control::Control;
pub use running::engine::Engine;
pub use running::stepper::Stepper;

// For the other crates of this workspace only.
#[doc(hidden)]
pub use exchange::{
    block::{BLOCK_LEVEL, set_bits},
    pattern::{StateBlock, StateTree},
};
