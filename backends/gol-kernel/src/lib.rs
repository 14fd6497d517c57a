//! Rules as bit-sliced circuits: one bit is one cell, so one vector operation serves up to 512 cells.
//!
//! Each circuit is written once, over a private vector trait, and runs on AVX-512, AVX2, NEON or portable
//! code, chosen at run time. This crate is for writing fast backends. To run patterns, use one.
//!
//! | Cells laid out as | Method | Suits |
//! |---|---|---|
//! | [`Tile`]s of 48x48 | [`Kernel::advance_tile`] | sparse tiles |
//! | four [`Leaf`]s of 32x32 | [`Kernel::advance_leaves`] | HashLife |
//! | [`Bands`] of whole rows | [`Kernel::advance_bands`] | a dense board |
//!
//! ```
//! use gol_core::Rule;
//! use gol_kernel::{InstructionSet, Kernel, Span, Tile};
//!
//! let kernel = Kernel::new(&Rule::default(), InstructionSet::best())?;
//! let (mut blinker, mut next) = (Tile::EMPTY, Tile::EMPTY);
//! blinker.toggle(1, 0b111);
//! let around = std::array::from_fn(|at| if at == 4 { &blinker } else { &Tile::EMPTY });
//! kernel.advance_tile(around, Span::new(1, false), &mut next);
//! assert_eq!(next.rows()[..4], [0b010, 0b010, 0b010, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```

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
mod tile;
mod vector;

pub use bands::Bands;
pub use buffer::{Buffer, prefetch};
pub use instruction_set::{InstructionSet, UnknownInstructionSet};
pub use kernel::Kernel;
pub use leaves::Leaf;
pub use span::Span;
pub use threads::with_threads;
pub use tile::Tile;

// For the other crates of this workspace only: the layouts of the `tile` backend and of a census, and the kernels for
// Generations and History, for Larger than Life, and for any other rule of more states.
#[doc(hidden)]
pub use {
    field::{Field, FieldRow},
    layers::LayerKernel,
    range::RangeKernel,
    small_tile::{SmallTile, Visit},
    states::StateKernel,
};
