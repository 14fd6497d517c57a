//! The inner loops of the fast backends: code that advances a piece of a pattern under a rule.
//!
//! A rule is turned into a *circuit* of logic gates. Each bit of a register is one cell, so one
//! SIMD instruction applies a gate to as many as 512 cells. This technique is called bit slicing.
//! Each circuit is written once, over a private vector trait, and runs on AVX-512, AVX2, NEON or
//! portable code, chosen at run time.
//!
//! This crate is for writing backends. To run patterns, use a backend instead.
//!
//! A [`Kernel`] runs a two-state rule on the 3x3 neighbourhood. It has a method for each layout of
//! cells:
//!
//! | Cells laid out as | Method | Used for |
//! |---|---|---|
//! | [`SmallTile`]s of 24x24 | [`Kernel::advance_small_tiles`] | a sparse pattern |
//! | four [`Leaf`]s of 32x32 | [`Kernel::advance_leaves`] | HashLife |
//! | a block of 64x64 | [`Kernel::advance_block`] | the edges of a bounded grid |
//! | [`Bands`] of whole rows | [`Kernel::advance_bands`] | a dense board |
//! | a [`SoupBoard`] | [`Kernel::advance_soup_board`] | many small random patterns, in turn |
//!
//! [`LayerKernel`] runs Generations and History rules, [`RangeKernel`] runs Larger than Life, and
//! [`StateKernel`] runs any rule on the 3x3 neighbourhood, with a byte for each cell.
//! `docs/rules.md` describes these families of rules.

mod bands;
mod block;
mod buffer;
mod circuit;
mod instruction_set;
mod kernel;
mod layers;
mod leaves;
mod prefetch;
mod range;
mod small_tile;
mod soup_board;
mod span;
mod states;
mod threads;
mod vector;
mod window;

pub use bands::{Bands, CellAddress};
pub use block::WHOLE_BLOCK;
pub use buffer::Buffer;
pub use instruction_set::{InstructionSet, UnknownInstructionSet};
pub use kernel::Kernel;
pub use layers::LayerKernel;
pub use leaves::Leaf;
pub use prefetch::prefetch;
pub use range::RangeKernel;
pub use small_tile::{SmallTile, TileUpdate};
pub use soup_board::{SoupBoard, SoupBoardRow};
pub use span::GenerationSpan;
pub use states::StateKernel;
pub use threads::with_threads;
