//! Finds out whether a pattern *repeats*: whether some generation has the same cells as an earlier
//! one, either in the same place or shifted.
//!
//! - `shift.rs` compares two generations. On a torus it needs the help of `profile.rs`.
//! - `search.rs` drives the search for the very first repeat of a run, which may rewind the run.
//!   The search has three stages:
//!   1. `mark.rs` takes fingerprints of some generations.
//!   2. `sweep.rs` compares later generations with those fingerprints, to find any repeat.
//!   3. `first_repeat.rs` works back from that repeat to the first one.
//! - `cycle.rs` is for a run that cannot afford to rewind. It notices a cycle sooner or later, but
//!   does not say where the cycle began.
//! - `parts/` is for a pattern whose parts repeat, even if the whole does not.
//! - `interval.rs` rounds the interval between two samples of a run.

mod cycle;
mod first_repeat;
mod interval;
mod mark;
mod parts;
mod profile;
mod search;
mod shift;
mod sweep;

pub(crate) use cycle::{Cycle, CycleDetector};
pub use first_repeat::Repeat;
pub(crate) use interval::doubled_up_to;
pub(crate) use parts::RepeatingParts;
pub use search::RepeatSearch;
pub use shift::shift_between;
pub(crate) use shift::{hash, hash_ignoring_shift};
