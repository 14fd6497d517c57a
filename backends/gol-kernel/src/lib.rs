//! Rules as bit-sliced circuits: one bit is one cell, so one vector operation serves up to 512
//! cells.
//!
//! Each circuit is written once, over a private vector trait, and runs on AVX-512, AVX2, NEON or
//! portable code, chosen at run time. This crate is for writing fast backends. To run patterns, use
//! one.
//!
//! | Cells laid out as | Method | Suits |
//! |---|---|---|
//! | [`SmallTile`]s of 24x24 | [`Kernel::advance_small_tiles`] | sparse tiles |
//! | four [`Leaf`]s of 32x32 | [`Kernel::advance_leaves`] | HashLife |
//! | [`Bands`] of whole rows | [`Kernel::advance_bands`] | a dense board |
//! | a [`Field`] | [`Kernel::advance_field`] | one soup of a census |
//!
//! [`LayerKernel`] runs Generations and History rules, [`RangeKernel`] Larger than Life, and
//! [`StateKernel`] any other rule of more than two states.

mod bands;
mod buffer;
mod circuit;
mod field;
mod instruction_set;
mod kernel;
mod layers;
mod leaves;
mod range;
mod small_tile;
mod span;
mod square;
mod states;
mod threads;
mod vector;

pub use bands::Bands;
pub use buffer::{Buffer, prefetch};
pub use field::{Field, FieldRow};
pub use instruction_set::{InstructionSet, UnknownInstructionSet};
pub use kernel::Kernel;
pub use layers::LayerKernel;
pub use leaves::Leaf;
pub use range::RangeKernel;
pub use small_tile::{SmallTile, Visit};
pub use span::Span;
pub use states::StateKernel;
pub use threads::with_threads;
