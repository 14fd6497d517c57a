//! Patterns of any size, and the grids that they lie on. `gol-core` re-exports everything here.
//!
//! | To | Use |
//! |---|---|
//! | say where cells are | [`Coordinate`], [`Rectangle`] |
//! | give the shape of the grid | [`Topology`] |
//! | hold cells | [`Pattern`], [`StatePattern`] |
//! | make a pattern | [`Canvas`], [`Soup`] |
//! | show a pattern | [`Picture`], [`Viewport`], [`Raster`] |
//! | limit or cancel long work | [`Control`], [`Error`] |
//!
//! A [`Pattern`] is an immutable [`Quadtree`]: a square that is divided into four smaller squares,
//! and so on down to [`Block`]s of 64x64 cells. Equal squares are stored once. So a huge pattern
//! can be handled without listing its cells. The HashLife algorithm and the macrocell file format
//! use such trees too.
//!
//! A [`StatePattern`] is for rules with more than two states. It is a few `Pattern`s, which hold
//! the bits of each cell's state.

mod block;
mod control;
mod coordinate;
mod error;
mod pattern;
mod picture;
mod picture_text;
mod position;
mod quadtree;
mod raster;
mod rectangle;
mod rule_string;
#[cfg(feature = "serde")]
mod serialise;
mod soup;
mod topology;
mod viewport;

use gol_rules::{CellState, Orientation, ParseRuleError, Rule};

pub use gol_memory::Reservation;

pub use block::{BLOCK_LEVEL, Block, set_bits};
pub use control::Control;
pub use coordinate::{Axis, Coordinate};
pub use error::{Error, ErrorKind, cause_of};
pub use pattern::{Canvas, Pattern, StateBlock, StatePattern, StateTree};
pub use picture::Picture;
pub use picture_text::TypedPicture;
pub use position::Position;
pub use quadtree::Quadtree;
pub use raster::Raster;
pub use rectangle::{Bounds, Rectangle};
pub use rule_string::RuleString;
pub use soup::Soup;
pub use topology::{Edges, Topology};
pub use viewport::Viewport;
