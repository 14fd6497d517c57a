//! Patterns of any size, and the grids that they lie on. `gol-core` exports all of it.
//!
//! | For | Use |
//! |---|---|
//! | places | [`Coordinate`], [`Rectangle`], [`Topology`] |
//! | cells | [`Pattern`], [`StatePattern`]; to make them, [`Canvas`] and [`Soup`] |
//! | showing them | [`Picture`], [`Viewport`], [`Raster`] |
//! | work that is long, or fails | [`Control`], [`Error`] |
//!
//! A [`Pattern`] is an immutable quadtree of 64x64 blocks, in which equal squares are stored once.
//! So HashLife, macrocell files and the operations on patterns all handle huge patterns without
//! listing their cells. A [`StatePattern`] is a few of them, as layers of bits.

mod block;
mod control;
mod coordinate;
mod edges;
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
