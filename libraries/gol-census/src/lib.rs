//! Identifies patterns, and counts the objects that soups leave behind. A soup is a patch of random cells.
//!
//! [`identify`] never guesses. A pattern is periodic when its cells repeat. It has settled when it falls
//! into clusters that each repeat alone, and that can be shown never to touch. [`Growth`] is the one
//! thing that it only observes.
//!
//! ```
//! use gol::{Control, Universe};
//! use gol_census::{Identity, identify};
//!
//! let r_pentomino = Universe::new(".OO\nOO.\n.O.".parse()?);
//! let Identity::Settles { lifespan, objects, .. } = identify(&r_pentomino, None, &Control::new())? else { panic!() };
//! assert_eq!((lifespan, objects["xq4_153"]), (1103, 6));
//! # Ok::<(), gol::Error>(())
//! ```
//!
//! A [`Census`] does the same for many soups, and counts the objects.

mod census;
mod growth;
mod identify;
mod identity;
mod measures;
mod memory;
mod objects;
mod run;
mod symmetry;
mod trend;

pub use census::{Census, CensusError, Record, Shard};
pub use growth::{Growth, Source, SourceKind};
pub use identify::identify;
pub use identity::{Identity, Motion, Peak};
pub use measures::{Activity, Measures, RuleRange};
pub use objects::names::common_name;
pub use symmetry::{Symmetry, UnknownSymmetry};
pub use trend::Trend;

// For the command and the Python package only.
#[doc(hidden)]
pub use {census::Recipe, identify::identify_small};
