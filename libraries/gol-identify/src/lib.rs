//! Says what a pattern is: its period and speed, when it settles and what it leaves, or how it
//! grows.
//!
//! [`identify`] never guesses. A pattern is periodic when its cells repeat. It has settled when it
//! falls into clusters that each repeat alone, and that can be shown never to touch. [`Growth`] is
//! the one thing that it only observes.
//!
//! ```
//! use gol::{Control, Universe};
//! use gol_identify::{Identity, identify};
//!
//! let r_pentomino = Universe::new(".OO\nOO.\n.O.".parse()?);
//! let Identity::Settles { lifespan, objects, .. } = identify(&r_pentomino, None, &Control::new())? else { panic!() };
//! assert_eq!((lifespan, objects["xq4_153"]), (1103, 6));
//! # Ok::<(), gol::Error>(())
//! ```

mod growth;
mod identify;
mod identity;
mod measures;
mod motion;
mod report;
mod run;
mod symmetry;
mod trend;

pub use gol_objects::names::common_name;
pub use growth::{Growth, Source, SourceKind, is_chaos, is_mess, objects_of_growing_soup};
pub use identify::{identify, identify_small};
pub use identity::{Identity, Peak};
pub use measures::{Activity, Measures, RuleRange};
pub use motion::Motion;
pub use report::labelled;
pub use symmetry::{Symmetry, UnknownSymmetry};
pub use trend::Trend;
