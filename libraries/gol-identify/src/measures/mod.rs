//! The statistics of a periodic pattern, as LifeWiki defines them.
//!
//! A pattern is measured one independent *part* at a time, each over its own period. So a
//! collection of oscillators can be measured even if it would take for ever to repeat as a whole.
//!
//! `part` collects the data of one part, and `pattern` combines the parts into the public types of
//! `statistics`. `modulus`, `populations` and `rule_range` each compute one of the harder figures.

mod modulus;
mod part;
mod pattern;
mod phase;
mod populations;
mod rule_range;
mod statistics;

pub(crate) use modulus::{PhaseAtAge, possible_moduli};
pub(crate) use part::PartStatistics;
pub(crate) use pattern::PeriodicPattern;
pub(crate) use phase::Phase;
pub use rule_range::RuleRange;
pub use statistics::{Activity, Measures};
