//! The memory budget that `gol` keeps to. A pattern reserves its bytes in a [`Budget`] when it is
//! made, and releases them when it is dropped.
//!
//! With the feature `system`, the default limit is half of the memory that the machine has free.
//! Without that feature the operating system is never queried, and the default limit is 4 GiB. The
//! crates of the fast backends and of the file formats turn the feature on. Those of the teaching
//! backends do not.

mod budget;
mod system;

pub use budget::{Budget, Reservation};
pub use system::max_threads;
