//! Says what a pattern is: its period and speed, when it settles and what it leaves, or how it
//! grows.
//!
//! [`identify()`] never guesses. A pattern is periodic when its cells repeat. It has settled when
//! it has split into clusters that are each periodic, and no two of them can ever touch. Only
//! [`Growth`] is observed rather than proved.
//!
//! ```
//! use gol::{Control, Universe};
//! use gol_identify::{Identity, identify};
//!
//! let r_pentomino = Universe::new(".OO\nOO.\n.O.".parse()?);
//! let default_limit = None;
//! let identity = identify(&r_pentomino, default_limit, &Control::new())?;
//! let Identity::Settles {
//!     lifespan, objects, ..
//! } = identity
//! else {
//!     panic!("the R-pentomino settles");
//! };
//! assert_eq!(lifespan, 1103);
//!
//! let glider_apgcode = "xq4_153";
//! assert_eq!(objects[glider_apgcode], 6);
//! # Ok::<(), gol::Error>(())
//! ```
//!
//! # Terms
//!
//! - The *seed* is the pattern that a run starts from. An *age* is a number of generations since
//!   the seed.
//! - A *periodic* pattern returns to the same shape after some generations, its *period*. The
//!   shapes that it takes on the way are its *phases*. It is a *still life* if it never changes, an
//!   *oscillator* if it changes in place, and a *spaceship* if it moves.
//! - An *object* is a periodic pattern that cannot be split into independent parts. Its *apgcode*
//!   is its standard code in *Catagolue*, the online census of Life objects. The glider's is
//!   `xq4_153`.
//! - A *cluster* is a set of cells that is periodic when it is run alone. It is one object, or
//!   several that are close together.
//! - A *soup* is a random pattern. *Ash* is what is left when a pattern has settled.
//! - A *source* is a part of a pattern that repeats and keeps making objects. A *gun* is a source
//!   that stays in place, a *puffer* moves and leaves debris, and a *rake* moves and makes only
//!   spaceships. A *breeder* makes sources, so its population grows quadratically.
//! - A *cell update* is the work of advancing one alive cell by one generation. Searches give up
//!   after an amount of work and never after a time, so results do not depend on the machine.

mod geometry;
mod growth;
mod identify;
mod identity;
mod line_fit;
mod measures;
mod motion;
mod report;
mod run;
mod symmetry;
mod trend;

pub use gol_objects::names::common_name;
pub use growth::{Growth, Source, SourceKind, is_chaotic, is_disordered, objects_of_growing_soup};
pub use identify::{identify, identify_small};
pub use identity::{Identity, Peak};
pub use measures::{Activity, Measures, RuleRange};
pub use motion::Motion;
pub use report::labelled;
pub use symmetry::{Symmetry, UnknownSymmetry};
pub use trend::Trend;
