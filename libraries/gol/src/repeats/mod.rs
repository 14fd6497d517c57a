//! Whether a pattern comes back as it was, up to a shift.
//!
//! `shift.rs` compares two generations. `search.rs` finds the first repeat of a run, and may go
//! back to do so. `cycle.rs` is for a run that is going somewhere else and cannot stop: it notices
//! that there is a cycle, sooner or later, and says nothing of where that began.

mod cycle;
mod search;
mod shift;

pub(crate) use cycle::{Cycle, CycleWatch};
pub use search::{Repeat, RepeatSearch};
pub use shift::shift_between;
pub(crate) use shift::{hash, hash_of};
