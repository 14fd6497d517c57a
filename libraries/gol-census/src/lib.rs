//! Counts the objects that soups leave behind.
//!
//! A *soup* is a patch of random cells. A [`Census`] runs many soups until they settle, and counts
//! the still lifes, oscillators and spaceships that remain.
//!
//! ```
//! let seed = 7;
//! let soups = 100;
//! let mut census = gol_census::Census::new(seed, soups);
//! census.run(&gol::Control::new())?;
//! assert_eq!(census.soups(), 100);
//! # Ok::<(), gol::Error>(())
//! ```
//!
//! This crate also re-exports all of `gol-identify`, for studying what a census finds.

mod census;
mod error;
mod file;
mod merging;
mod replay;
mod runner;
mod running;
mod saving;
mod series;
mod shard;
mod suitable;
mod table;
mod tally;
mod workers;

pub use census::Census;
pub use error::CensusError;
pub use gol_identify::*;
pub use series::Recipe;
pub use shard::{InvalidShard, Shard};
pub use table::ReportOrder;
pub use tally::Record;
