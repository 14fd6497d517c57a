//! [`identify`], which says what a pattern is, and [`identify_small`], its quick special case.
//!
//! `search` has the main loop, which runs the pattern until there is an answer. It records the
//! population in `history`. From that record, `schedule` decides when to try `clustering`, which
//! divides the pattern into parts that each repeat alone. Once the pattern is known to repeat or to
//! have settled, `describe` works out the details, using the remaining modules.

mod clustering;
mod composition;
mod describe;
mod history;
mod lifespan;
mod listing;
mod measure;
mod schedule;
mod search;
mod small;
mod torus;
mod whole_motion;

pub use search::identify;
pub use small::identify_small;
