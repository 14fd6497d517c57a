//! How much memory `gol` may use.
//!
//! With the feature `system`, that follows from what the machine has free. Without it nothing is asked of the system,
//! and 8 GiB is assumed. The fast backends and the file formats turn the feature on. The teaching backends do not.

mod system;

pub use system::{available, max_threads, within_ulimits};
