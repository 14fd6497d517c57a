//! Rules as bit-sliced circuits: one bit is one cell, so one vector operation serves up to 512 cells.
//!
//! Each circuit is written once, over a private vector trait, and runs on AVX-512, AVX2, NEON or portable
//! code, chosen at run time. This crate is for writing fast backends. To run patterns, use one.
//!
//! | Cells laid out as | Method | Suits |
//! |---|---|---|
//! | [`SmallTile`]s of 24x24 | [`Kernel::advance_small_tiles`] | sparse tiles, many at once |
//! | [`Tile`]s of 48x48 | [`Kernel::advance_tile`] | sparse tiles, one at a time |
//! | four [`Leaf`]s of 32x32 | [`Kernel::advance_leaves`], [`Kernel::advance_all_leaves`] | HashLife |
//! | one [`Block`](gol_core::Block) of 64x64 | [`Kernel::advance_block`] | the edges of a bounded grid |
//! | a [`Field`] | [`Kernel::advance_field`] | a census: one small soup after another |
//! | [`Bands`] of whole rows | [`Kernel::advance_bands`] | a dense board |
//!
//! Rules of more states or a longer range have kernels of their own: [`LayerKernel`] for Generations and History,
//! [`RangeKernel`] for Larger than Life, and [`StateKernel`] for any other.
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
mod square;
mod states;
mod threads;
mod vector;

pub use bands::Bands;
pub use buffer::{Buffer, prefetch};
pub use field::{Field, FieldRow};
pub use instruction_set::{InstructionSet, UnknownInstructionSet};
pub use kernel::{Kernel, Span};
pub use layers::LayerKernel;
pub use leaves::Leaf;
pub use range::RangeKernel;
pub use small_tile::{SmallTile, Visit};
pub use square::Tile;
pub use states::StateKernel;
pub use threads::with_threads;
